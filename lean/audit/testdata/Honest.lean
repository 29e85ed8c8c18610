import Lean
/-! Honest proofs that look like fakes. Each `honest` comment names a declaration, and text of its result. -/

-- honest sorry_not_sorry: rests on no axioms
/-- No `sorry`, no `axiom`, no `native_decide`. -/
theorem sorry_not_sorry (s : String := "sorry") (n : Nat := 0) : n = n := rfl

-- honest beside_an_axiom: rests on no axioms
axiom unused : False
theorem beside_an_axiom : 1 < 2 := by decide

-- honest abandoned_branch: rests on no axioms
theorem abandoned_branch : 1 < 2 := by first | (sorry; fail) | decide

-- honest classical: rests on Classical.choice, Quot.sound, propext
theorem classical (p : Prop) : p ∨ ¬p := Classical.em p

-- honest in_the_kernel: rests on
theorem in_the_kernel : 1000 < 2 ^ 20 := by decide +kernel

-- honest skipped_but_sound: rests on no axioms
set_option debug.skipKernelTC true in
theorem skipped_but_sound : 2 + 2 = 4 := rfl

-- honest halve: rests on
-- honest halve_zero: rests on
def halve (n : Nat) : Nat := if h : n < 2 then 0 else halve (n - 2) + 1
private theorem halve_zero : halve 0 = 0 := by simp [halve]

-- honest leaf_size: rests on
mutual
inductive Tree | node (children : List Forest)
inductive Forest | mk (trees : Array Tree)
end
structure Positive where
  n : Nat
  positive : 0 < n
  deriving DecidableEq
theorem leaf_size (t : Tree) : 0 < sizeOf t := by cases t; simp; omega

-- honest one: rests on
def one : Positive := ⟨1, by decide⟩

-- honest itself: rests on no axioms
def itself (n : Nat) : { m // n ≤ m } := ⟨n, Nat.le_refl n⟩

/-! None of these is listed. -/
def plain (xs : List Nat) : Nat := match xs with | [] => 0 | x :: rest => x + plain rest
unsafe def address (n : Nat) : Nat := unsafeCast n
partial def spin (n : Nat) : Nat := spin (n + 1)
example : 1 < 2 := by decide
