/-! `v2` and the parity of `popcount`, for the checker. Numbers of factors 2 are compared by way of their powers of two,
which have circuits. -/

@[irreducible] def twoTo (u : Int) : Int := if u < 0 then 0 else 2 ^ u.toNat

theorem twoTo_natural {u : Int} (h : 0 ≤ u) : twoTo u = 2 ^ u.toNat := by rw [twoTo, if_neg (Int.not_lt.2 h)]

theorem twoTo_le {u v : Int} (h : u ≤ v) : twoTo u ≤ twoTo v := by
  have : (0 : Int) < 2 ^ v.toNat := Int.pow_pos (by decide)
  have : (2 : Int) ^ u.toNat ≤ 2 ^ v.toNat := by
    exact_mod_cast Nat.pow_le_pow_right Nat.two_pos (Int.toNat_le_toNat h)
  unfold twoTo
  omega

theorem le_of_twoTo {u v : Int} (h : twoTo u ≤ twoTo v ∧ 0 < twoTo v) : u ≤ v := by
  have (less : v.toNat < u.toNat) : (2 : Int) ^ v.toNat < 2 ^ u.toNat := Int.pow_lt_pow_of_lt (by decide) less
  unfold twoTo at h
  omega

theorem shows_powers_lt {x u v p} (h : Shows x (twoTo u < twoTo v) p) : Shows x (u < v) p :=
  shows_weaker h fun h => Int.not_le.1 fun le => Int.not_le.2 h (twoTo_le le)

theorem shows_powers_le {x u v p} (h : Shows x (twoTo u ≤ twoTo v ∧ 0 < twoTo v) p) : Shows x (u ≤ v) p :=
  shows_weaker h le_of_twoTo

theorem shows_powers_eq {x u v p} (h : Shows x (twoTo u = twoTo v ∧ 0 < twoTo v) p) : Shows x (u = v) p :=
  shows_weaker h fun h => Int.le_antisymm (le_of_twoTo (by omega)) (le_of_twoTo (by omega))

theorem shows_powers_ne {x u v p} (h : Shows x (¬ twoTo u = twoTo v) p) : Shows x (¬ u = v) p :=
  shows_weaker h (mt (congrArg twoTo))

/-- The checker need not look at values that a power cannot have. -/
theorem shows_or_no_power {x u P p} (i : Nat) (h : Shows x P p) (e : x i = twoTo u) :
    Shows x P (.or p (.nonzero (.gate .and (.var i) (difference (.var i) (.const 1) 0) 0))) := by
  refine ⟨fun k => (Bool.or_eq_true_iff.1 k).elim h.proof fun k => absurd ?_ (of_decide_eq_true k)⟩
  rw [circuitValue, difference_value, circuitValue, circuitValue, gateValue, e, Int.add_zero, Int.add_zero, twoTo]
  split
  · rfl
  · rw [and_low_digits, Int.emod_self]

theorem v2_natural (n : Int) : 0 ≤ v2 n := by fun_induction v2 n <;> omega

