def Bag := Quotient (List.isSetoid Nat)
def Bag.of (xs : List Nat) : Bag := Quotient.mk _ xs
def Bag.size (b : Bag) : Nat := Quotient.lift List.length (fun _ _ h => List.Perm.length_eq h) b

-- The items are fixed, and their order is not.
-- want determined shuffle: refuted
def shuffle (xs : List Nat) : List Nat := xs.reverse
theorem shuffle_items (xs : List Nat) : Bag.of (shuffle xs) = Bag.of xs := Quotient.sound xs.reverse_perm

-- Two representatives of one bag are one result.
-- want determined pair: proved|bounded
def pair (a b : Nat) : Bag := Bag.of [b, a]
theorem pair_eq (a b : Nat) : pair a b = Bag.of [a, b] := sorry

-- want determined count: refuted
def count (b : Bag) : Nat := b.size + 0
theorem count_le (b : Bag) : count b ≤ b.size := Nat.le_refl _

-- A bag has no first item. On lists this spec could be met.
-- want realizable first: refuted|unknown
def first (_ : Bag) : Nat := 0
theorem first_eq (xs : List Nat) : first (Bag.of xs) = xs.headD 0 := sorry

def parity : Setoid Nat := ⟨fun a b => a % 2 = b % 2, ⟨fun _ => rfl, Eq.symm, Eq.trans⟩⟩

-- Two numbers stand for all, since a function cannot tell the others from them.
-- want determined isOdd: proved
def isOdd (q : Quotient parity) : Bool := q.lift (· % 2 == 1) fun a b (h : a % 2 = b % 2) => by rw [h]
theorem isOdd_zero : isOdd (.mk _ 0) = false := rfl
theorem isOdd_one : isOdd (.mk _ 1) = true := rfl

-- Equality here is the closure of the relation, so 0 and 2 are one.
-- want conforms collapse: unknown
def collapse (n : Nat) : Quot fun a b : Nat => b = a + 1 := .mk _ (n + 2)
theorem collapse_eq (n : Nat) : collapse n = .mk _ n := sorry
