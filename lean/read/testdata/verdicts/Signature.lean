-- What a function's signature says is part of its spec, and can divide by zero too.
-- want well-defined share: refuted
-- want well-defined half: proved
def share (a b : Nat) : { k : Nat // k = a / b } := ⟨a / b, rfl⟩
theorem share_le (a b : Nat) : (share a b).val ≤ a := Nat.div_le_self a b
def half (a : Nat) : { k : Nat // k = a / 2 } := ⟨a / 2, rfl⟩
theorem half_le (a : Nat) : (half a).val ≤ a := Nat.div_le_self a 2
