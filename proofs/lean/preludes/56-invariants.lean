/-! The checker. The first `n` variables are given, and the others are sought. A *case* is a list of formulas, and says
that each has a solution. A certificate, which is not trusted, has cases of which one holds whatever is given. That is
shown by induction on the number of digits, which starts where every given variable is 0 or -1. -/

noncomputable def unionOver {α : Type} (items : List α) (f : α → Nat) : Nat :=
  items.rec 0 fun item _ rest => (f item).lor rest

theorem in_unionOver {α : Type} {items : List α} {f : α → Nat} {lane : Nat} :
    (unionOver items f).testBit lane → ∃ item ∈ items, (f item).testBit lane := by
  induction items with
  | nil => exact fun e => nomatch (Nat.zero_testBit lane).symm.trans e
  | cons item items ih =>
    intro e
    rcases Bool.or_eq_true_iff.1 ((Nat.testBit_or ..).symm.trans e) with e | e
    · exact ⟨item, .head _, e⟩
    · exact (ih e).imp fun _ h => ⟨.tail _ h.1, h.2⟩

noncomputable def commonOver (n : Nat) (items : List Nat) (f : Nat → Nat) : Nat :=
  items.rec (lanesIf n true) fun item _ rest => (f item).land rest

theorem in_commonOver {n lane item : Nat} {items : List Nat} {f : Nat → Nat} (h : item ∈ items) :
    (commonOver n items f).testBit lane → (f item).testBit lane := by
  induction h with
  | head => exact fun e => (Bool.and_eq_true_iff.1 ((Nat.testBit_and ..).symm.trans e)).1
  | tail _ _ ih => exact fun e => ih (Bool.and_eq_true_iff.1 ((Nat.testBit_and ..).symm.trans e)).2

/-- The lanes of the given variables that some digits of the sought ones extend to one of these. -/
noncomputable def givenLanes (n : Nat) : Nat → Nat → Nat
  | 0, lanes => lanes
  | m + 1, lanes => givenLanes n m (lanes ||| lanes >>> 2 ^ (n + m))

theorem in_givenLanes {n m lanes lane : Nat} (h : lane < 2 ^ n) (e : (givenLanes n m lanes).testBit lane) :
    ∃ full < 2 ^ (n + m), lanes.testBit full ∧ ∀ i < n, full.testBit i = lane.testBit i := by
  induction m generalizing lanes with
  | zero => exact ⟨lane, h, e, fun _ _ => rfl⟩
  | succ m ih =>
    obtain ⟨full, small, e, same⟩ := ih e
    rw [Nat.testBit_or, Nat.testBit_shiftRight, Bool.or_eq_true] at e
    rw [← Nat.add_assoc, Nat.two_pow_succ]
    rcases e with e | e
    · exact ⟨full, Nat.lt_add_right _ small, e, same⟩
    · exact ⟨_, Nat.add_lt_add_left small _, e, fun i hi =>
        (Nat.testBit_two_pow_add_gt (Nat.lt_add_right m hi) _).trans (same i hi)⟩

theorem exists_lane (n : Nat) (x : Nat → Int) : ∃ lane < 2 ^ n, ∀ i < n, binaryDigit lane i = x i % 2 := by
  induction n generalizing x with
  | zero => exact ⟨0, by decide, nofun⟩
  | succ n ih =>
    obtain ⟨lane, small, same⟩ := ih fun i => x (i + 1)
    obtain ⟨d, hd, digit⟩ : ∃ d < 2, binaryDigit d 0 = x 0 % 2 := by
      rcases Int.emod_two_eq (x 0) with e | e <;> rw [e] <;> decide
    refine ⟨2 ^ 1 * lane + d, by omega, fun i hi => ?_⟩
    rw [binaryDigit, Nat.testBit_two_pow_mul_add lane (i := 1) hd]
    cases i with
    | zero => exact digit
    | succ i => exact same i (Nat.lt_of_succ_lt_succ hi)

