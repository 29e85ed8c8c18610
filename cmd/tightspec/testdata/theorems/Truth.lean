/-! False statements, and operations at their edges. -/

-- holds reversed: fault: with Int for each type variable
theorem reversed {α : Type} (xs ys : List α) : (xs ++ ys).reverse = xs.reverse ++ ys.reverse := by sorry
-- holds far: fault: on n = 1000 the hypotheses hold, and the conclusion fails
theorem far (n : Nat) (h : 500 < n) : n < 1000 := by sorry
-- holds easy: proved
theorem easy (a b : Int) (h : a < b) : a + 1 ≤ b := by sorry
-- holds done: nothing
theorem done (a b : Int) (h : a < b) : a + 1 ≤ b := h

-- It is false of the empty type, of which a solver knows nothing.
-- holds inhabited: open
theorem inhabited {α : Type} : ∃ x : α, x = x := by sorry

-- holds change: fault
-- no-truncation change: advice: it reaches paid - price
theorem change (paid price : Nat) : paid - price + price = paid := by sorry
-- no-truncation guarded: proved
theorem guarded (paid price : Nat) (h : price ≤ paid) : paid - price + price = paid := by sorry
-- no-truncation solvent: advice
theorem solvent (held spent : Nat) : held - spent + 1 > 0 := by omega
theorem twice (a b c : Nat) : a - b - c = a - (b + c) := by omega
theorem floor (a b : Nat) (h : a ≤ b) : a - b = 0 := by sorry
-- no-truncation halves: advice: 1 / 2 is 0
theorem halves (n : Nat) : n * (1 / 2) ≤ n := by omega
theorem rounded : 7 / 2 = 3 := rfl

-- well-defined mean: advice: divides by zero
theorem mean (total count : Nat) : total / count * count ≤ total := by sorry
theorem quotient (total count : Nat) : total / count ≤ total := Nat.div_le_self ..
-- well-defined later_guard: proved
theorem later_guard (a b : Nat) (h : a / b = 1) (pos : 0 < b) : b ≤ a := by sorry
theorem by_zero (a : Nat) : a / 0 = 0 := by sorry
-- well-defined share: advice
theorem share (load : Nat) : ∃ crew : Nat, load / crew = 0 := ⟨0, by simp⟩

-- no-autobound typo: advice: did you mean `limit`?
-- holds typo: fault
theorem typo (load limit : Nat) (h : load < limit) : load < limt := by sorry
theorem swapped (p : α × β) : p.swap.swap = p := rfl
