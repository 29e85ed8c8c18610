/-! Hypotheses that clash, and those that only seem to. -/

-- satisfiable window: fault: [early: 10 < n late: n < 5]
theorem window (n m : Nat) (early : 10 < n) (other : 0 < m) (late : n < 5) : n = m := by omega

-- satisfiable from_false: fault
theorem from_false (n : Nat) (h : False) : n = 7 := h.elim

-- satisfiable short: fault
theorem short {β : Type} (ys : List β) (h : ys.length < 0) : ys = [] := by omega

-- satisfiable long: proved: with Int for each type variable
theorem long {β : Type} (ys : List β) (h : 2 < ys.length) : ys ≠ [] := by rintro rfl; simp at h

-- Only an empty type meets the hypothesis, and a solver knows of none.
theorem no_member {β : Type} (ys : List β) (h : ∀ y : β, y ≠ y) : ys = [] := by
  cases ys with
  | nil => rfl
  | cons y _ => exact absurd rfl (h y)

-- satisfiable absurd_case: nothing
theorem absurd_case (n : Nat) (h : n < 0) : False := by omega
-- satisfiable anything: nothing
theorem anything {P : Nat → Prop} (n : Nat) (h : n < 0) : P n := by omega
-- satisfiable no_place: nothing
theorem no_place (i : Fin 0) : i.val = 3 := i.elim0

def slots : Nat := 3 - 3
-- satisfiable hidden_index: fault
theorem hidden_index (i : Fin slots) : i.val = 3 := i.elim0

-- nondegenerate squeezed: advice: force n = 0 without saying so
theorem squeezed (n m : Nat) (h : 2 * n ≤ n) : n * m ≤ m := by sorry
theorem only_zero (n m : Nat) (h : n + m = 0) : n = 0 := by omega

inductive Even : Nat → Prop
  | zero : Even 0
  | next : Even n → Even (n + 2)

-- satisfiable odd_even: fault
theorem odd_even (n : Nat) (h : Even n) (odd : n % 2 = 1) : n = 4 := by sorry
-- satisfiable big_even: proved
theorem big_even (n : Nat) (h : Even n) (big : 5 < n) : 6 ≤ n := by omega

structure Purse where
  held : Int
  spent : Int

inductive Pay : Purse → Purse → Prop
  | coin (p : Purse) (n : Int) : 0 < n → n ≤ p.held → Pay p ⟨p.held - n, p.spent + n⟩

inductive Reached : Purse → Prop
  | start : Reached ⟨10, 0⟩
  | step : Reached p → Pay p q → Reached q

-- satisfiable overspent: fault: [h: Reached p over: 10 < p.spent]
theorem overspent (p : Purse) (h : Reached p) (over : 10 < p.spent) : p.held = 1 := by sorry
-- satisfiable half_spent: proved
theorem half_spent (p : Purse) (h : Reached p) (half : 5 < p.spent) : 0 < p.spent := by omega

structure Stack where
  items : List Nat
  positive : ∀ x ∈ items, 0 < x

-- satisfiable Stack.empty.positive: advice
def Stack.empty : Stack := ⟨[], by simp⟩

structure Rounding where
  round : Nat → Nat
  exact : ∀ n, 7 < n → n < 3 → round n = n

-- satisfiable toZero.exact: fault
def toZero : Rounding := ⟨fun _ => 0, by omega⟩

-- Both turn on the empty type: the first is false of it, and the second is met by it.
-- holds listed: open
theorem listed {β : Type} (ys : List β) (h : ∀ y : β, y ∈ ys) : ys ≠ [] := by sorry
theorem unlisted {β : Type} (ys : List β) (h : ∀ y : β, y ∈ ys) (e : ys = []) : ys.length < 1 := by simp [e]

inductive Slot : Nat → Type
  | first (n : Nat) : Slot (n + 1)
-- satisfiable no_slot: fault
theorem no_slot (s : Slot 0) : 1 = 2 := nomatch s

def Capped (n : Nat) : Prop := n < n → n = 5
-- satisfiable capped: fault: n < n
theorem capped (n : Nat) : Capped n := by intro h; omega
def AllPositive (ns : List Nat) : Prop := ∀ n ∈ ns, 0 < n
-- satisfiable none_positive: proved
theorem none_positive : AllPositive [] := by simp [AllPositive]

-- Its hypothesis and its conclusion are printed alike, and do not translate.
-- holds alike: fault
theorem alike (_h : ∃ α : Type, ∃ _ : α, (2 - 3 : Nat) = 0) : ∃ α : Type, ∃ _ : α, (2 - 3 : Int) = 0 := by sorry
