/-! Tactics that every route uses. `grind` comes before `omega`, which runs away on disjunctions. -/

macro "logic" : tactic => `(tactic| first | done | grind (splits := 200) | omega)

macro "arithmetic" : tactic => `(tactic| ((try simp only [abs, Every, Some] at *) <;> logic))
