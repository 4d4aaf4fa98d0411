/-! The functions of gameproof's language that Lean's core lacks. Where one has no value in the language, the
theorem says apart that the case does not arise. -/

def abs (a : Int) : Int := if a < 0 then -a else a

def absRat (x : Rat) : Rat := if x < 0 then -x else x

/-- A power with an exponent that is not negative. -/
def ipow (a k : Int) : Int := a ^ k.toNat
infixr:75 " ** " => ipow

def rpow (x : Rat) (k : Int) : Rat := if 0 ≤ k then x ^ k.toNat else 1 / x ^ (-k).toNat

/-- f a + ... + f (b - 1), which is 0 if b ≤ a. -/
def sum {α : Type} [Add α] [OfNat α 0] (a b : Int) (f : Int → α) : α :=
  Nat.fold (b - a).toNat (fun i _ total => total + f (a + i)) 0

/-- f a * ... * f (b - 1), which is 1 if b ≤ a. -/
def prod {α : Type} [Mul α] [OfNat α 1] (a b : Int) (f : Int → α) : α :=
  Nat.fold (b - a).toNat (fun i _ total => total * f (a + i)) 1

/-- The list a, ..., b - 1. -/
def range (a b : Int) : List Int := (List.range (b - a).toNat).map fun (i : Nat) => a + i

def factorial (n : Int) : Int := prod 1 (n + 1) fun i => i

/-- n (n - 1) ... (n - k + 1) / k!, for any integer n. -/
def binomial (n k : Int) : Int := if k < 0 then 0 else (prod 0 k fun i => n - i) / factorial k

def gcd (a b : Int) : Int := Int.gcd a b

def lcm (a b : Int) : Int := Int.lcm a b

/-- The greatest whole number whose square is at most n. -/
def isqrt (n : Int) : Int := n.toNat.sqrt

/-- The number of binary digits. -/
def bitLength (n : Int) : Int := if n = 0 then 0 else n.natAbs.log2 + 1

/-- The number of ones among the binary digits. -/
def popcount (n : Int) : Int := if n ≤ 0 then 0 else popcount (n / 2) + n % 2
termination_by n.natAbs
decreasing_by omega

/-- The number of factors 2. -/
def v2 (n : Int) : Int := if n = 0 ∨ n % 2 = 1 then 0 else v2 (n / 2) + 1
termination_by n.natAbs
decreasing_by omega

/-- For every k with a ≤ k < b. -/
def Every (a b : Int) (P : Int → Prop) : Prop := ∀ k, a ≤ k → k < b → P k
instance (a b : Int) (P : Int → Prop) [DecidablePred P] : Decidable (Every a b P) :=
  decidable_of_iff (∀ i ∈ List.range (b - a).toNat, P (a + (i : Nat)))
    ⟨fun h k _ _ => by simpa [show a + max (k - a) 0 = k by omega] using h (k - a).toNat (List.mem_range.2 (by omega)),
     fun h i hi => h _ (by omega) (by have := List.mem_range.1 hi; omega)⟩

/-- For some k with a ≤ k < b. -/
def Some (a b : Int) (P : Int → Prop) : Prop := ∃ k, a ≤ k ∧ k < b ∧ P k
instance (a b : Int) (P : Int → Prop) [DecidablePred P] : Decidable (Some a b P) :=
  decidable_of_iff (¬ Every a b fun k => ¬ P k) (by simp [Every, Some])

def Prime (n : Int) : Prop := 2 ≤ n ∧ Every 2 n fun d => n % d ≠ 0
instance (n : Int) : Decidable (Prime n) := by unfold Prime; infer_instance

/-- Shows that a recursive call is at a smaller value. -/
macro "falling" : tactic =>
  `(tactic| first | omega | grind | (simp only [Prod.lex_def]; grind) | (simp_wf; simp only [Prod.lex_def]; grind))
