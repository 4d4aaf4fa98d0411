/-! The theorem of Sprague and Grundy: the value of parts side by side is the XOR of their values. -/

theorem below_xor (a : Nat) : ∀ b v : Nat, v < a ^^^ b → v ^^^ b < a ∨ v ^^^ a < b := by
  induction a using Nat.strongRecOn with | _ a ih => ?_
  intro b v less
  by_cases zero : a = 0
  · simp_all
  have half (x y : Nat) : (x ^^^ y) / 2 = x / 2 ^^^ y / 2 := Nat.xor_div_two
  have last (x y : Nat) : (x ^^^ y) % 2 = (x + y) % 2 := by have := @Nat.xor_mod_two_eq_one x y; omega
  have := half a b; have := half v a; have := half v b
  by_cases same : v / 2 = a / 2 ^^^ b / 2
  · have : v / 2 ^^^ b / 2 = a / 2 := by simp [same, Nat.xor_assoc]
    have : v / 2 ^^^ a / 2 = b / 2 := by simp [same, Nat.xor_comm (a / 2), Nat.xor_assoc]
    have := last a b; have := last v a; have := last v b
    omega
  · have := ih (a / 2) (by omega) (b / 2) (v / 2) (by omega)
    omega

theorem xor_natural (a b : Nat) : (a : Int) ⊻ (b : Int) = (a ^^^ b : Nat) := rfl

theorem xor_regroups (a b c : Int) : a ⊻ b ⊻ c = a ⊻ (b ⊻ c) := by
  cases a <;> cases b <;> cases c <;> simp only [bitXor, Nat.xor_assoc]

theorem xor_swaps (a b : Int) : a ⊻ b = b ⊻ a := by
  cases a <;> cases b <;> simp only [bitXor, Nat.xor_comm]

theorem xor_with_zero (a : Int) : a ⊻ 0 = a := by
  show a ⊻ .ofNat 0 = a
  cases a <;> simp only [bitXor, Nat.xor_zero]

theorem xor_cancels (a b : Int) : a ⊻ b ⊻ b = a := by
  cases a <;> cases b <;> simp only [bitXor, Nat.xor_assoc, Nat.xor_self, Nat.xor_zero]

/-- The XOR of the parts' labels. -/
def nimSum {P : Type} (label : P → Int) : List P → Int
  | [] => 0
  | p :: ps => ps.foldl (fun total q => total ⊻ label q) (label p)

theorem nim_sum_cons {P : Type} (label : P → Int) (p : P) (ps : List P) :
    nimSum label (p :: ps) = label p ⊻ nimSum label ps := by
  cases ps with
  | nil => exact (xor_with_zero _).symm
  | cons q qs => exact List.foldl_hom (label p ⊻ ·) fun _ _ => xor_regroups ..

theorem nim_sum_append {P : Type} (label : P → Int) (ps qs : List P) :
    nimSum label (ps ++ qs) = nimSum label ps ⊻ nimSum label qs := by
  induction ps with
  | nil => exact ((xor_swaps 0 _).trans (xor_with_zero _)).symm
  | cons p ps ih => simp only [List.cons_append, nim_sum_cons, ih, xor_regroups]

theorem nim_sum_natural {P : Type} {label : P → Int} :
    ∀ ps : List P, (∀ p ∈ ps, label p ≥ 0) → ∃ n : Nat, nimSum label ps = n
  | [], _ => ⟨0, rfl⟩
  | p :: ps, natural =>
    have ⟨a, first⟩ := Int.eq_ofNat_of_zero_le (natural p (by simp))
    have ⟨b, rest⟩ := nim_sum_natural ps fun q h => natural q (by simp [h])
    ⟨a ^^^ b, by rw [nim_sum_cons, first, rest, xor_natural]⟩

theorem sum_changes {P : Type} {Move : P → List P → Prop} {label : P → Int} {ps rs : List P}
    (changes : ∀ p ∈ ps, ∀ qs, Move p qs → nimSum label qs ≠ label p) :
    InOnePart Move ps rs → nimSum label rs ≠ nimSum label ps := by
  rintro @⟨p, qs, before, after, move⟩ same
  refine changes p (by simp) qs move ?_
  simp only [nim_sum_append, nim_sum_cons, xor_swaps (nimSum label before)] at same
  rw [xor_regroups, xor_swaps (nimSum label before), ← xor_regroups] at same
  simpa only [xor_cancels] using congrArg (· ⊻ nimSum label before ⊻ nimSum label after) same

