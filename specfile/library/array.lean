namespace Array

def append (xs ys : Array α) : Array α := Array.mk (xs.toList ++ ys.toList)

def push (xs : Array α) (a : α) : Array α := Array.mk (xs.toList ++ [a])

@[inline] def singleton (a : α) : Array α := Array.mk [a]

def replicate (n : Nat) (a : α) : Array α := Array.mk (List.replicate n a)

def range (n : Nat) : Array Nat := Array.mk (List.range n)

def range' (start size : Nat) (step : Nat := 1) : Array Nat := Array.mk (List.range' start size step)

@[inline] def size (xs : Array α) : Nat := xs.toList.length

def isEmpty (xs : Array α) : Bool := xs.size = 0

def getElem? (xs : Array α) (i : Nat) : Option α := xs.toList[i]?

def getD (xs : Array α) (i : Nat) (fallback : α) : α := xs.toList.getD i fallback

def back? (xs : Array α) : Option α := xs.toList.getLast?

def back! (xs : Array α) : α := xs.toList.getLastD default
requires 0 < xs.size

def pop (xs : Array α) : Array α := Array.mk xs.toList.dropLast

def take (xs : Array α) (n : Nat) : Array α := Array.mk (xs.toList.take n)

def drop (xs : Array α) (n : Nat) : Array α := Array.mk (xs.toList.drop n)

def extract (xs : Array α) (start : Nat := 0) (stop : Nat := xs.size) : Array α :=
  Array.mk (xs.toList.extract start stop)

def takeWhile (p : α → Bool) (xs : Array α) : Array α := Array.mk (xs.toList.takeWhile p)

def popWhile (p : α → Bool) (xs : Array α) : Array α := Array.mk (xs.toList.reverse.dropWhile p).reverse

def reverse (xs : Array α) : Array α := Array.mk xs.toList.reverse

def setIfInBounds (xs : Array α) (i : Nat) (a : α) : Array α := Array.mk (xs.toList.set i a)

def set! (xs : Array α) (i : Nat) (a : α) : Array α := xs.setIfInBounds i a

def modify (xs : Array α) (i : Nat) (f : α → α) : Array α := Array.mk (xs.toList.modify i f)

def swapIfInBounds (xs : Array α) (i j : Nat) : Array α :=
  if i < xs.size ∧ j < xs.size then (xs.set! i xs[j]).set! j xs[i] else xs

def replace (xs : Array α) (a b : α) : Array α := Array.mk (xs.toList.replace a b)

def insertIdxIfInBounds (xs : Array α) (i : Nat) (a : α) : Array α := Array.mk (xs.toList.insertIdx i a)

def eraseIdxIfInBounds (xs : Array α) (i : Nat) : Array α := Array.mk (xs.toList.eraseIdx i)

def insertIdx! (xs : Array α) (i : Nat) (a : α) : Array α := if i ≤ xs.size then xs.insertIdxIfInBounds i a else #[]
requires i ≤ xs.size

def eraseIdx! (xs : Array α) (i : Nat) : Array α := if i < xs.size then xs.eraseIdxIfInBounds i else #[]
requires i < xs.size

def erase (xs : Array α) (a : α) : Array α := Array.mk (xs.toList.erase a)

def map (f : α → β) (xs : Array α) : Array β := Array.mk (xs.toList.map f)

def mapIdx (f : Nat → α → β) (xs : Array α) : Array β := Array.mk (xs.toList.mapIdx f)

def filter (p : α → Bool) (xs : Array α) : Array α := Array.mk (xs.toList.filter p)

def filterMap (f : α → Option β) (xs : Array α) : Array β := Array.mk (xs.toList.filterMap f)

def partition (p : α → Bool) (xs : Array α) : Array α × Array α := (xs.filter p, xs.filter (fun x => ¬ p x))

def flatMap (f : α → Array β) (xs : Array α) : Array β := Array.mk (xs.toList.flatMap (fun x => (f x).toList))

def flatten (parts : Array (Array α)) : Array α := parts.flatMap (fun xs => xs)

def foldl (f : β → α → β) (init : β) (xs : Array α) : β := xs.toList.foldl f init

def foldr (f : α → β → β) (init : β) (xs : Array α) : β := xs.toList.foldr f init

def sum (xs : Array α) : α := xs.toList.sum

def prod (xs : Array α) : α := xs.toList.prod

def zip (xs : Array α) (ys : Array β) : Array (α × β) := Array.mk (xs.toList.zip ys.toList)

def zipWith (f : α → β → γ) (xs : Array α) (ys : Array β) : Array γ :=
  Array.mk (List.zipWith f xs.toList ys.toList)

def zipIdx (xs : Array α) (start : Nat := 0) : Array (α × Nat) := Array.mk (xs.toList.zipIdx start)

def unzip (pairs : Array (α × β)) : Array α × Array β := (pairs.map (fun p => p.1), pairs.map (fun p => p.2))

@[inline] def contains (xs : Array α) (a : α) : Bool := a ∈ xs.toList

def all (xs : Array α) (p : α → Bool) : Bool := xs.toList.all p

def any (xs : Array α) (p : α → Bool) : Bool := xs.toList.any p

def count (a : α) (xs : Array α) : Nat := xs.toList.count a

def countP (p : α → Bool) (xs : Array α) : Nat := xs.toList.countP p

def idxOf (a : α) (xs : Array α) : Nat := xs.toList.idxOf a

def idxOf? (xs : Array α) (a : α) : Option Nat := xs.toList.idxOf? a

def findIdx (p : α → Bool) (xs : Array α) : Nat := xs.toList.findIdx p

def findIdx? (p : α → Bool) (xs : Array α) : Option Nat := xs.toList.findIdx? p

def find? (p : α → Bool) (xs : Array α) : Option α := xs.toList.find? p

def findSome? (f : α → Option β) (xs : Array α) : Option β := xs.toList.findSome? f

def Perm (xs ys : Array α) : Prop := List.Perm xs.toList ys.toList

def isPrefixOf (xs ys : Array α) : Bool := List.IsPrefix xs.toList ys.toList

def isEqv (xs ys : Array α) (eqv : α → α → Bool) : Bool := xs.toList.isEqv ys.toList eqv

def lt (xs ys : Array α) : Prop := List.lt xs.toList ys.toList

def le (xs ys : Array α) : Prop := List.le xs.toList ys.toList

def min? (xs : Array α) : Option α := xs.toList.min?

def max? (xs : Array α) : Option α := xs.toList.max?

def mergeSort (xs : Array α) (le : α → α → Bool := fun a b => a ≤ b) : Array α :=
  Array.mk (xs.toList.mergeSort le)

end Array
