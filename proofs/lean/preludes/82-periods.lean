/-! Guy and Smith's theorem: a period of a heap game that holds for long enough holds for ever. -/

/-- The values of a heap's options, if smaller heaps have the values f. -/
def heapOptions (none one two : List Int) (f : Int → Int) (n : Int) : List Int :=
  (if 1 ≤ n ∧ n ∈ none then [0] else []) ++
    (one.flatMap fun k => if 1 ≤ k ∧ k < n then [f (n - k)] else []) ++
    (two.flatMap fun k => (range 1 (n - k)).flatMap fun a =>
      if 0 ≤ k ∧ 1 ≤ a ∧ a < n - k then [f a ⊻ f (n - k - a)] else [])

theorem heapValue_eq (none one two : List Int) (n : Int) :
    heapValue none one two n = mex (heapOptions none one two (heapValue none one two) n) := by
  rw [heapValue]; rfl

def heapTable (none one two : List Int) (heaps : Int) :=
  hashedBy (byBody_keeps (body := fun f n => mex (heapOptions none one two f n)) (heapValue_eq none one two))
    (range 0 heaps)

theorem in_heapOptions {none one two : List Int} {f : Int → Int} {n v : Int} : v ∈ heapOptions none one two f n ↔
    (1 ≤ n ∧ n ∈ none ∧ v = 0) ∨ (∃ k ∈ one, 1 ≤ k ∧ k < n ∧ v = f (n - k)) ∨
    ∃ k ∈ two, ∃ a, 0 ≤ k ∧ 1 ≤ a ∧ a < n - k ∧ v = f a ⊻ f (n - k - a) := by
  have within a b k : k ∈ range a b ↔ a ≤ k ∧ k < b := by
    simp only [range, List.mem_map, List.mem_range]
    exact ⟨fun ⟨_, _⟩ => by omega, fun _ => ⟨(k - a).toNat, by omega⟩⟩
  simp only [heapOptions, List.mem_append, List.mem_flatMap, List.mem_ite_nil_right, List.mem_singleton, within,
    and_assoc, or_assoc]
  refine or_congr .rfl (or_congr .rfl (exists_congr fun k => and_congr .rfl (exists_congr fun a => by grind)))

/-- From the heap s on, the values have the period p. -/
def Repeats (none one two : List Int) (s p : Int) : Prop :=
  ∀ n, s ≤ n → heapValue none one two (n + p) = heapValue none one two n

/-- What is checked: no move takes more than t stones, and the values f have the period p from s up to the heap `last`. -/
abbrev LongEnough (none one two : List Int) (f : Int → Int) (s p t last : Int) : Prop :=
  0 ≤ s ∧ 1 ≤ p ∧ 0 ≤ t ∧ (∀ k ∈ none ++ one ++ two, k ≤ t) ∧ s + t < last ∧ (two = [] ∨ 2 * s + p + t + 2 ≤ last) ∧
    Every s last fun n => f (n + p) = f n

