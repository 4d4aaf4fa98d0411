/-! Lists. A set of integers is a list too, whose order and repeats do not count. -/

def item {α : Type} [Inhabited α] (xs : List α) (i : Int) : α := xs.getD i.toNat default

def least {α : Type} [Min α] [Inhabited α] (xs : List α) : α := xs.min?.getD default

def greatest {α : Type} [Max α] [Inhabited α] (xs : List α) : α := xs.max?.getD default

def sorted (xs : List Int) : List Int :=
  xs.foldr (fun x rest => rest.takeWhile (· < x) ++ x :: rest.dropWhile (· < x)) []

/-- The least natural number that is not in the list. -/
def mex (xs : List Int) : Int := ((range 0 (xs.length + 1)).find? (· ∉ xs)).getD 0
