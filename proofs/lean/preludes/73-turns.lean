/-! A game of two sides is an impartial game on positions that say whose turn it is. -/

/-- In `Move`, just the moves of `Mine` lead on from `mine p`, and they pass the turn. -/
def InTurn {P Q : Type} (Move : Q → Q → Prop) (Mine : P → P → Prop) (mine theirs : P → Q) : Prop :=
  (∀ p q, Mine p q → Move (mine p) (theirs q)) ∧ ∀ p r, Move (mine p) r → ∃ q, Mine p q ∧ r = theirs q

theorem wins_first_iff {P Q : Type} {Move : Q → Q → Prop} {Mine Theirs : P → P → Prop} {mine theirs : P → Q}
    (first : InTurn Move Mine mine theirs) (second : InTurn Move Theirs theirs mine) (p : P)
    (ends : Ends Move (mine p)) : WinsFirst Mine Theirs p ↔ ¬ Lose Move (mine p) := by
  suffices both : ∀ r, Ends Move r → ∀ p, (r = mine p → (WinsFirst Mine Theirs p ↔ ¬ Lose Move r)) ∧
      (r = theirs p → (WinsSecond Mine Theirs p ↔ Lose Move r)) from (both _ ends p).1 rfl
  intro r ends
  induction ends with | _ r later ih => ?_
  intro p
  have : WinsFirst Mine Theirs p ↔ ∃ q, Mine p q ∧ WinsSecond Mine Theirs q :=
    ⟨fun ⟨move, won⟩ => ⟨_, move, won⟩, fun ⟨_, move, won⟩ => ⟨move, won⟩⟩
  have : WinsSecond Mine Theirs p ↔ ∀ q, Theirs p q → WinsFirst Mine Theirs q := ⟨fun ⟨h⟩ => h, fun h => ⟨h⟩⟩
  have := first.1 p; have := first.2 p; have := second.1 p; have := second.2 p
  rw [lose_rule ⟨r, later⟩]
  constructor <;> rintro rfl <;> grind

theorem wins_first_misere_iff {P Q : Type} {Move : Q → Q → Prop} {Mine Theirs : P → P → Prop} {mine theirs : P → Q}
    (first : InTurn Move Mine mine theirs) (second : InTurn Move Theirs theirs mine) (p : P)
    (ends : Ends Move (mine p)) : WinsFirstMisere Mine Theirs p ↔ ¬ LoseMisere Move (mine p) := by
  suffices both : ∀ r, Ends Move r → ∀ p, (r = mine p → (WinsFirstMisere Mine Theirs p ↔ ¬ LoseMisere Move r)) ∧
      (r = theirs p → (WinsSecondMisere Mine Theirs p ↔ LoseMisere Move r)) from (both _ ends p).1 rfl
  intro r ends
  induction ends with | _ r later ih => ?_
  intro p
  have : WinsFirstMisere Mine Theirs p ↔ (∀ q, ¬ Mine p q) ∨ ∃ q, Mine p q ∧ WinsSecondMisere Mine Theirs q :=
    ⟨fun | .stuck h => .inl h | .some move won => .inr ⟨_, move, won⟩,
     fun | .inl h => .stuck h | .inr ⟨_, move, won⟩ => .some move won⟩
  have : WinsSecondMisere Mine Theirs p ↔ (∃ q, Theirs p q) ∧ ∀ q, Theirs p q → WinsFirstMisere Mine Theirs q :=
    ⟨fun ⟨can, h⟩ => ⟨can, h⟩, fun ⟨can, h⟩ => ⟨can, h⟩⟩
  have := first.1 p; have := first.2 p; have := second.1 p; have := second.2 p
  rw [misere_rule ⟨r, later⟩]
  constructor <;> rintro rfl <;> grind
