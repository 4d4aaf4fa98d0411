/-! The laws of sums, products and quantifiers. -/

theorem unroll_sum {α : Type} [Add α] [OfNat α 0] (a b : Int) (f : Int → α) :
    sum a b f = if b ≤ a then 0 else sum a (b - 1) f + f (b - 1) := by
  unfold sum
  split
  · rw [show (b - a).toNat = 0 by omega]; rfl
  · rw [show (b - a).toNat = (b - 1 - a).toNat + 1 by omega, Nat.fold_succ]; congr 2; omega

theorem unroll_prod {α : Type} [Mul α] [OfNat α 1] (a b : Int) (f : Int → α) :
    prod a b f = if b ≤ a then 1 else prod a (b - 1) f * f (b - 1) := by
  unfold prod
  split
  · rw [show (b - a).toNat = 0 by omega]; rfl
  · rw [show (b - a).toNat = (b - 1 - a).toNat + 1 by omega, Nat.fold_succ]; congr 2; omega

theorem unroll_Every (a b : Int) (P : Int → Prop) :
    Every a b P ↔ if b ≤ a then True else Every a (b - 1) P ∧ P (b - 1) := by
  unfold Every; grind

theorem unroll_Some (a b : Int) (P : Int → Prop) :
    Some a b P ↔ if b ≤ a then False else Some a (b - 1) P ∨ P (b - 1) := by
  unfold Some; grind

/-- Induction on the integers, upwards from a. -/
theorem upwards (a : Int) {P : Int → Prop} (step : ∀ n, (a < n → P (n - 1)) → P n) (n : Int) : P n :=
  step n fun _ => upwards a step (n - 1)
termination_by (n - a).toNat

theorem take_out_of {α : Type} (op : α → α → α) (unit : α) (fold : Int → Int → α) (f : Int → α)
    (laws : ∀ x y z, op unit x = op x unit ∧ op (op x y) z = op x (op y z))
    (unroll : ∀ a b, fold a b = if b ≤ a then unit else op (fold a (b - 1)) (f (b - 1))) (a b : Int) :
    (a < b → fold a b = op (f a) (fold (a + 1) b)) ∧ (b ≤ a → fold a b = unit) := by
  refine ⟨?_, fun h => by rw [unroll, if_pos h]⟩
  induction b using upwards a with | step b ih => ?_
  intro h
  rw [unroll a b, unroll (a + 1) b, if_neg (by omega)]
  split
  · rw [show b - 1 = a by omega, unroll, if_pos (Int.le_refl a), (laws _ unit unit).1]
  · rw [ih h (by omega), (laws ..).2]

theorem take_out_sum {α : Type} [Add α] [OfNat α 0] (a b : Int) (f : Int → α)
    (laws : ∀ x y z : α, 0 + x = x + 0 ∧ x + y + z = x + (y + z) := by grind) :
    (a < b → sum a b f = f a + sum (a + 1) b f) ∧ (b ≤ a → sum a b f = 0) :=
  take_out_of (· + ·) 0 (sum · · f) f laws (unroll_sum · · f) a b

theorem take_out_prod {α : Type} [Mul α] [OfNat α 1] (a b : Int) (f : Int → α)
    (laws : ∀ x y z : α, 1 * x = x * 1 ∧ x * y * z = x * (y * z) := by grind) :
    (a < b → prod a b f = f a * prod (a + 1) b f) ∧ (b ≤ a → prod a b f = 1) :=
  take_out_of (· * ·) 1 (prod · · f) f laws (unroll_prod · · f) a b

theorem take_out_Every (a b : Int) (P : Int → Prop) :
    (a < b → (Every a b P ↔ P a ∧ Every (a + 1) b P)) ∧ (b ≤ a → Every a b P) := by
  unfold Every; grind

theorem take_out_Some (a b : Int) (P : Int → Prop) :
    (a < b → (Some a b P ↔ P a ∨ Some (a + 1) b P)) ∧ (b ≤ a → ¬ Some a b P) := by
  unfold Some; grind

theorem instance_Every (a b : Int) (P : Int → Prop) (k : Int) : Every a b P ∧ a ≤ k ∧ k < b → P k :=
  fun ⟨h, low, high⟩ => h k low high

theorem instance_Some (a b : Int) (P : Int → Prop) (k : Int) : a ≤ k ∧ k < b ∧ P k → Some a b P := fun h => ⟨k, h⟩

theorem instance_all {α : Type} (P : α → Prop) (k : α) : (∀ j, P j) → P k := fun h => h k

theorem instance_any {α : Type} (P : α → Prop) (k : α) : P k → ∃ j, P j := fun h => ⟨k, h⟩

/-- Some value with the property, if there is one. -/
noncomputable def chosen {α : Type} [Nonempty α] (P : α → Prop) : α := Classical.epsilon P

theorem witness_any {α : Type} [Nonempty α] (P : α → Prop) (Q : α → Prop) (h : ∀ k, Q k ↔ P k) :
    (∃ j, P j) → P (chosen Q) :=
  fun ⟨j, holds⟩ => (h _).1 (Classical.epsilon_spec ⟨j, (h j).2 holds⟩)

theorem witness_all {α : Type} [Nonempty α] (P : α → Prop) (Q : α → Prop) (h : ∀ k, Q k ↔ ¬ P k) :
    P (chosen Q) → ∀ j, P j :=
  fun holds j => Classical.byContradiction fun fails => witness_any _ Q h ⟨j, fails⟩ holds

theorem witness_Some (a b : Int) (P Q : Int → Prop) (h : ∀ k, Q k ↔ a ≤ k ∧ k < b ∧ P k) :
    Some a b P → a ≤ chosen Q ∧ chosen Q < b ∧ P (chosen Q) :=
  witness_any _ Q h

theorem witness_Every (a b : Int) (P Q : Int → Prop) (h : ∀ k, Q k ↔ a ≤ k ∧ k < b ∧ ¬ P k) :
    (a ≤ chosen Q ∧ chosen Q < b → P (chosen Q)) → Every a b P :=
  fun holds => witness_all (fun k => a ≤ k → k < b → P k) Q (by grind) fun low high => holds ⟨low, high⟩

theorem agree_between {α β : Type} (fold : Int → Int → (Int → α) → β) {a b c d : Int} {f g : Int → α}
    (low : a = c) (high : b = d) (each : ∀ k, f k = g k) : fold a b f = fold c d g := by
  rw [low, high, funext each]

theorem agree_throughout (fold : Int → Int → (Int → Prop) → Prop) {a b c d : Int} {P Q : Int → Prop}
    (low : a = c) (high : b = d) (each : ∀ k, P k ↔ Q k) : fold a b P ↔ fold c d Q :=
  Eq.to_iff (agree_between fold low high fun k => propext (each k))

theorem agree_chosen {α : Type} [Nonempty α] {P Q : α → Prop} (each : ∀ k, P k ↔ Q k) : chosen P = chosen Q :=
  congrArg chosen (funext fun k => propext (each k))
