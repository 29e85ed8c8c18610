namespace Char

def isUpper (c : Char) : Bool := 'A' ≤ c ∧ c ≤ 'Z'

def isLower (c : Char) : Bool := 'a' ≤ c ∧ c ≤ 'z'

def isDigit (c : Char) : Bool := '0' ≤ c ∧ c ≤ '9'

def isAlpha (c : Char) : Bool := c.isUpper ∨ c.isLower

def isAlphanum (c : Char) : Bool := c.isAlpha ∨ c.isDigit

def isHexDigit (c : Char) : Bool := c.isDigit ∨ 'a' ≤ c ∧ c ≤ 'f' ∨ 'A' ≤ c ∧ c ≤ 'F'

def isWhitespace (c : Char) : Bool := c = ' ' ∨ c = '\t' ∨ c = '\r' ∨ c = '\n'

def toUpper (c : Char) : Char := if c.isLower then Char.ofNat (c.toNat - 32) else c

def toLower (c : Char) : Char := if c.isUpper then Char.ofNat (c.toNat + 32) else c

def utf8Size (c : Char) : Nat :=
  if c.toNat < 128 then 1 else if c.toNat < 2048 then 2 else if c.toNat < 65536 then 3 else 4

def toString (c : Char) : String := String.singleton c

end Char

namespace String

def append (s t : String) : String := String.ofList (s.toList ++ t.toList)

def push (s : String) (c : Char) : String := String.ofList (s.toList ++ [c])

def pushn (s : String) (c : Char) (n : Nat) : String := String.ofList (s.toList ++ List.replicate n c)

def singleton (c : Char) : String := String.ofList [c]

@[inline] def mk (chars : List Char) : String := String.ofList chars

@[inline] def data (s : String) : List Char := s.toList

@[inline] def toString (s : String) : String := s

@[inline] def length (s : String) : Nat := s.toList.length

def utf8ByteSize (s : String) : Nat := (s.toList.map (fun c => c.utf8Size)).sum

def isEmpty (s : String) : Bool := s.length = 0

def front? (s : String) : Option Char := s.toList.head?

def back? (s : String) : Option Char := s.toList.getLast?

def front (s : String) : Char := s.toList.headD default

def back (s : String) : Char := s.toList.getLastD default

def map (f : Char → Char) (s : String) : String := String.ofList (s.toList.map f)

def foldl (f : α → Char → α) (init : α) (s : String) : α := s.toList.foldl f init

def foldr (f : Char → α → α) (init : α) (s : String) : α := s.toList.foldr f init

def toUpper (s : String) : String := s.map (fun c => c.toUpper)

def toLower (s : String) : String := s.map (fun c => c.toLower)

def capitalize (s : String) : String := String.ofList (s.toList.modifyHead (fun c => c.toUpper))

def decapitalize (s : String) : String := String.ofList (s.toList.modifyHead (fun c => c.toLower))

def join (parts : List String) : String := String.ofList (parts.flatMap (fun s => s.toList))

def intercalate (sep : String) (parts : List String) : String := String.join (parts.intersperse sep)

def isPrefixOf (p s : String) : Bool := List.IsPrefix p.toList s.toList

def lt (s t : String) : Prop := List.lt s.toList t.toList

def le (s t : String) : Prop := List.le s.toList t.toList

@[inline] def compare (s t : String) : Ordering := if String.lt s t then .lt else if s = t then .eq else .gt

/-- The pieces of chars between occurrences of sep, after skip characters of one already found. -/
def splitOn.go (sep : List Char) (skip : Nat) (chars : List Char) : List (List Char) :=
  match chars with
  | [] => [[]]
  | c :: rest =>
    let found : Bool := skip = 0 ∧ List.IsPrefix sep chars
    let parts := String.splitOn.go sep ((if found then sep.length else skip) - 1) rest
    if found then [] :: parts else if skip = 0 then parts.modifyHead (fun part => c :: part) else parts

def splitOn (s : String) (sep : String := " ") : List String :=
  if sep.isEmpty then [s] else (String.splitOn.go sep.toList 0 s.toList).map (fun part => String.ofList part)

def isNat (s : String) : Bool :=
  let chars := s.toList
  0 < chars.length ∧ ∀ i < chars.length,
    chars[i].isDigit ∨ chars[i] = '_' ∧ 0 < i ∧ i + 1 < chars.length ∧ chars[i + 1].isDigit

def toNat? (s : String) : Option Nat :=
  if s.isNat then some (s.toList.foldl (fun (n : Nat) c => if c = '_' then n else 10 * n + (c.toNat - 48)) 0) else none

def toNat! (s : String) : Nat := s.toNat?.getD 0
requires s.isNat

def toInt? (s : String) : Option Int :=
  if s.front? = some '-' then (String.ofList s.toList.tail).toNat?.map (fun n => -Int.ofNat n)
  else s.toNat?.map (fun n => Int.ofNat n)

def isInt (s : String) : Bool := s.toInt?.isSome

def toInt! (s : String) : Int := s.toInt?.getD 0
requires s.isInt

/-! Lean lets these take several kinds of pattern; each takes one kind here. -/

def contains (s : String) (c : Char) : Bool := c ∈ s.toList

def all (s : String) (p : Char → Bool) : Bool := s.toList.all p

def any (s : String) (p : Char → Bool) : Bool := s.toList.any p

def startsWith (s p : String) : Bool := List.IsPrefix p.toList s.toList

def endsWith (s p : String) : Bool := List.IsSuffix p.toList s.toList

def replace (s pattern replacement : String) : String :=
  if pattern.isEmpty then replacement ++ String.ofList (s.toList.flatMap (fun c => c :: replacement.toList))
  else replacement.intercalate (s.splitOn pattern)

/-! In Lean these give a slice, whose toString is the string that they give here. -/

@[inline] def take (s : String) (n : Nat) : String := String.ofList (s.toList.take n)

@[inline] def drop (s : String) (n : Nat) : String := String.ofList (s.toList.drop n)

@[inline] def takeEnd (s : String) (n : Nat) : String := s.drop (s.length - n)

@[inline] def dropEnd (s : String) (n : Nat) : String := s.take (s.length - n)

@[inline] def takeWhile (s : String) (p : Char → Bool) : String := String.ofList (s.toList.takeWhile p)

@[inline] def dropWhile (s : String) (p : Char → Bool) : String := String.ofList (s.toList.dropWhile p)

@[inline] def dropPrefix (s p : String) : String := if s.startsWith p then s.drop p.length else s

@[inline] def dropSuffix (s p : String) : String := if s.endsWith p then s.dropEnd p.length else s

@[inline] def trimAsciiStart (s : String) : String := s.dropWhile (fun c => c.isWhitespace)

@[inline] def trimAsciiEnd (s : String) : String :=
  String.ofList (s.toList.reverse.dropWhile (fun c => c.isWhitespace)).reverse

@[inline] def trimAscii (s : String) : String := s.trimAsciiStart.trimAsciiEnd

@[inline] def trim (s : String) : String := s.trimAscii

end String
