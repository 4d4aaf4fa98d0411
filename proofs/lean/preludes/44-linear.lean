/-! A checker for proofs in linear arithmetic, for leaves with more cases than `grind` gets through.

A table numbers the inequalities and the conjunctions that a proof speaks of. The literal 2 v says that entry v holds,
and 2 v + 1 that it fails. A clause is a set of literals, as the bits of a number. Each step shows that the literals
of its clause cannot all be false, and the last clause is empty. Recursors stand where the kernel's speed matters. -/

/-- A leaf, as it is written. -/
inductive Linear.Form
  | yes | no | le (a b : Linear.Expr) | lt (a b : Linear.Expr) | eq (a b : Linear.Expr)
  | not (f : Form) | and (f g : Form) | or (f g : Form) | imp (f g : Form) | iff (f g : Form)
noncomputable abbrev Linear.Form.Holds (x : Lean.RArray Int) (f : Linear.Form) : Prop :=
  f.rec True False (fun a b => a.denote x ≤ b.denote x) (fun a b => a.denote x < b.denote x)
    (fun a b => a.denote x = b.denote x) (fun _ p => ¬ p) (fun _ _ p q => p ∧ q) (fun _ _ p q => p ∨ q)
    (fun _ _ p q => p → q) (fun _ _ p q => p ↔ q)

/-- The same with fewer kinds of node. -/
inductive Linear.Core | le (a b : Linear.Expr) | not (f : Core) | and (f g : Core)
noncomputable def Linear.Core.Holds (x : Lean.RArray Int) (f : Linear.Core) : Prop :=
  f.rec (fun a b => a.denote x ≤ b.denote x) (fun _ p => ¬ p) (fun _ _ p q => p ∧ q)
noncomputable def Linear.Core.neg (f : Linear.Core) : Linear.Core := f.rec (fun _ _ => .not f) (fun g _ => g) (fun _ _ _ _ => .not f)
noncomputable def Linear.Form.core (f : Linear.Form) : Linear.Core :=
  f.rec (.le (.num 0) (.num 0)) (.le (.num 1) (.num 0)) .le (fun a b => .not (.le b a)) (fun a b => .and (.le a b) (.le b a))
    (fun _ f => f.neg) (fun _ _ => .and) (fun _ _ f g => .not (.and f.neg g.neg)) (fun _ _ f g => .not (.and f g.neg))
    (fun _ _ f g => .and (.not (.and f g.neg)) (.not (.and g f.neg)))
theorem Linear.core_holds (x : Lean.RArray Int) (f : Linear.Form) : f.core.Holds x ↔ f.Holds x := by
  have not (f : Core) : (Core.not f).Holds x ↔ ¬ f.Holds x := .rfl
  have and (f g : Core) : (Core.and f g).Holds x ↔ f.Holds x ∧ g.Holds x := .rfl
  have neg (f : Core) : f.neg.Holds x ↔ ¬ f.Holds x := by
    cases f with | not => exact Classical.not_not.symm | _ => exact .rfl
  induction f with
  | yes => exact iff_true_intro (Int.le_refl 0)
  | no => exact iff_false_intro (by decide : ¬ (1 : Int) ≤ 0)
  | le => exact .rfl
  | lt => exact Int.not_le
  | eq => exact Int.le_antisymm_iff.symm
  | not f p => exact (neg _).trans (not_congr p)
  | and f g p q => exact and_congr p q
  | or f g p q => exact (not_congr (and_congr (neg _) (neg _))).trans ((not_congr not_or.symm).trans (Classical.not_not.trans (or_congr p q)))
  | imp f g p q => exact not_and.trans (imp_congr p ((not_congr (neg _)).trans (Classical.not_not.trans q)))
  | iff f g p q =>
    exact .trans (and_congr (not_and.trans (imp_congr p ((not_congr (neg _)).trans (Classical.not_not.trans q))))
      (not_and.trans (imp_congr q ((not_congr (neg _)).trans (Classical.not_not.trans p))))) iff_def.symm

