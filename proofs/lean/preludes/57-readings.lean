/-! From a statement to a formula for the checker, with one lemma for each operator. A quotient, a remainder or a choice
between two numbers becomes a sought variable, and a *guard* is a formula that fixes such variables. -/

structure Shows (x : Nat → Int) (P : Prop) (p : Formula) : Prop where
  proof : isTrueAt x p → P

structure Gives (x : Nat → Int) (a : Int) (guard : Formula) (t : Circuit) : Prop where
  proof : isTrueAt x guard → circuitValue x t = a

/-- The given variables, and then the sought ones. -/
noncomputable def givenFirst (given : List Int) (y : Nat → Int) (i : Nat) : Int := given.getD i (y i)

theorem by_digits {P : Prop} {p : Formula} (given : List Int) (n : Nat) (length : given.length = n)
    (reading : ∀ y, Shows (givenFirst given y) P p) (c : DigitProof) (ok : provesFormula n c p) : P := by
  obtain ⟨y, same, holds⟩ := provesFormula_sound ok (given.getD · 0)
  have : givenFirst given y = y := funext fun i => by
    rcases Nat.lt_or_ge i given.length with h | h
    · simp only [givenFirst, same i (length ▸ h), List.getD_eq_getElem?_getD, List.getElem?_eq_getElem h, Option.getD]
    · rw [givenFirst, List.getD_eq_getElem?_getD, List.getElem?_eq_none h]; rfl
  exact (reading y).proof (this.symm ▸ holds)

noncomputable def guarded (guard p : Formula) : Formula := match guard with | .yes => p | _ => .and guard p

theorem of_guarded {x : Nat → Int} {g p : Formula} : isTrueAt x (guarded g p) → isTrueAt x g ∧ isTrueAt x p := by
  cases g <;> first | exact Bool.and_eq_true_iff.1 | exact fun h => ⟨rfl, h⟩

/-- The circuit for `s - t + c`. -/
noncomputable def difference (s t : Circuit) (c : Int) : Circuit := .gate (.linear 1 (-1)) s t c

theorem difference_value {x s t c} : circuitValue x (difference s t c) = circuitValue x s - circuitValue x t + c := by
  show 1 * circuitValue x s + -1 * circuitValue x t + c = _
  rw [Int.one_mul, Int.neg_one_mul]; rfl

theorem gives_var {x} (i : Nat) : Gives x (x i) .yes (.var i) := ⟨fun _ => rfl⟩

theorem gives_const {x c} : Gives x c .yes (.const c) := ⟨fun _ => rfl⟩

theorem gives_gate {x a b c g h s t} (gate : Gate) (ha : Gives x a g s) (hb : Gives x b h t) (e : gateValue gate a b = c) :
    Gives x c (guarded g h) (.gate gate s t 0) :=
  ⟨fun k => by rw [← e, ← ha.proof (of_guarded k).1, ← hb.proof (of_guarded k).2]; exact Int.add_zero _⟩

theorem gives_xor {x a b g h s t} (ha : Gives x a g s) (hb : Gives x b h t) :
    Gives x (a ⊻ b) (guarded g h) (.gate .xor s t 0) := gives_gate _ ha hb rfl

theorem gives_and {x a b g h s t} (ha : Gives x a g s) (hb : Gives x b h t) :
    Gives x (a ⊓ b) (guarded g h) (.gate .and s t 0) := gives_gate _ ha hb rfl

theorem gives_or {x a b g h s t} (ha : Gives x a g s) (hb : Gives x b h t) :
    Gives x (a ⊔ b) (guarded g h) (.gate .or s t 0) := gives_gate _ ha hb rfl

theorem gives_add {x a b g h s t} (ha : Gives x a g s) (hb : Gives x b h t) :
    Gives x (a + b) (guarded g h) (.gate (.linear 1 1) s t 0) :=
  gives_gate _ ha hb (by rw [gateValue, Int.one_mul, Int.one_mul])

theorem gives_sub {x a b g h s t} (ha : Gives x a g s) (hb : Gives x b h t) :
    Gives x (a - b) (guarded g h) (difference s t 0) :=
  gives_gate _ ha hb (by rw [gateValue, Int.one_mul, Int.neg_one_mul]; rfl)

theorem gives_multiple {x a c g s} (ha : Gives x a g s) :
    Gives x (c * a) g (.gate (.linear c 0) s (.const 0) 0) :=
  ⟨fun k => by rw [← ha.proof k]; exact (Int.add_zero _).trans (Int.add_zero _)⟩

