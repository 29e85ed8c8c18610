def fee (n : Nat) : Nat := n
def scratch (n : Nat) : Nat := n
theorem fee_le (n : Nat) : fee n ≤ n := sorry
theorem fee_same (n : Nat) : fee n + 0 = n := rfl
theorem scratch_le (n : Nat) : scratch n ≤ n := sorry
