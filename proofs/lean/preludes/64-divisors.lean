/-! The laws of remainders, divisors and rounding. -/

theorem law_mod_range (m n : Int) :
    (n > 0 → 0 ≤ Int.fmod m n ∧ Int.fmod m n < n ∧ m = n * Int.fdiv m n + Int.fmod m n ∧
      (0 ≤ m ∧ m < n → Int.fmod m n = m ∧ Int.fdiv m n = 0) ∧
      (m ≥ 0 → 0 ≤ Int.fdiv m n ∧ Int.fdiv m n ≤ m ∧ Int.fmod m n ≤ m) ∧
      (m = n → Int.fmod m n = 0) ∧ (n = 1 → Int.fmod m n = 0)) ∧
    (n < 0 → n < Int.fmod m n ∧ Int.fmod m n ≤ 0 ∧ m = n * Int.fdiv m n + Int.fmod m n) := by
  have whole := (Int.mul_fdiv_add_fmod m n).symm
  refine ⟨fun h => ⟨Int.fmod_nonneg_of_pos m h, Int.fmod_lt_of_pos m h, whole, ?_, ?_, ?_, ?_⟩, fun h => ?_⟩
  · exact fun small => ⟨Int.fmod_eq_of_lt small.1 small.2, Int.fdiv_eq_zero_of_lt small.1 small.2⟩
  · intro natural
    have quotient := Int.fdiv_nonneg natural (Int.le_of_lt h)
    have := Int.mul_nonneg (Int.le_of_lt h) quotient
    exact ⟨quotient, Int.fdiv_le_self n natural, by omega⟩
  · rintro rfl; exact Int.fmod_self
  · rintro rfl; exact Int.fmod_one m
  · have := Int.fmod_nonneg_of_pos (-m) (show 0 < -n by omega)
    have := Int.fmod_lt_of_pos (-m) (show 0 < -n by omega)
    have := Int.neg_fmod_neg m n
    omega

theorem law_mod_shift (m n k : Int) : n > 0 → Every (-2) 3 fun j =>
    j * n ≤ Int.fmod m n + k - m ∧ Int.fmod m n + k - m < (j + 1) * n →
    Int.fmod k n = Int.fmod m n + k - m - j * n ∧ Int.fdiv k n = Int.fdiv m n + j := by
  intro h j _ _ between
  have := Int.mul_fdiv_add_fmod m n
  exact ((Int.fdiv_fmod_unique h).2 (by grind)).symm

theorem law_mod_divides (m n k : Int) : n ≠ 0 ∧ k ≠ 0 ∧ Int.fmod m n = 0 ∧ Int.fmod n k = 0 → Int.fmod m k = 0 :=
  fun ⟨_, _, a, b⟩ => Int.fmod_eq_zero_of_dvd (Int.dvd_trans (Int.dvd_of_fmod_eq_zero b) (Int.dvd_of_fmod_eq_zero a))

theorem law_gcd (m n : Int) : gcd m n = gcd n m ∧ (n = 0 → gcd m n = abs m) ∧ (m = 0 → gcd m n = abs n) ∧
    (m ≠ 0 ∨ n ≠ 0 → gcd m n ≥ 1 ∧ Int.fmod m (gcd m n) = 0 ∧ Int.fmod n (gcd m n) = 0) ∧
    (m ≠ 0 → gcd m n ≤ abs m) ∧ (n ≠ 0 → gcd m n ≤ abs n) := by
  unfold gcd abs
  refine ⟨by rw [Int.gcd_comm], ?_, ?_, fun h => ⟨?_, ?_, ?_⟩, fun h => ?_, fun h => ?_⟩
  · rintro rfl; rw [Int.gcd_zero_right]; omega
  · rintro rfl; rw [Int.gcd_zero_left]; omega
  · have := Int.gcd_pos_iff.2 h; omega
  · exact Int.fmod_eq_zero_of_dvd (Int.gcd_dvd_left m n)
  · exact Int.fmod_eq_zero_of_dvd (Int.gcd_dvd_right m n)
  · have := Int.gcd_le_natAbs_left n h; omega
  · have := Int.gcd_le_natAbs_right m h; omega

theorem law_gcd_step (m n : Int) : gcd m n = gcd n (m - n) ∧ gcd m n = gcd m (n - m) := by
  simp [gcd, Int.gcd_comm n m]

theorem law_gcd_euclid (m n : Int) : n ≠ 0 → gcd m n = gcd n (Int.fmod m n) := by
  simp [gcd, Int.fmod_def, Int.gcd_comm n m]

