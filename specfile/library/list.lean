namespace List

/-! Building -/

def append (xs ys : List α) : List α :=
  match xs with
  | [] => ys
  | x :: rest => x :: List.append rest ys

@[inline] def concat (xs : List α) (a : α) : List α := xs ++ [a]

@[inline] def singleton (a : α) : List α := [a]

@[inline] def toArray (xs : List α) : Array α := Array.mk xs

def replicate (n : Nat) (a : α) : List α :=
  match n with
  | 0 => []
  | k + 1 => a :: List.replicate k a

def range' (start len : Nat) (step : Nat := 1) : List Nat :=
  match len with
  | 0 => []
  | k + 1 => start :: List.range' (start + step) k step

def range (n : Nat) : List Nat := List.range' 0 n 1

def leftpad (n : Nat) (a : α) (xs : List α) : List α := List.replicate (n - xs.length) a ++ xs

def rightpad (n : Nat) (a : α) (xs : List α) : List α := xs ++ List.replicate (n - xs.length) a

/-! Access -/

def isEmpty (xs : List α) : Bool := xs.length = 0

def getElem? (xs : List α) (i : Nat) : Option α := if i < xs.length then some xs[i] else none

def getD (xs : List α) (i : Nat) (fallback : α) : α := if i < xs.length then xs[i] else fallback

def head? (xs : List α) : Option α := xs[0]?

def headD (xs : List α) (fallback : α) : α := xs.getD 0 fallback

def head! (xs : List α) : α := xs.headD default
requires 0 < xs.length

def getLast? (xs : List α) : Option α := xs[xs.length - 1]?

def getLastD (xs : List α) (fallback : α) : α := xs.getD (xs.length - 1) fallback

def getLast! (xs : List α) : α := xs.getLastD default
requires 0 < xs.length

/-! Slicing -/

def tail : List α → List α
  | [] => []
  | _ :: rest => rest

def tail? (xs : List α) : Option (List α) := if xs.isEmpty then none else some xs.tail

def tail! (xs : List α) : List α := xs.tail
requires 0 < xs.length

def take (n : Nat) (xs : List α) : List α :=
  match xs with
  | [] => []
  | x :: rest => if n = 0 then [] else x :: List.take (n - 1) rest

def drop (n : Nat) (xs : List α) : List α :=
  match xs with
  | [] => []
  | _ :: rest => if n = 0 then xs else List.drop (n - 1) rest

def dropLast (xs : List α) : List α := xs.take (xs.length - 1)

def extract (xs : List α) (start : Nat := 0) (stop : Nat := xs.length) : List α :=
  (xs.drop start).take (stop - start)

def splitAt (n : Nat) (xs : List α) : List α × List α := (xs.take n, xs.drop n)

def takeWhile (p : α → Bool) : List α → List α
  | [] => []
  | x :: rest => if p x then x :: List.takeWhile p rest else []

def dropWhile (p : α → Bool) (xs : List α) : List α :=
  match xs with
  | [] => []
  | x :: rest => if p x then List.dropWhile p rest else xs

def span (p : α → Bool) (xs : List α) : List α × List α := (xs.takeWhile p, xs.dropWhile p)

def reverse : List α → List α
  | [] => []
  | x :: rest => List.reverse rest ++ [x]

def rotateLeft (xs : List α) (n : Nat := 1) : List α :=
  if xs.length = 0 then xs else xs.drop (n % xs.length) ++ xs.take (n % xs.length)

def rotateRight (xs : List α) (n : Nat := 1) : List α :=
  if xs.length = 0 then xs else xs.rotateLeft (xs.length - n % xs.length)

/-! Changing elements -/

def set (xs : List α) (i : Nat) (a : α) : List α :=
  match xs with
  | [] => []
  | x :: rest => if i = 0 then a :: rest else x :: List.set rest (i - 1) a

def modify (xs : List α) (i : Nat) (f : α → α) : List α :=
  if i < xs.length then xs.set i (f xs[i]) else xs

def modifyHead (f : α → α) : List α → List α
  | [] => []
  | x :: rest => f x :: rest

def replace (xs : List α) (a b : α) : List α := xs.set (xs.idxOf a) b

def insert (a : α) (xs : List α) : List α := if a ∈ xs then xs else a :: xs

def insertIdx (xs : List α) (i : Nat) (a : α) : List α :=
  if i = 0 then a :: xs else
    match xs with
    | [] => []
    | x :: rest => x :: List.insertIdx rest (i - 1) a

def eraseIdx (xs : List α) (i : Nat) : List α :=
  match xs with
  | [] => []
  | x :: rest => if i = 0 then rest else x :: List.eraseIdx rest (i - 1)

def erase (xs : List α) (a : α) : List α :=
  match xs with
  | [] => []
  | x :: rest => if x = a then rest else x :: List.erase rest a

def eraseP (p : α → Bool) (xs : List α) : List α := xs.eraseIdx (xs.findIdx p)

def eraseDups : List α → List α
  | [] => []
  | x :: rest => x :: (List.eraseDups rest).erase x

def eraseDupsBy (same : α → α → Bool) (xs : List α) : List α :=
  xs.foldl (fun (kept : List α) x => if kept.any (fun y => same x y) then kept else kept ++ [x]) []

