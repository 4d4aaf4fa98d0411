/-! The values of a game at given positions, from a list of each position's options. -/

/-- Where there is a list, it has just the positions that are one move away. -/
def ListsOptions {P Q : Type} (Move : P → Q → Prop) (options : P → Option (List Q)) : Prop :=
  ∀ p qs, options p = some qs → ∀ q, Move p q ↔ q ∈ qs

theorem listsOptions_of {P Q : Type} {Move : P → Q → Prop} {Legal : P → Prop} [DecidablePred Legal] {list : P → List Q}
    (complete : ∀ p q, Legal p → Move p q → q ∈ list p) (sound : ∀ p, ∀ q ∈ list p, Move p q) :
    ListsOptions Move fun p => if Legal p then some (list p) else none := by
  grind [ListsOptions]

def onlyIf {P : Type} (c : Prop) [Decidable c] (q : Unit → P) : List P := if c then [q ()] else []

def forEachIn {P : Type} (a b : Int) (f : Int → List P) : List P :=
  (List.range (b - a).toNat).flatMap fun (i : Nat) => f (a + i)

theorem in_onlyIf {P : Type} {c : Prop} [Decidable c] {q : Unit → P} (h : c) : q () ∈ onlyIf c q := by simp [onlyIf, h]

theorem in_forEachIn {P : Type} {a b : Int} {f : Int → List P} {q : P} (k : Int) (h : a ≤ k ∧ k < b) (hq : q ∈ f k) :
    q ∈ forEachIn a b f :=
  List.mem_flatMap.2 ⟨(k - a).toNat, List.mem_range.2 (by omega), by rwa [show a + (k - a).toNat = k by omega]⟩

theorem all_onlyIf {P : Type} {M : P → Prop} {c : Prop} [Decidable c] {q : Unit → P} (h : c → M (q ())) :
    ∀ r ∈ onlyIf c q, M r := by
  grind [onlyIf]

theorem all_forEachIn {P : Type} {M : P → Prop} {a b : Int} {f : Int → List P} (h : ∀ k, ∀ q ∈ f k, M q) :
    ∀ q ∈ forEachIn a b f, M q :=
  fun q hq => let ⟨_, _, hi⟩ := List.mem_flatMap.1 hq; h _ q hi

theorem all_appended {P : Type} {M : P → Prop} {xs ys : List P} (hx : ∀ q ∈ xs, M q) (hy : ∀ q ∈ ys, M q) :
    ∀ q ∈ xs ++ ys, M q :=
  fun q hq => (List.mem_append.1 hq).elim (hx q) (hy q)

/-- Whether the player to move loses. `stuck` is the answer where there is no move. -/
def losesBy {P : Type} (stuck : Bool) (options : P → Option (List P)) (table : P → Option Bool) (p : P) : Option Bool :=
  (options p).bind fun qs =>
    let values := qs.map table
    if values.isEmpty then some stuck
    else if values.contains (some true) then some false
    else if values.contains none then none else some true

/-- For any `L` that obeys the rule of who loses, at the positions where play ends or a move to a loss is known. -/
theorem losesBy_keeps {P : Type} {Move : P → P → Prop} {options} (lists : ListsOptions Move options) {stuck : Bool}
    {Is : P → Bool → Prop} (ends : ∀ p, (∀ q, ¬ Move p q) → Is p stuck)
    (wins : ∀ p q, Move p q → Is q true → Is p false)
    (loses : ∀ p, (∃ q, Move p q) → (∀ q, Move p q → Is q false) → Is p true) :
    KeepsRight Is (losesBy stuck options) := by
  intro table right p v h
  obtain ⟨qs, listed, h⟩ := Option.bind_eq_some_iff.1 h
  have moves := lists p qs listed
  simp only [List.isEmpty_iff, List.map_eq_nil_iff, List.contains_iff_mem, List.mem_map] at h
  split at h
  · cases h; exact ends p (by grind)
  split at h
  next found => obtain ⟨q, hq, lost⟩ := found; cases h; exact wins p q ((moves q).2 hq) (right _ _ lost)
  split at h
  · cases h
  cases h
  refine loses p ((List.exists_mem_of_ne_nil qs ‹_›).imp fun q => (moves q).2) fun q move => right q false ?_
  rcases known : table q with _ | _ | _ <;> grind

theorem lose_keeps {P : Type} {Move : P → P → Prop} {options} (lists : ListsOptions Move options) :
    KeepsRight (fun p (v : Bool) => (Lose Move p ↔ v) ∧ (Win Move p ↔ !v)) (losesBy true options) := by
  have lose p : Lose Move p ↔ ∀ q, Move p q → Win Move q := ⟨fun | .every h => h, .every⟩
  have win p : Win Move p ↔ ∃ q, Move p q ∧ Lose Move q := ⟨fun | .some m h => ⟨_, m, h⟩, fun ⟨_, m, h⟩ => .some m h⟩
  refine losesBy_keeps lists ?_ ?_ ?_ <;> intro p <;> have := lose p <;> have := win p <;> clear lose win <;> grind