theorem gives_scaled {x a c g s} (ha : Gives x a g s) : Gives x (a * c) g (.gate (.linear c 0) s (.const 0) 0) :=
  Int.mul_comm c a ▸ gives_multiple ha

theorem gives_neg {x a g s} (ha : Gives x a g s) : Gives x (-a) g (.gate (.linear (-1) 0) s (.const 0) 0) :=
  Int.neg_one_mul a ▸ gives_multiple ha

theorem shows_weaker {x P Q p} (h : Shows x P p) (f : P → Q) : Shows x Q p := ⟨f ∘ h.proof⟩

theorem shows_true {x} : Shows x True .yes := ⟨fun _ => trivial⟩

theorem shows_not_false {x} : Shows x (¬ False) .yes := ⟨fun _ => id⟩

theorem shows_nothing {x P} : Shows x P .no := ⟨Bool.noConfusion⟩

theorem shows_both {x P Q p q} (hp : Shows x P p) (hq : Shows x Q q) : Shows x (P ∧ Q) (.and p q) :=
  ⟨fun h => (Bool.and_eq_true_iff.1 h).imp hp.proof hq.proof⟩

theorem shows_either {x P Q p q} (hp : Shows x P p) (hq : Shows x Q q) : Shows x (P ∨ Q) (.or p q) :=
  ⟨fun h => (Bool.or_eq_true_iff.1 h).imp hp.proof hq.proof⟩

theorem shows_not_both {x P Q p q} (hp : Shows x (¬ P) p) (hq : Shows x (¬ Q) q) : Shows x (¬ (P ∧ Q)) (.or p q) :=
  shows_weaker (shows_either hp hq) not_and_of_not_or_not

theorem shows_not_either {x P Q p q} (hp : Shows x (¬ P) p) (hq : Shows x (¬ Q) q) : Shows x (¬ (P ∨ Q)) (.and p q) :=
  shows_weaker (shows_both hp hq) not_or.2

theorem shows_not_not {x P p} (hp : Shows x P p) : Shows x (¬ ¬ P) p := shows_weaker hp not_not_intro

theorem shows_implies {x p q} {P Q : Prop} (hp : Shows x (¬ P) p) (hq : Shows x Q q) : Shows x (P → Q) (.or p q) :=
  shows_weaker (shows_either hp hq) Or.neg_resolve_left

theorem shows_not_implies {x p q} {P Q : Prop} (hp : Shows x P p) (hq : Shows x (¬ Q) q) :
    Shows x (¬ (P → Q)) (.and p q) := shows_weaker (shows_both hp hq) not_imp_of_and_not

theorem shows_iff {x P Q p} (h : Shows x (P ∧ Q ∨ ¬ P ∧ ¬ Q) p) : Shows x (P ↔ Q) p :=
  shows_weaker h (·.elim (fun h => iff_of_true h.1 h.2) fun h => iff_of_false h.1 h.2)

theorem shows_not_iff {x P Q p} (h : Shows x (P ∧ ¬ Q ∨ ¬ P ∧ Q) p) : Shows x (¬ (P ↔ Q)) p :=
  shows_weaker h fun h same => h.elim (fun h => h.2 (same.1 h.1)) fun h => h.1 (same.2 h.2)

theorem shows_if {x C P Q p} {_ : Decidable C} (h : Shows x (C ∧ P ∨ ¬ C ∧ Q) p) : Shows x (if C then P else Q) p :=
  shows_weaker h (·.elim (fun h => (if_pos h.1).mpr h.2) fun h => (if_neg h.1).mpr h.2)

theorem shows_not_if {x C P Q p} {_ : Decidable C} (h : Shows x (C ∧ ¬ P ∨ ¬ C ∧ ¬ Q) p) :
    Shows x (¬ if C then P else Q) p :=
  shows_weaker h (·.elim (fun h => h.2 ∘ (if_pos h.1).mp) fun h => h.2 ∘ (if_neg h.1).mp)

theorem shows_listed {x p q} {a b : Int} {bs} (hp : Shows x (a = b) p) (hq : Shows x (a ∈ bs) q) :
    Shows x (a ∈ b :: bs) (.or p q) := shows_weaker (shows_either hp hq) List.mem_cons.2

theorem shows_not_listed {x p q} {a b : Int} {bs} (hp : Shows x (¬ a = b) p) (hq : Shows x (¬ a ∈ bs) q) :
    Shows x (¬ a ∈ b :: bs) (.and p q) := shows_weaker (shows_not_either hp hq) (mt List.mem_cons.1)

theorem shows_not_in_empty {x} {a : Int} : Shows x (¬ a ∈ []) .yes := ⟨fun _ => List.not_mem_nil⟩

