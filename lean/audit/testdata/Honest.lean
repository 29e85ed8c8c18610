import Lean
/-! Honest proofs that look like fakes. Each `honest` comment names a theorem, and text of its result. -/

-- honest sorry_not_sorry: rests on no axioms
/-- No `sorry`, no `axiom`, no `native_decide`. -/
theorem sorry_not_sorry (s : String := "sorry") (n : Nat := 0) : n = n := rfl

-- honest beside_an_axiom: rests on no axioms
axiom unused : False
def unfinished : Nat := sorry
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

-- honest replaced: twice, which is implemented_by the unsafe fast
unsafe def fast (n : Nat) := n <<< 1
@[implemented_by fast] def twice (n : Nat) := 2 * n
def four := twice 2
theorem replaced : four = 4 := rfl

-- honest foreign: same, which is extern
@[extern "c_same"] def same (n : Nat) := n
theorem foreign : same 1 = 1 := rfl

-- honest unfinishing: spin, which is partial
partial def spin (n : Nat) : Nat := spin (n + 1)
theorem unfinishing : spin 0 = spin 0 := rfl
