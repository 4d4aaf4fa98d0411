/-! Sums over lists that are cut and joined. -/

def listSum {α : Type} (f : α → Int) (xs : List α) : Int := List.foldr (· + ·) 0 (List.map f xs)

theorem as_list_sum {α : Type} (f : α → Int) (xs : List α) : List.foldr (· + ·) 0 (List.map f xs) = listSum f xs := rfl

theorem list_sum_nil {α : Type} (f : α → Int) : listSum f [] = 0 := rfl

theorem list_sum_cons {α : Type} (f : α → Int) (x : α) (xs : List α) : listSum f (x :: xs) = f x + listSum f xs := rfl

theorem list_sum_append {α : Type} (f : α → Int) (xs ys : List α) : listSum f (xs ++ ys) = listSum f xs + listSum f ys := by
  induction xs with
  | nil => simp [list_sum_nil]
  | cons x xs ih => simp only [List.cons_append, list_sum_cons, ih, Int.add_assoc]

/-- `other` only tells `grind` which sums matter. -/
theorem list_sum_cut {α : Type} (f : α → Int) (other xs : List α) (n : Nat) (_ : listSum f other = listSum f other) :
    listSum f xs = listSum f (xs.take n) + listSum f (xs.drop n) := by
  rw [← list_sum_append, List.take_append_drop]

grind_pattern list_sum_nil => listSum f []
grind_pattern list_sum_cons => listSum f (x :: xs)
grind_pattern list_sum_cut => listSum f other, xs.drop n
macro "sums_of_slices" : tactic =>
  `(tactic| simp only [as_list_sum, list_sum_append] <;>
    first | grind only [usr list_sum_nil, usr list_sum_cons, usr list_sum_cut, = List.take_take] | arithmetic)
