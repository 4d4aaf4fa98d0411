/-! Subtraction games and octal games. -/

/-- The Grundy value of a heap of n stones. A move may take any number in `none` if it leaves no heap, any in `one` if
it leaves one heap, and any in `two` if it leaves two heaps, which have the XOR of their values. -/
def heapValue (none one two : List Int) (n : Int) : Int :=
  mex ((if 1 ≤ n ∧ n ∈ none then [0] else []) ++
    (one.flatMap fun k => if 1 ≤ k ∧ k < n then [heapValue none one two (n - k)] else []) ++
    (two.flatMap fun k => (range 1 (n - k)).flatMap fun a =>
      if 0 ≤ k ∧ 1 ≤ a ∧ a < n - k then [heapValue none one two a ⊻ heapValue none one two (n - k - a)] else []))
termination_by n.toNat
decreasing_by all_goals omega

/-- Two games have the same values at all heaps below this one. -/
abbrev Alike (none one two none' one' two' : List Int) (high : Int) : Prop :=
  Every 0 high fun n => heapValue none one two n = heapValue none' one' two' n
