/-! The checker. The first `n` variables are given, and `m` more are sought. A *goal* is a list of formulas, and says that
whatever is given, one of them has a solution. A certificate has goals that prove each other by induction on the number
of digits, which ends where every given variable is 0 or -1. It is not trusted. -/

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

/-- Formulas and goals go by their places in the lists. -/
structure DigitProof where
  sought : Nat
  /-- These come after the formulas that are to be proved. -/
  formulas : List Formula
  /-- For each formula, those that it may follow. -/
  sources : List (List Nat)
  /-- For each formula, some lanes whose digits say which given variables are -1 and not 0, each with a solution. -/
  solutions : List (List (Nat × List Int))
  goals : List (List Nat)
  /-- For each goal, those that it follows from. -/
  premises : List (List Nat)

/-- Lanes where the formula is solved. -/
noncomputable def solvedLanes (n : Nat) (p : Formula) (solutions : List (Nat × List Int)) : Nat :=
  unionOver solutions fun s =>
    bif isTrueAt (fun i => if i < n then -binaryDigit s.1 i else s.2.getD (i - n) 0) p then 2 ^ s.1 else 0

/-- Lanes where a solution of formula `j`, for the other digits, gives one for the goal. -/
noncomputable def servingLanes (n : Nat) (c : DigitProof) (formula : Nat → Formula) (goal : Nat) (j : Nat) : Nat :=
  unionOver (c.sources.getD j []) fun i =>
    bif Nat.beq (goal.land (Nat.pow 2 i)) 0 then 0
    else givenLanes n c.sought (followingLanes (n + c.sought) (formula i) (formula j))

noncomputable def provesGoals (n : Nat) (c : DigitProof) (formula : Nat → Formula) : Bool :=
  c.goals.length = c.premises.length && (c.goals.zip c.premises).all fun (goal, premises) =>
    let solved := unionOver goal fun i => solvedLanes n (formula i) (c.solutions.getD i [])
    let served := unionOver premises fun k =>
      c.goals[k]?.elim 0 fun premise => commonOver n premise (servingLanes n c formula (unionOver goal (Nat.pow 2)))
    solved.land served = lanesIf n true

theorem provesGoals_sound {n : Nat} {c : DigitProof} {formula : Nat → Formula} (ok : provesGoals n c formula)
    (x : Nat → Int) {goal : List Nat} (listed : goal ∈ c.goals) :
    ∃ j ∈ goal, ∃ y, (∀ i < n, y i = x i) ∧ isTrueAt y (formula j) := by
  obtain ⟨size, bound⟩ : ∃ size : Nat, ∀ i < n, -1 - size ≤ x i ∧ x i ≤ size := by
    clear ok
    induction n with
    | zero => exact ⟨0, nofun⟩
    | succ n ih =>
      obtain ⟨size, bound⟩ := ih
      refine ⟨size + (x n).natAbs, fun i hi => ?_⟩
      rcases Nat.lt_succ_iff_lt_or_eq.1 hi with hi | rfl
      · have := bound i hi; omega
      · omega
  obtain ⟨lengths, ok⟩ := Bool.and_eq_true_iff.1 ok
  rw [← List.map_fst_zip (Nat.le_of_eq (of_decide_eq_true lengths))] at listed
  induction size using Nat.strongRecOn generalizing x goal with | _ size ih
  obtain ⟨⟨goal, premises⟩, paired, rfl⟩ := List.mem_map.1 listed
  obtain ⟨lane, small, digits⟩ := exists_lane n x
  have covered := congrArg (·.testBit lane) (of_decide_eq_true (List.all_eq_true.1 ok _ paired))
  obtain ⟨solved, served⟩ :=
    Bool.and_eq_true_iff.1 ((Nat.testBit_and ..).symm.trans (covered.trans (in_lanesIf small true)))
  have empty : ¬ Nat.testBit 0 lane := by rw [Nat.zero_testBit]; nofun
  cases size with
  | zero =>
    obtain ⟨j, hj, solved⟩ := in_unionOver solved
    obtain ⟨s, -, solved⟩ := in_unionOver solved
    rw [Bool.cond_eq_ite] at solved
    split at solved
    next holds =>
      cases of_decide_eq_true (Nat.testBit_two_pow.symm.trans solved)
      refine ⟨j, hj, _, fun i hi => ?_, holds⟩
      have := bound i hi
      rw [if_pos hi, digits i hi]
      omega
    next => exact absurd solved empty
  | succ size =>
    obtain ⟨k, -, served⟩ := in_unionOver served
    cases found : c.goals[k]? <;> rw [found] at served
    · exact absurd served empty
    obtain ⟨j, hj, y, same, holds⟩ := ih size size.lt_succ_self (x · / 2)
      (by rw [List.map_fst_zip (Nat.le_of_eq (of_decide_eq_true lengths))]; exact List.mem_of_getElem? found)
      (fun i hi => by have := bound i hi; omega)
    obtain ⟨i, -, served⟩ := in_unionOver (in_commonOver hj served)
    rw [Bool.cond_eq_ite] at served
    split at served
    next => exact absurd served empty
    next member =>
      obtain ⟨b, hb⟩ := Nat.exists_testBit_of_ne_zero (Nat.ne_of_beq_eq_false (Bool.eq_false_iff.2 member))
      obtain ⟨hb, e⟩ := Bool.and_eq_true_iff.1 ((Nat.testBit_and ..).symm.trans hb)
      obtain ⟨i', hi, e'⟩ := in_unionOver hb
      cases of_decide_eq_true (Nat.testBit_two_pow.symm.trans e)
      cases of_decide_eq_true (Nat.testBit_two_pow.symm.trans e')
      obtain ⟨full, small, follows, extends'⟩ := in_givenLanes small served
      refine ⟨_, hi, withDigits full y, fun v hv => ?_, in_followingLanes small y _ _ follows holds⟩
      rw [withDigits, same v hv, binaryDigit, extends' v hv, ← binaryDigit, digits v hv, Int.mul_ediv_add_emod]

noncomputable def disjunctsOf : Formula → List Formula
  | .or p q => disjunctsOf p ++ disjunctsOf q
  | p => [p]

theorem of_disjunct {x : Nat → Int} {p q : Formula} (holds : isTrueAt x q) : q ∈ disjunctsOf p → isTrueAt x p := by
  induction p with
  | or _ _ left right => exact fun h => Bool.or_eq_true_iff.2 ((List.mem_append.1 h).imp left right)
  | _ => exact fun h => List.mem_singleton.1 h ▸ holds

/-- Some goal has only disjuncts of the formula, and the goals prove each other. -/
noncomputable def provesFormula (n : Nat) (c : DigitProof) (p : Formula) : Bool :=
  c.goals.any (·.all (· < (disjunctsOf p).length)) && provesGoals n c fun i => (disjunctsOf p ++ c.formulas).getD i .no

theorem provesFormula_sound {n : Nat} {c : DigitProof} {p : Formula} (ok : provesFormula n c p) (x : Nat → Int) :
    ∃ y, (∀ i < n, y i = x i) ∧ isTrueAt y p := by
  obtain ⟨first, ok⟩ := Bool.and_eq_true_iff.1 ok
  obtain ⟨goal, listed, early⟩ := List.any_eq_true.1 first
  obtain ⟨j, hj, y, same, holds⟩ := provesGoals_sound ok x listed
  have early := of_decide_eq_true (List.all_eq_true.1 early j hj)
  rw [List.getD_eq_getElem?_getD, List.getElem?_append_left early, List.getElem?_eq_getElem early] at holds
  exact ⟨y, same, of_disjunct holds (List.getElem_mem early)⟩
