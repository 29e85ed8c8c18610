structure Bank where
  balance : Nat → Nat
  admin : Nat

-- Nothing is said of the other accounts.
-- want determined credit: refuted
def credit (s : Bank) (who amount : Nat) : Bank :=
  { s with balance := fun a => if a = who then s.balance a + amount else s.balance a }
theorem credit_self (s : Bank) (who amount : Nat) : (credit s who amount).balance who = s.balance who + amount := sorry
theorem credit_admin (s : Bank) (who amount : Nat) : (credit s who amount).admin = s.admin := rfl

-- want determined clear: proved
-- want conforms clear: proved
def clear (s : Bank) (who : Nat) : Bank := { s with balance := fun a => if a = who then 0 else s.balance a }
theorem clear_self (s : Bank) (who : Nat) : (clear s who).balance who = 0 := sorry
theorem clear_other (s : Bank) (who a : Nat) (h : a ≠ who) : (clear s who).balance a = s.balance a := sorry
theorem clear_admin (s : Bank) (who : Nat) : (clear s who).admin = s.admin := rfl

-- want determined charge: proved
def charge (s : Bank) (fee : Nat) : Option Bank := if fee = 0 then none else some { s with admin := fee }
theorem charge_zero (s : Bank) : charge s 0 = none := rfl
theorem charge_succ (s : Bank) (fee : Nat) (h : fee ≠ 0) : charge s fee = some ⟨s.balance, fee⟩ := sorry

-- A law about all functions.
-- want determined iterate: proved
def iterate (f : Int → Int) (n : Nat) (x : Int) : Int := n.repeat f x
theorem iterate_zero (f : Int → Int) (x : Int) : iterate f 0 x = x := rfl
theorem iterate_succ (f : Int → Int) (n : Nat) (x : Int) : iterate f (n + 1) x = f (iterate f n x) := rfl

-- want determined grow: refuted
def grow (xs : Array Nat) : (ys : Array Nat) × { _n : Nat // ys.size = xs.size } := ⟨xs, 0, rfl⟩
theorem grow_fst (xs : Array Nat) : (grow xs).1.toList = xs.toList := rfl

-- The type of the second part leaves it one value, also in a pair within a pair.
-- want determined nest: proved
def nest (_ : Nat) : (_ : Nat) × (n : Nat) × Fin n := ⟨0, 1, 0⟩
theorem nest_fst (k : Nat) : (nest k).1 = 0 ∧ (nest k).2.1 = 1 := ⟨rfl, rfl⟩

-- The value is given, and the next state is not.
-- want determined next: refuted
def next : StateM Nat Nat := modifyGet fun n => (n, n + 1)
theorem next_value (n : Nat) : (next.run n).1 = n := rfl

-- want determined spend: proved
-- want conforms spend: proved
def spend (cost : Nat) : StateT Nat (Except String) Unit := do
  if (← get) < cost then throw "poor"
  modify (· - cost)
theorem spend_poor (cost n : Nat) (h : n < cost) : (spend cost).run n = .error "poor" := sorry
theorem spend_rich (cost n : Nat) (h : cost ≤ n) : (spend cost).run n = .ok ((), n - cost) := sorry

-- want determined frame: refuted
def frame (payload : ByteArray) : ByteArray := payload.push 0
theorem frame_size (payload : ByteArray) : (frame payload).size = payload.size + 1 := sorry

-- That d divides n makes sense at d = 0 too. The remainder itself does not.
-- want well-defined fits_iff: proved
def fits (d n : Nat) : Bool := decide (d ∣ n)
theorem fits_iff (d n : Nat) : fits d n = true ↔ n % d = 0 := sorry

-- want well-defined misses_iff: refuted
def misses (d n : Nat) : Bool := decide (n % d = 1)
theorem misses_iff (d n : Nat) : misses d n = true ↔ 1 = n % d := sorry
