import Std.Do.Triple
open Std.Do
/-! Hoare triples, over the usual monads. -/

-- want determined sums: proved
def sums (a b : Vector Int n) : Id (Vector Int n) := sorry
theorem sums_spec (a b : Vector Int n) : ⦃⌜True⌝⦄ sums a b ⦃⇓r => ⌜∀ i : Fin n, r[i] = a[i] + b[i]⌝⦄ := sorry

-- want determined bump: refuted
-- want conforms bump: proved
def bump (k : Nat) : StateM Nat Nat := do modify (· + k); get
theorem bump_spec (k old : Nat) : ⦃fun s => ⌜s = old⌝⦄ bump k ⦃⇓_ s => ⌜s = old + k⌝⦄ := sorry

-- want determined half/: refuted
-- want determined half/within-hypotheses: proved
def half (n : Nat) : Except String Nat := if n % 2 = 0 then pure (n / 2) else throw "odd"
theorem half_spec (n : Nat) : ⦃⌜n % 2 = 0⌝⦄ half n ⦃⇓r => ⌜2 * r = n⌝⦄ := sorry

-- want conforms throws: refuted
def throws (n : Nat) : Except String Nat := if n = 3 then throw "three" else pure n
theorem throws_spec (n : Nat) : ⦃⌜True⌝⦄ throws n ⦃⇓r => ⌜r = n⌝⦄ := sorry

-- want determined pop: proved
def pop : StateT (List Nat) Option Nat := sorry
theorem pop_spec (xs : List Nat) :
    ⦃fun s => ⌜s = xs⌝⦄ pop ⦃post⟨fun r s => ⌜r :: s = xs⌝, fun _ => ⌜xs = []⌝⟩⦄ := sorry

-- want satisfiable never_spec: refuted
def never (n : Nat) : Id Nat := n
theorem never_spec (n : Nat) : ⦃⌜n < 0⌝⦄ never n ⦃⇓r => ⌜r = 7⌝⦄ := sorry
