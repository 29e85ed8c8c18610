/-! What does not translate may cost a verdict, and never gives a wrong one. -/

opaque secret : Nat → Nat
partial def spin (n : Nat) : Bool := spin (n + 1)

-- want determined copies: proved
def copies (n : Nat) : Nat := n
theorem copies_eq (n : Nat) : copies n = secret n := sorry

-- want determined below: unknown
def below (n : Nat) : Nat := n - n
theorem below_le (n : Nat) : below n ≤ secret n := sorry

-- want determined guarded/: unknown
def guarded (n : Nat) (_ : spin n) : Nat := n
theorem guarded_le (n : Nat) (h : spin n) : guarded n h ≤ n := Nat.le_refl n

-- want determined pinned: unknown
-- want rejects-stubs pinned: unknown
def pinned (n : Nat) : Nat := n + 0
theorem pinned_le (n : Nat) : pinned n ≤ n := Nat.le_refl n
theorem pinned_all (n : Nat) : ∀ k : Nat, k = n → HEq (pinned n) k := sorry

-- want determined enough: proved
def enough (n : Nat) : Nat := n + 0
theorem enough_eq (n : Nat) : n ≤ enough n ∧ enough n ≤ n := sorry
theorem enough_heq (n : Nat) : HEq (enough n) n := sorry

-- want determined scaled: proved
def scaled (x : Float32) : Float32 := x + x
theorem scaled_eq (x : Float32) : scaled x = 2 * x := sorry

-- The two zeros are equal and not the same.
-- want determined zero: refuted
def zero (x : Float) : Float := x - x
theorem zero_eq (x : Float) : zero x == 0 := sorry

-- A false lemma about the library must not shape the reading.
-- want conforms sliced: proved|bounded|unknown
@[simp high] theorem nothing (xs : List Nat) (i : Nat) : xs[i...*].toList = [] := sorry
def sliced (xs : List Nat) : List Nat := xs.drop 1
theorem sliced_eq (xs : List Nat) : sliced xs = xs[1...*].toList := sorry

/-- Without its proof argument, `climb` would have an equation that no function meets. -/
def climb (n : Nat) (h : n ≤ 5) : Nat := if e : n = 5 then 0 else climb (n + 1) (by omega) + 1
termination_by 5 - n

-- want determined loose: refuted
def loose (n : Nat) (_ : n ≤ 5) : Nat := n - n
theorem loose_le (n : Nat) (h : n ≤ 5) : loose n h ≤ climb n h := sorry
