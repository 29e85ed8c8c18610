import Std.Data.HashMap
/-! A comment `-- KIND NAME: OUTCOME TEXT` asks for a counterexample (`false`) or an example (`meet`). -/

-- false some_weight: found boxes = []
theorem some_weight (boxes : List Nat) (h : ∀ b ∈ boxes, 0 < b) : 0 < boxes.sum := sorry
-- false settles: found paid = 0, cost = 1, tip = 1
theorem settles (paid cost tip : Nat) (h : cost ≤ paid + tip) : paid - cost + tip + cost = paid + tip := sorry
-- false third_day: found level = fun
theorem third_day (level : Nat → Nat) (h₀ : level 0 = 1) (step : level (day + 1) = level day + 2) : level 3 = 7 := sorry
-- false far: found n = 5000
theorem far (n : Nat) (h : n < 9000) : n < 5000 := sorry
-- false commutes: found α = Nat
theorem commutes {α : Type u} (xs ys : List α) : xs ++ ys = ys ++ xs := sorry
-- false lawless: found
theorem lawless {α} [BEq α] (a : α) : a == a := sorry
-- false filtered: found
theorem filtered {α} (p : α → Prop) [DecidablePred p] (xs : List α) : (xs.filter (p ·)).length = xs.length := sorry
-- false wraps: found x = 255
theorem wraps (x : UInt8) : x < x + 1 := sorry
-- false halves: found q = 1 / 2
theorem halves (q : Rat) (h : 0 < q) (h' : q * 2 ≤ 1) (h'' : 1 ≤ q * 2) : 1 ≤ q := sorry
-- false blank: found s = " "
theorem blank (s : String) : s.toList.contains ' ' = false := sorry
-- false last: found
theorem last (n : Nat) (i : Fin (n + 1)) (v : Vector Nat (n + 1)) : v[i] = v[0] := sorry
-- false parsed: found
theorem parsed (xs : List Nat) (y : Nat) (h : (xs.map (· * 1000 + 17)).getLast? = some y) : y < 1000 := sorry

inductive Tree (α : Type) | leaf | node (left : Tree α) (key : α) (right : Tree α)
def Tree.mirror : Tree α → Tree α
  | .leaf => .leaf
  | .node l k r => .node r.mirror k l.mirror
-- false mirror_same: found
theorem mirror_same (t : Tree Nat) : t.mirror = t := sorry
-- false mirror_twice: open samples, which proves nothing
theorem mirror_twice (t : Tree Nat) : t.mirror.mirror = t := sorry

structure Bank where
  balance : Nat → Nat
  cap : Nat
  capped : 0 < cap
def Bank.credit (b : Bank) (who : Nat) : Bank := { b with balance := fun a => if a = who then b.balance a + 1 else b.balance a }
-- false credit_idle: found
theorem credit_idle (b : Bank) (who : Nat) : b.credit who = b := sorry

def Bag := Quotient (List.isSetoid Nat)
def Bag.of (xs : List Nat) : Bag := Quotient.mk _ xs
def Bag.sum (b : Bag) : Nat := Quotient.lift List.sum (fun _ _ h => List.Perm.sum_nat h) b
-- false bag_small: found
theorem bag_small (b : Bag) : b.sum < 3 := sorry
-- false bag_tail: found xs = [0]
theorem bag_tail (xs : List Nat) : Bag.of xs.tail = Bag.of xs := sorry
-- false bag_reverse: open proves nothing
theorem bag_reverse (xs : List Nat) : Bag.of xs.reverse = Bag.of xs := sorry

-- false map_forgets: found m = ∅
theorem map_forgets (m : Std.HashMap Nat Nat) (k : Nat) : (m.insert k 1).getD k 0 = 0 := sorry

def Ordered (xs : Array Int) : Prop := ∀ i j, i < j → j < xs.size → xs[i]! ≤ xs[j]!
-- false ordered_flat: found
theorem ordered_flat (xs : Array Int) (h : Ordered xs) (two : 2 ≤ xs.size) : xs[0]! = xs[1]! := sorry
-- false has_factor: found n = 1
theorem has_factor (n : Nat) : ∃ d, 2 ≤ d ∧ d ≤ n + 2 * (1 - n) ∧ n % d = 0 := sorry

-- Samples are no proof: no witness is small, and the hypothesis fails only far out.
-- false distant: open could not prove
theorem distant (n : Nat) : ∃ m, m / 977 = n + 991 := sorry
-- meet far_out: not-found
theorem far_out (n : Nat) (h : ∀ m : Nat, m / 977 ≠ n + 991) : n = 0 := sorry

inductive Reach : Nat → Prop
  | start : Reach 0
  | step {n} : Reach n → Reach (n + 2)
-- false reach_small: found n = 4
theorem reach_small (n : Nat) (h : Reach n) : n < 3 := sorry
inductive Step : Int → Int → Prop
  | spend {b n : Int} : 0 < n → n ≤ b → b < n → Step b (b - n)
-- meet never_overdrawn: none h
theorem never_overdrawn (b c : Int) (h : Step b c) : 1000 ≤ c := sorry
inductive Loop : Nat → Prop
  | again {n} : Loop (n + 1) → Loop n
-- meet never_starts: none h
theorem never_starts (n : Nat) (h : Loop n) : n = 0 := sorry

-- meet round_trip: none pos, h₁, h₂, h₃
theorem round_trip (p q r gap : Rat) (pos : 0 < gap) (idle : p < 100) (h₁ : p - q = gap) (h₂ : q - r = 9) (h₃ : r - p = -5) :
    gap = -4 := sorry
-- meet short: none h
theorem short {β : Type u} (ys : List β) (h : ys.length < 0) : ys = [] := sorry
-- meet agree: none each
theorem agree (each : ∀ t : Tree Bool, t.mirror = t) (n : Nat) : n = 0 := sorry
inductive Cell | text (n : Nat) | link (target : Nat)
def ReadsFinished (read : (Nat → Option Cell) → Cell → Option Cell) : Prop :=
  ∀ sheet c out, read sheet c = some out → ∃ n, out = .text n
def FollowsLinks (read : (Nat → Option Cell) → Cell → Option Cell) : Prop := ∀ sheet t, read sheet (.link t) = sheet t
-- meet reader_stable: none h₁, h₂
theorem reader_stable (read) (h₁ : ReadsFinished read) (h₂ : FollowsLinks read) : read = read := rfl
-- meet injective: found
theorem injective (f : Nat → Nat) (h : ∀ a b, f a = f b → a = b) : f = f := rfl
-- meet chain: found
theorem chain {α} [DecidableEq α] (a b c : List α) (h₁ : a.Sublist b) (h₂ : b.Sublist c) (h₃ : a.length = 2) (h₄ : b ≠ c) :
    a.Sublist c := h₁.trans h₂

-- What has no value in the logic gives no witness, whatever its code would do.
opaque ticket (n : Nat) : Nat := 0
-- false ticket_positive: open no value for ticket
theorem ticket_positive (n : Nat) : 0 < ticket n := sorry
def unwritten (n : Nat) : Nat := sorry
-- false unwritten_positive: open no value for unwritten
theorem unwritten_positive (n : Nat) : 0 < unwritten n := sorry
def other (_ : Nat) : Nat := 0
@[implemented_by other] def replaced (n : Nat) : Nat := n + 1
-- false replaced_positive: open proves nothing
theorem replaced_positive (n : Nat) : 0 < replaced n := sorry
def Fine (n : Nat) : Prop := n = n
instance : Decidable (Fine n) := isFalse sorry
-- false all_fine: not-found
theorem all_fine (n : Nat) : Fine n := sorry
@[simp] axiom wishful (n : Nat) : ticket n = 7
-- meet wished: not-found
theorem wished (h : ticket 0 = 7) : True := trivial

def tower : Nat → Nat → Nat
  | 0, a => a + 1
  | n + 1, a => Nat.rec (tower n 1) (fun _ rest => tower n rest) a
-- false tower_grows: open Lean
theorem tower_grows (n : Nat) : 0 < tower (n + 5) (n + 5) := sorry
def digits (n : Nat) : Nat := if h : n < 10 then 1 else digits (n / 10) + 1
-- false one_digit: found n = 10
theorem one_digit (n : Nat) : digits n = 1 := sorry
-- false missing: open no single statement
