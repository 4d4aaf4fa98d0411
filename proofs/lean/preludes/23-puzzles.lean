/-! Puzzles. -/

/-- Some sequence of moves, which may be empty, leads from the start to this state. -/
inductive Reachable {P : Type} (Move : P → P → Prop) (start : P) : P → Prop
  | start : Reachable Move start start
  | step {p q} : Reachable Move start p → Move p q → Reachable Move start q
