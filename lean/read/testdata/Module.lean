module
/-! In a module, what is not marked `public` has a mangled name. -/

def half (n : Nat) : Nat := n / 2
theorem half_le (n : Nat) : half n ≤ n := Nat.div_le_self n 2

def pack (xs : List Nat) : List Nat := (xs.map (· + 1)).reverse
def unpack (xs : List Nat) : List Nat := xs.reverse.map (· - 1)
theorem unpack_pack (xs : List Nat) : unpack (pack xs) = xs := by simp [pack, unpack, Function.comp_def]
