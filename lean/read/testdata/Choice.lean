/-! The tests of `choose.go` say what is a target here, and why the rest is not. -/

def insertOne (x : Nat) (xs : List Nat) : List Nat := x :: xs
def sortAll (xs : List Nat) : List Nat := xs.foldr insertOne []
def isSorted (xs : List Nat) : Bool := xs.Pairwise (· ≤ ·)
def matching (x : Nat) (xs : List Nat) : List Nat := xs.filter (· = x)
def tally (x : Nat) (xs : List Nat) : Nat := (matching x xs).length
def example1 : List Nat := [2, 1]
theorem insertOne_length (x xs) : (insertOne x xs).length = xs.length + 1 := rfl
theorem ordered (xs) : isSorted (sortAll xs) = true := sorry
theorem nothing_lost (x xs) : tally x (sortAll xs) = tally x xs := sorry
theorem tally_def (x xs) : tally x xs = (matching x xs).length := rfl
theorem matching_nil (x) : matching x [] = [] := rfl
theorem on_example : sortAll example1 = [1, 2] := sorry

def search (xs : List Nat) : Option Nat := xs.head?
def acceptable (n : Nat) : Bool := n > 0
theorem found_is_good (xs i) (h : search xs = some i) : acceptable i := sorry

def total : List Nat → Nat
  | [] => 0
  | x :: xs => x + total xs
theorem total_nil : total [] = 0 := rfl
theorem total_cons (y ys) : total (y :: ys) = y + total ys := rfl
theorem total_one : total [1] = 1 := rfl
theorem total_append (a b) : total (a ++ b) = total a + total b := sorry

def encode (n : Nat) : List Nat := [n]
def decode (code : List Nat) : Option Nat := code.head?
theorem back_again (n) : decode (encode n) = some n := rfl

def store (m : List Nat) (v : Nat) : List Nat := v :: m
def fetch (m : List Nat) (v : Nat) : Nat := m.headD v
theorem read_back (m v) : fetch (store m v) v = v := rfl

def double (n : Nat) : Nat := 2 * n
def Doubles (n result : Nat) : Prop := result = 2 * n
theorem named (n) : Doubles n (double n) := rfl

structure Money where cents : Nat
def Money.plus (a b : Money) : Money := ⟨a.cents + b.cents⟩
instance : Add Money := ⟨Money.plus⟩
theorem commutes (a b : Money) : a + b = b + a := sorry

private def hidden (n : Nat) : Nat := n / 2
def Shrinks : Prop := ∀ n, hidden n ≤ n
private theorem shrinks : Shrinks := sorry

theorem unrelated (n : Nat) : n ≤ n := Nat.le_refl n

def above (n : Nat) : {m : Nat // n < m} := ⟨n + 1, Nat.lt_succ_self n⟩

namespace Digest
def modulus : Nat := 7
def digest (xs : List Nat) : Nat := xs.length % modulus
def digest_join (a b : Nat) : Nat := (a + b) % modulus
theorem modulus_pos : 0 < modulus := by decide
theorem digest_lt (xs) : digest xs < modulus := sorry
theorem digest_join_eq (xs ys) : digest_join (digest xs) (digest ys) = digest (xs ++ ys) := sorry
end Digest

def cents (m : Money) : Nat := m.cents
def spend (m : Money) : Option Money := some m
theorem cents_spend (m rest) (h : spend m = some rest) : cents rest ≤ cents m := sorry

def count (xs : List Nat) : Nat := go xs 0
where go : List Nat → Nat → Nat
  | [], n => n
  | _ :: xs, n => go xs (n + 1)
theorem count.go_le (xs n) : n ≤ count.go xs n := sorry
