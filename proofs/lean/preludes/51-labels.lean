/-! The textbook's arguments about a game. Each is for a set R of positions that no move leaves, and where play ends.
Its hypotheses are the argument's conditions, in their order. Each has a premise, even if that is `True`. -/

theorem lose_not_win {P : Type} {Move : P → P → Prop} {p : P} (ends : Ends Move p) : Lose Move p ↔ ¬ Win Move p := by
  induction ends with | _ p _ ih => ?_
  refine ⟨fun ⟨every⟩ ⟨move, lost⟩ => (ih _ move).1 lost (every _ move), fun h => ⟨fun q move => ?_⟩⟩
  exact Classical.byContradiction fun other => h ⟨move, (ih q move).2 other⟩

theorem lose_rule {P : Type} {Move : P → P → Prop} {p : P} (ends : Ends Move p) :
    Lose Move p ↔ ∀ q, Move p q → ¬ Lose Move q :=
  ⟨fun lost q move there => (lose_not_win ends).1 lost ⟨move, there⟩,
   fun h => (lose_not_win ends).2 fun ⟨move, lost⟩ => h _ move lost⟩

theorem by_cold_and_hot {P : Type} {Move : P → P → Prop} (R cold hot : P → Prop)
    (ends : ∀ p, R p → Ends Move p) (closed : ∀ p q, R p → Move p q → R q)
    (from_cold : ∀ p q, R p → cold p → Move p q → hot q)
    (from_hot : ∀ p, R p → hot p → ∃ q, Move p q ∧ cold q) (p : P) (inside : R p) :
    (cold p → Lose Move p) ∧ (hot p → ¬ Lose Move p) := by
  induction ends p inside with | _ p _ ih => ?_
  rw [lose_rule (ends p inside)]
  refine ⟨fun h q move => (ih q move (closed p q inside move)).2 (from_cold p q inside h move), fun h every => ?_⟩
  have ⟨q, move, there⟩ := from_hot p inside h
  exact every q move ((ih q move (closed p q inside move)).1 there)

theorem misere_not_win {P : Type} {Move : P → P → Prop} {p : P} (ends : Ends Move p) :
    LoseMisere Move p ↔ ¬ WinMisere Move p := by
  induction ends with | _ p _ ih => ?_
  refine ⟨fun ⟨⟨q, move⟩, every⟩ won => ?_, fun h => ⟨?_, fun q move => ?_⟩⟩
  · cases won with
    | stuck none => exact none q move
    | some move lost => exact (ih _ move).1 lost (every _ move)
  · exact Classical.byContradiction fun none => h (.stuck fun q move => none ⟨q, move⟩)
  · exact Classical.byContradiction fun other => h (.some move ((ih q move).2 other))

theorem misere_rule {P : Type} {Move : P → P → Prop} {p : P} (ends : Ends Move p) :
    LoseMisere Move p ↔ (∃ q, Move p q) ∧ ∀ q, Move p q → ¬ LoseMisere Move q := by
  refine ⟨fun lost => ⟨?_, fun q move there => (misere_not_win ends).1 lost (.some move there)⟩, ?_⟩
  · cases lost; assumption
  · refine fun ⟨⟨q, move⟩, every⟩ => (misere_not_win ends).2 fun won => ?_
    cases won with
    | stuck none => exact none q move
    | some move lost => exact every _ move lost

theorem by_cold_and_hot_misere {P : Type} {Move : P → P → Prop} (R cold hot : P → Prop)
    (ends : ∀ p, R p → Ends Move p) (closed : ∀ p q, R p → Move p q → R q)
    (from_cold : ∀ p q, R p → cold p → Move p q → hot q)
    (from_hot : ∀ p r, R p → hot p → Move p r → ∃ q, Move p q ∧ cold q)
    (can_move : ∀ p, R p → cold p → ∃ q, Move p q ∧ True) (p : P) (inside : R p) :
    (cold p → LoseMisere Move p) ∧ (hot p → ¬ LoseMisere Move p) := by
  induction ends p inside with | _ p _ ih => ?_
  rw [misere_rule (ends p inside)]
  refine ⟨fun h => ⟨(can_move p inside h).imp fun _ => And.left, fun q move => ?_⟩, fun h ⟨⟨r, made⟩, every⟩ => ?_⟩
  · exact (ih q move (closed p q inside move)).2 (from_cold p q inside h move)
  · have ⟨q, move, there⟩ := from_hot p r inside h made
    exact every q move ((ih q move (closed p q inside move)).1 there)

