namespace Nat

@[inline] def pred (n : Nat) : Nat := n - 1

@[inline] def add (m n : Nat) : Nat := m + n

@[inline] def sub (m n : Nat) : Nat := m - n

@[inline] def mul (m n : Nat) : Nat := m * n

@[inline] def div (m n : Nat) : Nat := m / n

@[inline] def mod (m n : Nat) : Nat := m % n

@[inline] def pow (m n : Nat) : Nat := m ^ n

@[inline] def min (m n : Nat) : Nat := if m ≤ n then m else n

@[inline] def max (m n : Nat) : Nat := if m ≤ n then n else m

def dvd (m n : Nat) : Prop := if m = 0 then n = 0 else n % m = 0

def gcd (m n : Nat) : Nat := if m = 0 then n else Nat.gcd (n % m) m
termination_by m

def lcm (m n : Nat) : Nat := if m = 0 then 0 else m * n / m.gcd n

def Coprime (m n : Nat) : Prop := m.gcd n = 1

def log2 (n : Nat) : Nat := if n < 2 then 0 else Nat.log2 (n / 2) + 1
termination_by n

def sqrt (n : Nat) : Nat :=
  if n = 0 then 0 else
    let low := 2 * Nat.sqrt (n / 4)
    if (low + 1) * (low + 1) ≤ n then low + 1 else low
termination_by n

def shiftLeft (m n : Nat) : Nat := m * 2 ^ n

def shiftRight (m n : Nat) : Nat := m / 2 ^ n

def testBit (m n : Nat) : Bool := m / 2 ^ n % 2 = 1

def land (m n : Nat) : Nat :=
  if m = 0 ∨ n = 0 then 0 else 2 * Nat.land (m / 2) (n / 2) + (if m % 2 = 1 then n % 2 else 0)
termination_by m

def lor (m n : Nat) : Nat := m + n - m.land n

def xor (m n : Nat) : Nat := m + n - 2 * m.land n

def repeat (f : α → α) (n : Nat) (a : α) : α :=
  match n with
  | 0 => a
  | k + 1 => f (Nat.repeat f k a)

def digitChar (n : Nat) : Char :=
  if n < 10 then Char.ofNat (48 + n) else if n < 16 then Char.ofNat (87 + n) else '*'

def toDigits (base n : Nat) : List Char :=
  if base = 0 then [n.digitChar]
  else if base = 1 then List.replicate (if n = 0 then 1 else n + 1) '0'
  else if n < base then [n.digitChar]
  else Nat.toDigits base (n / base) ++ [(n % base).digitChar]
termination_by n

def repr (n : Nat) : String := String.ofList (Nat.toDigits 10 n)

@[inline] def toString (n : Nat) : String := n.repr

end Nat

namespace Int

@[inline] def negSucc (n : Nat) : Int := -Int.ofNat n - 1

@[inline] def add (a b : Int) : Int := a + b

@[inline] def sub (a b : Int) : Int := a - b

@[inline] def mul (a b : Int) : Int := a * b

@[inline] def ediv (a b : Int) : Int := a / b

@[inline] def emod (a b : Int) : Int := a % b

@[inline] def pow (a : Int) (n : Nat) : Int := a ^ n

def natAbs (a : Int) : Nat := (if a < 0 then -a else a).toNat

def sign (a : Int) : Int := if a < 0 then -1 else if a = 0 then 0 else 1

def toNat? (a : Int) : Option Nat := if a < 0 then none else some a.toNat

def tdiv (a b : Int) : Int := if a < 0 then -(-a / b) else a / b
requires b ≠ 0

def tmod (a b : Int) : Int := if a < 0 then -(-a % b) else a % b
requires b ≠ 0

def fdiv (a b : Int) : Int := if b < 0 then -a / -b else a / b
requires b ≠ 0

def fmod (a b : Int) : Int := if b < 0 then -(-a % -b) else a % b
requires b ≠ 0

def bmod (a : Int) (m : Nat) : Int :=
  let r := a % Int.ofNat m
  if r < (Int.ofNat m + 1) / 2 then r else r - Int.ofNat m
requires m ≠ 0

def dvd (a b : Int) : Prop := if a = 0 then b = 0 else b % a = 0

def gcd (a b : Int) : Nat := Nat.gcd a.natAbs b.natAbs

def lcm (a b : Int) : Nat := Nat.lcm a.natAbs b.natAbs

def shiftLeft (a : Int) (n : Nat) : Int := a * 2 ^ n

def shiftRight (a : Int) (n : Nat) : Int := a / 2 ^ n

def repr (a : Int) : String := if a < 0 then "-" ++ a.natAbs.repr else a.natAbs.repr

@[inline] def toString (a : Int) : String := a.repr

end Int
