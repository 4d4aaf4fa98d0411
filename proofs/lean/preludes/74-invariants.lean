/-! The method of invariants. -/

theorem by_invariant {P : Type} {Move : P → P → Prop} {start : P} (R claimed : P → Prop)
    (closed : ∀ p q, R p → Move p q → R q) (enough : ∀ p, R p → True → claimed p) (at_first : R start) :
    ∀ p, Reachable Move start p → claimed p := by
  intro p reached
  refine enough p ?_ trivial
  induction reached with
  | start => exact at_first
  | step _ move ih => exact closed _ _ ih move
