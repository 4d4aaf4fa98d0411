/-! The laws of powers. Each `law_` is one in algebra/laws.py, with its parts in the same order. -/

theorem ipow_zero (n : Int) : n ** 0 = 1 := Int.pow_zero n

theorem law_ipow_step (n k : Int) : k ≥ 1 → n ** k = n * n ** (k - 1) := by
  intro h; unfold ipow; rw [show k.toNat = (k - 1).toNat + 1 by omega, Int.pow_succ, Int.mul_comm]

theorem law_ipow_sum (n k i : Int) : 0 ≤ i ∧ i ≤ k → n ** k = n ** i * n ** (k - i) := by
  intro h; unfold ipow; rw [← Int.pow_add]; congr 1; omega

theorem law_ipow (n k : Int) : k ≥ 0 → (k = 0 → n ** k = 1) ∧ (k = 1 → n ** k = n) ∧ (n = 1 → n ** k = 1) ∧
    (n = 0 ∧ k > 0 → n ** k = 0) ∧ (n ≠ 0 → n ** k ≠ 0) ∧ (n > 0 → n ** k > 0) ∧ (n ≥ 1 ∧ k ≥ 1 → n ** k ≥ n) ∧
    (n ≥ 2 ∧ k ≥ 0 → n ** k ≥ k + 1) ∧ (0 ≤ n ∧ n ≤ 1 ∧ k ≥ 1 → n ** k ≤ n) ∧
    (-1 ≤ n ∧ n ≤ 1 ∧ k ≥ 0 → -1 ≤ n ** k ∧ n ** k ≤ 1) := by
  have step := law_ipow_step n k
  have positive (j : Int) (h : n > 0) : n ** j > 0 := Int.pow_pos h
  have zero (h : n = 0 ∧ k > 0) : n ** k = 0 := by rw [step h.2, h.1, Int.zero_mul]
  have one (h : n = 1) : n ** k = 1 := by rw [h]; exact Int.one_pow
  refine fun _ => ⟨(· ▸ Int.pow_zero n), (· ▸ Int.pow_one n), one, zero, Int.pow_ne_zero, positive k, ?_, ?_, ?_, ?_⟩
  · intro h
    have := Int.mul_le_mul_of_nonneg_left (positive (k - 1) h.1) (show 0 ≤ n by omega)
    rw [step h.2]; omega
  · intro h
    have := Nat.lt_pow_self (n := k.toNat) (show 1 < n.toNat by omega)
    have : n ** k = (n.toNat ^ k.toNat : Nat) := by rw [Int.natCast_pow, Int.toNat_of_nonneg (by omega)]; rfl
    omega
  · omega
  · intro h
    have := Nat.pow_le_pow_left (show n.natAbs ≤ 1 by omega) k.toNat
    rw [← Int.natAbs_pow, Nat.one_pow] at this
    unfold ipow; omega

theorem law_ipow_parity (n k : Int) : k ≥ 0 → (k % 2 = 0 → n ** k ≥ 0) ∧ (n = -1 → n ** k = 1 - 2 * (k % 2)) := by
  refine fun h => ⟨fun even => ?_, ?_⟩
  · rw [law_ipow_sum n k (k / 2) (by omega), show k - k / 2 = k / 2 by omega]
    have := Int.sq_nonneg (n ** (k / 2)); grind
  · rintro rfl
    induction k using upwards 0 with | step k ih => ?_
    have := law_ipow_step (-1) k; have := ipow_zero (-1); grind

theorem law_ipow_grows (n k i : Int) : n ≥ 1 ∧ 0 ≤ i ∧ i < k → n ** k ≥ n * n ** i := by
  intro h
  rw [law_ipow_sum n k i (by omega), Int.mul_comm n]
  exact Int.mul_le_mul_of_nonneg_left ((law_ipow n (k - i) (by omega)).2.2.2.2.2.2.1 (by omega))
    (Int.pow_nonneg (by omega))

theorem law_ipow_real (n k : Int) : k ≥ 0 → ((n ** k : Int) : Rat) = rpow (n : Rat) k := by
  intro h; simp [ipow, rpow, h]

theorem rpow_eq (x : Rat) (k : Int) : rpow x k = x ^ k := by
  unfold rpow
  split
  · rw [← Rat.zpow_natCast, Int.toNat_of_nonneg ‹_›]
  · rw [Rat.div_def, Rat.one_mul, ← Rat.zpow_natCast, ← Rat.zpow_neg]; congr 1; omega

theorem law_pow_sum (x : Rat) (k i : Int) : x ≠ 0 ∨ (0 ≤ i ∧ i ≤ k) → rpow x k = rpow x i * rpow x (k - i) := by
  rintro (h | h)
  · simp only [rpow_eq]; rw [← Rat.zpow_add h]; congr 1; omega
  · unfold rpow
    rw [if_pos (by omega), if_pos h.1, if_pos (by omega), ← Lean.Grind.Semiring.pow_add]; congr 1; omega

theorem law_pow_step (x : Rat) (k : Int) : x ≠ 0 ∨ k ≥ 1 → rpow x k = x * rpow x (k - 1) := by
  intro h; rw [law_pow_sum x k 1 (by grind), rpow_eq x 1, Rat.zpow_one]

