/-! Who wins a game that splits, without its values: cold parts count for nothing, and equal parts cancel. -/

/-- One part is hot, and any others are cold. -/
def OneHot {P : Type} (cold hot : P → Prop) : List P → Prop
  | [] => False
  | q :: qs => (hot q ∧ EachPart cold qs) ∨ (cold q ∧ OneHot cold hot qs)

/-- All parts are cold, but perhaps for two that are equal. -/
def Twins {P : Type} (cold : P → Prop) : List P → Prop
  | [] => True
  | q :: qs => (cold q ∧ Twins cold qs) ∨ OneHot cold (q = ·) qs

/-- The parts that are not cold come in pairs. -/
def Paired {P : Type} [DecidableEq P] (cold : P → Prop) (ps : List P) : Prop := ∀ p, ¬ cold p → ps.count p % 2 = 0

theorem one_hot_count {P : Type} [DecidableEq P] {cold hot : P → Prop} {qs : List P} (one : OneHot cold hot qs) :
    ∃ h ∈ qs, hot h ∧ ∀ p, ¬ cold p → qs.count p = [h].count p := by
  induction qs with
  | nil => cases one
  | cons q qs ih =>
    rcases one with ⟨first, rest⟩ | ⟨first, rest⟩
    · refine ⟨q, by simp, first, fun p warm => ?_⟩
      simp [List.count_cons, List.count_eq_zero.2 fun among => warm (each_part.1 rest p among)]
    · have ⟨h, among, is_hot, counts⟩ := ih rest
      exact ⟨h, by simp [among], is_hot, fun p warm => by rw [List.count_cons_of_ne (by grind), counts p warm]⟩

theorem twins_paired {P : Type} [DecidableEq P] {cold : P → Prop} {qs : List P} (twins : Twins cold qs) :
    Paired cold qs := by
  intro p warm
  induction qs with
  | nil => rfl
  | cons q qs ih =>
    rcases twins with ⟨first, rest⟩ | rest
    · rw [List.count_cons_of_ne (by grind), ih rest]
    · obtain ⟨_, _, rfl, counts⟩ := one_hot_count rest
      have := counts p warm
      grind

theorem move_among {P : Type} [DecidableEq P] {Move : P → List P → Prop} {p : P} {ps qs : List P} (among : p ∈ ps)
    (move : Move p qs) : ∃ rs, InOnePart Move ps rs ∧ ∀ x, rs.count x + [p].count x = ps.count x + qs.count x := by
  obtain ⟨before, after, rfl⟩ := List.append_of_mem among
  exact ⟨_, .intro before after move, fun x => by grind⟩

/-- The second player answers in the hot part that a cold one left, or else copies the move in the part's twin. -/
theorem by_cancelling {P : Type} [DecidableEq P] {Move : P → List P → Prop} (R cold hot : P → Prop)
    (ends : ∀ p, R p → Ends (Leaves Move) p) (closed : ∀ p q, R p → Leaves Move p q → R q)
    (from_cold : ∀ p qs, R p → cold p → Move p qs → OneHot cold hot qs)
    (from_hot : ∀ p, R p → hot p → ∃ qs, Move p qs ∧ Twins cold qs) (p : P) (inside : R p) :
    (cold p → Lose (InOnePart Move) [p]) ∧ (hot p → ¬ Lose (InOnePart Move) [p]) := by
  have answer : ∀ ps rs, (∀ p ∈ ps, R p) → Paired cold ps → InOnePart Move ps rs →
      ∃ ts, InOnePart Move rs ts ∧ Paired cold ts := by
    rintro _ _ all paired @⟨p, qs, before, after, move⟩
    by_cases is_cold : cold p
    · have ⟨h, among, is_hot, counts⟩ := one_hot_count (from_cold p qs (all p (by simp)) is_cold move)
      have ⟨ss, reply, twins⟩ := from_hot h (closed p h (all p (by simp)) ⟨qs, move, among⟩) is_hot
      have ⟨ts, step, change⟩ := move_among (ps := before ++ qs ++ after) (by simp [among]) reply
      refine ⟨ts, step, fun x warm => ?_⟩
      have := change x; have := counts x warm; have := twins_paired twins x warm; have := paired x warm
      have : (p :: after).count x = after.count x := List.count_cons_of_ne fun (same : p = x) => warm (same ▸ is_cold)
      simp only [List.count_append] at *
      omega
    · have odd := paired p is_cold
      have among : p ∈ before ++ qs ++ after :=
        List.count_pos_iff.1 (by simp only [List.count_append, List.count_cons_self] at *; omega)
      have ⟨ts, step, change⟩ := move_among among move
      refine ⟨ts, step, fun x warm => ?_⟩
      have := change x; have := paired x warm
      simp only [List.count_append, List.count_cons, List.count_nil] at *
      omega
  have shown := by_cold_and_hot (fun ps => ∀ p ∈ ps, R p) (Paired cold) (fun rs => ∃ ts, InOnePart Move rs ts ∧ Paired cold ts)
    (fun ps all => ends_of_parts ps fun p h => ends p (all p h)) (parts_stay closed) answer (fun _ _ h => h)
    [p] (by simpa using inside)
  refine ⟨fun h => shown.1 (twins_paired (.inl ⟨h, trivial⟩)), fun h => shown.2 ?_⟩
  have ⟨qs, move, twins⟩ := from_hot p inside h
  exact ⟨_, .intro [] [] move, by simpa using twins_paired twins⟩
