/-! Evaluation with a memory. `Is k v` says that the value at k is v. A rule works out one value from a table of
others, and gives none if the table lacks one that it needs. Nothing is asked of the order in which keys are tried. -/

def AllRight {K V : Type} (Is : K → V → Prop) (table : K → Option V) : Prop := ∀ k v, table k = some v → Is k v

def KeepsRight {K V : Type} (Is : K → V → Prop) (rule : (K → Option V) → K → Option V) : Prop :=
  ∀ table, AllRight Is table → AllRight Is (rule table)

def tableOf {K V : Type} [DecidableEq K] : List (K × V) → K → Option V
  | [], _ => none
  | (key, v) :: rest, k => if k = key then some v else tableOf rest k

theorem tableOf_right {K V : Type} [DecidableEq K] {Is : K → V → Prop} (entries : List (K × V))
    (h : ∀ e ∈ entries, Is e.1 e.2) : AllRight Is (tableOf entries) := by
  intro k v
  induction entries with
  | nil => simp [tableOf]
  | cons e rest ih => have := h e (by simp); have := ih fun e he => h e (by simp [he]); grind [tableOf]

/-- Each entry follows by the rule from those after it. This is for Lean's kernel, and for short lists. -/
def eachFollows {K V : Type} [DecidableEq K] [DecidableEq V] (rule : (K → Option V) → K → Option V) : List (K × V) → Bool
  | [] => true
  | (k, v) :: rest => rule (tableOf rest) k = some v && eachFollows rule rest

theorem eachFollows_right {K V : Type} [DecidableEq K] [DecidableEq V] {Is : K → V → Prop} {rule}
    (keeps : KeepsRight Is rule) (entries : List (K × V)) (h : eachFollows rule entries) :
    AllRight Is (tableOf entries) := by
  induction entries with
  | nil => simp [AllRight, tableOf]
  | cons e rest ih =>
    simp only [eachFollows, Bool.and_eq_true, decide_eq_true_eq] at h
    have := keeps _ (ih h.2) _ _ h.1
    intro k v
    have := ih h.2 k v
    grind [tableOf]

