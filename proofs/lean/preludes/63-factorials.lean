/-! The laws of factorials and binomial coefficients. -/

theorem law_factorial_step (n : Int) : n ≥ 1 → factorial n = n * factorial (n - 1) := by
  intro h; unfold factorial; rw [unroll_prod, if_neg (by omega)]; simp [Int.mul_comm]

theorem law_factorial (n : Int) : n ≥ 0 → factorial n ≥ 1 ∧ factorial n ≥ n ∧ (n ≤ 1 → factorial n = 1) := by
  induction n using upwards 0 with | step n ih => ?_
  intro h
  obtain rfl | rfl | large : n = 0 ∨ n = 1 ∨ n ≥ 2 := by omega
  · decide
  · decide
  · have := Int.mul_le_mul_of_nonneg_left (ih (by omega) (by omega)).1 h
    rw [law_factorial_step n (by omega)]; omega

/-- a (a - 1) ... (a - k + 1) -/
def descending (a k : Int) : Int := prod 0 k fun i => a - i
theorem descending_last (a k : Int) (h : k ≥ 1) : descending a k = descending a (k - 1) * (a - (k - 1)) := by
  unfold descending; rw [unroll_prod, if_neg (by omega)]
theorem descending_first (a k : Int) : k ≥ 1 → descending a k = a * descending (a - 1) (k - 1) := by
  induction k using upwards 1 with | step k ih => ?_
  intro h
  by_cases one : k = 1
  · subst one; simp [descending, prod]
  · rw [descending_last a k h, ih (by omega) (by omega), descending_last (a - 1) (k - 1) (by omega)]; grind
theorem descending_step (a k : Int) (h : k ≥ 1) :
    descending a k = k * descending (a - 1) (k - 1) + descending (a - 1) k := by
  rw [descending_first a k h, descending_last (a - 1) k h]; grind
theorem descending_dvd (k : Int) : k ≥ 0 → ∀ a, factorial k ∣ descending a k := by
  induction k using upwards 0 with | step k ih => ?_
  intro h a
  by_cases zero : k = 0
  · exact zero ▸ Int.one_dvd _
  have same (a : Int) : factorial k ∣ descending a k ↔ factorial k ∣ descending (a - 1) k := by
    rw [descending_step a k (by omega)]
    exact Int.dvd_add_right (law_factorial_step k (by omega) ▸ Int.mul_dvd_mul_left k (ih (by omega) (by omega) _))
  have start : factorial k ∣ descending 0 k := by simp [descending_first 0 k (by omega)]
  have both (n : Nat) : factorial k ∣ descending n k ∧ factorial k ∣ descending (-n) k := by
    induction n with
    | zero => exact ⟨start, start⟩
    | succ n ih => exact ⟨(same _).2 (by simpa using ih.1), by simpa [Int.neg_add, Int.sub_eq_add_neg] using (same _).1 ih.2⟩
  rcases Int.natAbs_eq a with h | h <;> rw [h]
  · exact (both _).1
  · exact (both _).2
theorem binomial_times (a k : Int) (h : k ≥ 0) : binomial a k * factorial k = descending a k := by
  rw [binomial, if_neg (by omega)]; exact Int.ediv_mul_cancel (descending_dvd k h a)

theorem law_binomial (a k : Int) :
    (k < 0 → binomial a k = 0) ∧ (k = 0 → binomial a k = 1) ∧ (k = 1 → binomial a k = a) := by
  refine ⟨fun h => if_pos h, ?_, ?_⟩ <;> rintro rfl <;> simp [binomial, factorial, prod]

theorem law_binomial_step (a k : Int) : binomial a k = binomial (a - 1) (k - 1) + binomial (a - 1) k := by
  by_cases h : k ≥ 1
  · apply Int.eq_of_mul_eq_mul_right (a := factorial k) (by have := law_factorial k; omega)
    have := binomial_times a k (by omega); have := binomial_times (a - 1) k (by omega)
    have := binomial_times (a - 1) (k - 1) (by omega)
    have := descending_step a k h; have := law_factorial_step k h
    grind
  · have := law_binomial a k; have := law_binomial (a - 1) k; have := law_binomial (a - 1) (k - 1); omega

theorem binomial_lower (a k : Int) (h : k ≥ 1) : binomial a k * k = binomial a (k - 1) * (a - k + 1) := by
  apply Int.eq_of_mul_eq_mul_right (a := factorial (k - 1)) (by have := law_factorial (k - 1); omega)
  have := binomial_times a k (by omega); have := binomial_times a (k - 1) (by omega)
  have := descending_last a k h; have := law_factorial_step k h
  grind

theorem law_binomial_lower (a k : Int) :
    k ≥ 1 → (binomial a k : Rat) = (binomial a (k - 1) : Rat) * ((a : Rat) - (k : Rat) + 1) / (k : Rat) := by
  intro h
  have := as_rat_eq (binomial_lower a k h); have := as_rat_ne (show k ≠ 0 by omega)
  grind

theorem law_binomial_whole (n k : Int) :
    n ≥ 0 → (k > n → binomial n k = 0) ∧ (k = n → binomial n k = 1) ∧ (0 ≤ k ∧ k ≤ n → binomial n k ≥ 1) := by
  induction n using upwards 0 generalizing k with | step n ih => ?_
  intro h
  have := law_binomial n k
  by_cases zero : n = 0
  · have (h : k ≥ 1) : binomial n k = 0 := by
      have := descending_first 0 k h
      simp_all [binomial, descending]
    omega
  · have := ih (by omega) k (by omega); have := ih (by omega) (k - 1) (by omega)
    have := law_binomial_step n k
    grind

theorem law_binomial_factorials (n k : Int) :
    0 ≤ k ∧ k ≤ n → (binomial n k : Rat) = (factorial n : Rat) / ((factorial k : Rat) * (factorial (n - k) : Rat)) := by
  have whole : 0 ≤ k ∧ k ≤ n → descending n k * factorial (n - k) = factorial n := by
    induction k using upwards 0 with | step k ih => ?_
    intro h
    by_cases zero : k = 0
    · subst zero; simp [descending, prod]
    · rw [← ih (by omega) (by omega), descending_last n k (by omega), law_factorial_step (n - (k - 1)) (by omega)]; grind
  intro h
  have := as_rat_eq (binomial_times n k h.1 ▸ whole h)
  have := as_rat_ne (show factorial k ≠ 0 by have := law_factorial k; omega)
  have := as_rat_ne (show factorial (n - k) ≠ 0 by have := law_factorial (n - k); omega)
  grind
