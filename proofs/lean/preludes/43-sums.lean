/-! Sums of multiples of unknowns, and a test that one is 0 which needs only a few operations on natural numbers. -/

/-- Each term is a factor and a code. The code 2 v stands for unknown v, and 2 v + 1 for its negative. -/
abbrev Linear.Terms := List (Nat × Nat)
def Linear.flip (l : Nat) : Nat := Nat.sub (Nat.add l 1) (Nat.mul 2 (Nat.mod l 2))
def Linear.signed (x : Nat → Int) (code : Nat) : Int := if code % 2 = 0 then x (code / 2) else -x (code / 2)
noncomputable def Linear.value (x : Nat → Int) (s : Linear.Terms) : Int := s.rec 0 fun p _ rest => p.1 * Linear.signed x p.2 + rest
theorem Linear.value_cons (x p s) : Linear.value x (p :: s) = p.1 * Linear.signed x p.2 + Linear.value x s := rfl
theorem Linear.signed_flip (x code) : Linear.signed x (Linear.flip code) = -Linear.signed x code := by
  show signed x (code + 1 - 2 * (code % 2)) = _
  unfold signed
  rw [show (code + 1 - 2 * (code % 2)) / 2 = code / 2 by omega]
  omega
/-- k times s, or minus that, and then the rest. -/
noncomputable def Linear.scaled (k : Nat) (minus : Bool) (s rest : Linear.Terms) : Linear.Terms :=
  s.rec rest fun p _ later => (Nat.mul k p.1, minus.rec p.2 (Linear.flip p.2)) :: later
theorem Linear.value_scaled (x k minus s rest) :
    Linear.value x (Linear.scaled k minus s rest) = k * (bif minus then -Linear.value x s else Linear.value x s) + Linear.value x rest := by
  induction s with
  | nil => cases minus <;> exact (Int.zero_add _).symm
  | cons p s ih =>
    refine (value_cons x _ (scaled k minus s rest)).trans ?_
    cases minus <;> simp only [ih, value_cons, signed_flip, Nat.mul_eq, Int.natCast_mul, cond, Int.mul_add, Int.mul_neg,
      Int.neg_add, Int.mul_assoc, Int.add_assoc]

/-- With 2^(64 v) for unknown v, small factors cannot make up for each other. So the sum is 0 there only if it always is. -/
noncomputable def Linear.weighed (f : Nat → Nat) (s : Linear.Terms) : Nat := s.rec 0 fun p _ rest => Nat.add (Nat.mul p.1 (f p.2)) rest
def Linear.half (side code : Nat) : Nat := Nat.mul (Nat.mod (Nat.add code side) 2) (Nat.pow 0x10000000000000000 (Nat.div code 2))
noncomputable def Linear.vanishes (s : Linear.Terms) : Bool :=
  (Nat.beq (Linear.weighed (Linear.half 1) s) (Linear.weighed (Linear.half 0) s)).and'
    (Nat.blt (Linear.weighed (fun _ => 1) s) 0x10000000000000000)
theorem Linear.first_apart (s : Linear.Terms) : ∃ (c : Int) (rest : Linear.Terms),
    c.natAbs + Linear.weighed (fun _ => 1) rest ≤ Linear.weighed (fun _ => 1) s ∧ (∀ p ∈ rest, (p.1, p.2 + 2) ∈ s) ∧
    ∀ x, Linear.value x s = c * x 0 + Linear.value (fun v => x (v + 1)) rest := by
  have weight (p s) : weighed (fun _ => 1) (p :: s) = p.1 * 1 + weighed (fun _ => 1) s := rfl
  induction s with
  | nil => exact ⟨0, [], Nat.le_refl _, nofun, fun x => by simp [value]⟩
  | cons p s ih =>
    obtain ⟨c, rest, small, among, same⟩ := ih
    have later q h := List.mem_cons_of_mem p (among q h)
    obtain ⟨k, _ | _ | code⟩ := p
    · exact ⟨k + c, rest, by rw [weight]; omega, later, by simp [value_cons, same, signed, Int.add_mul, Int.add_assoc]⟩
    · exact ⟨-k + c, rest, by rw [weight]; omega, later,
        by simp [value_cons, same, signed, Int.add_mul, Int.add_assoc, Int.mul_neg, Int.neg_mul]⟩
    · refine ⟨c, (k, code) :: rest, by simp only [weight]; omega, List.forall_mem_cons.2 ⟨.head _, later⟩, fun x => ?_⟩
      rw [value_cons, value_cons, same, Int.add_left_comm]
      simp only [signed, Nat.add_assoc, Nat.reduceAdd, Nat.add_mod_right, Nat.add_div_right code Nat.two_pos]
