-- The theorem bounds `same` from below, and a constant's proof field bounds it from above.
-- want determined same: proved
def same (n : Nat) : Nat := n + 0
theorem same_ge (n : Nat) : n ≤ same n := by simp [same]

structure Capped where
  run : Nat → Nat
  capped : ∀ n, run n ≤ n

def certificate : Capped := ⟨same, by simp [same]⟩
