module
/-! In a module, what is not marked `public` has a mangled name. -/

def half (n : Nat) : Nat := n / 2
theorem half_le (n : Nat) : half n ≤ n := Nat.div_le_self n 2
