/-! Laws that bring a leaf with products and quotients of unknowns within reach of linear arithmetic. -/

theorem fmod_range (a b : Int) : (0 < b → 0 ≤ a.fmod b ∧ a.fmod b < b) ∧ (b < 0 → b < a.fmod b ∧ a.fmod b ≤ 0) := by
  refine ⟨fun h => ⟨Int.fmod_nonneg_of_pos a h, Int.fmod_lt_of_pos a h⟩, fun h => ?_⟩
  have := Int.neg_fmod_neg a b
  have := Int.fmod_nonneg_of_pos (-a) (b := -b) (by omega)
  have := Int.fmod_lt_of_pos (-a) (b := -b) (by omega)
  omega

theorem fmod_parts (a b : Int) : b * a.fdiv b + a.fmod b = a := Int.mul_fdiv_add_fmod a b

theorem fmod_known (a b q r : Int) (h : a = b * q + r) :
    (0 ≤ r ∧ r < b) ∨ (b < r ∧ r ≤ 0) → a.fdiv b = q ∧ a.fmod b = r := by
  rintro (range | range)
  · exact (Int.fdiv_fmod_unique (by omega)).2 (by omega)
  · exact (Int.fdiv_fmod_unique' (by omega)).2 (by omega)

/-- Shows the equations that these laws ask for. -/
macro "identity" : tactic => `(tactic| first | grobner | grind)

theorem product_sign (x y p : Int) (h : x * y = p) : 0 ≤ x → 0 ≤ y → 0 ≤ p := h ▸ Int.mul_nonneg

theorem triple_sign (x y z p : Int) (h : x * y * z = p) : 0 ≤ x → 0 ≤ y → 0 ≤ z → 0 ≤ p :=
  fun hx hy hz => h ▸ Int.mul_nonneg (Int.mul_nonneg hx hy) hz

theorem product_residue (x y m c p : Int) (h : x * y = p) : x % m = c → p % m = c * y % m := by
  rintro rfl
  rw [← h, Int.mul_emod x, Int.mul_emod (x % m) y, Int.emod_emod]

theorem square_of_ratio (d x y : Nat) (h : x * x = d * (y * y)) (hy : y ≠ 0) : ∃ r, r * r = d := by
  have ⟨r, hr⟩ : y ∣ x := (Nat.pow_dvd_pow_iff (n := 2) (by decide)).1 ⟨d, by grind⟩
  exact ⟨r, Nat.eq_of_mul_eq_mul_right (m := y * y) (Nat.mul_pos (by omega) (by omega)) (by grind)⟩

/-- The root of d is irrational, if d lies between the squares of s and s + 1. -/
theorem no_rational_root (d s : Nat) (k x y p : Int) (h : x * x = d * (y * y) + k * p)
    (between : s * s < d ∧ d < (s + 1) * (s + 1) := by decide) : p = 0 → y = 0 := by
  refine fun zero => Classical.byContradiction fun hy => ?_
  have ⟨r, hr⟩ := square_of_ratio d x.natAbs y.natAbs (by simpa [zero, Int.natAbs_mul] using congrArg Int.natAbs h) (by omega)
  rw [← hr, Nat.mul_self_lt_mul_self_iff, Nat.mul_self_lt_mul_self_iff] at between
  omega
