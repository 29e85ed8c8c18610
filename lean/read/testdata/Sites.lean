/-! Each spec can divide by zero, or read out of range, at one place. -/

def second (xs : List Nat) (d : Nat) : Nat := 0
theorem second_eq (xs : List Nat) (d : Nat) :
    (d > 0 → xs.sum / d ≤ xs.sum) ∧
    second xs d = xs.sum / d := sorry

def ratio (xs : List Nat) (d : Nat) : Nat := match xs with
  | [] => 0
  | y :: _ => d / y
def inside (xs : List Nat) (d : Nat) : Nat := 0
theorem inside_eq (xs : List Nat) (d : Nat) : inside xs d = ratio xs d := sorry

def first (xs : List Nat) : Nat := 0
theorem first_eq (xs : List Nat) : first xs = 4 / 2 + xs[0]! := sorry
