/-! The steps from a leaf with quantifiers to one with none. -/

theorem some_example (P : Int → Prop) : ∃ k, (∃ x, P x) → P k :=
  (Classical.em (∃ x, P x)).elim (fun ⟨k, h⟩ => ⟨k, fun _ => h⟩) fun h => ⟨0, fun e => absurd e h⟩

theorem some_exception (P : Int → Prop) : ∃ k, P k → ∀ x, P x :=
  (some_example fun x => ¬ P x).imp fun _ h holds x => Classical.byContradiction fun fails => h ⟨x, fails⟩ holds

theorem by_instance {P : Int → Prop} {a b : Prop} (k : Int) (here : a → P k) (rest : b → ∃ x, P x) : a ∨ b → ∃ x, P x :=
  fun h => h.elim (fun h => ⟨k, here h⟩) rest

theorem at_instance {P : Int → Prop} {a b : Prop} (k : Int) (here : P k → a) (rest : (∀ x, P x) → b) : (∀ x, P x) → a ∧ b :=
  fun h => ⟨here (h k), rest h⟩

theorem implies_imp {a b c d : Prop} (f : c → a) (g : b → d) : (a → b) → c → d := fun h => g ∘ h ∘ f

theorem on_the_left {a b c : Prop} (f : a → b) : a → b ∨ c := Or.inl ∘ f

theorem on_the_right {a b c : Prop} (f : a → c) : a → b ∨ c := Or.inr ∘ f