/-- That a sum is at most 0, or that all of some literals of earlier entries hold. -/
inductive Linear.Entry | le (s : Linear.Terms) | all (literals : List Nat)
abbrev Linear.Table := Nat → Linear.Entry
/-- The sum that a literal says to be at most 0. -/
noncomputable def Linear.bound (t : Linear.Table) (l : Nat) : Option Linear.Terms :=
  (t (Nat.div l 2)).rec (fun s => some ((Nat.beq (Nat.mod l 2) 0).rec (Linear.scaled 1 true s [(1, 0)]) s)) fun _ => none
/-- Those of a literal that says that a conjunction holds. -/
noncomputable def Linear.parts (t : Linear.Table) (l : Nat) : Option (List Nat) :=
  (t (Nat.div l 2)).rec (fun _ => none) fun ls => bif Nat.beq (Nat.mod l 2) 0 && ls.all (Nat.blt · l) then some ls else none
noncomputable def Linear.Truth (x : Lean.RArray Int) (t : Linear.Table) (l : Nat) : Prop :=
  if _ : l % 2 = 1 then ¬ Truth x t (l - 1) else
  (t (l / 2)).rec (fun s => Linear.value (Linear.unknowns x) s ≤ 0) fun ls => ∀ k ∈ ls, (_ : k < l) → Truth x t k
termination_by l
decreasing_by all_goals omega

theorem Linear.truth_flip (x t l) : Linear.Truth x t (Linear.flip l) ↔ ¬ Linear.Truth x t l := by
  show Truth x t (l + 1 - 2 * (l % 2)) ↔ _
  rcases Nat.mod_two_eq_zero_or_one l with h | h
  · rw [h, Truth, dif_pos (by omega)]; rfl
  · rw [h, Truth.eq_1 x t l, dif_pos h, Classical.not_not]; rfl
theorem Linear.truth_parts {x t l ls} (h : Linear.parts t l = some ls) : Linear.Truth x t l ↔ ∀ k ∈ ls, Linear.Truth x t k := by
  rw [parts, show Nat.div l 2 = l / 2 from rfl, show Nat.mod l 2 = l % 2 from rfl] at h
  rw [Truth]
  generalize t (l / 2) = entry at h
  cases entry <;> simp [cond_eq_ite] at h
  obtain ⟨⟨even, earlier⟩, rfl⟩ := h
  rw [dif_neg (by omega)]
  exact ⟨fun h k among => h k among (earlier k among), fun h k among _ => h k among⟩
theorem Linear.truth_bound {x t l s} (h : Linear.bound t l = some s) :
    Linear.Truth x t l ↔ Linear.value (Linear.unknowns x) s ≤ 0 := by
  rw [bound, show Nat.div l 2 = l / 2 from rfl, show Nat.mod l 2 = l % 2 from rfl] at h
  rcases Nat.mod_two_eq_zero_or_one l with side | side <;> rw [side] at h
  · rw [Truth, dif_neg (by omega)]
    generalize t (l / 2) = entry at h
    cases entry <;> cases h; rfl
  · rw [Truth, dif_pos side, Truth, dif_neg (by omega), show (l - 1) / 2 = l / 2 by omega]
    generalize t (l / 2) = entry at h
    cases entry <;> cases h
    show ¬ _ ≤ _ ↔ value _ (scaled 1 true _ [(1, 0)]) ≤ 0
    rw [value_scaled, show value (unknowns x) [(1, 0)] = 1 from rfl, cond]
    omega

/-- The condition says just that all these literals hold. -/
noncomputable def Linear.agrees (t : Linear.Table) (f : Linear.Core) : List Nat → Bool :=
  f.rec
    (fun a b => fun
      | [l] => (Linear.bound t l).any fun s => Linear.vanishes (Linear.scaled 1 false s (Linear.terms (b.sub a)))
      | _ => false)
    (fun _ f => fun | [l] => f [Linear.flip l] | _ => false)
    (fun _ _ f g ls => match (match ls with | [l] => Linear.parts t l | _ => some ls) with
      | some (l :: rest) => f [l] && g rest
      | _ => false)
