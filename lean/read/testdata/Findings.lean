import Std.Do.Triple
open Std.Do

def mean (xs : List Int) : Int := let n : Int := xs.length; xs.sum / n
def pick (xs : List Int) (k : Nat) (_h : match k with | 0 => False | _ => True) : Option Nat := some k
def Near (k : Nat) (r : Option Nat) : Prop := (k > 2 → r ≠ some 0) ∧ (k < 1 → r ≠ some 7)
theorem pick_near (xs k h) : Near k (pick xs k h) := sorry
theorem pick_mean (xs k h) : match pick xs k h with | none => True | some _ => mean xs ≤ 9 := sorry
theorem pick_cap (xs k h) : mean xs ≤ 9 ∨ pick xs k h = none := sorry
theorem pick_short (xs : List Int) (k h) (short : xs.length < 1) : (pick xs k h).isSome := sorry
theorem pick.short (xs : List Int) (k h) (short : xs.length < 2) : (pick xs k h).isSome := sorry

def step (n : Nat) : Nat := n
theorem step_mono (a b : Nat) (h : a ≤ b) : step a ≤ step b := sorry
theorem step_ratio (a b : Nat) : step a / step b ≤ step a := sorry
def halves : List Nat → Nat
  | [] => 0
  | x :: xs => 2 / x + halves xs
theorem step_halves (a b : Nat) : step a ≤ step (a + b) + halves [b] := sorry

def split {k : Nat} : StateM Nat Nat := get
theorem split_spec (k : Nat) : ⦃fun s => ⌜s ≤ 3⌝⦄ @split k ⦃⇓r s => ⌜r = s / k⌝⦄ := sorry

-- What follows the file stands in this namespace, where `mean` is another function.
namespace Open
def mean (_ : List Int) : Int := 10
