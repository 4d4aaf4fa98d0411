/-! Formulas that are read one binary digit at a time, the last digit first.

Put `2 * x + d` for the variables `x`, where `d` has a digit for each. A formula then becomes one about `x` that differs
only in its carries, so that there are finitely many. All choices of `d` are tried at once: each is a *lane*, whose
number has those digits, and a natural number stands for a set of lanes. -/

inductive Gate | linear (m n : Int) | xor | and | or
  deriving DecidableEq

noncomputable def gateValue : Gate → Int → Int → Int
  | .linear m n, a, b => m * a + n * b
  | .xor, a, b => a ⊻ b
  | .and, a, b => a ⊓ b
  | .or, a, b => a ⊔ b

theorem bits_div_two (a b : Int) : (a ⊻ b) / 2 = (a / 2) ⊻ (b / 2) ∧ (a ⊓ b) / 2 = (a / 2) ⊓ (b / 2) := by
  have plus (m : Nat) : Int.ofNat m / 2 = .ofNat (m / 2) := rfl
  have minus (m : Nat) : Int.negSucc m / 2 = .negSucc (m / 2) := rfl
  cases a <;> cases b <;>
    simp only [bitXor, bitAnd, plus, minus, Nat.xor_div_two, Nat.and_div_two, Nat.or_div_two, and_self]

theorem bits_mod_two (a b : Int) : (a ⊻ b) % 2 = (a % 2) ⊻ (b % 2) ∧ (a ⊓ b) % 2 = (a % 2) ⊓ (b % 2) := by
  have plus (m : Nat) : Int.ofNat m % 2 = .ofNat (m % 2 ^ 1) := rfl
  have minus (m : Nat) : Int.negSucc m % 2 = Int.subNatNat 2 (m % 2 ^ 1 + 1) := rfl
  rcases a with m | m <;> rcases b with n | n <;> rw [bitXor, bitAnd] <;>
    simp only [plus, minus, Nat.xor_mod_two_pow, Nat.and_mod_two_pow, Nat.or_mod_two_pow] <;>
    rcases Nat.mod_two_eq_zero_or_one m with p | p <;> rcases Nat.mod_two_eq_zero_or_one n with q | q <;>
    rw [Nat.pow_one, p, q] <;> exact ⟨rfl, rfl⟩

theorem gateValue_digits (g : Gate) (a b : Int) :
    gateValue g a b = 2 * gateValue g (a / 2) (b / 2) + gateValue g (a % 2) (b % 2) := by
  cases g <;> simp only [gateValue, bitOr, ← bits_div_two, ← bits_mod_two, Int.mul_ediv_add_emod]
  · rw [Int.mul_add, Int.add_assoc, Int.add_left_comm (2 * (_ * (b / 2))), ← Int.add_assoc]
    simp only [Int.mul_left_comm 2, ← Int.mul_add, Int.mul_ediv_add_emod]
  · omega

set_option genSizeOf false in set_option genInjectivity false in
inductive Circuit | var (i : Nat) | const (c : Int) | gate (g : Gate) (s t : Circuit) (carry : Int)

noncomputable def circuitValue (x : Nat → Int) : Circuit → Int
  | .var i => x i
  | .const c => c
  | .gate g s t carry => gateValue g (circuitValue x s) (circuitValue x t) + carry

set_option genSizeOf false in set_option genInjectivity false in
inductive Formula
  | yes | no | negative (t : Circuit) | zero (t : Circuit) | nonzero (t : Circuit)
  | and (p q : Formula) | or (p q : Formula)

noncomputable def isTrueAt (x : Nat → Int) : Formula → Bool
  | .yes => true
  | .no => false
  | .negative t => circuitValue x t < 0
  | .zero t => circuitValue x t = 0
  | .nonzero t => circuitValue x t ≠ 0
  | .and p q => isTrueAt x p && isTrueAt x q
  | .or p q => isTrueAt x p || isTrueAt x q

noncomputable def binaryDigit (n i : Nat) : Int := bif n.testBit i then 1 else 0

theorem binaryDigit_range (n i : Nat) : 0 ≤ binaryDigit n i ∧ binaryDigit n i < 2 := by
  unfold binaryDigit; cases n.testBit i <;> decide

/-- Each variable with the lane's digit written after it. -/
noncomputable def withDigits (lane : Nat) (x : Nat → Int) (i : Nat) : Int := 2 * x i + binaryDigit lane i

/-- All lanes for `n` variables, or none. -/
noncomputable def lanesIf (n : Nat) (b : Bool) : Nat := bif b then 2 ^ 2 ^ n - 1 else 0

