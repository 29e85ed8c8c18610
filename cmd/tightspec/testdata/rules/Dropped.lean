-- The second theorem pins the function down, and cannot be read.
def fee (n : Nat) : Nat := n
theorem fee_low (n : Nat) : n ≤ fee n := by simp [fee]
theorem fee_all (n : Nat) : ∀ (α : Type) (g : Nat → α), g (fee n) = g n ∧ HEq (Fin (fee n)) (Fin n) := sorry
