/-! The values of a game that splits, at given positions. -/

def optionsOfParts {P : Type} (options : P → Option (List (List P))) : List P → Option (List (List P))
  | [] => some []
  | p :: ps => (options p).bind fun here => (optionsOfParts options ps).map fun later =>
    here.map (· ++ ps) ++ later.map (p :: ·)

theorem lists_of_parts {P : Type} {Move : P → List P → Prop} {options} (lists : ListsOptions Move options) :
    ListsOptions (InOnePart Move) (optionsOfParts options) := by
  intro ps
  induction ps with
  | nil => simp [optionsOfParts, in_one_part_nil]
  | cons p ps ih =>
    intro _ h rs
    obtain ⟨here, listed, h⟩ := Option.bind_eq_some_iff.1 h
    obtain ⟨later, rest, rfl⟩ := Option.map_eq_some_iff.1 h
    simp only [in_one_part_cons, lists p here listed, ih later rest, List.mem_append, List.mem_map, eq_comm]

/-- The XOR of the parts' values. -/
def overParts {P : Type} (table : P → Option Int) : List P → Option Int
  | [] => some 0
  | p :: ps => (table p).bind fun a => (overParts table ps).map (a ⊻ ·)

/-- Sprague and Grundy's theorem. -/
theorem grundy_beside {P : Type} {Move : P → List P → Prop} {ps qs : List P} {a b : Int}
    (first : Grundy (InOnePart Move) ps a) (second : Grundy (InOnePart Move) qs b) :
    Grundy (InOnePart Move) (ps ++ qs) (a ⊻ b) := by
  have moves (ps qs rs : List P) : InOnePart Move (ps ++ qs) rs ↔
      (∃ ps', InOnePart Move ps ps' ∧ rs = ps' ++ qs) ∨ ∃ qs', InOnePart Move qs qs' ∧ rs = ps ++ qs' := by
    induction ps generalizing rs with
    | nil => simp [in_one_part_nil]
    | cons p ps ih =>
      simp only [List.cons_append, in_one_part_cons, ih]
      constructor
      · rintro (⟨r, m, rfl⟩ | ⟨_, ⟨r, m, rfl⟩ | ⟨r, m, rfl⟩, rfl⟩)
        · exact .inl ⟨_, .inl ⟨r, m, rfl⟩, by simp⟩
        · exact .inl ⟨_, .inr ⟨r, m, rfl⟩, rfl⟩
        · exact .inr ⟨r, m, rfl⟩
      · rintro (⟨_, ⟨r, m, rfl⟩ | ⟨r, m, rfl⟩, rfl⟩ | ⟨r, m, rfl⟩)
        · exact .inl ⟨r, m, by simp⟩
        · exact .inr ⟨_, .inl ⟨r, m, rfl⟩, rfl⟩
        · exact .inr ⟨_, .inr ⟨r, m, rfl⟩, rfl⟩
  induction first generalizing qs b with | @intro ps a f _ natural differs reaches left => ?_
  induction second with | @intro qs b g valued natural' differs' reaches' right => ?_
  have left r m := left r m (Grundy.intro g valued natural' differs' reaches')
  obtain ⟨a, rfl⟩ := Int.eq_ofNat_of_zero_le natural
  obtain ⟨b, rfl⟩ := Int.eq_ofNat_of_zero_le natural'
  refine .intro (grundy (InOnePart Move)) (fun _ move => ?_) (Int.natCast_nonneg (a ^^^ b)) (fun _ move => ?_)
    fun v low high => ?_
  · obtain ⟨r, m, rfl⟩ | ⟨r, m, rfl⟩ := (moves ..).1 move
    · exact grundy_eq (left r m) ▸ left r m
    · exact grundy_eq (right r m) ▸ right r m
  · obtain ⟨r, m, rfl⟩ | ⟨r, m, rfl⟩ := (moves ..).1 move
    · rw [grundy_eq (left r m)]
      exact fun same => differs r m (by rw [← xor_cancels (f r) b, same, xor_cancels])
    · rw [grundy_eq (right r m), xor_swaps, xor_swaps a]
      exact fun same => differs' r m (by rw [← xor_cancels (g r) a, same, xor_cancels])
  · obtain ⟨v, rfl⟩ := Int.eq_ofNat_of_zero_le low
    obtain less | less := below_xor a b v (Int.ofNat_lt.1 high)
    · obtain ⟨r, m, there⟩ := reaches (v ^^^ b : Nat) (by omega) (by omega)
      exact ⟨_, (moves ..).2 (.inl ⟨r, m, rfl⟩), by rw [grundy_eq (left r m), there, ← xor_natural, xor_cancels]⟩
    · obtain ⟨r, m, there⟩ := reaches' (v ^^^ a : Nat) (by omega) (by omega)
      exact ⟨_, (moves ..).2 (.inr ⟨r, m, rfl⟩),
        by rw [grundy_eq (right r m), there, ← xor_natural, xor_swaps, xor_cancels]⟩

theorem overParts_right {P : Type} {Move : P → List P → Prop} {table : P → Option Int}
    (right : AllRight (fun p => Grundy (InOnePart Move) [p]) table) : AllRight (Grundy (InOnePart Move)) (overParts table) := by
  intro ps
  induction ps with
  | nil => rintro _ ⟨⟩; exact .intro (fun _ => 0) (by simp [in_one_part_nil]) (by omega) (by simp [in_one_part_nil]) (by omega)
  | cons p ps ih =>
    intro _ h
    obtain ⟨a, here, h⟩ := Option.bind_eq_some_iff.1 h
    obtain ⟨b, rest, rfl⟩ := Option.map_eq_some_iff.1 h
    exact grundy_beside (right p a here) (ih b rest)

theorem parts_keep {P : Type} {Move : P → List P → Prop} {options} (lists : ListsOptions Move options) :
    KeepsRight (fun p => Grundy (InOnePart Move) [p]) fun table p => grundyBy (optionsOfParts options) (overParts table) [p] :=
  fun _ right p => grundy_keeps (lists_of_parts lists) _ (overParts_right right) [p]

theorem loses_at_zero {P : Type} {Move : P → P → Prop} {table : P → Option Int} (right : AllRight (Grundy Move) table) :
    AllRight (fun p (v : Bool) => Lose Move p ↔ v) fun p => (table p).map (· == 0) := by
  intro p _ h
  obtain ⟨g, known, rfl⟩ := Option.map_eq_some_iff.1 h
  have ends {p g} (h : Grundy Move p g) : Ends Move p := by induction h with | intro _ _ _ _ _ ih => exact ⟨_, ih⟩
  simpa using lose_iff_zero (right p g known) (ends (right p g known))