set_option genSizeOf false in set_option genInjectivity false in
/-- Formulas and cases go by their places in the lists. -/
structure DigitProof where
  sought : Nat
  /-- These come after the disjuncts of the formula that is to be proved. -/
  formulas : List Formula
  /-- For each formula, those that it may follow from. -/
  sources : List (List Nat)
  /-- For each formula, some lanes whose digits say which given variables are -1 and not 0, each with a solution. -/
  solutions : List (List (Nat × List Int))
  /-- Each with the cases of which one holds after one more digit. -/
  cases : List (List Nat × List Nat)

/-- Some values of the sought variables make it true, where `x` has the given ones. -/
def IsSolved (n : Nat) (x : Nat → Int) (p : Formula) : Prop := ∃ y, (∀ i < n, y i = x i) ∧ isTrueAt y p

theorem in_cond {b : Bool} {lanes lane : Nat} : (bif b then lanes else 0).testBit lane → b ∧ lanes.testBit lane := by
  cases b
  · exact fun e => Bool.noConfusion ((Nat.zero_testBit lane).symm.trans e)
  · exact (⟨rfl, ·⟩)

noncomputable def solvedLanes (n : Nat) (p : Formula) (solutions : List (Nat × List Int)) : Nat :=
  unionOver solutions fun s =>
    bif isTrueAt (fun i => if i < n then -binaryDigit s.1 i else s.2.getD (i - n) 0) p then 2 ^ s.1 else 0

theorem in_solvedLanes {n p solutions lane x} (signs : ∀ i < n, -binaryDigit lane i = x i)
    (e : (solvedLanes n p solutions).testBit lane) : IsSolved n x p := by
  obtain ⟨s, -, e⟩ := in_unionOver e
  obtain ⟨holds, e⟩ := in_cond e
  cases of_decide_eq_true (Nat.testBit_two_pow.symm.trans e)
  exact ⟨_, fun i hi => (if_pos hi).trans (signs i hi), holds⟩

/-- Lanes where formula `i` has a solution, if the case holds of the other digits. -/
noncomputable def servedLanes (n : Nat) (c : DigitProof) (formula : Nat → Formula) (case : List Nat) (i : Nat) : Nat :=
  unionOver (c.sources.getD i []) fun j =>
    bif (unionOver case (Nat.pow 2)).testBit j
    then givenLanes n c.sought (followingLanes (n + c.sought) (formula i) (formula j)) else 0

theorem in_servedLanes {n c formula case i lane} {x : Nat → Int} (small : lane < 2 ^ n)
    (digits : ∀ v < n, binaryDigit lane v = x v % 2) (holds : ∀ j ∈ case, IsSolved n (x · / 2) (formula j))
    (e : (servedLanes n c formula case i).testBit lane) : IsSolved n x (formula i) := by
  obtain ⟨j, -, e⟩ := in_unionOver e
  obtain ⟨member, e⟩ := in_cond e
  obtain ⟨j, member, same⟩ := in_unionOver member
  cases of_decide_eq_true (Nat.testBit_two_pow.symm.trans same)
  obtain ⟨y, same, solves⟩ := holds _ member
  obtain ⟨full, small, follows, agrees⟩ := in_givenLanes small e
  refine ⟨withDigits full y, fun v hv => ?_, in_followingLanes small y _ _ follows solves⟩
  rw [withDigits, same v hv, binaryDigit, agrees v hv, ← binaryDigit, digits v hv, Int.mul_ediv_add_emod]

noncomputable def provesCases (n : Nat) (c : DigitProof) (formula : Nat → Formula) : Bool :=
  (unionOver c.cases fun case => commonOver n case.1 fun i => solvedLanes n (formula i) (c.solutions.getD i []))
    = lanesIf n true
  && c.cases.all fun case =>
    (unionOver case.2 fun k => c.cases[k]?.elim 0 fun next => commonOver n next.1 (servedLanes n c formula case.1))
      = lanesIf n true

