/-! Definitions that call the target vary with it. The others keep their bodies. -/

def bump (n : Nat) : Nat := n + 1
def Grows (n : Nat) : Prop := n < bump n
-- want determined bump: refuted
theorem bump_grows (n : Nat) : Grows n := Nat.lt_succ_self n

def square (n : Nat) : Nat := n * n
def AllAbove : List Nat → Prop
  | [] => True
  | x :: xs => x ≤ square x ∧ AllAbove xs
-- want determined square: refuted|unknown
theorem square_above (xs : List Nat) : AllAbove xs := sorry

def slow : Nat → Nat | 0 => 0 | n + 1 => slow n + 2
def fast (n : Nat) : Nat := 2 * n
-- want determined fast: proved
theorem fast_eq (n : Nat) : fast n = slow n := sorry

-- want determined cut/: proved
-- want determined cut/proved-theorems: refuted
def cut (n : Nat) : Nat := min n 10
theorem cut_le (n : Nat) : cut n ≤ n ∧ cut n ≤ 10 := by unfold cut; omega
theorem cut_picks (n : Nat) : cut n = n ∨ cut n = 10 := sorry

inductive Ascending : List Nat → Prop
  | nil : Ascending []
  | one (x) : Ascending [x]
  | step {x y rest} : x ≤ y → Ascending (y :: rest) → Ascending (x :: y :: rest)

-- want rejects-stubs order: refuted
def order (xs : List Nat) : List Nat := xs.mergeSort
theorem order_ascending (xs : List Nat) : Ascending (order xs) := sorry