theorem shows_exists {x p} {P : Int → Prop} (i : Nat) (h : Shows x (P (x i)) p) : Shows x (∃ k, P k) p :=
  shows_weaker h (⟨_, ·⟩)

theorem shows_not_forall {x p} {P : Int → Prop} (i : Nat) (h : Shows x (¬ P (x i)) p) : Shows x (¬ ∀ k, P k) p :=
  shows_weaker h fun h all => h (all _)

/-- A value where `P` holds, if there is one. Under `∀` it is enough to look at one where the statement fails. -/
noncomputable def someValue (P : Int → Prop) : Int := Classical.epsilon P

theorem shows_not_exists {x p} {P : Int → Prop} (i : Nat) (_ : x i = someValue P) (h : Shows x (¬ P (someValue P)) p) :
    Shows x (¬ ∃ k, P k) p := shows_weaker h (mt Classical.epsilon_spec)

theorem shows_forall {x p} {P : Int → Prop} (i : Nat) (_ : x i = someValue (¬ P ·))
    (h : Shows x (P (someValue (¬ P ·))) p) : Shows x (∀ k, P k) p :=
  shows_weaker h fun h k => Classical.byContradiction fun fails => Classical.epsilon_spec (p := (¬ P ·)) ⟨k, fails⟩ h

open Classical in
noncomputable def truthValue (P : Prop) : Int := if P then -1 else 0

theorem shows_flag {x P} (i : Nat) (e : x i = truthValue P) : Shows x P (.negative (.var i)) :=
  ⟨fun h => Classical.byContradiction fun fails =>
    absurd (e.trans (if_neg fails)) (Int.ne_of_lt (of_decide_eq_true h))⟩

theorem shows_not_flag {x P} (i : Nat) (e : x i = truthValue P) :
    Shows x (¬ P) (.negative (difference (.const 0) (.var i) (-1))) :=
  ⟨fun h holds => by
    have := difference_value ▸ of_decide_eq_true h
    rw [circuitValue, circuitValue, e.trans (if_pos holds)] at this
    omega⟩

theorem shows_compared {x a b g h s t P p} (ha : Gives x a g s) (hb : Gives x b h t)
    (f : isTrueAt x p → circuitValue x s = a → circuitValue x t = b → P) : Shows x P (guarded (guarded g h) p) :=
  ⟨fun k => have ⟨guards, k⟩ := of_guarded k; f k (ha.proof (of_guarded guards).1) (hb.proof (of_guarded guards).2)⟩

theorem shows_lt {x a b g h s t} (ha : Gives x a g s) (hb : Gives x b h t) :
    Shows x (a < b) (guarded (guarded g h) (.negative (difference s t 0))) :=
  shows_compared ha hb fun k _ _ => by have := difference_value ▸ of_decide_eq_true k; omega

theorem shows_le {x a b g h s t} (ha : Gives x a g s) (hb : Gives x b h t) :
    Shows x (a ≤ b) (guarded (guarded g h) (.negative (difference s t (-1)))) :=
  shows_compared ha hb fun k _ _ => by have := difference_value ▸ of_decide_eq_true k; omega

theorem shows_eq {x a b g h s t} (ha : Gives x a g s) (hb : Gives x b h t) :
    Shows x (a = b) (guarded (guarded g h) (.zero (difference s t 0))) :=
  shows_compared ha hb fun k _ _ => by have := difference_value ▸ of_decide_eq_true k; omega

theorem shows_ne {x a b g h s t} (ha : Gives x a g s) (hb : Gives x b h t) :
    Shows x (¬ a = b) (guarded (guarded g h) (.nonzero (difference s t 0))) :=
  shows_compared ha hb fun k _ _ => by have := of_decide_eq_true k; rw [difference_value] at this; omega

theorem shows_not_lt {x p} {a b : Int} (h : Shows x (b ≤ a) p) : Shows x (¬ a < b) p := shows_weaker h Int.not_lt.2

theorem shows_not_le {x p} {a b : Int} (h : Shows x (b < a) p) : Shows x (¬ a ≤ b) p := shows_weaker h Int.not_le.2

theorem shows_max_le {x p} {a b c : Int} (h : Shows x (a ≤ c ∧ b ≤ c) p) : Shows x (max a b ≤ c) p :=
  shows_weaker h (by omega)

theorem shows_le_max {x p} {a b c : Int} (h : Shows x (c ≤ a ∨ c ≤ b) p) : Shows x (c ≤ max a b) p :=
  shows_weaker h (by omega)

