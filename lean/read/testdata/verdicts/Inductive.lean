/-! Inductive predicates whose rules do not recurse on parts of an argument. -/

inductive Reach (g : List (Nat × Nat)) : Nat → Nat → Prop
  | here (a) : Reach g a a
  | step : (a, b) ∈ g → Reach g b c → Reach g a c

-- want determined sound/: refuted
def sound (g : List (Nat × Nat)) (a b : Nat) : Bool := sorry
theorem sound_spec (g a b) : sound g a b = true → Reach g a b := sorry

-- want determined exact: proved
-- want conforms exact: refuted
def exact (g : List (Nat × Nat)) (a b : Nat) : Bool := a == b
theorem exact_spec (g a b) : exact g a b = true ↔ Reach g a b := sorry

/-- It never holds, though `True` too would solve its equation. -/
inductive Circular : Nat → Prop | again (n) : Circular n → Circular n

-- want determined pinned: proved|unknown
def pinned (n : Nat) : Nat := n - n
theorem pinned_spec (n) : pinned n = 0 ∨ Circular (pinned n) := sorry

-- want determined free/: refuted|unknown
def free (n : Nat) : Nat := n - n
theorem free_spec (n) : Circular n → free n = 0 := sorry
