/-!
A stand-in for four things of Mathlib's, written for this test in the same shapes: a multiset is a
quotient of lists, a finite set is a multiset with a proof, a finitely supported function is a
function with its support, and a big sum folds over a monoid that is found through a tower of classes.
-/
namespace StandIn
universe u v
variable {α : Type u} {β M : Type v}

class AddSemigroup (M : Type u) extends Add M where
  add_assoc : ∀ a b c : M, a + b + c = a + (b + c)

class AddCommMonoid (M : Type u) extends AddSemigroup M, Zero M where
  zero_add : ∀ a : M, 0 + a = a
  add_comm : ∀ a b : M, a + b = b + a

instance : AddCommMonoid Nat := { add_assoc := Nat.add_assoc, zero_add := Nat.zero_add, add_comm := Nat.add_comm }

class DFunLike (F : Sort u) (α : outParam (Sort v)) (β : outParam (α → Type)) where
  coe : F → ∀ a, β a

instance {F α β} [DFunLike F α β] : CoeFun F fun _ => ∀ a, β a := ⟨DFunLike.coe⟩

def Multiset (α : Type u) : Type u := Quotient (List.isSetoid α)

namespace Multiset

def ofList : List α → Multiset α := Quot.mk _

def card : Multiset α → Nat := Quot.lift List.length fun _ _ => List.Perm.length_eq

instance : Membership α (Multiset α) := ⟨fun s a => Quot.liftOn s (a ∈ ·) fun _ _ p => propext (List.Perm.mem_iff p)⟩

instance [DecidableEq α] (a : α) (s : Multiset α) : Decidable (a ∈ s) :=
  Quot.recOnSubsingleton s fun l => inferInstanceAs (Decidable (a ∈ l))

def Nodup (s : Multiset α) : Prop := Quot.liftOn s List.Nodup fun _ _ p => propext (List.Perm.nodup_iff p)

def map (f : α → β) (s : Multiset α) : Multiset β :=
  Quot.liftOn s (fun l => ofList (l.map f)) fun _ _ p => Quot.sound (List.Perm.map f p)

def filter (p : α → Prop) [DecidablePred p] (s : Multiset α) : Multiset α :=
  Quot.liftOn s (fun l => ofList (l.filter (p ·))) fun _ _ h => Quot.sound (List.Perm.filter _ h)

theorem Nodup.filter (p : α → Prop) [DecidablePred p] {s : Multiset α} : s.Nodup → (s.filter p).Nodup :=
  Quot.inductionOn s fun _ h => List.Pairwise.filter _ h

def sum [AddCommMonoid M] (s : Multiset M) : M :=
  Quot.liftOn s (List.foldr (· + ·) 0) fun _ _ p => List.Perm.foldr_eq' p (fun a _ b _ c => by
    rw [← AddSemigroup.add_assoc, AddCommMonoid.add_comm b, AddSemigroup.add_assoc]) 0

end Multiset

structure Finset (α : Type u) where
  val : Multiset α
  nodup : val.Nodup

namespace Finset

instance : Membership α (Finset α) := ⟨fun s a => a ∈ s.val⟩

def card (s : Finset α) : Nat := s.val.card

def range (n : Nat) : Finset Nat := ⟨.ofList (List.range n), List.nodup_range⟩

def filter (p : α → Prop) [DecidablePred p] (s : Finset α) : Finset α := ⟨s.val.filter p, s.nodup.filter p⟩

def sum [AddCommMonoid M] (s : Finset α) (f : α → M) : M := (s.val.map f).sum

end Finset

macro "∑ " x:ident " ∈ " s:term ", " body:term:67 : term => `(Finset.sum $s fun $x => $body)

structure Finsupp (α M : Type) [Zero M] where
  support : Finset α
  toFun : α → M
  mem_support : ∀ a, a ∈ support ↔ toFun a ≠ 0

instance {α M : Type} [Zero M] : DFunLike (Finsupp α M) α fun _ => M := ⟨Finsupp.toFun⟩

def Finsupp.sum {α M : Type} [Zero M] (f : Finsupp α M) (g : α → M → Nat) : Nat := ∑ a ∈ f.support, g a (f a)

end StandIn
open StandIn

-- A gap: no even member has to be kept.
-- want determined evens: refuted
def evens (s : Finset Nat) : Finset Nat := s.filter (· % 2 = 0)
theorem evens_sound (s : Finset Nat) (a : Nat) (h : a ∈ evens s) : a ∈ s ∧ a % 2 = 0 := sorry

-- No gap, though the members could be listed in any order.
-- want determined odds: proved|bounded
def odds (s : Finset Nat) : Finset Nat := s.filter (· % 2 = 1)
theorem odds_mem (s : Finset Nat) (a : Nat) : a ∈ odds s ↔ a ∈ s ∧ a % 2 = 1 := sorry

-- A false statement: the sum stops before n.
-- want conforms triangle: refuted
def triangle (n : Nat) : Nat := ∑ i ∈ Finset.range n, i
theorem triangle_eq (n : Nat) : 2 * triangle n = n * (n + 1) := sorry

-- Another: an account can hold more than 1.
-- want conforms supply: refuted
def supply (balances : Finsupp Nat Nat) : Nat := balances.sum fun _ amount => amount
theorem supply_le (balances : Finsupp Nat Nat) : supply balances ≤ balances.support.card := sorry

-- A gap: the other accounts may be lost.
-- want determined close: refuted
def close (balances : Finsupp Nat Nat) (_ : Nat) : Finsupp Nat Nat := sorry
theorem close_self (balances : Finsupp Nat Nat) (a : Nat) : close balances a a = 0 := sorry