theorem Linear.agrees_sound (x t f) : ∀ ls, Linear.agrees t f ls = true → (f.Holds x ↔ ∀ l ∈ ls, Linear.Truth x t l) := by
  induction f <;> intro ls h <;> dsimp only [agrees] at h <;> split at h <;> try contradiction
  next a b _ l =>
    have ⟨s, found, h⟩ := (Option.any_eq_true ..).1 h
    have zero := Linear.vanishes_sound h (unknowns x)
    rw [value_scaled, value_terms, cond, Int.Internal.Linear.Expr.denote] at zero
    rw [List.forall_mem_singleton, Linear.truth_bound found]
    show a.denote x ≤ b.denote x ↔ _
    omega
  next f ih _ l =>
    have := not_congr (ih _ h)
    rw [List.forall_mem_singleton] at this ⊢
    rwa [truth_flip, Classical.not_not] at this
  next f g first second _ l rest found =>
    rw [Bool.and_eq_true] at h
    refine (and_congr (first _ h.1) (second _ h.2)).trans ?_
    rw [List.forall_mem_singleton, ← List.forall_mem_cons]
    split at found
    · rw [List.forall_mem_singleton, truth_parts found]
    · cases found; rfl

inductive Linear.Step
  | denial                              -- the leaf is taken to be false
  | entry (l : Nat)                     -- by what this conjunction means
  | sum (k : Nat) (ps : List (Nat × Nat))  -- multiples of the bounds that these literals deny add up to k + 1 ≤ 0
  | chain (ps : List (Nat × Nat))       -- each of these earlier clauses leaves only its literal, until that is false too
def Linear.has (m l : Nat) : Bool := Nat.beq (Nat.mod (Nat.shiftRight m l) 2) 1
def Linear.put (m l : Nat) : Nat := Nat.lor m (Nat.pow 2 l)
noncomputable def Linear.total (t : Linear.Table) (m k : Nat) (ps : List (Nat × Nat)) : Linear.Terms :=
  ps.rec [(Nat.succ k, 1)] fun p _ rest =>
    (Linear.has m p.2).rec rest ((Linear.bound t (Linear.flip p.2)).rec rest fun s => Linear.scaled p.1 false s rest)
