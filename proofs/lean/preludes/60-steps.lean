/-! Tactics for the steps of a proof about numbers. -/

theorem ipow_numeral (a : Int) (k : Nat) : a ** (no_index (OfNat.ofNat k)) = a ^ (OfNat.ofNat k : Nat) := rfl
theorem rpow_numeral (x : Rat) (k : Nat) : rpow x (no_index (OfNat.ofNat k)) = x ^ (OfNat.ofNat k : Nat) :=
  if_pos (Int.natCast_nonneg k)
theorem fmod_numeral (a : Int) (k : Nat) : Int.fmod a (no_index (OfNat.ofNat k)) = a % OfNat.ofNat k :=
  Int.fmod_eq_emod_of_nonneg a (Int.natCast_nonneg k)
theorem fdiv_numeral (a : Int) (k : Nat) : Int.fdiv a (no_index (OfNat.ofNat k)) = a / OfNat.ofNat k :=
  Int.fdiv_eq_ediv_of_nonneg a (Int.natCast_nonneg k)

/-- A power or a remainder is written in another way once it has a numeral, and a cast goes to the leaves. -/
macro "respell" : tactic =>
  `(tactic| try simp only [ipow_numeral, rpow_numeral, fmod_numeral, fdiv_numeral, Rat.intCast_add, Rat.intCast_sub,
    Rat.intCast_mul, Rat.intCast_neg, Rat.intCast_pow, Rat.intCast_ofNat, apply_ite (Int.cast : Int → Rat),
    decide_eq_true_eq, Int.mul_one, Rat.mul_one, and_true, or_false, and_assoc, or_assoc] at *)

/-- The goal is this fact, but for how it is written. -/
macro "citing " fact:term : tactic =>
  `(tactic| first
    | with_reducible exact $fact
    | (have cited := $fact; respell <;> first | with_reducible exact cited | (norm_cast at *; done) | logic))

macro "by_law " fact:term : tactic =>
  `(tactic| (have cited := $fact; respell <;> first | with_reducible exact cited | logic))

macro "by_equals " name:ident : tactic =>
  `(tactic| (intro given; have same := given.1; subst $name; first | citing given.2 | arithmetic))

macro "by_remainders " fact:term : tactic => `(tactic| first | exact $fact | by_law $fact)

macro "by_congruence" : tactic => `(tactic| (intros <;> (try simp only [← Bool.eq_iff_iff] at *) <;> subst_vars <;> rfl))

macro "by_linear" : tactic => `(tactic| ((try simp only [abs, absRat]) <;> logic))

macro "by_sign" : tactic => `(tactic| ((try simp only [abs, absRat] at *) <;> first | omega | grind))

macro "by_branches" : tactic => `(tactic| first | assumption | (subst_vars; by_sign) | by_sign)

macro "by_algebra" : tactic => `(tactic| ((try simp only [abs, absRat] at *) <;> grind (splits := 200) (ringSteps := 1000000)))

macro "by_meaning" : tactic => `(tactic| (respell <;> arithmetic))

theorem as_rat_eq {a b : Int} (h : a = b) : (a : Rat) = b := congrArg _ h

theorem as_rat_ne {a b : Int} (h : a ≠ b) : (a : Rat) ≠ b := mt Rat.intCast_inj.1 h

theorem as_rat_le {a b : Int} (h : a ≤ b) : (a : Rat) ≤ b := Rat.intCast_le_intCast.2 h

theorem as_rat_lt {a b : Int} (h : a < b) : (a : Rat) + 1 ≤ b := by exact_mod_cast h

theorem as_rat_zero {a : Int} (h : a = 0) : (a : Rat) = 0 := congrArg _ h

/-- x is not negative, and is not 0 either if `strict`. -/
structure Signed (strict : Bool) (x : Rat) : Prop where
  le : 0 ≤ x
  lt : strict = true → 0 < x
theorem Signed.nonneg {x : Rat} (h : x ≥ 0) : Signed false x := ⟨h, nofun⟩
theorem Signed.positive {x : Rat} (h : x > 0) : Signed true x := ⟨Rat.le_of_lt h, fun _ => h⟩
theorem Signed.nonneg_int {a : Int} (h : a ≥ 0) : Signed false a := .nonneg (Rat.intCast_nonneg.2 h)
theorem Signed.positive_int {a : Int} (h : a > 0) : Signed true a := .positive (Rat.intCast_pos.2 h)
theorem Signed.square (x : Rat) : Signed false (x ^ 2) := .nonneg Lean.Grind.OrderedRing.sq_nonneg
theorem Signed.weight (x : Rat) (h : x > 0 := by decide +kernel) : Signed true x := .positive h
theorem Signed.mul {s t x y} (a : Signed s x) (b : Signed t y) : Signed (s && t) (x * y) :=
  ⟨Rat.mul_nonneg a.le b.le, fun h => Rat.mul_pos (a.lt (by grind)) (b.lt (by grind))⟩
theorem Signed.add {s t x y} (a : Signed s x) (b : Signed t y) : Signed (s || t) (x + y) := by
  obtain ⟨_, _⟩ := a; obtain ⟨_, _⟩ := b; constructor <;> grind
theorem Signed.ne_zero {x : Rat} (a : Signed true x) : x ≠ 0 := Rat.ne_of_gt (a.lt rfl)

/-- a and b have the same remainder by m. -/
structure Congruent (m a b : Int) : Prop where
  dvd : m ∣ a - b
theorem Congruent.of {m a b : Int} (h : Int.fmod a m = Int.fmod b m) : Congruent m a b :=
  ⟨Int.fdiv a m - Int.fdiv b m, by have := Int.fmod_def a m; have := Int.fmod_def b m; grind⟩
theorem Congruent.eq {m a b : Int} : Congruent m a b → Int.fmod a m = Int.fmod b m
  | ⟨c, h⟩ => by rw [show a = b + m * c by omega, Int.add_mul_fmod_self_left]
theorem Congruent.refl {m : Int} (a : Int) : Congruent m a a := ⟨0, by omega⟩
theorem Congruent.neg {m a b : Int} : Congruent m a b → Congruent m (-a) (-b) | ⟨c, _⟩ => ⟨-c, by grind⟩
theorem Congruent.add {m a b c d : Int} : Congruent m a b → Congruent m c d → Congruent m (a + c) (b + d)
  | ⟨e, _⟩, ⟨f, _⟩ => ⟨e + f, by grind⟩
theorem Congruent.mul {m a b c d : Int} : Congruent m a b → Congruent m c d → Congruent m (a * c) (b * d)
  | ⟨e, _⟩, ⟨f, _⟩ => ⟨e * c + b * f, by grind⟩
theorem Congruent.pow {m a b : Int} (k : Nat) (h : Congruent m a b) : Congruent m (a ^ k) (b ^ k) := by
  induction k with
  | zero => simpa using .refl 1
  | succ k ih => simpa only [Int.pow_succ] using ih.mul h