theorem iff_of_both {cold lost : Prop} (h : (cold → lost) ∧ (¬ cold → ¬ lost)) : lost ↔ cold :=
  ⟨fun l => Classical.byContradiction fun c => h.2 c l, h.1⟩

theorem grundy_unique {P : Type} {Move : P → P → Prop} {p : P} {g : Int} (first : Grundy Move p g) :
    ∀ h, Grundy Move p h → g = h := by
  induction first with | @intro p g value _ natural differs reaches ih => ?_
  rintro h ⟨other, valued, natural', differs', reaches'⟩
  rcases Int.lt_trichotomy g h with less | same | more
  · have ⟨q, move, there⟩ := reaches' g natural less
    exact absurd ((ih q move _ (valued q move)).trans there) (differs q move)
  · exact same
  · have ⟨q, move, there⟩ := reaches h natural' more
    exact absurd ((ih q move _ (valued q move)).symm.trans there) (differs' q move)

theorem grundy_eq {P : Type} {Move : P → P → Prop} {p : P} {g : Int} (h : Grundy Move p g) : grundy Move p = g :=
  (grundy_unique h _ (Classical.epsilon_spec (⟨g, h⟩ : ∃ g, Grundy Move p g))).symm

theorem lose_iff_zero {P : Type} {Move : P → P → Prop} {p : P} {g : Int} (h : Grundy Move p g) :
    Ends Move p → (Lose Move p ↔ g = 0) := by
  induction h with | @intro p g value _ natural differs reaches ih => ?_
  intro ends
  rw [lose_rule ends]
  refine ⟨fun every => Classical.byContradiction fun _ => ?_, fun zero q move lost => ?_⟩
  · have ⟨q, move, there⟩ := reaches 0 (by omega) (by omega)
    exact every q move ((ih q move (ends.inv move)).2 there)
  · exact differs q move (((ih q move (ends.inv move)).1 lost).trans zero.symm)

theorem by_labels {P : Type} {Move : P → P → Prop} (R : P → Prop) (label : P → Int)
    (ends : ∀ p, R p → Ends Move p) (closed : ∀ p q, R p → Move p q → R q)
    (natural : ∀ p, R p → True → label p ≥ 0)
    (changes : ∀ p q, R p → True → Move p q → label q ≠ label p)
    (reaches : ∀ v p, R p → 0 ≤ v ∧ v < label p → ∃ q, Move p q ∧ label q = v) (p : P) (inside : R p) :
    grundy Move p = label p ∧ (Lose Move p ↔ label p = 0) := by
  suffices h : Grundy Move p (label p) from ⟨grundy_eq h, lose_iff_zero h (ends p inside)⟩
  induction ends p inside with | _ p _ ih => ?_
  exact ⟨label, fun q move => ih q move (closed p q inside move), natural p inside trivial,
    fun q => changes p q inside trivial, fun v low high => reaches v p inside ⟨low, high⟩⟩

theorem closed_within {P : Type} {Move : P → P → Prop} {Legal Region : P → Prop}
    (stays : ∀ p q, Legal p → Move p q → Legal q)
    (closed : ∀ p q, Legal p ∧ Region p → True → Move p q → Region q) :
    ∀ p q, Legal p ∧ Region p → Move p q → Legal q ∧ Region q :=
  fun p q h move => ⟨stays p q h.1 move, closed p q h trivial move⟩

/-- The goal is what a template shows, or a part of that. -/
macro "from_template" h:ident "[" names:Lean.Parser.Tactic.simpLemma,* "]" : tactic =>
  `(tactic| first
    | exact $h | exact And.left $h | exact And.right $h | exact And.symm $h | exact iff_of_both $h
    | (simp only [$names,*] at $h:ident; logic))

theorem and_given {a a' b b' : Prop} (h : a = a') (g : a' → b = b') : (a ∧ b) = (a' ∧ b') := by grind
theorem or_given {a a' b b' : Prop} (h : a = a') (g : ¬ a' → b = b') : (a ∨ b) = (a' ∨ b') := by grind
attribute [local congr] and_given or_given
/-- Puts in formulas for the values within `∀` and `∃`, where what stands before them shows the position to be legal. -/
macro "under_folds" "[" names:Lean.Parser.Tactic.simpLemma,* "]" : tactic =>
  `(tactic| ((try simp only [Every, Some] at *); simp +contextual (disch := logic) only [$names,*]))
