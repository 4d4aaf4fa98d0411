/-! Play on parts ends if it does in each part. -/

/-- One move from p leaves q among its parts. -/
def Leaves {P : Type} (Move : P → List P → Prop) (p q : P) : Prop := ∃ qs, Move p qs ∧ q ∈ qs

theorem in_one_part_nil {P : Type} {Move : P → List P → Prop} {rs : List P} : ¬ InOnePart Move [] rs := by
  generalize h : ([] : List P) = ps
  rintro ⟨before, after, _⟩
  simp at h

theorem in_one_part_cons {P : Type} {Move : P → List P → Prop} {p : P} {ps rs : List P} :
    InOnePart Move (p :: ps) rs ↔ (∃ qs, Move p qs ∧ rs = qs ++ ps) ∨ ∃ qs, InOnePart Move ps qs ∧ rs = p :: qs := by
  constructor
  · generalize h : p :: ps = all
    rintro ⟨before, after, move⟩
    cases before with
    | nil => cases h; exact .inl ⟨_, move, rfl⟩
    | cons _ before => cases h; exact .inr ⟨_, .intro before after move, rfl⟩
  · rintro (⟨qs, move, rfl⟩ | ⟨_, ⟨before, after, move⟩, rfl⟩)
    · exact .intro [] ps move
    · exact .intro (p :: before) after move

theorem ends_with_part {P : Type} {Move : P → List P → Prop} {p : P} (ends : Ends (Leaves Move) p) :
    ∀ ps, Ends (InOnePart Move) ps → Ends (InOnePart Move) (p :: ps) := by
  induction ends with | _ p _ smaller => ?_
  intro ps rest
  induction rest with | _ ps rest later => ?_
  refine ⟨_, fun rs step => ?_⟩
  rcases in_one_part_cons.1 step with ⟨qs, move, rfl⟩ | ⟨qs, move, rfl⟩
  · have all : ∀ rs : List P, rs ⊆ qs → Ends (InOnePart Move) (rs ++ ps) := by
      intro rs among
      induction rs with
      | nil => exact ⟨_, rest⟩
      | cons r rs ih => exact smaller r ⟨qs, move, among (by simp)⟩ _ (ih (List.cons_subset.1 among).2)
    exact all qs (List.Subset.refl _)
  · exact later qs move

theorem ends_of_parts {P : Type} {Move : P → List P → Prop} :
    ∀ ps : List P, (∀ p ∈ ps, Ends (Leaves Move) p) → Ends (InOnePart Move) ps
  | [], _ => ⟨_, fun _ move => absurd move in_one_part_nil⟩
  | p :: ps, ends => ends_with_part (ends p (by simp)) ps (ends_of_parts ps fun q h => ends q (by simp [h]))

theorem parts_stay {P : Type} {Move : P → List P → Prop} {R : P → Prop} (closed : ∀ p q, R p → Leaves Move p q → R q) :
    ∀ ps rs, (∀ p ∈ ps, R p) → InOnePart Move ps rs → ∀ r ∈ rs, R r := by
  rintro _ _ all @⟨p, qs, before, after, move⟩ r among
  by_cases new : r ∈ qs
  · exact closed p r (all p (by simp)) ⟨qs, move, new⟩
  · exact all r (by grind)

def EachPart {P : Type} (R : P → Prop) : List P → Prop
  | [] => True
  | q :: qs => R q ∧ EachPart R qs

theorem each_part {P : Type} {R : P → Prop} {qs : List P} : EachPart R qs ↔ ∀ q ∈ qs, R q := by
  induction qs <;> simp [EachPart, *]

theorem parts_within {P : Type} {Move : P → List P → Prop} {Legal Region : P → Prop}
    (stays : ∀ p q, Legal p → Leaves Move p q → Legal q)
    (closed : ∀ p qs, Legal p ∧ Region p → True → Move p qs → EachPart Region qs) :
    ∀ p q, Legal p ∧ Region p → Leaves Move p q → Legal q ∧ Region q :=
  fun p q h ⟨qs, move, among⟩ => ⟨stays p q h.1 ⟨qs, move, among⟩, each_part.1 (closed p qs h trivial move) q among⟩