/-- What holds of x and is kept by multiplying by x holds of its powers. -/
theorem of_powers (x : Rat) (P : Int → Rat → Prop) (first : P 1 x) (next : ∀ k y, k ≥ 1 → P k y → P (k + 1) (x * y))
    (k : Int) : k ≥ 1 → P k (rpow x k) := by
  induction k using upwards 1 with | step k ih => ?_
  intro h
  by_cases one : k = 1
  · rwa [one, rpow_eq, Rat.zpow_one]
  · simpa [law_pow_step x k (.inr h)] using next _ _ (by omega) (ih (by omega) (by omega))

theorem law_pow (x : Rat) (k : Int) : x ≠ 0 ∨ k ≥ 0 → (k = 0 → rpow x k = 1) ∧ (k = 1 → rpow x k = x) ∧
    (x = 1 → rpow x k = 1) ∧ (x = 0 ∧ k > 0 → rpow x k = 0) ∧ (x ≠ 0 → rpow x k ≠ 0) ∧ (x > 0 → rpow x k > 0) ∧
    (x ≥ 1 ∧ k ≥ 1 → rpow x k ≥ x) ∧ (x ≥ 2 ∧ k ≥ 0 → rpow x k ≥ (k : Rat) + 1) ∧
    (0 ≤ x ∧ x ≤ 1 ∧ k ≥ 1 → rpow x k ≤ x) ∧ (-1 ≤ x ∧ x ≤ 1 ∧ k ≥ 0 → -1 ≤ rpow x k ∧ rpow x k ≤ 1) := by
  have zero : rpow x 0 = 1 := by rw [rpow_eq, Rat.zpow_zero]
  refine fun _ => ⟨(· ▸ zero), (by rw [·, rpow_eq, Rat.zpow_one]), ?_, ?_, ?_, ?_, ?_, ?_, ?_, ?_⟩
  · rintro rfl; simp only [rpow, Lean.Grind.Semiring.one_pow]; grind
  · intro h; rw [law_pow_step x k (.inr h.2), h.1, Rat.zero_mul]
  · intro h; have := law_pow_sum x 0 k (.inl h); grind
  · rw [rpow_eq]; exact Rat.zpow_pos
  · exact fun h => of_powers x (fun _ y => y ≥ x) Rat.le_refl (fun _ y _ _ => by have := @Rat.mul_nonneg x (y - 1); grind) k h.2
  · intro h
    have := of_powers x (fun k y => y ≥ k + 1 ∧ y ≥ 1) (by grind) (fun _ y _ _ => by have := @Rat.mul_nonneg (x - 2) y; grind) k
    by_cases none : k = 0
    · rw [none, zero]; decide +kernel
    · exact (this (by omega)).1
  · exact fun h => of_powers x (fun _ y => y ≤ x) Rat.le_refl (fun _ y _ _ => by have := @Rat.mul_nonneg x (1 - y); grind) k h.2.2
  · intro h
    have := of_powers x (fun _ y => -1 ≤ y ∧ y ≤ 1) (by grind) (fun _ y _ _ => by
      have := @Rat.mul_nonneg (1 - x) (1 - y); have := @Rat.mul_nonneg (1 + x) (1 + y)
      have := @Rat.mul_nonneg (1 - x) (1 + y); have := @Rat.mul_nonneg (1 + x) (1 - y); grind) k
    grind

theorem law_pow_parity (x : Rat) (k : Int) : x ≠ 0 ∨ k ≥ 0 →
    (k % 2 = 0 → rpow x k ≥ 0) ∧ (x = -1 → rpow x k = 1 - 2 * ((k % 2 : Int) : Rat)) := by
  have even (y : Rat) (j : Int) (h : y ≠ 0 ∨ j ≥ 0) : rpow y (2 * j) = rpow y j ^ 2 := by
    rw [law_pow_sum y (2 * j) j (by grind), show 2 * j - j = j by omega]; grind
  refine fun h => ⟨fun _ => ?_, ?_⟩
  · rw [show k = 2 * (k / 2) by omega, even _ _ (by grind)]; exact Lean.Grind.OrderedRing.sq_nonneg
  · rintro rfl
    have square (j : Int) : rpow (-1) j ^ 2 = 1 := by
      have (n : Nat) : (-1 : Rat) ^ n = 1 ∨ (-1 : Rat) ^ n = -1 := by induction n <;> grind
      unfold rpow; have := this j.toNat; have := ‹∀ n : Nat, _› (-j).toNat; grind
    rw [law_pow_sum _ k (2 * (k / 2)) (by grind), even _ _ (by grind), square, show k - 2 * (k / 2) = k % 2 by omega]
    rcases Int.emod_two_eq k with h | h <;> rw [h] <;> decide +kernel

theorem law_pow_grows (x : Rat) (k i : Int) : x > 0 ∧ i < k →
    (x ≥ 1 → rpow x k ≥ x * rpow x i) ∧ (x ≤ 1 → rpow x k ≤ x * rpow x i) := by
  intro h
  have : x ≠ 0 := by grind
  have positive := Rat.le_of_lt ((law_pow x i (.inl this)).2.2.2.2.2.1 h.1)
  obtain ⟨-, -, -, -, -, -, above, -, below, -⟩ := law_pow x (k - i) (.inl this)
  rw [law_pow_sum x k i (.inl this), Rat.mul_comm x]
  exact ⟨fun _ => Rat.mul_le_mul_of_nonneg_left (above (by grind)) positive,
    fun _ => Rat.mul_le_mul_of_nonneg_left (below (by grind)) positive⟩