theorem exists_bound (n : Nat) (x : Nat → Int) : ∃ size : Nat, ∀ i < n, (x i).natAbs ≤ size := by
  induction n with
  | zero => exact ⟨0, nofun⟩
  | succ n ih =>
    obtain ⟨size, bound⟩ := ih
    refine ⟨size + (x n).natAbs, fun i hi => ?_⟩
    rcases Nat.lt_succ_iff_lt_or_eq.1 hi with hi | rfl
    · exact Nat.le_add_right_of_le (bound i hi)
    · exact Nat.le_add_left ..

theorem provesCases_sound {n c formula} (ok : provesCases n c formula) (x : Nat → Int) :
    ∃ case ∈ c.cases, ∀ i ∈ case.1, IsSolved n x (formula i) := by
  obtain ⟨size, bound⟩ := exists_bound n x
  replace bound (i) (hi : i < n) : -1 - size ≤ x i ∧ x i ≤ size := by have := bound i hi; omega
  obtain ⟨first, longer⟩ := Bool.and_eq_true_iff.1 ok
  induction size generalizing x <;> obtain ⟨lane, small, digits⟩ := exists_lane n x
  case zero =>
    obtain ⟨case, listed, e⟩ := in_unionOver ((of_decide_eq_true first).symm ▸ in_lanesIf small true)
    refine ⟨case, listed, fun i hi => in_solvedLanes (fun v hv => ?_) (in_commonOver hi e)⟩
    have := bound v hv
    rw [digits v hv]
    omega
  case succ size ih =>
    obtain ⟨case, listed, holds⟩ := ih (x · / 2) fun i hi => by have := bound i hi; omega
    have covered := of_decide_eq_true (List.all_eq_true.1 longer _ listed)
    obtain ⟨k, -, e⟩ := in_unionOver (covered.symm ▸ in_lanesIf small true)
    cases found : c.cases[k]? <;> rw [found] at e
    · exact Bool.noConfusion ((Nat.zero_testBit lane).symm.trans e)
    · exact ⟨_, List.mem_of_getElem? found, fun i hi => in_servedLanes small digits holds (in_commonOver hi e)⟩

noncomputable def disjunctsOf : Formula → List Formula
  | .or p q => disjunctsOf p ++ disjunctsOf q
  | p => [p]

theorem of_disjunct {x : Nat → Int} {p q : Formula} (holds : isTrueAt x q) : q ∈ disjunctsOf p → isTrueAt x p := by
  induction p with
  | or _ _ left right => exact fun h => Bool.or_eq_true_iff.2 ((List.mem_append.1 h).imp left right)
  | _ => exact fun h => List.mem_singleton.1 h ▸ holds

/-- One of the cases always holds, and each has a disjunct of the formula. -/
noncomputable def provesFormula (n : Nat) (c : DigitProof) (p : Formula) : Bool :=
  c.cases.all (·.1.any (· < (disjunctsOf p).length))
  && provesCases n c fun i => (disjunctsOf p ++ c.formulas).getD i .no

theorem provesFormula_sound {n c p} (ok : provesFormula n c p) (x : Nat → Int) : IsSolved n x p := by
  obtain ⟨suffice, ok⟩ := Bool.and_eq_true_iff.1 ok
  obtain ⟨case, listed, solved⟩ := provesCases_sound ok x
  obtain ⟨i, member, early⟩ := List.any_eq_true.1 (List.all_eq_true.1 suffice _ listed)
  obtain ⟨y, same, holds⟩ := solved i member
  have early := of_decide_eq_true early
  rw [List.getD_eq_getElem?_getD, List.getElem?_append_left early, List.getElem?_eq_getElem early] at holds
  exact ⟨y, same, of_disjunct holds (List.getElem_mem early)⟩
