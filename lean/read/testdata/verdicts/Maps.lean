import Std.Data.HashMap
import Std.Data.HashSet
import Std.Data.TreeMap
import Std.Data.ExtHashMap
open Std

-- Nothing is said of the other keys.
-- want determined bump: refuted
def bump (m : HashMap String Nat) (k : String) : HashMap String Nat := m.insert k (m.getD k 0 + 1)
theorem bump_self (m : HashMap String Nat) (k : String) : (bump m k).getD k 0 = m.getD k 0 + 1 := by simp [bump]

-- Every entry is given. Two such maps may still differ in capacity, which is neither a proof nor a finding.
-- want determined store: unknown|bounded
-- want conforms store: proved
def store (m : HashMap Nat Nat) (k v : Nat) : HashMap Nat Nat := m.insert k v
theorem store_get (m : HashMap Nat Nat) (k v a : Nat) : (store m k v)[a]? = if a = k then some v else m[a]? := sorry

-- want determined lookup: proved
def lookup (m : HashMap Nat Nat) (k : Nat) : Nat := (m[k]?).elim 0 id
theorem lookup_some (m : HashMap Nat Nat) (k : Nat) (h : k ∈ m) : lookup m k = m[k] := sorry
theorem lookup_none (m : HashMap Nat Nat) (k : Nat) (h : ¬ k ∈ m) : lookup m k = 0 := sorry

-- An empty map of another capacity is not ∅, and the theorems do not reach it.
-- want determined weight: unknown|bounded
def weight (m : HashMap Nat Nat) : Nat := m.toList.length
theorem weight_empty : weight ∅ = 0 := sorry
theorem weight_other (m : HashMap Nat Nat) (h : m.size ≠ 0) : weight m = m.size := sorry

-- An extensional map is its entries.
-- want determined mass: proved
def mass (m : ExtHashMap Nat Nat) : Nat := if m.isEmpty then 0 else m.size
theorem mass_empty : mass ∅ = 0 := sorry
theorem mass_other (m : ExtHashMap Nat Nat) (h : m.size ≠ 0) : mass m = m.size := sorry

-- Which key a hash map gives first is not known. In a tree it is the least.
-- want conforms firstHashed: unknown|bounded
def firstHashed (m : HashMap Nat Nat) : Nat := m.keys.headD 0
theorem firstHashed_le (m : HashMap Nat Nat) (k : Nat) (h : k ∈ m) : firstHashed m ≤ k := sorry

-- want conforms lastOrdered: refuted
def lastOrdered (m : TreeMap Nat Nat) : Nat := m.keys.getLastD 0
theorem lastOrdered_le (m : TreeMap Nat Nat) (k : Nat) (h : k ∈ m) : lastOrdered m ≤ k := sorry

-- want determined admit: refuted
-- want conforms admit: proved
def admit (s : HashSet Nat) (k : Nat) : HashSet Nat := s.insert k
theorem admit_mem (s : HashSet Nat) (k : Nat) : k ∈ admit s k := sorry

-- want well-defined fetch_eq: refuted
def fetch (m : HashMap Nat Nat) (k : Nat) : Nat := m.getD k 0
theorem fetch_eq (m : HashMap Nat Nat) (k : Nat) : fetch m k = m[k]! := sorry

-- A derived `==` is equality, though nobody asked Lean to prove it.
inductive Role | guest | member (rank : Nat) deriving BEq, Hashable
structure Seat where
  role : Role
  row : Nat
  deriving BEq, Hashable

-- want determined book: refuted
def book (m : HashMap Seat Bool) (seat : Seat) : HashMap Seat Bool := m.insert seat true
theorem book_self (m : HashMap Seat Bool) (seat : Seat) : (book m seat)[seat]? = some true := sorry

-- These keys are the same when their halves are, so the entries say nothing.
structure Half where
  n : Nat
instance : BEq Half := ⟨fun a b => a.n / 2 == b.n / 2⟩
instance : Hashable Half := ⟨fun a => hash (a.n / 2)⟩

-- want conforms seen: unknown
def seen (k : Nat) : Bool := ((∅ : HashMap Half Nat).insert ⟨2 * k⟩ 0).contains ⟨2 * k + 1⟩
theorem seen_true (k : Nat) : seen k = true := sorry
