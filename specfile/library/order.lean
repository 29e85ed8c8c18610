namespace List

/-! Relations between lists -/

def Pairwise (related : α → α → Prop) (xs : List α) : Prop :=
  ∀ j < xs.length, ∀ i < j, related xs[i] xs[j]

def Nodup (xs : List α) : Prop := ∀ j < xs.length, ∀ i < j, xs[i] ≠ xs[j]

def Perm (xs ys : List α) : Prop := xs.length = ys.length ∧ ∀ x ∈ xs, xs.count x = ys.count x

def Subset (xs ys : List α) : Prop := ∀ x ∈ xs, x ∈ ys

def Sublist (xs ys : List α) : Prop :=
  match ys with
  | [] => xs.length = 0
  | y :: rest => List.Sublist (if xs.head? = some y then xs.tail else xs) rest

def IsPrefix (xs ys : List α) : Prop := xs.length ≤ ys.length ∧ ∀ i < xs.length, xs[i] = ys[i]

def IsSuffix (xs ys : List α) : Prop :=
  xs.length ≤ ys.length ∧ ∀ i < xs.length, xs[i] = ys[ys.length - xs.length + i]

def IsInfix (xs ys : List α) : Prop :=
  ∃ start ≤ ys.length, start + xs.length ≤ ys.length ∧ ∀ i < xs.length, xs[i] = ys[start + i]

@[inline] def isPerm (xs ys : List α) : Bool := List.Perm xs ys

@[inline] def isSublist (xs ys : List α) : Bool := List.Sublist xs ys

@[inline] def isPrefixOf (xs ys : List α) : Bool := List.IsPrefix xs ys

@[inline] def isSuffixOf (xs ys : List α) : Bool := List.IsSuffix xs ys

def isEqv (xs ys : List α) (eqv : α → α → Bool) : Bool :=
  xs.length = ys.length ∧ ∀ i < xs.length, eqv xs[i] ys[i]

/-! Order -/

def lt (xs ys : List α) : Prop :=
  match xs, ys with
  | _, [] => false
  | [], _ => true
  | x :: xs, y :: ys => x < y ∨ x = y ∧ List.lt xs ys

def le (xs ys : List α) : Prop := ¬ List.lt ys xs

def min? : List α → Option α
  | [] => none
  | x :: rest =>
    match List.min? rest with
    | none => some x
    | some m => some (if x ≤ m then x else m)

def max? : List α → Option α
  | [] => none
  | x :: rest =>
    match List.max? rest with
    | none => some x
    | some m => some (if m ≤ x then x else m)

def minOn? (f : α → β) : List α → Option α
  | [] => none
  | x :: rest =>
    match List.minOn? f rest with
    | none => some x
    | some m => some (if f x ≤ f m then x else m)

def maxOn? (f : α → β) : List α → Option α
  | [] => none
  | x :: rest =>
    match List.maxOn? f rest with
    | none => some x
    | some m => some (if f m ≤ f x then x else m)

/-- One recursive call, where the usual two would make every interleaving a case of its own. -/
def merge (xs ys : List α) (le : α → α → Bool := fun a b => a ≤ b) : List α :=
  match xs with
  | [] => ys
  | x :: rest =>
    let before := ys.findIdx (fun y => le x y)
    ys.take before ++ x :: List.merge rest (ys.drop before) le

/-- The front of xs, half as long as shape, rounded down. -/
def mergeSort.half (shape xs : List α) : List α :=
  match shape, xs with
  | _ :: _ :: shape, x :: rest => x :: List.mergeSort.half shape rest
  | _, _ => []

/-- Lean's own splits and merges, so that the result is Lean's even when le is no order. Each
half is cut by the shape of xs, so its greatest length is known when that of xs is. -/
def mergeSort (xs : List α) (le : α → α → Bool := fun a b => a ≤ b) : List α :=
  match xs with
  | x :: _ :: _ =>
    let left := List.mergeSort.half (x :: xs) xs
    let right := List.mergeSort.half xs (xs.drop left.length)
    List.merge (List.mergeSort left le) (List.mergeSort right le) le
  | _ => xs
termination_by xs.length

end List
