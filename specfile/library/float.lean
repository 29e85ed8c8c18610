/-
Float, beyond the operations that package core computes. The inline definitions stand in where
a generic function would misread a Float, and leave only calls that Lean reads as we do.
-/

namespace Float

def isFinite (x : Float) : Bool := ¬ x.isNaN ∧ ¬ x.isInf

@[inline] def ofNat (n : Nat) : Float := n.toFloat

def ofInt (n : Int) : Float := if n < 0 then -n.natAbs.toFloat else n.natAbs.toFloat

/-- x without its fraction, from 0 to most. NaN gives 0. -/
@[inline] def toUInt.within (most x : Float) : Float := if most ≤ x then most else if 1 ≤ x then x.floor else 0

def toUInt8.toFloat (x : Float) : Float := Float.toUInt.within 255 x

def toUInt16.toFloat (x : Float) : Float := Float.toUInt.within 65535 x

def toUInt32.toFloat (x : Float) : Float := Float.toUInt.within 4294967295 x

def toUInt64.toFloat (x : Float) : Float := Float.toUInt.within 18446744073709551615 x

def toUInt8.toNat (x : Float) : Nat := Nat.min x.toUInt64.toNat 255

def toUInt16.toNat (x : Float) : Nat := Nat.min x.toUInt64.toNat 65535

def toUInt32.toNat (x : Float) : Nat := Nat.min x.toUInt64.toNat 4294967295

end Float

/-! Order and arithmetic. With NaN there is no total order, so each follows Lean's own steps. -/

@[inline] def Float.min (a b : Float) : Float := if a ≤ b then a else b

@[inline] def Float.max (a b : Float) : Float := if a ≤ b then b else a

@[inline] def Float.List.sum (xs : List Float) : Float := xs.foldr (fun (x total : Float) => x + total) 0

@[inline] def Float.List.prod (xs : List Float) : Float := xs.foldr (fun (x total : Float) => x * total) 1

@[inline] def Float.List.min? (xs : List Float) : Option Float := xs.head?.map (fun x => xs.tail.foldl Float.min x)

@[inline] def Float.List.max? (xs : List Float) : Option Float := xs.head?.map (fun x => xs.tail.foldl Float.max x)

@[inline] def Float.Array.sum (xs : Array Float) : Float := xs.toList.sum

@[inline] def Float.Array.min? (xs : Array Float) : Option Float := xs.toList.min?

@[inline] def Float.Array.max? (xs : Array Float) : Option Float := xs.toList.max?

/-! What == is on a type that holds a Float, given what it is on the parts. -/

@[inline] def List.beq.by (same : α → α → Bool) (xs ys : List α) : Bool := xs.isEqv ys same

@[inline] def Array.beq.by (same : α → α → Bool) (xs ys : Array α) : Bool := xs.toList.isEqv ys.toList same

@[inline] def Option.beq.by (same : α → α → Bool) (p q : Option α) : Bool := p.toList.isEqv q.toList same

@[inline] def Prod.beq.by (first : α → α → Bool) (second : β → β → Bool) (p q : α × β) : Bool :=
  first p.1 q.1 ∧ second p.2 q.2

/-! A twin for each function that Lean defines by ==, and this library by =. -/

@[inline] def List.contains.by (same : α → α → Bool) (xs : List α) (a : α) : Bool := xs.any (fun x => same x a)

@[inline] def List.elem.by (same : α → α → Bool) (a : α) (xs : List α) : Bool := xs.any (fun x => same x a)

@[inline] def List.count.by (same : α → α → Bool) (a : α) (xs : List α) : Nat := xs.countP (fun x => same x a)

@[inline] def List.idxOf.by (same : α → α → Bool) (a : α) (xs : List α) : Nat := xs.findIdx (fun x => same x a)

@[inline] def List.idxOf?.by (same : α → α → Bool) (a : α) (xs : List α) : Option Nat := xs.findIdx? (fun x => same x a)

@[inline] def List.erase.by (same : α → α → Bool) (xs : List α) (a : α) : List α := xs.eraseP (fun x => same x a)

@[inline] def List.eraseDups.by (same : α → α → Bool) (xs : List α) : List α := xs.eraseDupsBy same

@[inline] def List.eraseReps.by (same : α → α → Bool) (xs : List α) : List α :=
  (xs.splitBy same).filterMap (fun run => run.head?)

@[inline] def List.replace.by (same : α → α → Bool) (xs : List α) (a b : α) : List α :=
  xs.set (xs.findIdx (fun x => same x a)) b

@[inline] def List.insert.by (same : α → α → Bool) (a : α) (xs : List α) : List α :=
  if xs.any (fun x => same x a) then xs else a :: xs

@[inline] def List.removeAll.by (same : α → α → Bool) (xs ys : List α) : List α :=
  xs.filter (fun x => ¬ ys.any (fun y => same x y))

@[inline] def List.lookup.by (same : α → α → Bool) (key : α) (pairs : List (α × β)) : Option β :=
  (pairs.find? (fun p => same p.1 key)).map (fun p => p.2)

@[inline] def List.splitOn.by (same : α → α → Bool) (a : α) (xs : List α) : List (List α) :=
  xs.foldr (fun x (parts : List (List α)) => if same x a then [] :: parts else parts.modifyHead (fun part => x :: part)) [[]]

@[inline] def List.isPrefixOf.by (same : α → α → Bool) (xs ys : List α) : Bool := xs.isEqv (ys.take xs.length) same

@[inline] def List.isSuffixOf.by (same : α → α → Bool) (xs ys : List α) : Bool :=
  xs.isEqv (ys.drop (ys.length - xs.length)) same

@[inline] def List.isSublist.by (same : α → α → Bool) (xs ys : List α) : Bool :=
  (ys.foldl (fun (rest : List α) y => if rest.head?.any (fun x => same x y) then rest.tail else rest) xs).isEmpty

@[inline] def List.isPerm.by (same : α → α → Bool) (xs ys : List α) : Bool :=
  xs.length = ys.length ∧ xs.all (fun a => same a a ∧ xs.countP (fun x => same x a) = ys.countP (fun y => same y a))

@[inline] def Array.contains.by (same : α → α → Bool) (xs : Array α) (a : α) : Bool := List.contains.by same xs.toList a

@[inline] def Array.count.by (same : α → α → Bool) (a : α) (xs : Array α) : Nat := List.count.by same a xs.toList

@[inline] def Array.idxOf.by (same : α → α → Bool) (a : α) (xs : Array α) : Nat := List.idxOf.by same a xs.toList

@[inline] def Array.idxOf?.by (same : α → α → Bool) (xs : Array α) (a : α) : Option Nat := List.idxOf?.by same a xs.toList

@[inline] def Array.erase.by (same : α → α → Bool) (xs : Array α) (a : α) : Array α := Array.mk (List.erase.by same xs.toList a)

@[inline] def Array.replace.by (same : α → α → Bool) (xs : Array α) (a b : α) : Array α :=
  Array.mk (List.replace.by same xs.toList a b)

@[inline] def Array.isPrefixOf.by (same : α → α → Bool) (xs ys : Array α) : Bool := List.isPrefixOf.by same xs.toList ys.toList