theorem law_lcm (m n : Int) : lcm m n ≥ 0 ∧ lcm m n = lcm n m ∧ lcm m n * gcd m n = abs (m * n) ∧
    (lcm m n = 0 ↔ (m = 0 ∨ n = 0)) ∧ (lcm m n ≠ 0 → Int.fmod (lcm m n) m = 0 ∧ Int.fmod (lcm m n) n = 0 ∧
      max (abs m) (abs n) ≤ lcm m n ∧ lcm m n ≤ abs (m * n)) := by
  have size (a : Int) : abs a = a.natAbs := by unfold abs; omega
  have product : m.lcm n * m.gcd n = (m * n).natAbs := by rw [Int.natAbs_mul]; exact Nat.lcm_mul_gcd _ _
  simp only [lcm, gcd, size]
  refine ⟨by omega, by rw [Int.lcm_comm], by exact_mod_cast product, by simp, fun h => ?_⟩
  have : m.natAbs ≤ m.lcm n := Nat.le_of_dvd (by omega) (Nat.dvd_lcm_left _ _)
  have : n.natAbs ≤ m.lcm n := Nat.le_of_dvd (by omega) (Nat.dvd_lcm_right _ _)
  have : m.lcm n ≤ (m * n).natAbs := Int.natAbs_mul m n ▸ Nat.div_le_self _ _
  exact ⟨Int.fmod_eq_zero_of_dvd (Int.dvd_lcm_left m n), Int.fmod_eq_zero_of_dvd (Int.dvd_lcm_right m n), by omega⟩

theorem law_prime_step (n : Int) : Prime n ↔ (n ≥ 2 ∧ Every 2 n fun j => Int.fmod n j ≠ 0) := by
  refine and_congr_right fun _ => forall_congr' fun j => forall_congr' fun _ => ?_
  simp only [Int.fmod_eq_emod_of_nonneg n (show 0 ≤ j by omega)]

theorem law_isqrt (n : Int) : n ≥ 0 → isqrt n ≥ 0 ∧ isqrt n * isqrt n ≤ n ∧ n < (isqrt n + 1) * (isqrt n + 1) := by
  intro h
  have := Nat.sqrt_le n.toNat; have := Nat.lt_succ_sqrt n.toNat
  unfold isqrt; grind

theorem floor_bounds (x : Rat) : (x.floor : Rat) ≤ x ∧ x < (x.floor : Rat) + 1 :=
  ⟨x.floor_le, by simpa using x.lt_floor_add_one⟩

theorem ceil_bounds (x : Rat) : x ≤ (x.ceil : Rat) ∧ (x.ceil : Rat) < x + 1 := ⟨Rat.le_ceil, Rat.ceil_lt⟩

theorem law_floor_shift (x : Rat) (k : Int) : Rat.floor x = k + Rat.floor (x - (k : Rat)) := by
  rw [Int.add_comm, ← Rat.floor_add_intCast, Rat.sub_add_cancel]

theorem law_ceil_shift (x : Rat) (k : Int) : Rat.ceil x = k + Rat.ceil (x - (k : Rat)) := by
  rw [Int.add_comm, ← Rat.ceil_add_intCast, Rat.sub_add_cancel]

theorem law_shl (n k : Int) : k ≥ 0 → n * 2 ** k = n * 2 ** k := fun _ => rfl

theorem law_shr (n k : Int) : k ≥ 0 → n / 2 ** k = Int.fdiv n (2 ** k) :=
  fun _ => (Int.fdiv_eq_ediv_of_nonneg n (Int.pow_nonneg (by decide))).symm

theorem law_bit_length (n : Int) : 0 ≤ bitLength n ∧ bitLength n ≤ abs n ∧ (bitLength n = 0 ↔ n = 0) := by
  have (h : n ≠ 0) : n.natAbs.log2 < n.natAbs := (Nat.log2_lt (by omega)).2 Nat.lt_two_pow_self
  unfold bitLength abs; omega

theorem law_bit_length_step (n : Int) :
    (n ≥ 1 → bitLength n = 1 + bitLength (n / 2)) ∧ (n < 0 → bitLength n = bitLength (-n)) := by
  refine ⟨fun h => ?_, fun _ => by simp [bitLength]⟩
  have := Nat.log2_def n.natAbs
  unfold bitLength
  rw [show (n / 2).natAbs = n.natAbs / 2 by omega]; grind

theorem law_bit_length_power (n k : Int) : k ≥ 0 ∧ 2 ** k ≤ n → k < bitLength n := by
  intro h
  have : 2 ** k = (2 ^ k.toNat : Nat) := by simp [ipow]
  have := Nat.two_pow_pos k.toNat
  have := (Nat.le_log2 (n := n.natAbs) (k := k.toNat) (by omega)).2 (by omega)
  unfold bitLength; omega

theorem law_shr_step (n k : Int) : k ≥ 1 → n / 2 ** k = n / 2 / 2 ** (k - 1) ∧ n / 2 ** k = n / 2 ** (k - 1) / 2 := by
  intro h
  have : 0 ≤ 2 ** (k - 1) := Int.pow_nonneg (by decide)
  rw [law_ipow_step 2 k h, Int.ediv_ediv_of_nonneg this, Int.ediv_ediv_of_nonneg (by decide), Int.mul_comm]
  exact ⟨rfl, rfl⟩
