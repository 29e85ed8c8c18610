/-! What the comparisons with Lean share: a plain text for values, and one line of them a command. -/

set_option compiler.extract_closed false
set_option linter.deprecated false
set_option linter.unusedVariables false

/-- A number or a character's code, a sequence in brackets, or a constructor's number and fields. -/
class Text (α : Type) where
  text : α → String

open Text

def node (ctor : Nat) (fields : List String) : String := "(" ++ " ".intercalate (toString ctor :: fields) ++ ")"

instance : Text Nat := ⟨toString⟩
instance : Text Int := ⟨toString⟩
instance : Text Bool := ⟨toString⟩
instance : Text Char := ⟨fun c => toString c.toNat⟩
instance : Text Float := ⟨fun x => if x.isNaN then "NaN" else toString x.toBits⟩
instance : Text Ordering := ⟨fun o => node o.ctorIdx []⟩
instance [Text α] : Text (List α) := ⟨fun xs => "[" ++ " ".intercalate (xs.map text) ++ "]"⟩
instance [Text α] : Text (Array α) := ⟨fun xs => text xs.toList⟩
instance : Text String := ⟨fun s => text s.toList⟩
instance : Text String.Slice := ⟨fun s => text s.toString⟩
instance [Text α] [Text β] : Text (α × β) := ⟨fun (a, b) => node 0 [text a, text b]⟩
instance [Text α] : Text (Option α) := ⟨fun | none => node 0 [] | some a => node 1 [text a]⟩
instance [Text ε] [Text α] : Text (Except ε α) := ⟨fun | .error e => node 0 [text e] | .ok a => node 1 [text a]⟩

instance [DecidableEq α] (xs ys : Array α) : Decidable (xs.Perm ys) := decidable_of_iff _ Array.perm_iff_toList_perm.symm

instance : DecidableLT (Option Int)
  | _, none => isFalse (by simp)
  | none, some _ => isTrue (by simp)
  | some a, some b => decidable_of_iff (a < b) (by simp)

instance : DecidableLE (Option Int)
  | none, _ => isTrue (by simp)
  | some _, none => isFalse (by simp)
  | some a, some b => decidable_of_iff (a ≤ b) (by simp)

instance [DecidableEq α] (a : α) (xs : List α) : Decidable (a ∈ xs) := decidable_of_iff (∃ x ∈ xs, x = a) (by simp)

def pick [Inhabited α] (pool : List α) (k : Nat) : α := pool[k % pool.length]!

def report (count : Nat) (value : Nat → String) : IO Unit :=
  IO.println ("\nvalues:" ++ ";".intercalate ((List.range count).map value))