theorem in_lanesIf {n lane : Nat} (h : lane < 2 ^ n) (b : Bool) : (lanesIf n b).testBit lane = b := by
  cases b <;> simp only [lanesIf, cond, Nat.zero_testBit, Nat.testBit_two_pow_sub_one, h, decide_true]

/-- The lanes where variable `i` has the digit 1. -/
noncomputable def lanesOf (i : Nat) : Nat → Nat
  | 0 => 0
  | n + 1 => lanesOf i n ||| (if n = i then lanesIf n true else lanesOf i n) <<< 2 ^ n

theorem in_lanesOf (i n lane : Nat) : (lanesOf i n).testBit lane = (lane < 2 ^ n && lane.testBit i) := by
  induction n generalizing lane with
  | zero => cases lane <;> simp [lanesOf]
  | succ n ih =>
    rw [lanesOf, Nat.testBit_or, Nat.testBit_shiftLeft, ih]
    by_cases low : lane < 2 ^ n
    · simp [low, Nat.not_le.2 low, show lane < 2 ^ (n + 1) by omega]
    obtain ⟨rest, rfl⟩ := Nat.exists_eq_add_of_le (Nat.not_lt.1 low)
    by_cases h : rest < 2 ^ n
    · have digit : (2 ^ n + rest).testBit i = (n = i || rest.testBit i) := by
        rw [← Nat.testBit_two_pow, ← Nat.testBit_or, ← Nat.mul_one (2 ^ n), Nat.two_pow_add_eq_or_of_lt h]
      rw [Nat.add_sub_cancel_left, digit, decide_eq_false low, decide_eq_true (Nat.le_add_right ..)]
      rw [decide_eq_true (show 2 ^ n + rest < 2 ^ (n + 1) by omega)]
      split <;> rename_i e
      · rw [in_lanesIf h, decide_eq_true e]; rfl
      · rw [ih, decide_eq_true h, decide_eq_false e]; rfl
    · split <;> simp [low, h, ih, lanesIf, show ¬ 2 ^ n + rest < 2 ^ (n + 1) by omega]

/-- The lanes where `f` holds of the digits that `a` and `b` have there. -/
noncomputable def lanesWhere (n : Nat) (f : Int → Int → Bool) (a b : Nat) : Nat :=
  let pick (c odd even : Nat) := even.xor (c.land (odd.xor even))
  pick a (pick b (lanesIf n (f 1 1)) (lanesIf n (f 1 0))) (pick b (lanesIf n (f 0 1)) (lanesIf n (f 0 0)))

theorem in_lanesWhere {n lane : Nat} (h : lane < 2 ^ n) (f : Int → Int → Bool) (a b : Nat) :
    (lanesWhere n f a b).testBit lane = f (binaryDigit a lane) (binaryDigit b lane) := by
  simp only [lanesWhere, binaryDigit, Nat.xor_eq, Nat.land_eq, Nat.testBit_xor, Nat.testBit_and, in_lanesIf h]
  cases a.testBit lane <;> cases b.testBit lane <;> simp only [cond] <;>
    generalize f 0 0 = p, f 0 1 = q, f 1 0 = r, f 1 1 = s <;> revert p q r s <;> decide

/-- The lanes where the circuit's last digit is 1. -/
noncomputable def oddLanes (n : Nat) : Circuit → Nat
  | .var i => lanesOf i n
  | .const c => lanesIf n (c % 2 = 1)
  | .gate g s t c => lanesWhere n (fun a b => (gateValue g a b + c) % 2 = 1) (oddLanes n s) (oddLanes n t)

theorem in_oddLanes {n lane : Nat} (h : lane < 2 ^ n) (x : Nat → Int) (t : Circuit) :
    binaryDigit (oddLanes n t) lane = circuitValue (withDigits lane x) t % 2 := by
  have parity (a : Int) : (bif decide (a % 2 = 1) then 1 else 0) = a % 2 := by
    rcases Int.emod_two_eq a with e | e <;> rw [e] <;> rfl
  induction t with
  | var i =>
    have := binaryDigit_range lane i
    rw [binaryDigit, oddLanes, in_lanesOf, decide_eq_true h]
    show binaryDigit lane i = (2 * x i + binaryDigit lane i) % 2
    omega
  | const c => rw [binaryDigit, oddLanes, in_lanesIf h, parity]; rfl
  | gate g s t c hs ht =>
    rw [binaryDigit, oddLanes, in_lanesWhere h, parity, hs, ht, circuitValue, gateValue_digits g (circuitValue _ s)]
    rw [Int.add_assoc, Int.mul_add_emod_self_left]

