/-! An operation that its hypotheses guard is no fault, wherever reading moves it. -/

-- want well-defined shares_at: proved
def shares (n : Nat) : Nat := n
theorem shares_at (total d : Nat) (h : 0 < d) : shares (total / d) ≤ total := sorry

-- want well-defined careless_at: refuted
def careless (n : Nat) : Nat := n
theorem careless_at (total d : Nat) : careless (total / d) ≤ total := sorry

inductive Cofactor (n : Nat) : Nat → Prop
  | by_ (i : Nat) : 2 ≤ i → n % i = 0 → Cofactor n (n / i)

-- want well-defined cofactor_spec: proved
def cofactor (n : Nat) : Nat := 1
theorem cofactor_spec (n : Nat) (h : 2 ≤ n) : Cofactor n (cofactor n) := sorry

-- want satisfiable same_small: refuted
def same (n : Nat) : Nat := n
theorem same_small (n : Nat) (h : n < 0) : same n = n := rfl
