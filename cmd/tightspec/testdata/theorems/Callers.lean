/-! The theorems of a function, and the calls of it that they cover. -/

def spread (total parts : Nat) : Nat := total / parts
theorem spread_le (total parts : Nat) (h : 1 < parts) : 2 * spread total parts ≤ total := by sorry

-- callers-covered whole: advice: the call spread total 1 never meets 1 < parts
def whole (total : Nat) : Nat := spread total 1
-- callers-covered among: proved
def among (total : Nat) (guests : List Nat) : Nat := spread total guests.length
-- callers-covered alone: advice
def alone (total parts : Nat) : Nat := if parts ≤ 1 then spread total parts else 0
