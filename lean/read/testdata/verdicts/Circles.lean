/-! Functions that pin each other down only in a circle are judged together. -/

-- want determined price/: refuted
-- want determined cost/: refuted
def price (n : Nat) : Nat := n - n
def cost (n : Nat) : Nat := 0 * n
theorem price_eq (n : Nat) : price n = cost n := sorry
theorem cost_eq (n : Nat) : cost n = price n := sorry

-- want determined up/: refuted
-- want determined down/: refuted
def up (n : Nat) : Nat := n - n
def down (n : Nat) : Nat := 0 * n
def viaUp (n : Nat) : Nat := 0 + up n
def viaDown (n : Nat) : Nat := 0 + down n
theorem up_eq (n : Nat) : up n = viaDown n := sorry
theorem down_eq (n : Nat) : down n = viaUp n := sorry

-- The second theorem of `back` says too little, and the first is borrowed.
-- want determined back/: refuted
def front (n : Nat) : Nat := n - n
def back (n : Nat) : Nat := 0 * n
def Matches (n result : Nat) : Prop := result = back n
theorem front_matches (n : Nat) : Matches n (front n) := sorry
theorem back_small (n : Nat) : back n ≤ 100 := sorry

-- want determined fast/: proved
-- want determined slow/: proved
def slow (n : Nat) : Nat := n + n
def fast (n : Nat) : Nat := n * 2
theorem fast_eq (n : Nat) : fast n = slow n := sorry
theorem slow_eq (n : Nat) : slow n = 2 * n := sorry

-- Neither theorem is enough alone, and together they are.
-- want determined left/: proved
-- want determined right/: proved
def left (n : Int) : Int := n + n
def right (n : Int) : Int := n + 0
theorem left_eq (n : Int) : left n = 3 * n - right n := sorry
theorem right_eq (n : Int) : right n = left n - n := sorry

-- A helper is no fixed reference if its own theorem leads back.
-- want determined outer/: refuted
def inner (n : Nat) : Nat := 1 * n
def outer (n : Nat) : Nat := inner n + 0 * n
theorem inner_eq (n : Nat) : inner n = outer n := sorry
theorem outer_eq (n : Nat) : outer n = inner n := sorry