theorem Linear.value_times (x : Nat → Int) (k : Int) (s) : Linear.value (fun v => x v * k) s = Linear.value x s * k := by
  induction s with
  | nil => exact (Int.zero_mul k).symm
  | cons p s ih => simp only [value_cons, ih, signed, Int.add_mul, Int.mul_assoc]; split <;> simp only [Int.neg_mul]
theorem Linear.vanishes_sound {s} (h : Linear.vanishes s = true) (x) : Linear.value x s = 0 := by
  simp only [vanishes, Bool.and'_eq_and, Bool.and_eq_true, Nat.beq_eq, Nat.blt_eq] at h
  have halves s : value (fun v => (2 ^ 64 : Nat) ^ v) s = (weighed (half 1) s : Int) - weighed (half 0) s := by
    induction s with
    | nil => rfl
    | cons p s ih =>
      show _ = ((p.1 * ((p.2 + 1) % 2 * (2 ^ 64) ^ (p.2 / 2)) + weighed _ s : Nat) : Int)
        - (p.1 * (p.2 % 2 * (2 ^ 64) ^ (p.2 / 2)) + weighed _ s : Nat)
      rw [value_cons, ih, signed, Nat.add_mod]
      rcases Nat.mod_two_eq_zero_or_one p.2 with h | h <;> simp [h, Int.mul_neg] <;> omega
  suffices ∀ n (s : Terms) x, (∀ p ∈ s, p.2 < n) → weighed (fun _ => 1) s < 2 ^ 64 →
      value (fun v => (2 ^ 64 : Nat) ^ v) s = 0 → value x s = 0 from
    this ((s.map (·.2)).max?.getD 0 + 1) s x (fun p h => Nat.lt_succ_of_le (List.le_max?_getD_of_mem (List.mem_map_of_mem h)))
      h.2 (by rw [halves]; omega)
  intro n
  induction n with
  | zero => exact fun | [], _, _, _, _ => rfl | p :: _, _, h, _, _ => nomatch h p (.head _)
  | succ n ih =>
    intro s x below small zero
    have ⟨c, rest, smaller, among, same⟩ := first_apart s
    simp only [same, Int.pow_succ, Int.pow_zero, value_times] at zero
    replace zero : c * 1 + value (fun v => (2 ^ 64 : Nat) ^ v) rest * (2 ^ 64 : Nat) = 0 := zero
    rw [same, ih rest _ (fun p h => by have := below _ (among p h); omega) (by omega) (by omega), show c = 0 by omega]
    omega

abbrev Linear.Expr := Int.Internal.Linear.Expr
/-- Unknown 0 is the number 1. -/
noncomputable def Linear.unknowns (x : Lean.RArray Int) (v : Nat) : Int := v.rec 1 fun v _ => x.get v
noncomputable def Linear.times (k : Int) (s : Linear.Terms) : Linear.Terms :=
  k.rec (fun n => Linear.scaled n false s []) fun n => Linear.scaled (Nat.succ n) true s []
noncomputable def Linear.terms (e : Linear.Expr) : Linear.Terms :=
  e.rec (Linear.times · [(1, 0)]) (fun v => [(1, Nat.mul 2 (Nat.succ v))]) (fun _ _ a b => Linear.scaled 1 false b a)
    (fun _ _ a b => Linear.scaled 1 true b a) (fun _ a => Linear.scaled 1 true a []) (fun k _ => Linear.times k) fun _ => Linear.times
theorem Linear.value_terms (x) (e : Linear.Expr) : Linear.value (Linear.unknowns x) (Linear.terms e) = e.denote x := by
  have nil : value (unknowns x) [] = 0 := rfl
  have times k s : value (unknowns x) (times k s) = k * value (unknowns x) s := by
    cases k <;> simp [Linear.times, value_scaled, nil, Int.negSucc_eq, Int.mul_neg, Int.neg_mul]
  induction e with
  | num k => exact (times ..).trans (Int.mul_one k)
  | var v => simp [terms, value, signed, unknowns, Nat.mul_eq]; rfl
  | mulL k a ih => exact (times k (terms a)).trans (congrArg _ ih)
  | mulR a k ih => exact (times k (terms a)).trans ((Int.mul_comm ..).trans (congrArg (· * k) ih))
  | neg a ih => exact (value_scaled _ 1 true (terms a) []).trans (by simp [ih, nil]; rfl)
  | add a b p q => exact (value_scaled _ 1 false (terms b) (terms a)).trans (by rw [p, q]; simp [Int.add_comm]; rfl)
  | sub a b p q => exact (value_scaled _ 1 true (terms b) (terms a)).trans (by rw [p, q]; simp [Int.add_comm]; rfl)