def eraseReps : List α → List α
  | [] => []
  | x :: rest =>
    let later := List.eraseReps rest
    if rest.head? = some x then later else x :: later

def removeAll (xs ys : List α) : List α := xs.filter (fun x => x ∉ ys)

/-! Mapping and folding -/

def map (f : α → β) : List α → List β
  | [] => []
  | x :: rest => f x :: List.map f rest

def mapIdx (f : Nat → α → β) (xs : List α) : List β := (xs.zipIdx 0).map (fun p => f p.2 p.1)

def filter (p : α → Bool) : List α → List α
  | [] => []
  | x :: rest =>
    let kept := List.filter p rest
    if p x then x :: kept else kept

def filterMap (f : α → Option β) : List α → List β
  | [] => []
  | x :: rest =>
    let kept := List.filterMap f rest
    match f x with
    | none => kept
    | some y => y :: kept

def partition (p : α → Bool) (xs : List α) : List α × List α := (xs.filter p, xs.filter (fun x => ¬ p x))

def flatten : List (List α) → List α
  | [] => []
  | xs :: rest => xs ++ List.flatten rest

def flatMap (f : α → List β) : List α → List β
  | [] => []
  | x :: rest => f x ++ List.flatMap f rest

def intersperse (sep : α) : List α → List α
  | [] => []
  | x :: rest => if rest.isEmpty then [x] else x :: sep :: List.intersperse sep rest

def intercalate (sep : List α) (parts : List (List α)) : List α := (parts.intersperse sep).flatten

def splitOn (a : α) : List α → List (List α)
  | [] => [[]]
  | x :: rest =>
    let parts := List.splitOn a rest
    if x = a then [] :: parts else parts.modifyHead (fun part => x :: part)

def splitBy (together : α → α → Bool) : List α → List (List α)
  | [] => []
  | x :: rest =>
    let runs := List.splitBy together rest
    if 0 < rest.length ∧ together x rest[0] then runs.modifyHead (fun run => x :: run) else [x] :: runs

def foldl (f : β → α → β) (init : β) : List α → β
  | [] => init
  | x :: rest => List.foldl f (f init x) rest

def foldr (f : α → β → β) (init : β) : List α → β
  | [] => init
  | x :: rest => f x (List.foldr f init rest)

def scanl (f : β → α → β) (init : β) : List α → List β
  | [] => [init]
  | x :: rest => init :: List.scanl f (f init x) rest

def scanr (f : α → β → β) (init : β) : List α → List β
  | [] => [init]
  | x :: rest =>
    let later := List.scanr f init rest
    f x (later.headD init) :: later

def sum : List α → α
  | [] => 0
  | x :: rest => x + List.sum rest

def prod : List α → α
  | [] => 1
  | x :: rest => x * List.prod rest

/-! Pairing -/

def zipWith (f : α → β → γ) (xs : List α) (ys : List β) : List γ :=
  match xs, ys with
  | x :: xs, y :: ys => f x y :: List.zipWith f xs ys
  | _, _ => []

def zip (xs : List α) (ys : List β) : List (α × β) :=
  match xs, ys with
  | x :: xs, y :: ys => (x, y) :: List.zip xs ys
  | _, _ => []

def zipIdx (xs : List α) (start : Nat := 0) : List (α × Nat) :=
  match xs with
  | [] => []
  | x :: rest => (x, start) :: List.zipIdx rest (start + 1)

def unzip (pairs : List (α × β)) : List α × List β := (pairs.map (fun p => p.1), pairs.map (fun p => p.2))

/-! Searching and counting -/

@[inline] def contains (xs : List α) (a : α) : Bool := a ∈ xs

@[inline] def elem (a : α) (xs : List α) : Bool := a ∈ xs

def all (xs : List α) (p : α → Bool) : Bool := ∀ x ∈ xs, p x

def any (xs : List α) (p : α → Bool) : Bool := ∃ x ∈ xs, p x

def and (bs : List Bool) : Bool := false ∉ bs

def or (bs : List Bool) : Bool := true ∈ bs

def count (a : α) : List α → Nat
  | [] => 0
  | x :: rest => List.count a rest + (if x = a then 1 else 0)

def countP (p : α → Bool) : List α → Nat
  | [] => 0
  | x :: rest => List.countP p rest + (if p x then 1 else 0)

def idxOf (a : α) : List α → Nat
  | [] => 0
  | x :: rest => if x = a then 0 else List.idxOf a rest + 1

def idxOf? (a : α) (xs : List α) : Option Nat :=
  let i := xs.idxOf a
  if i < xs.length then some i else none

def findIdx (p : α → Bool) : List α → Nat
  | [] => 0
  | x :: rest => if p x then 0 else List.findIdx p rest + 1

def findIdx? (p : α → Bool) (xs : List α) : Option Nat :=
  let i := xs.findIdx p
  if i < xs.length then some i else none

def find? (p : α → Bool) (xs : List α) : Option α := xs[xs.findIdx p]?

def findRev? (p : α → Bool) (xs : List α) : Option α := xs.reverse.find? p

def findSome? (f : α → Option β) (xs : List α) : Option β := (xs.find? (fun x => (f x).isSome)).bind f

def lookup (key : α) (pairs : List (α × β)) : Option β := (pairs.find? (fun p => p.1 = key)).map (fun p => p.2)

end List