theorem sum_reaches {P : Type} {Move : P → List P → Prop} {label : P → Int} (ps : List P)
    (natural : ∀ p ∈ ps, label p ≥ 0)
    (reaches : ∀ p ∈ ps, ∀ v : Nat, v < label p → ∃ qs, Move p qs ∧ nimSum label qs = v) :
    ∀ v : Nat, v < nimSum label ps → ∃ rs, InOnePart Move ps rs ∧ nimSum label rs = v := by
  induction ps with
  | nil => intro v (less : v < (0 : Int)); omega
  | cons p ps ih =>
    rw [List.forall_mem_cons] at natural reaches
    have ⟨a, first⟩ := Int.eq_ofNat_of_zero_le natural.1
    have ⟨b, rest⟩ := nim_sum_natural ps natural.2
    intro v less
    rw [nim_sum_cons, first, rest, xor_natural] at less
    rcases below_xor a b v (by omega) with here | later
    · have ⟨qs, move, there⟩ := reaches.1 (v ^^^ b) (by omega)
      refine ⟨qs ++ ps, .intro [] ps move, ?_⟩
      rw [nim_sum_append, there, rest, ← xor_natural, xor_cancels]
    · have ⟨rs, move, there⟩ := ih natural.2 reaches.2 (v ^^^ a) (by omega)
      refine ⟨p :: rs, in_one_part_cons.2 (.inr ⟨rs, move, rfl⟩), ?_⟩
      rw [nim_sum_cons, there, first, ← xor_natural, xor_swaps, xor_cancels]

theorem xor_within_sum (a : Nat) : ∀ b : Nat, a ^^^ b ≤ a + b ∧ (a ^^^ b) % 2 = (a + b) % 2 := by
  induction a using Nat.strongRecOn with | _ a ih => ?_
  intro b
  by_cases zero : a = 0
  · simp [zero]
  have := (ih (a / 2) (by omega) (b / 2)).1
  have := @Nat.xor_div_two a b
  have := @Nat.xor_mod_two_eq_one a b
  omega

/-- A proof may have conditions on the sum of the labels, or on two that are equal. These tie them to the XOR. -/
theorem xor_by_sum (a b : Int) (first : 0 ≤ a) (second : 0 ≤ b) :
    0 ≤ a ⊻ b ∧ a ⊻ b ≤ a + b ∧ (a ⊻ b) % 2 = (a + b) % 2 := by
  obtain ⟨a, rfl⟩ := Int.eq_ofNat_of_zero_le first
  obtain ⟨b, rfl⟩ := Int.eq_ofNat_of_zero_le second
  have := xor_within_sum a b
  rw [xor_natural]
  omega

theorem xor_of_twins (a : Int) : a ⊻ a = 0 := by simpa only [xor_swaps 0, xor_with_zero] using xor_cancels 0 a

grind_pattern xor_by_sum => a ⊻ b
grind_pattern xor_of_twins => a ⊻ a
grind_pattern xor_cancels => a ⊻ b ⊻ b
/-- As `by_labels`, with the conditions on one part. -/
theorem by_labels_of_parts {P : Type} {Move : P → List P → Prop} (R : P → Prop) (label : P → Int)
    (ends : ∀ p, R p → Ends (Leaves Move) p) (closed : ∀ p q, R p → Leaves Move p q → R q)
    (natural : ∀ p, R p → True → label p ≥ 0)
    (changes : ∀ p qs, R p → True → Move p qs → nimSum label qs ≠ label p)
    (reaches : ∀ v p, R p → 0 ≤ v ∧ v < label p → ∃ qs, Move p qs ∧ nimSum label qs = v) (p : P) (inside : R p) :
    grundy (InOnePart Move) [p] = label p ∧ (Lose (InOnePart Move) [p] ↔ label p = 0) := by
  refine by_labels (fun ps => ∀ p ∈ ps, R p) (nimSum label) (fun ps all => ends_of_parts ps fun p h => ends p (all p h))
    (parts_stay closed) ?_ ?_ ?_ [p] (by simpa using inside)
  · intro ps all _
    have ⟨n, _⟩ := nim_sum_natural ps fun p h => natural p (all p h) trivial
    omega
  · exact fun ps rs all _ => sum_changes fun p h qs => changes p qs (all p h) trivial
  · rintro v ps all ⟨low, high⟩
    obtain ⟨v, rfl⟩ := Int.eq_ofNat_of_zero_le low
    exact sum_reaches ps (fun p h => natural p (all p h) trivial)
      (fun p h v less => reaches v p (all p h) ⟨by omega, less⟩) v high
