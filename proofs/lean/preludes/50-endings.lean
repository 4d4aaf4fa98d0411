/-! Why play ends. -/

/-- A list of integers falls, lexicographically, at a place where it stays at 0 or above. -/
def Falls : List Int → List Int → Prop
  | a :: as, b :: bs => (0 ≤ a ∧ a < b) ∨ (a = b ∧ Falls as bs)
  | _, _ => False

theorem falls_ends (n : Nat) : ∀ bs : List Int, bs.length = n → Acc (fun as bs => as.length = bs.length ∧ Falls as bs) bs := by
  induction n with
  | zero => intro bs h; cases bs with
    | nil => exact ⟨_, fun as h => by cases as <;> simp [Falls] at h⟩
    | cons => simp at h
  | succ n shorter =>
    suffices ∀ (m : Nat) (b : Int) (bs : List Int), b < m → bs.length = n →
        Acc (fun as bs => as.length = bs.length ∧ Falls as bs) (b :: bs) from
      fun | b :: bs, h => this (b.toNat + 1) b bs (by omega) (by simpa using h)
    intro m
    induction m using Nat.strongRecOn with | _ m lower => ?_
    intro b bs hb hn
    induction shorter bs hn with | _ bs _ later => ?_
    refine ⟨_, fun | [], h => by simp at h | a :: as, ⟨hl, h⟩ => ?_⟩
    have hl' : as.length = bs.length := by simpa using hl
    rcases h with h | ⟨rfl, h⟩
    · exact lower b.toNat (by omega) a as (by omega) (by omega)
    · exact later as ⟨hl', h⟩ (by omega)

theorem ends_of_measure {P : Type} {Move : P → P → Prop} (Legal : P → Prop) (measure : P → List Int)
    (stays : ∀ p q, Legal p → Move p q → Legal q)
    (falls : ∀ p q, Legal p → Move p q → (measure q).length = (measure p).length ∧ Falls (measure q) (measure p)) :
    ∀ p, Legal p → Ends Move p := by
  suffices ∀ m, Acc (fun as bs => as.length = bs.length ∧ Falls as bs) m → ∀ p, measure p = m → Legal p → Ends Move p from
    fun p => this _ (falls_ends _ _ rfl) p rfl
  intro m h
  induction h with | _ m _ ih => ?_
  rintro p rfl legal
  exact ⟨_, fun q move => ih _ (falls p q legal move) q rfl (stays p q legal move)⟩