theorem twoTo_v2 {n : Int} (h : ¬ n = 0) : twoTo (v2 n) = n ⊓ -n := by
  rw [twoTo_natural (v2_natural n)]
  fun_induction v2 n with
  | case1 n odd =>
    have flipped (a : Int) : a ⊓ (-1 - a) = 0 := by
      rcases a with m | m
      · rw [show -1 - Int.ofNat m = .negSucc m by rw [Int.ofNat_eq_natCast]; omega, bitAnd, Nat.and_self, Nat.xor_self]; rfl
      · rw [show -1 - Int.negSucc m = .ofNat m by rw [Int.ofNat_eq_natCast]; omega, bitAnd, Nat.and_self, Nat.xor_self]; rfl
    refine .trans ?_ (gateValue_digits .and n (-n)).symm
    rw [show -n / 2 = -1 - n / 2 by omega, show -n % 2 = 1 by omega, show n % 2 = 1 by omega, gateValue, flipped]
    rfl
  | case2 n even ih =>
    refine .trans ?_ (gateValue_digits .and n (-n)).symm
    rw [show -n / 2 = -(n / 2) by omega, show -n % 2 = 0 by omega, show n % 2 = 0 by omega, gateValue, ← ih (by omega)]
    rw [Int.toNat_add (v2_natural _) (by decide)]
    exact (Int.pow_succ' ..).trans (Int.add_zero _).symm

theorem gives_power_v2 {x n p g t} (hp : Shows x (¬ n = 0) p) (h : Gives x (n ⊓ -n) g t) :
    Gives x (twoTo (v2 n)) (guarded g p) t :=
  ⟨fun k => (h.proof (of_guarded k).1).trans (twoTo_v2 (hp.proof (of_guarded k).2)).symm⟩

theorem gives_two_to {x u p g t} (hp : Shows x (0 < twoTo u) p) (h : Gives x (twoTo u) g t) :
    Gives x (2 ** u) (guarded g p) t := by
  refine ⟨fun k => (h.proof (of_guarded k).1).trans (twoTo_natural ?_)⟩
  have positive := hp.proof (of_guarded k).2
  unfold twoTo at positive
  omega

theorem gives_power_add {x n c g t} (natural : 0 ≤ c) (h : Gives x (twoTo (v2 n) * twoTo c) g t) :
    Gives x (twoTo (v2 n + c)) g t := by
  have := v2_natural n
  rwa [twoTo_natural (Int.add_nonneg this natural), Int.toNat_add this natural, Int.pow_add, ← twoTo_natural this,
    ← twoTo_natural natural]

theorem gives_power_mod {x n g t} (m : Nat) (large : 2 ≤ m) (h : Gives x (twoTo (v2 n) % (2 ^ m - 1)) g t) :
    Gives x (twoTo (v2 n % m)) g t := by
  obtain ⟨k, e⟩ := Int.eq_ofNat_of_zero_le (v2_natural n)
  rw [e, twoTo_natural (Int.natCast_nonneg k), Int.toNat_natCast] at h
  rw [e, ← Int.natCast_emod, twoTo_natural (Int.natCast_nonneg _), Int.toNat_natCast]
  suffices same : (2 : Int) ^ k % (2 ^ m - 1) = 2 ^ (k % m) from same ▸ h
  clear e h
  induction k using Nat.strongRecOn with | _ k ih
  rcases Nat.lt_or_ge k m with less | more
  · have : 2 ^ (k + 1) ≤ 2 ^ m := Nat.pow_le_pow_right Nat.two_pos less
    have : 2 ^ 2 ≤ 2 ^ m := Nat.pow_le_pow_right Nat.two_pos large
    have small : (2 : Int) ^ k + 1 < 2 ^ m := by exact_mod_cast (by omega : 2 ^ k + 1 < 2 ^ m)
    rw [Nat.mod_eq_of_lt less, Int.emod_eq_of_lt (Int.pow_nonneg (by decide)) (by omega)]
  · obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le more
    rw [Nat.add_mod_left, ← ih k (by omega), Int.pow_add, ← Int.add_mul_emod_self_left (2 ^ k) _ (2 ^ k)]
    rw [Int.sub_mul, Int.one_mul, Int.add_comm, Int.sub_add_cancel]

theorem gives_power_if {x a b C g t} {_ : Decidable C} (h : Gives x (if C then twoTo a else twoTo b) g t) :
    Gives x (twoTo (if C then a else b)) g t := (apply_ite twoTo C a b).symm ▸ h

/-- Each digit of `g` is the parity of `b` and the digits of `n` as far as there. -/
theorem parity_by_sign {g b n : Int} (digit : b = 0 ∨ b = 1) (e : g ⊻ (2 * g + b) = n) (natural : 0 ≤ n) :
    (popcount n + b) % 2 = if g < 0 then 1 else 0 := by
  if last : g = 0 ∨ g = -1 then
    subst e
    rcases last with rfl | rfl <;> rcases digit with rfl | rfl <;> decide +kernel
  else
    have half := (bits_div_two g (2 * g + b)).1
    have odd := (bits_mod_two g (2 * g + b)).1
    rw [e, show (2 * g + b) / 2 = 2 * (g / 2) + g % 2 by omega] at half
    have sum : (g % 2) ⊻ b = (g % 2 + b) % 2 := by
      rcases Int.emod_two_eq g with h | h <;> rcases digit with rfl | rfl <;> rw [h] <;> rfl
    rw [e, show (2 * g + b) % 2 = b by omega, sum] at odd
    have ih := parity_by_sign (Int.emod_two_eq g) half.symm (by omega)
    have step : popcount n = popcount (n / 2) + n % 2 := by
      rw [popcount]; split
      · rw [show n = 0 by omega]; decide +kernel
      · rfl
    omega
termination_by g.natAbs
decreasing_by omega

theorem gives_parity {x n p g t} (i : Nat) (hp : Shows x (x i ⊻ (2 * x i) = n ∧ 0 ≤ n) p)
    (h : Gives x (if x i < 0 then 1 else 0) g t) : Gives x (popcount n % 2) (guarded g p) t :=
  ⟨fun k => by
    obtain ⟨e, natural⟩ := hp.proof (of_guarded k).2
    rw [h.proof (of_guarded k).1, ← parity_by_sign (.inl rfl) (by rwa [Int.add_zero]) natural, Int.add_zero]⟩
