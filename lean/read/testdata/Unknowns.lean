def strikes (log : List Int) : Nat := sorry
def banned (log : List Int) : Bool := sorry
theorem strikes_le (log : List Int) : strikes log ≤ log.length := sorry
theorem banned_many (log : List Int) (h : 2 ≤ strikes log) : banned log = true := sorry

opaque stamp : Nat → Nat
axiom stamp_pos (n : Nat) : 0 < stamp n
opaque noise : Nat → Nat
def sign (n : Nat) : Nat := n
theorem sign_le (n : Nat) : sign n ≤ n * stamp n + noise n := sorry

def fee (n : Nat) : Nat := n
def flatFee (_ : Nat) : Nat := 0
theorem fee_le (n : Nat) : fee n ≤ n := Nat.le_refl n

structure Table where
  rows : List (Nat × Nat)
def Table.get (t : Table) (k : Nat) : Option Nat := t.rows.lookup k
def Table.put (t : Table) (k v : Nat) : Table := ⟨(k, v) :: t.rows⟩
theorem Table.get_put (t : Table) (k v : Nat) : (t.put k v).get k = some v := by simp [get, put]

structure Bag where
  items : List Nat
  count : Nat
  tag : Nat
def Bag.size (b : Bag) : Nat := b.count
def Bag.Has (b : Bag) (k : Nat) : Prop := k ∈ b.items
def bagOf (n : Nat) : Bag := ⟨[n], 1, 0⟩
theorem bagOf_spec (n : Nat) : (bagOf n).size = 1 ∧ (bagOf n).Has n ∧ (bagOf n).tag < 2 := sorry
