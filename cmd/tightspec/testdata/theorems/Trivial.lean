/-! Statements that say little or nothing, each beside one that says something. -/

def Audited (_ : Nat) : Prop := True
-- nontrivial audited: fault: write out Audited
theorem audited (n : Nat) (_h : 0 < n) : Audited n ∧ ∃ _ : List Nat, True := ⟨trivial, [], trivial⟩

def Sorted : List Nat → Prop
  | a :: b :: rest => a ≤ b ∧ Sorted (b :: rest)
  | _ => True
theorem sorted_nil : Sorted [] := trivial
theorem some_prime : ∃ _ : { n : Nat // 5 < n }, True := ⟨⟨6, by omega⟩, trivial⟩

structure Assumed (a b : Nat) : Prop where
  small : a < 9
  ordered : a ≤ b
-- nontrivial smuggled: advice: its conclusion repeats its hypotheses
theorem smuggled (a b : Nat) (h : Assumed a b) : a ≤ b := h.ordered
theorem Assumed.le (a b : Nat) (h : Assumed a b) : a ≤ b := h.ordered

-- nontrivial needless: advice: holds with none of its hypotheses
theorem needless (a b : Nat) (_h : a < b) : a ≤ a + b := by omega
theorem first (xs : List Nat) (h : 0 < xs.length) : xs[0] = xs.headD 0 := by
  cases xs <;> simp at h ⊢

def clip (n : Nat) : Nat := min n 9
-- nontrivial clip_same: advice: every function meets it in place of clip
theorem clip_same (a b : Nat) (h : a = b) : clip a = clip b := by rw [h]
theorem clip_small (n : Nat) : clip n ≤ 9 := Nat.min_le_right ..

def Triple (pre : Nat → Prop) (run : Nat → Option Nat) (post : Nat → Prop) : Prop :=
  ∀ s s', pre s → run s = some s' → post s'
-- nontrivial stuck_safe: advice: False for the `post` of Triple
theorem stuck_safe : Triple (· < 5) (fun s => if 5 < s then some s else none) (· = 0) := by sorry
theorem next_safe : Triple (· < 5) (fun s => some (s + 1)) (· ≤ 5) := by sorry

-- nontrivial arrow: advice: met by failing the condition d > 0
theorem arrow (n : Nat) : ∃ d, 0 < d → n = 2 * d := ⟨0, by omega⟩
theorem eventually (n : Nat) : ∃ k, ∀ m, k ≤ m → n ≤ m := ⟨n, fun _ h => h⟩

-- nontrivial chosen: advice: an empty ys meets
theorem chosen (xs : List Nat) : ∃ ys : List Nat, ∀ y ∈ ys, y ∈ xs := ⟨[], by simp⟩
-- nontrivial parts: advice: of one item meets
theorem parts (n : Nat) : ∃ ys : List Nat, ys.sum = n := ⟨[n], by simp⟩
theorem ones (n : Nat) : ∃ ys : List Nat, ys.length = n := ⟨List.replicate n 1, by simp⟩
