/-! The laws of the number of factors 2, and of the number of ones. -/

theorem law_v2_step (n : Int) : n ≠ 0 ∧ n % 2 = 0 → v2 n = 1 + v2 (n / 2) := by
  intro h; have := v2.eq_def n; omega

theorem law_v2 (n : Int) : n ≠ 0 → v2 n ≥ 0 ∧ (v2 n = 0 ↔ n % 2 = 1) := by
  fun_induction v2 n <;> omega

theorem law_popcount_step (n : Int) : n ≥ 0 → popcount n = n % 2 + popcount (n / 2) := by
  intro h; have := popcount.eq_def n; have := popcount.eq_def (n / 2); omega

theorem law_popcount (n : Int) : n ≥ 0 → 0 ≤ popcount n ∧ popcount n ≤ n ∧ (popcount n = 0 ↔ n = 0) := by
  fun_induction popcount n <;> omega
