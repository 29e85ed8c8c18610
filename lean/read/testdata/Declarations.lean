def twice (n : Nat) : Nat := n + n
def later (n : Nat) : Nat := sorry
def forgotten (n : Nat) : Nat := sorry
def user (n : Nat) : Nat := twice n + 1
opaque secret : Nat → Nat
opaque stamped : Nat → Nat

theorem twice_even (n : Nat) (h : 0 < n) : twice n % 2 = 0 := by unfold twice; omega
private theorem plain (a b : Nat) : a + b = b + a := Nat.add_comm a b
theorem generic {α} [LT α] (xs : List α) : xs ++ [] = xs := by simp
theorem unproved (n : Nat) : n ≤ later n := sorry
theorem unprovable (n : Nat) : secret n = n := sorry
theorem unreadEnd (n : Nat) (h : n < 3) : ∃ α : Type, Nonempty α := ⟨Nat, ⟨n⟩⟩
axiom stamped_grows (n : Nat) : n < stamped n
axiom harmless : Nat
axiom impossible : Fin 0

structure Gate where
  passes : Nat → Bool
  assumes : Nat → Prop
  sound : ∀ n, assumes n → passes n = true

def small : Gate where
  passes n := n < 9
  assumes n := n < 5
  sound n h := by simp; omega