theorem loseMisere_keeps {P : Type} {Move : P → P → Prop} {options} (lists : ListsOptions Move options) :
    KeepsRight (fun p (v : Bool) => (LoseMisere Move p ↔ v) ∧ (WinMisere Move p ↔ !v)) (losesBy false options) := by
  have lose p : LoseMisere Move p ↔ (∃ q, Move p q) ∧ ∀ q, Move p q → WinMisere Move q :=
    ⟨fun | .every m h => ⟨m, h⟩, fun h => .every h.1 h.2⟩
  have win p : WinMisere Move p ↔ (∀ q, ¬ Move p q) ∨ ∃ q, Move p q ∧ LoseMisere Move q :=
    ⟨fun | .stuck h => .inl h | .some m h => .inr ⟨_, m, h⟩, fun | .inl h => .stuck h | .inr ⟨_, m, h⟩ => .some m h⟩
  refine losesBy_keeps lists ?_ ?_ ?_ <;> intro p <;> have := lose p <;> have := win p <;> clear lose win <;> grind

open Classical in
/-- The condition, as one that evaluation can decide wherever the table has an entry. -/
theorem condition_tabled {P : Type} {L : P → Prop} {table : P → Option Bool}
    (right : AllRight (fun p (v : Bool) => L p ↔ v) table) : L = fun p => recalled (fun p => decide (L p)) table p = true := by
  rw [recalled_eq fun p v h => by have := right p v h; grind]
  simp

theorem mex_is_least (xs : List Int) : 0 ≤ mex xs ∧ mex xs ∉ xs ∧ ∀ v, 0 ≤ v → v < mex xs → v ∈ xs := by
  have gap (n : Nat) : ∀ xs : List Int, xs.length ≤ n → ∃ i : Nat, i ≤ n ∧ (i : Int) ∉ xs := by
    induction n with
    | zero => intro xs h; exact ⟨0, by cases xs <;> simp_all⟩
    | succ n ih =>
      intro xs h
      by_cases last : ((n + 1 : Nat) : Int) ∈ xs
      · obtain ⟨i, _, _⟩ := ih (xs.erase (n + 1 : Nat)) (by rw [List.length_erase_of_mem last]; omega)
        exact ⟨i, by omega, by rwa [List.mem_erase_of_ne (by omega)] at *⟩
      · exact ⟨n + 1, by omega, last⟩
  obtain ⟨i, _, _⟩ := gap _ xs (Nat.le_refl _)
  simp only [mex, range, List.find?_map]
  generalize found : List.find? _ _ = first
  cases first with
  | none => have := List.find?_range_eq_none.1 found i (by omega); simp_all
  | some m =>
    obtain ⟨missing, _, below⟩ := List.find?_range_eq_some.1 found
    refine ⟨by simp, by simpa using missing, fun v _ h => ?_⟩
    simpa [show max v 0 = v by omega] using below v.toNat (by simp at h; omega)

def grundyBy {P : Type} (options : P → Option (List P)) (table : P → Option Int) (p : P) : Option Int :=
  (options p).bind fun qs =>
    let values := qs.map table
    if values.all (·.isSome) then some (mex (values.map (·.getD 0))) else none

theorem grundy_keeps {P : Type} {Move : P → P → Prop} {options} (lists : ListsOptions Move options) :
    KeepsRight (Grundy Move) (grundyBy options) := by
  intro table right p v h
  obtain ⟨qs, listed, h⟩ := Option.bind_eq_some_iff.1 h
  have moves := lists p qs listed
  simp only [Option.ite_none_right_eq_some, List.all_map, List.all_eq_true, List.map_map, Option.some.injEq] at h
  obtain ⟨natural, missing, below⟩ := h.2 ▸ mex_is_least _
  simp only [List.mem_map, ← moves, Function.comp] at missing below
  refine .intro _ (fun q move => right q _ ?_) natural (fun q move e => missing ⟨q, move, e⟩) below
  have := h.1 q ((moves q).1 move)
  cases e : table q <;> simp_all

theorem grundy_tabled {P : Type} {Move : P → P → Prop} {table : P → Option Int} (right : AllRight (Grundy Move) table) :
    grundy Move = recalled (grundy Move) table :=
  (recalled_eq fun p v h => grundy_eq (right p v h)).symm

/-- Each of the states is an option of the one before it, and the last is the goal. -/
def isWay {P : Type} [DecidableEq P] (options : P → Option (List P)) (goal : P) : P → List P → Bool
  | p, [] => p = goal
  | p, q :: rest => (options p).any (q ∈ ·) && isWay options goal q rest

theorem way_reaches {P : Type} [DecidableEq P] {Move : P → P → Prop} {options} (lists : ListsOptions Move options)
    {start p goal : P} (way : List P) (h : isWay options goal p way) (reached : Reachable Move start p) :
    Reachable Move start goal := by
  induction way generalizing p with
  | nil => exact of_decide_eq_true h ▸ reached
  | cons q rest ih =>
    simp only [isWay, Bool.and_eq_true, Option.any_eq_true, decide_eq_true_eq] at h
    obtain ⟨⟨qs, listed, among⟩, onward⟩ := h
    exact ih onward (reached.step ((lists p qs listed q).2 among))