/-- Lanes where the second circuit gives the other digits of the first. -/
noncomputable def halvingLanes (n : Nat) : Circuit → Circuit → Nat
  | .var i, .var j => lanesIf n (i = j)
  | .const c, .const d => lanesIf n (c / 2 = d)
  | .gate g s t c, .gate g' s' t' c' =>
    (lanesWhere n (fun a b => g = g' ∧ (gateValue g a b + c) / 2 = c') (oddLanes n s) (oddLanes n t)).land
      ((halvingLanes n s s').land (halvingLanes n t t'))
  | _, _ => 0

theorem in_halvingLanes {n lane : Nat} (h : lane < 2 ^ n) (x : Nat → Int) (t u : Circuit) :
    (halvingLanes n t u).testBit lane → circuitValue (withDigits lane x) t / 2 = circuitValue x u := by
  induction t generalizing u <;> cases u <;> intro e <;> try exact nomatch (Nat.zero_testBit lane).symm.trans e
  case var.var i j =>
    cases of_decide_eq_true ((in_lanesIf h _).symm.trans e)
    have := binaryDigit_range lane i
    show (2 * x i + binaryDigit lane i) / 2 = x i
    omega
  case const.const => exact of_decide_eq_true ((in_lanesIf h _).symm.trans e)
  case gate.gate g s t c hs ht g' s' t' c' =>
    change Nat.testBit (lanesWhere .. &&& (halvingLanes n s s' &&& halvingLanes n t t')) lane at e
    simp only [Nat.testBit_and, Bool.and_eq_true, in_lanesWhere h, in_oddLanes h x, decide_eq_true_eq] at e
    obtain ⟨⟨rfl, rfl⟩, es, et⟩ := e
    rw [circuitValue, circuitValue, gateValue_digits, hs _ es, ht _ et]
    omega

/-- Lanes where the first formula follows, if the second holds of the other digits. -/
noncomputable def followingLanes (n : Nat) : Formula → Formula → Nat
  | _, .no | .yes, _ => lanesIf n true
  | .negative t, .negative u | .nonzero t, .nonzero u => halvingLanes n t u
  | .zero t, .zero u => (halvingLanes n t u).land ((lanesIf n true).xor (oddLanes n t))
  | .nonzero t, .yes => oddLanes n t
  | .and p q, .yes => (followingLanes n p .yes).land (followingLanes n q .yes)
  | .or p q, .yes => (followingLanes n p .yes).lor (followingLanes n q .yes)
  | .and p q, .and p' q' | .or p q, .or p' q' => (followingLanes n p p').land (followingLanes n q q')
  | _, _ => 0

theorem in_followingLanes {n lane : Nat} (h : lane < 2 ^ n) (x : Nat → Int) (p q : Formula) :
    (followingLanes n p q).testBit lane → isTrueAt x q → isTrueAt (withDigits lane x) p := by
  have both {a b : Nat} (e : (a.land b).testBit lane) := Bool.and_eq_true_iff.1 ((Nat.testBit_and a b lane).symm.trans e)
  induction p generalizing q with
  | yes => exact fun _ _ => rfl
  | _ => ?_
  all_goals cases q <;> intro e holds <;>
    try first | exact Bool.noConfusion holds | exact Bool.noConfusion ((Nat.zero_testBit lane).symm.trans e)
  case negative.negative t u | nonzero.nonzero t u =>
    have := in_halvingLanes h x t u e
    have := of_decide_eq_true holds
    exact decide_eq_true (by omega)
  case zero.zero t u =>
    have half := in_halvingLanes h x t u (both e).1
    have even := (both e).2
    rw [Nat.xor_eq, Nat.testBit_xor, in_lanesIf h, Bool.true_xor, Bool.not_eq_true'] at even
    have last := in_oddLanes h x t
    rw [binaryDigit, even, cond_false] at last
    have := of_decide_eq_true holds
    exact decide_eq_true (by omega)
  case nonzero.yes t =>
    have last := in_oddLanes h x t
    rw [binaryDigit, show (oddLanes n t).testBit lane = true from e, cond_true] at last
    exact decide_eq_true (by omega)
  case and.yes hp hq => exact Bool.and_eq_true_iff.2 ⟨hp _ (both e).1 rfl, hq _ (both e).2 rfl⟩
  case or.yes hp hq =>
    have e := Bool.or_eq_true_iff.1 ((Nat.testBit_or ..).symm.trans e)
    exact Bool.or_eq_true_iff.2 (e.imp (hp _ · rfl) (hq _ · rfl))
  case and.and hp hq _ _ =>
    exact Bool.and_eq_true_iff.2 ((Bool.and_eq_true_iff.1 holds).imp (hp _ (both e).1) (hq _ (both e).2))
  case or.or hp hq _ _ =>
    exact Bool.or_eq_true_iff.2 ((Bool.or_eq_true_iff.1 holds).imp (hp _ (both e).1) (hq _ (both e).2))
