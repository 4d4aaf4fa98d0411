/-! What the values of a game mean. `Move p q` says that one move leads from p to q. -/

mutual
/-- The player to move loses: every move leads to a win for the other, who also wins if there is no move. -/
inductive Lose {P : Type} (Move : P → P → Prop) : P → Prop
  | every {p} : (∀ q, Move p q → Win Move q) → Lose Move p
inductive Win {P : Type} (Move : P → P → Prop) : P → Prop
  | some {p q} : Move p q → Lose Move q → Win Move p
end

mutual
/-- In misere play, a player who cannot move wins. -/
inductive LoseMisere {P : Type} (Move : P → P → Prop) : P → Prop
  | every {p} : (∃ q, Move p q) → (∀ q, Move p q → WinMisere Move q) → LoseMisere Move p
inductive WinMisere {P : Type} (Move : P → P → Prop) : P → Prop
  | stuck {p} : (∀ q, ¬ Move p q) → WinMisere Move p
  | some {p q} : Move p q → LoseMisere Move q → WinMisere Move p
end

/-- g is the Grundy value of p: the least natural number that is not the value of a position one move away. -/
inductive Grundy {P : Type} (Move : P → P → Prop) : P → Int → Prop
  | intro {p g} (value : P → Int) : (∀ q, Move p q → Grundy Move q (value q)) → 0 ≤ g →
      (∀ q, Move p q → value q ≠ g) → (∀ v, 0 ≤ v → v < g → ∃ q, Move p q ∧ value q = v) → Grundy Move p g

/-- That value. If there is none, it is an unspecified integer, so no theorem can hold thanks to a default. -/
noncomputable def grundy {P : Type} (Move : P → P → Prop) (p : P) : Int := Classical.epsilon (Grundy Move p)

/-- No play from p goes on for ever. -/
def Ends {P : Type} (Move : P → P → Prop) (p : P) : Prop := Acc (fun q p => Move p q) p
