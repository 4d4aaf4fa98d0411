/-! Games in which the two players have different moves. -/

mutual
/-- The player whose moves are `Mine` can force a win, moving first. One who cannot move loses. -/
inductive WinsFirst {P : Type} (Mine Theirs : P → P → Prop) : P → Prop
  | some {p q} : Mine p q → WinsSecond Mine Theirs q → WinsFirst Mine Theirs p
inductive WinsSecond {P : Type} (Mine Theirs : P → P → Prop) : P → Prop
  | every {p} : (∀ q, Theirs p q → WinsFirst Mine Theirs q) → WinsSecond Mine Theirs p
end

mutual
/-- The player whose moves are `Mine` can force a win, moving first. In misere play, one who cannot move wins. -/
inductive WinsFirstMisere {P : Type} (Mine Theirs : P → P → Prop) : P → Prop
  | stuck {p} : (∀ q, ¬ Mine p q) → WinsFirstMisere Mine Theirs p
  | some {p q} : Mine p q → WinsSecondMisere Mine Theirs q → WinsFirstMisere Mine Theirs p
inductive WinsSecondMisere {P : Type} (Mine Theirs : P → P → Prop) : P → Prop
  | every {p} : (∃ q, Theirs p q) → (∀ q, Theirs p q → WinsFirstMisere Mine Theirs q) → WinsSecondMisere Mine Theirs p
end
