/-! A sample at `Int` can refute, and never proves. -/

-- want determined twice: refuted
def twice {α : Type u} (xs : List α) : List α := xs ++ xs
theorem twice_length {β : Type v} (xs : List β) : (twice xs).length = 2 * xs.length := sorry

-- want determined swapped: proved
def swapped {α β : Type} (p : α × β) : β × α := (p.2, p.1)
theorem swapped_fst {β α : Type} (p : α × β) : (swapped p).1 = p.2 := rfl
theorem swapped_snd {α β : Type} (p : α × β) : (swapped p).2 = p.1 := rfl

-- The last theorem, which relates two instances, is what pins the function down.
-- want determined kept: unknown
def kept {α : Type} (x : α) : α := id x
theorem kept_nat (n : Nat) : n ≤ kept n := Nat.le_refl n
theorem kept_natural {α β : Type} (f : α → β) (x : α) : kept (f x) = f (kept x) := rfl

-- want determined without: refuted
def without {α} [BEq α] (x : α) (xs : List α) : List α := xs.filter (· != x)
theorem without_not_mem {α} [BEq α] [LawfulBEq α] (x : α) (xs : List α) : x ∉ without x xs := by simp [without]

-- want determined backwards: proved
def backwards (xs : List α) : List α := xs.reverseAux []
theorem backwards_eq : @backwards = @List.reverse := sorry