theorem shows_min_le {x p} {a b c : Int} (h : Shows x (a ≤ c ∨ b ≤ c) p) : Shows x (min a b ≤ c) p :=
  shows_weaker h (by omega)

theorem shows_le_min {x p} {a b c : Int} (h : Shows x (c ≤ a ∧ c ≤ b) p) : Shows x (c ≤ min a b) p :=
  shows_weaker h (by omega)

theorem shows_max_lt {x p} {a b c : Int} (h : Shows x (a < c ∧ b < c) p) : Shows x (max a b < c) p :=
  shows_weaker h (by omega)

theorem shows_lt_max {x p} {a b c : Int} (h : Shows x (c < a ∨ c < b) p) : Shows x (c < max a b) p :=
  shows_weaker h (by omega)

theorem shows_min_lt {x p} {a b c : Int} (h : Shows x (a < c ∨ b < c) p) : Shows x (min a b < c) p :=
  shows_weaker h (by omega)

theorem shows_lt_min {x p} {a b c : Int} (h : Shows x (c < a ∧ c < b) p) : Shows x (c < min a b) p :=
  shows_weaker h (by omega)

theorem gives_if {x a b C p} {_ : Decidable C} (i : Nat) (h : Shows x (C ∧ x i = a ∨ ¬ C ∧ x i = b) p) :
    Gives x (if C then a else b) p (.var i) :=
  ⟨fun k => (h.proof k).elim (fun h => h.2.trans (if_pos h.1).symm) fun h => h.2.trans (if_neg h.1).symm⟩

theorem gives_min {x a b p} (i : Nat) (h : Gives x (if a ≤ b then a else b) p (.var i)) : Gives x (min a b) p (.var i) := h

theorem gives_max {x a b p} (i : Nat) (h : Gives x (if a ≤ b then b else a) p (.var i)) : Gives x (max a b) p (.var i) := h

theorem gives_abs {x a p} (i : Nat) (h : Gives x (if a < 0 then -a else a) p (.var i)) : Gives x (abs a) p (.var i) := h

/-- The last condition follows from the others, for a suitable mask. It lets the checker see at once that a remainder
has too many digits. -/
theorem shows_division {x a d p} {mask : Int} (i j : Nat)
    (h : Shows x (x j + d * x i = a ∧ 0 ≤ x j ∧ x j < d ∧ x j ⊓ mask = 0) p) : Shows x (a / d = x i ∧ a % d = x j) p :=
  shows_weaker h fun ⟨sum, low, high, _⟩ => (Int.ediv_emod_unique (Int.lt_of_le_of_lt low high)).2 ⟨sum, low, high⟩

theorem gives_div {x a d p} (i j : Nat) (h : Shows x (a / d = x i ∧ a % d = x j) p) : Gives x (a / d) p (.var i) :=
  ⟨fun k => (h.proof k).1.symm⟩

theorem gives_mod {x a d p} (i j : Nat) (h : Shows x (a / d = x i ∧ a % d = x j) p) : Gives x (a % d) p (.var j) :=
  ⟨fun k => (h.proof k).2.symm⟩

theorem and_low_digits (k : Nat) (a : Int) : a ⊓ (2 ^ k - 1) = a % 2 ^ k := by
  induction k generalizing a with
  | zero => cases a <;> simp [bitAnd]
  | succ k ih =>
    have last : (a % 2) ⊓ 1 = a % 2 := by rcases Int.emod_two_eq a with e | e <;> rw [e] <;> rfl
    have positive : (0 : Int) < 2 ^ k := Int.pow_pos (by decide)
    have := Int.emod_nonneg (a / 2) (Int.ne_of_gt positive)
    have := Int.emod_lt_of_pos (a / 2) positive
    have := Int.emod_add_mul_ediv (a / 2) (2 ^ k)
    have digits := gateValue_digits .and a (2 * 2 ^ k - 1)
    rw [show (2 * 2 ^ k - 1 : Int) / 2 = 2 ^ k - 1 by omega, show (2 * 2 ^ k - 1 : Int) % 2 = 1 by omega] at digits
    simp only [gateValue, ih, last] at digits
    rw [Int.pow_succ', digits]
    refine ((Int.ediv_emod_unique (q := a / 2 / 2 ^ k) (by omega)).2 ?_).2.symm
    rw [Int.mul_assoc]
    omega

theorem gives_low_digits {x a d g s} (k : Nat) (ha : Gives x a g s) (power : d = 2 ^ k := by decide +kernel) :
    Gives x (a % d) g (.gate .and s (.const (d - 1)) 0) :=
  ⟨fun h => by rw [← ha.proof h, power, ← and_low_digits]; exact Int.add_zero _⟩
