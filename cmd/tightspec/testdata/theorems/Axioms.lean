/-! Axioms that can hold together, and some that cannot. -/

-- consistent wishful: fault: on n = 0
axiom wishful (n : Nat) : 0 < n
-- consistent known: proved
axiom known (a b : Nat) : a + b = b + a

opaque price : Nat → Nat
-- consistent dear: fault: at n = 5
axiom dear (n : Nat) : 10 ≤ price n
-- consistent sale: fault: no price meets the axioms dear and sale
axiom sale : price 5 = 3

opaque next : Nat → Nat
-- consistent grows: proved
axiom grows (n : Nat) : n < next n

-- holds next_pos: proved
theorem next_pos (n : Nat) : 0 < next n := by sorry
-- holds next_zero: fault
theorem next_zero : next 3 = 0 := by sorry

opaque later : Nat → Nat
-- consistent passes: proved
axiom passes (n : Nat) : n < later n
-- satisfiable stalls: fault
theorem stalls (n : Nat) (h : later n = n) : n = 1 := by have := passes n; omega

-- Its type is all that is known of it, and is enough.
opaque seat : Fin 3
-- consistent back_row: fault
axiom back_row : 5 < seat.val
