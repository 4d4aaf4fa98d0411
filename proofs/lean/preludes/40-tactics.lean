/-! Tactics that every route uses. `grind` comes before `omega`, which runs away on disjunctions. -/

macro "logic" : tactic => `(tactic| first | done | grind (splits := 200) | omega)

macro "arithmetic" : tactic => `(tactic| ((try simp only [abs, Every, Some] at *) <;> logic))

/-- The goal is this fact, once these definitions are unfolded. -/
macro "from_leaf" "(" fact:term ")" "[" names:Lean.Parser.Tactic.simpLemma,* "]" : tactic =>
  `(tactic| first | exact $fact | (have := $fact; (try simp only [$names,*]); logic))
