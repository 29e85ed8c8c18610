/-
The library of the spec language. Each definition has the name, the order of parameters and
the meaning that Lean gives it, but a body shaped for the evaluator and for unrolling over a
symbolic list: recursion on one list, with one recursive call however many branches use it.

An @[inline] definition leaves no call behind. That suits an alias, and a function whose type
differs from Lean's. A name that Lean lacks is either what a notation calls or, with a second
dot in it, a helper.
-/

@[inline] def id (a : α) : α := a

@[inline] def cond (c : Bool) (x y : α) : α := if c then x else y

@[inline] def flip (f : α → β → γ) (b : β) (a : α) : γ := f a b

def min (a b : α) : α := if a ≤ b then a else b

def max (a b : α) : α := if a ≤ b then b else a

inductive Ordering where
  | lt
  | eq
  | gt

def compare (a b : α) : Ordering := if a < b then .lt else if a = b then .eq else .gt

def Ordering.swap : Ordering → Ordering
  | .lt => .gt
  | .eq => .eq
  | .gt => .lt

def Ordering.then (a b : Ordering) : Ordering := if a = .eq then b else a

def Ordering.isLE (o : Ordering) : Bool := o ≠ .gt

def Ordering.isGE (o : Ordering) : Bool := o ≠ .lt

def Bool.toNat (b : Bool) : Nat := if b then 1 else 0

def Bool.toInt (b : Bool) : Int := if b then 1 else 0

def Bool.toString (b : Bool) : String := if b then "true" else "false"

@[inline] def Bool.lt (a b : Bool) : Prop := ¬ a ∧ b

@[inline] def Bool.le (a b : Bool) : Prop := a → b

def Prod.swap (p : α × β) : β × α := (p.2, p.1)

def Prod.map (f : α → γ) (g : β → δ) (p : α × β) : γ × δ := (f p.1, g p.2)

namespace Option

def isSome : Option α → Bool
  | none => false
  | some _ => true

def isNone (o : Option α) : Bool := ¬ o.isSome

def elim (o : Option α) (fallback : β) (f : α → β) : β :=
  match o with
  | none => fallback
  | some a => f a

def getD (o : Option α) (fallback : α) : α :=
  match o with
  | none => fallback
  | some a => a

def get! (o : Option α) : α := o.getD default
requires o.isSome

def map (f : α → β) : Option α → Option β
  | none => none
  | some a => some (f a)

def bind (o : Option α) (f : α → Option β) : Option β :=
  match o with
  | none => none
  | some a => f a

def join (o : Option (Option α)) : Option α := o.getD none

def guard (p : α → Bool) (a : α) : Option α := if p a then some a else none

def filter (p : α → Bool) (o : Option α) : Option α := if o.any p then o else none

def all (p : α → Bool) : Option α → Bool
  | none => true
  | some a => p a

def any (p : α → Bool) : Option α → Bool
  | none => false
  | some a => p a

def or (a b : Option α) : Option α := if a.isSome then a else b

def merge (f : α → α → α) (a b : Option α) : Option α :=
  match a, b with
  | some x, some y => some (f x y)
  | _, _ => a.or b

def toList : Option α → List α
  | none => []
  | some a => [a]

def toArray (o : Option α) : Array α := Array.mk o.toList

def lt (a b : Option α) : Prop :=
  match a, b with
  | some x, some y => x < y
  | _, _ => b.isSome

def le (a b : Option α) : Prop := ¬ Option.lt b a

end Option

namespace Except

def isOk : Except ε α → Bool
  | .ok _ => true
  | .error _ => false

@[inline] def toBool (e : Except ε α) : Bool := e.isOk

def toOption : Except ε α → Option α
  | .ok a => some a
  | .error _ => none

def map (f : α → β) : Except ε α → Except ε β
  | .ok a => .ok (f a)
  | .error e => .error e

def mapError (f : ε → δ) : Except ε α → Except δ α
  | .ok a => .ok a
  | .error e => .error (f e)

def bind (x : Except ε α) (f : α → Except ε β) : Except ε β :=
  match x with
  | .ok a => f a
  | .error e => .error e

end Except
