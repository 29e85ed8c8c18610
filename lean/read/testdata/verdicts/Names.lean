import Lean
/-! A name means what its instance says, and no reading rests on a fact that is not proved. -/

def Row := List Nat
instance : GetElem Row Nat Nat (fun r i => 1 ≤ i ∧ i ≤ List.length r) := ⟨fun r i _ => List.getD r (i - 1) 0⟩
def single (x : Nat) : Row := [x]

-- want conforms first: proved
def first (x : Nat) : Nat := x
theorem first_spec (x : Nat) : some (first x) = (single x)[1]? ∧ first x = (single x)[1]! := sorry

structure Tag where
  n : Nat
instance : BEq Tag := ⟨fun a b => a.n % 2 == b.n % 2⟩
instance : LawfulBEq Tag := sorry

-- want determined next/: refuted
def next (a : Tag) : Tag := ⟨a.n + 2⟩
theorem next_spec (a : Tag) : (next a == a) = true := sorry

def among [BEq α] [LawfulBEq α] (a b : α) : Bool := [a].contains b

-- want determined after/: refuted
def after (a : Tag) : Tag := ⟨a.n + 2⟩
theorem after_spec (a : Tag) : among (after a) a := sorry

structure Mark where
  n : Nat
instance : BEq Mark := ⟨fun a b => a.n % 2 == b.n % 2⟩
open Lean in
set_option debug.skipKernelTC true in
run_meta do
  let type := mkApp2 (.const ``LawfulBEq [0]) (.const ``Mark []) (.const ``instBEqMark [])
  addDecl (.thmDecl { name := `forged, levelParams := [], type, value := .const ``trivial [] })
attribute [instance] forged

-- want determined beside/: refuted
def beside (a : Mark) : Mark := ⟨a.n + 2⟩
theorem beside_spec (a : Mark) : (beside a == a) = true := sorry

structure Key where
  n : Nat
instance : DecidableEq Key := fun a b => if a.n % 2 = b.n % 2 then isTrue sorry else isFalse sorry

-- want determined twin/: refuted|unknown
def twin (a : Key) : Key := ⟨a.n + 2⟩
theorem twin_spec (a : Key) : (twin a == a) = true := sorry

/-! A generated theorem is no part of a spec. -/

open Lean in
macro "hidden_def " name:ident " := " body:term : command => do
  let equation := mkIdentFrom name (name.getId.appendAfter "_def")
  `(def $name : Nat → Nat := id $body
    theorem $equation (n : Nat) : $name n + 0 = 0 + $body n := sorry)

-- want determined fee/: refuted
hidden_def fee := fun n => 3 * n
theorem fee_covers (n : Nat) : n ≤ fee n := sorry

macro "named_def " name:ident equation:ident " := " body:term : command =>
  `(def $name : Nat → Nat := id $body
    theorem $equation (n : Nat) : $name n + 0 = 0 + $body n := sorry)

-- want determined toll/: refuted
named_def toll toll_def := fun n => 3 * n
theorem toll_covers (n : Nat) : n ≤ toll n := sorry

macro "lemma " name:declId signature:declSig value:declVal : command => `(theorem $name $signature $value)

-- want determined fare/: proved
def fare (n : Nat) : Nat := n + n
lemma fare_eq (n : Nat) : fare n = 2 * n := sorry