theorem guy_smith {none one two : List Int} {s p t last : Int}
    (h : LongEnough none one two (heapValue none one two) s p t last) : Repeats none one two s p := by
  obtain ⟨_, _, _, reach, _, long, early⟩ := h
  simp only [List.mem_append] at reach
  suffices ∀ (m : Nat) (n : Int), n < m → s ≤ n → heapValue none one two (n + p) = heapValue none one two n from
    fun n => this (n.toNat + 1) n (by omega)
  intro m
  induction m with
  | zero => omega
  | succ m ih => ?_
  intro n _ _
  by_cases n < last
  · exact early n ‹_› ‹_›
  rw [heapValue_eq _ _ _ n, heapValue_eq _ _ _ (n + p)]
  generalize heapValue none one two = f at ih
  have back a b (_ : a = b + p ∧ s ≤ b ∧ b < n) : f a = f b := by rw [← ih b (by omega) (by omega)]; congr 1; omega
  have same v : v ∈ heapOptions none one two f (n + p) ↔ v ∈ heapOptions none one two f n := by
    simp only [in_heapOptions]
    refine or_congr ?_ (or_congr (exists_congr fun k => and_congr_right fun hk => ?_)
      (exists_congr fun k => and_congr_right fun hk => ?_))
    · constructor <;> rintro ⟨_, h, _⟩ <;> have := reach _ (.inl (.inl h)) <;> omega
    · have := reach k (.inl (.inr hk))
      have := back (n + p - k) (n - k)
      omega
    · have := reach k (.inr hk)
      have := long.resolve_left (List.ne_nil_of_mem hk)
      constructor <;> rintro ⟨a, _, _, _, rfl⟩
      · by_cases s + p < a
        · exact ⟨a - p, ‹_›, by omega, by omega, by rw [back a (a - p) (by omega)]; congr 2; omega⟩
        · exact ⟨a, ‹_›, by omega, by omega, by rw [back (n + p - k - a) (n - k - a) (by omega)]⟩
      · by_cases s ≤ a
        · exact ⟨a + p, ‹_›, by omega, by omega, by rw [back (a + p) a (by omega)]; congr 2; omega⟩
        · exact ⟨a, ‹_›, by omega, by omega, by rw [back (n + p - k - a) (n - k - a) (by omega)]⟩
  obtain ⟨zero, missing, below⟩ := mex_is_least (heapOptions none one two f n)
  obtain ⟨zero', missing', below'⟩ := mex_is_least (heapOptions none one two f (n + p))
  have := mt (below _ zero') (mt (same _).2 missing')
  have := mt (below' _ zero) (mt (same _).1 missing)
  omega

/-- What is checked for the period to be the least, and its start too. -/
abbrev NoneLess (f : Int → Int) (s p : Int) : Prop :=
  (Every 1 p fun q => Some s (s + p) fun n => f (n + q) ≠ f n) ∧ (s = 0 ∨ f (s - 1 + p) ≠ f (s - 1))

/-- Any other period holds from s on too, since steps of p lead to where it starts. -/
theorem least_period {none one two : List Int} {s p start step : Int} (ours : Repeats none one two s p) (_ : 1 ≤ p)
    (h : NoneLess (heapValue none one two) s p) (_ : 0 ≤ start) (_ : 1 ≤ step)
    (theirs : Repeats none one two start step) : start ≥ s ∧ step ≥ p := by
  unfold Repeats at ours theirs
  generalize heapValue none one two = f at ours theirs h
  have early (m : Nat) : ∀ n, s ≤ n → start ≤ n + m → f (n + step) = f n := by
    induction m with
    | zero => exact fun n _ _ => theirs n (by omega)
    | succ m ih =>
      intro n _ _
      rw [← ours n ‹_›, ← ours (n + step) (by omega), ← ih (n + p) (by omega) (by omega), Int.add_right_comm]
  constructor <;> refine Int.not_lt.1 fun _ => ?_
  · refine h.2.resolve_left (by omega) ?_
    rw [← theirs (s - 1) (by omega), ← theirs (s - 1 + p) (by omega), ← ours (s - 1 + step) (by omega), Int.add_right_comm]
  · obtain ⟨n, _, _, differs⟩ := h.1 step ‹_› ‹_›
    exact differs (early (start - n).toNat n ‹_› (by omega))

theorem alike_for_ever {none one two none' one' two' : List Int} {s p : Int} (ours : Repeats none one two s p)
    (theirs : Repeats none' one' two' s p) (_ : 0 ≤ s) (_ : 1 ≤ p) (early : Alike none one two none' one' two' (s + p))
    (n : Int) (_ : 0 ≤ n) : heapValue none one two n = heapValue none' one' two' n := by
  by_cases n < s + p
  · exact early n ‹_› ‹_›
  rw [← Int.sub_add_cancel n p, ours _ (by omega), theirs _ (by omega)]
  exact alike_for_ever ours theirs ‹_› ‹_› early (n - p) (by omega)
termination_by n.toNat
