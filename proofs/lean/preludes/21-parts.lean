/-! Games whose moves split. `Move p qs` says that one move turns p into the parts qs. -/

/-- Parts lie side by side, and a move is made in any one of them. -/
inductive InOnePart {P : Type} (Move : P → List P → Prop) : List P → List P → Prop
  | intro {p qs} (before after : List P) : Move p qs → InOnePart Move (before ++ p :: after) (before ++ qs ++ after)