/-- A hash table, for compiled code. Each entry has its proof with it, so none is needed of the hashing. -/
abbrev Hashed {K V : Type} (Is : K → V → Prop) := Array (List {e : K × V // Is e.1 e.2})

def inBucket {K V : Type} [DecidableEq K] {Is : K → V → Prop} (k : K) : List {e : K × V // Is e.1 e.2} → Option V
  | [] => none
  | e :: rest => if k = e.1.1 then some e.1.2 else inBucket k rest

def inHashed {K V : Type} [DecidableEq K] [Hashable K] {Is : K → V → Prop} (t : Hashed Is) (k : K) : Option V :=
  inBucket k (t.getD ((hash k).toNat % t.size) [])

theorem inHashed_right {K V : Type} [DecidableEq K] [Hashable K] {Is : K → V → Prop} (t : Hashed Is) :
    AllRight Is (inHashed t) := by
  intro k v
  unfold inHashed
  generalize t.getD _ _ = bucket
  induction bucket with
  | nil => simp [inBucket]
  | cons e rest ih => have := e.2; grind [inBucket]

def hashedBy {K V : Type} [DecidableEq K] [Hashable K] {Is : K → V → Prop} {rule} (keeps : KeepsRight Is rule)
    (keys : List K) : Hashed Is :=
  keys.foldl (init := Array.replicate (2 * keys.length + 1) []) fun t k =>
    match h : rule (inHashed t) k with
    | some v => t.modify ((hash k).toNat % t.size) (⟨(k, v), keeps _ (inHashed_right t) k v h⟩ :: ·)
    | none => t

theorem hashed_has {K V : Type} [DecidableEq K] [DecidableEq V] [Hashable K] {Is : K → V → Prop} (t : Hashed Is)
    (entries : List (K × V)) (h : entries.all fun e => inHashed t e.1 = some e.2) : AllRight Is (tableOf entries) :=
  tableOf_right entries fun e he => inHashed_right t _ _ (of_decide_eq_true (List.all_eq_true.1 h e he))

/-- Keys in arithmetic progressions. A line has how many there are, then the first, and then the step. -/
def progressions {K : Type} (key : List Int → K) (text : String) : List K :=
  (text.splitOn "\n").flatMap fun line =>
    match (line.splitOn " ").filterMap String.toInt? with
    | [] => []
    | count :: numbers =>
      let (first, step) := numbers.splitAt (numbers.length / 2)
      (List.range count.toNat).map fun (i : Nat) => key (List.zipWith (fun a d => a + i * d) first step)

/-- The function, with the table to save work. -/
def recalled {K V : Type} (f : K → V) (table : K → Option V) (k : K) : V :=
  match table k with
  | some v => v
  | none => f k

theorem recalled_eq {K V : Type} {f : K → V} {table} (h : AllRight (f · = ·) table) : recalled f table = f := by
  funext k
  unfold recalled
  split
  · exact (h _ _ ‹_›).symm
  · rfl

/-- The rule of a function that satisfies `f = body f`. -/
def byBody {K V : Type} (f : K → V) (body : (K → V) → K → V) (table : K → Option V) (k : K) : Option V :=
  some (body (recalled f table) k)

theorem byBody_keeps {K V : Type} {f : K → V} {body : (K → V) → K → V} (h : ∀ k, f k = body f k) :
    KeepsRight (f · = ·) (byBody f body) := by
  intro table right k v
  simp [byBody, recalled_eq right, h k]

/-- No number from d on divides n, as far as its square root. -/
def noDivisorFrom (n : Nat) : (fuel d : Nat) → Bool
  | 0, _ => true
  | fuel + 1, d => n < d * d || n % d != 0 && noDivisorFrom n fuel (d + 1)

theorem prime_by_trial : Prime = fun n => (2 ≤ n && noDivisorFrom n.toNat n.toNat 2) = true := by
  have trial (n fuel : Nat) : ∀ d, noDivisorFrom n fuel d ↔ ∀ k, d ≤ k → k < d + fuel → k * k ≤ n → n % k ≠ 0 := by
    induction fuel with
    | zero => simp [noDivisorFrom]; omega
    | succ fuel ih =>
      intro d
      simp only [noDivisorFrom, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq, bne_iff_ne, ih]
      constructor
      · intro h k low _ _
        have := Nat.mul_le_mul low low
        obtain _ | ⟨here, later⟩ := h
        · omega
        by_cases same : k = d
        · exact same ▸ here
        · exact later k (by omega) (by omega) ‹_›
      · exact fun h => (Nat.lt_or_ge ..).imp id fun _ => ⟨h d (by omega) (by omega) ‹_›, fun k _ _ => h k (by omega) (by omega)⟩
  funext n
  simp only [Prime, Every, Bool.and_eq_true, decide_eq_true_eq, trial, eq_iff_iff]
  refine and_congr_right fun _ => ?_
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le (a := n) (by omega)
  simp only [Int.toNat_natCast]
  constructor
  · intro h k low _ _ divides
    have := Nat.mul_le_mul_right k low
    exact h k (by omega) (by omega) (by exact_mod_cast divides)
  · intro h k _ _ divides
    obtain ⟨k, rfl⟩ := Int.eq_ofNat_of_zero_le (a := k) (by omega)
    obtain ⟨m, rfl⟩ : k ∣ n := Nat.dvd_of_mod_eq_zero (by exact_mod_cast divides)
    have : 2 ≤ m := by rcases m with _ | _ | m <;> omega
    have := Nat.le_mul_of_pos_left m (n := k) (by omega)
    obtain le | le := Nat.le_total k m
    · exact h k (by omega) (by omega) (Nat.mul_le_mul_left k le) (by simp)
    · exact h m (by omega) (by omega) (Nat.mul_le_mul_right m le) (by simp)

/-- Takes from a hypothesis the premises that evaluate to true, and sets aside all but its last part. -/
macro "peel_off" h:ident : tactic => `(tactic| repeat first
  | (have _ := And.left $h; replace $h:ident := And.right $h)
  | replace $h:ident := (fun {a b : Prop} (f : a → b) (x : a) => f x) $h (by decide +kernel))
