/-! None of these bodies translates, since each goes through an indexed family. -/

inductive Row : Nat → Type | nil : Row 0 | cons (x : Nat) (r : Row n) : Row (n + 1)
def Row.sum : Row n → Nat | .nil => 0 | .cons x r => x + r.sum
def zeros : (n : Nat) → Row n | 0 => .nil | n + 1 => .cons 0 (zeros n)

def nothing (n : Nat) : Nat := (zeros n).sum
def zero (_ : Nat) : Nat := 0
def same (n : Nat) : Nat := n
@[implemented_by zero] private def wrongly (n : Nat) : Nat := n
@[implemented_by same] def rightly (n : Nat) : Nat := n

def plain (n : Nat) : Nat := n + nothing n
theorem plain_eq (n : Nat) : plain n = n := sorry

def faithful (n : Nat) : Nat := rightly n + nothing n
theorem faithful_eq (n : Nat) : faithful n = n := sorry

def calling (n : Nat) : Nat := wrongly n + nothing n
theorem calling_eq (n : Nat) : calling n = n := sorry

@[implemented_by zero] def replaced (n : Nat) : Nat := n + nothing n
theorem replaced_eq (n : Nat) : replaced n = n := sorry