noncomputable def Linear.follows (clause : Nat → Nat) (i : Nat) (ps : List (Nat × Nat)) : Nat → Bool :=
  ps.rec (fun _ => false) fun p _ rest m =>
    (Nat.blt p.1 i).and' ((Nat.beq (Nat.lor (Linear.put m p.2) (clause p.1)) (Linear.put m p.2)).and'
      ((Linear.has m p.2).or' (rest (Linear.put m (Linear.flip p.2)))))
noncomputable def Linear.step (t : Linear.Table) (root : Nat) (clause : Nat → Nat) (i : Nat) (how : Linear.Step) : Bool :=
  let m := clause i
  how.rec (Linear.has m (Linear.flip root))
    (fun l => (Linear.parts t l).any fun ls =>
      bif Linear.has m l then ls.all (Linear.has m <| Linear.flip ·) else Linear.has m (Linear.flip l) && ls.any (Linear.has m))
    (fun k ps => Linear.vanishes (Linear.total t m k ps))
    (fun ps => Linear.follows clause i ps m)
/-- In blocks, so that the kernel's stack stays shallow. -/
noncomputable def Linear.check (f : Linear.Form) (t : Linear.Table) (root : Nat) (clause : Nat → Nat) (how : Nat → Linear.Step)
    (last : Nat) : Bool :=
  Linear.agrees t f.core [root] && Nat.beq (clause last) 0 &&
  (List.range (last / 64 + 1)).all fun block => (List.range 64).all fun i =>
    Nat.blt last (64 * block + i) || Linear.step t root clause (64 * block + i) (how (64 * block + i))

def Linear.AllFalse (x : Lean.RArray Int) (t : Linear.Table) (m : Nat) : Prop := ∀ l, Linear.has m l → ¬ Linear.Truth x t l
theorem Linear.has_bit (m l : Nat) : Linear.has m l ↔ m.testBit l := by
  show Nat.beq ((m >>> l) % 2) 1 = true ↔ _
  simp [Nat.testBit]
theorem Linear.has_put {m l k : Nat} : Linear.has (Linear.put m l) k ↔ Linear.has m k ∨ l = k := by
  show has (m ||| 2 ^ l) k ↔ _
  simp [has_bit, Nat.testBit_two_pow]
theorem Linear.total_sound {x t m} (off : Linear.AllFalse x t m) (k ps) : Linear.value (Linear.unknowns x) (Linear.total t m k ps) < 0 := by
  induction ps with
  | nil => rw [total, value_cons, show signed (unknowns x) 1 = -1 from rfl, show value (unknowns x) [] = 0 from rfl]; omega
  | cons p ps ih =>
    dsimp only [total]
    cases among : has m p.2
    · exact ih
    cases found : bound t (flip p.2)
    · exact ih
    have := Int.mul_nonpos_of_nonneg_of_nonpos (Int.natCast_nonneg p.1) ((truth_bound found).1 ((truth_flip x t _).2 (off _ among)))
    exact Int.lt_of_le_of_lt (Int.le_of_eq (value_scaled ..)) (Int.add_lt_add_of_le_of_lt this ih)
theorem Linear.follows_sound {x t s i} (earlier : ∀ j < i, ¬ Linear.AllFalse x t (s j)) (ps) :
    ∀ m, Linear.follows s i ps m → ¬ Linear.AllFalse x t m := by
  induction ps with
  | nil => nofun
  | cons p ps ih =>
    intro m h off
    change (Nat.blt ..).and' ((Nat.beq ..).and' ((has ..).or' (follows s i ps _))) = true at h
    simp only [Bool.and'_eq_and, Bool.or'_eq_or, Bool.and_eq_true, Bool.or_eq_true, Nat.blt_eq, Nat.beq_eq] at h
    have ⟨before, within, onward⟩ := h
    have holds : Truth x t p.2 := Classical.byContradiction fun fails => earlier _ before fun l among => by
      have : has (put m p.2) l := by
        rw [← within, has_bit]; exact (Nat.testBit_or ..).trans (by simp [(has_bit ..).1 among])
      exact (has_put.1 this).elim (off l) (· ▸ fails)
    exact onward.elim (off _ · holds) fun h => ih _ h fun l among =>
      (has_put.1 among).elim (off l) fun same flipped => (truth_flip x t _).1 (same ▸ flipped) holds
theorem Linear.sound (x : Lean.RArray Int) (f t root s how last) (h : Linear.check f t root s how last = true) : f.Holds x := by
  simp only [check, Bool.and_eq_true, List.all_eq_true, List.mem_range, Bool.or_eq_true, Nat.blt_eq, Nat.beq_eq] at h
  have ⟨⟨same, empty⟩, steps⟩ := h
  rw [← core_holds, agrees_sound x t _ _ same, List.forall_mem_singleton]
  refine Classical.byContradiction fun denied => ?_
  suffices ∀ i, i ≤ last → ¬ AllFalse x t (s i) from this last (Nat.le_refl _) (by simp [empty, AllFalse, has_bit])
  intro i
  induction i using Nat.strongRecOn with | _ i ih => ?_
  intro within off
  have h := (steps (i / 64) (by omega) (i % 64) (by omega)).resolve_left (by omega)
  rw [Nat.div_add_mod, step] at h
  generalize how i = rule at h
  cases rule with
  | denial => exact off _ h ((truth_flip ..).2 denied)
  | chain ps => exact follows_sound (fun j less => ih j less (by omega)) _ _ h off
  | sum k ps => exact Int.ne_of_lt (total_sound off k ps) (vanishes_sound h _)
  | entry l =>
    have ⟨ls, found, h⟩ := (Option.any_eq_true ..).1 h
    have holds k (among : has (s i) (flip k)) : Truth x t k := by simpa [truth_flip] using off _ among
    cases among : has (s i) l <;> simp [among] at h
    · have ⟨k, part, fails⟩ := h.2
      exact off k fails ((truth_parts found).1 (holds l h.1) k part)
    · exact off l among ((truth_parts found).2 fun k part => holds k (h k part))

/-- Lean reads one long number far faster than many short ones. So each block packs 32 numbers, after their 33 ends.
Nothing needs to be proved of this: the checker is sound for any table and any steps. -/
noncomputable def Linear.unpacked (blocks : Lean.RArray Nat) (i : Nat) : Nat :=
  let item i :=
    let block := blocks.get (Nat.div i 32)
    let edge k := Nat.mod (Nat.shiftRight block (Nat.mul 24 (Nat.add (Nat.mod i 32) k))) 0x1000000
    Nat.shiftRight (Nat.mod block (Nat.pow 2 (edge 1))) (edge 0)
  i.rec (item 0) fun i _ => Nat.add (item (Nat.succ i)) 0  -- the kernel then remembers it by its number
/-- An item has its kind in two bits, and then pairs of a number below 2^32 and a code below 2^16. -/
noncomputable def Linear.pairs (item : Nat) : List (Nat × Nat) :=
  Nat.rec (fun _ => []) (fun _ rest n => (Nat.beq n 0).rec
    ((Nat.div (Nat.mod n 0x1000000000000) 0x10000, Nat.mod n 0x10000) :: rest (Nat.div n 0x1000000000000)) []) 100000 (Nat.div item 4)
noncomputable def Linear.entryOf (item : Nat) : Linear.Entry :=
  (Nat.beq (Nat.mod item 4) 0).rec (.all ((Linear.pairs item).map (·.2))) (.le (Linear.pairs item))
noncomputable def Linear.stepOf (item : Nat) : Linear.Step :=
  match Nat.mod item 4, Linear.pairs item with
  | 1, (_, l) :: _ => .entry l
  | 2, (k, _) :: ps => .sum k ps
  | 3, ps => .chain ps
  | _, _ => .denial
theorem Linear.packed (x f) (table clauses steps : Lean.RArray Nat) (root last : Nat)
    (h : Linear.check f (Linear.entryOf <| Linear.unpacked table ·) root (Linear.unpacked clauses)
      (Linear.stepOf <| Linear.unpacked steps ·) last = true) : f.Holds x := Linear.sound x _ _ _ _ _ _ h

theorem div_law (a b : Int) (h : 0 < b := by decide) : b * (a / b) + a % b = a ∧ 0 ≤ a % b ∧ a % b < b :=
  ⟨Int.mul_ediv_add_emod a b, Int.emod_nonneg a (Int.ne_of_gt h), Int.emod_lt_of_pos a h⟩

theorem min_law (a b : Int) : min a b ≤ a ∧ min a b ≤ b ∧ (a ≤ min a b ∨ b ≤ min a b) := by omega

theorem max_law (a b : Int) : a ≤ max a b ∧ b ≤ max a b ∧ (max a b ≤ a ∨ max a b ≤ b) := by omega

theorem abs_law (a : Int) : a ≤ abs a ∧ -a ≤ abs a ∧ (abs a ≤ a ∨ abs a ≤ -a) := by unfold abs; omega

theorem ite_law (c : Prop) [Decidable c] (a b : Int) : (c → (if c then a else b) = a) ∧ (c ∨ (if c then a else b) = b) := by
  by_cases h : c <;> simp [h]

theorem ite_spelled (c a b : Prop) [Decidable c] : (if c then a else b) ↔ (c → a) ∧ (c ∨ b) := by
  by_cases h : c <;> simp [h]
