-- At Int the hypothesis always holds, so the function is determined there. At Bool it is open.
def pick {α : Type} (a b : α) : α := a
theorem pick_spec {α : Type} (a b : α) (h : ∃ c : α, c ≠ a ∧ c ≠ b) : pick a b = a ∧ True := ⟨rfl, trivial⟩
