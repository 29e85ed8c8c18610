/-
Each guard is true, both to Lean and to the spec language: the tests give this
file to both. Most would be false, or ill-typed, under a plausible misreading.
-/
def n : Nat := 2
def m : Nat := 5
def t : Int := -3
def ns : List Nat := [3, 0, 1]
def xs : List Int := [4, -1, 4]
def o : Option Nat := some 0

inductive Status where
  | preparing | shipped
  | returned (reason : String) (days : Nat)
  deriving DecidableEq

structure Item where
  price : Int
  quantity : Nat := 1
  weight : Nat := quantity * 10
  deriving DecidableEq, Inhabited

structure Order where
  (first second : Item)
  status : Status
  deriving DecidableEq

inductive Tree (α : Type) where
  | leaf : Tree α
  | node : Tree α → α → Tree α → Tree α

inductive Reply (α : Type) where
  | value (x : α)
  | silence
  deriving Inhabited

abbrev Cents := Int
abbrev Table (α : Type) := List (String × α)

def Item.cost (item : Item) : Cents := item.price * item.quantity
def item : Item := { price := 7, quantity := 3 }
def order : Order where
  first := item
  second := ⟨1, 2, 3⟩
  status := .returned "late" 4

namespace Tree
def size {α : Type} : Tree α → Nat
  | leaf => 0
  | node l _ r => size l + 1 + r.size

def insert (x : Int) : Tree Int → Tree Int
  | .leaf => .node .leaf x .leaf
  | whole@(.node l y r) =>
    if x < y then .node (l.insert x) y r else if y < x then .node l y (insert x r) else whole

def toList : Tree α → List α
  | leaf => []
  | node l x r => l.toList ++ x :: r.toList
end Tree

def Table.names (table : Table α) : List String := table.map (·.1)
def table : Table Nat := [("a", 1), ("b", 2)]

def fib : Nat → Nat
  | 0 | 1 => 1
  | k + 2 => fib (k + 1) + fib k

def ascending [LE α] [DecidableLE α] : List α → Bool
  | a :: b :: rest => a ≤ b && ascending (b :: rest)
  | _ => true

def first (α : Type) (p : α × α) : α := p.1
def scaled (x : Int) (factor : Int := 10) (offset := factor + 1) : Int := x * factor + offset

def sumTo (limit : Nat) : Nat := go limit 0
where
  go : Nat → Nat → Nat
    | 0, acc => acc
    | k + 1, acc => go k (acc + (limit - k))

def position (ys : List Int) (y : Int) : Option Nat :=
  let rec search (i : Nat) : Option Nat :=
    if i < ys.length then (if ys[i]! = y then some i else search (i + 1)) else none
  termination_by ys.length - i
  search 0

def digits (k : Nat) : List Nat := if k < 10 then [k] else digits (k / 10) ++ [k % 10]

def countUp (i limit : Nat) : Nat := if i < limit then i + countUp (i + 1) limit else 0

def merge : List Int → List Int → List Int
  | [], ys => ys
  | ys, [] => ys
  | a :: as, b :: bs => if a ≤ b then a :: merge as (b :: bs) else b :: merge (a :: as) bs

def ackermann : Nat → Nat → Nat
  | 0, b => b + 1
  | a + 1, 0 => ackermann a 1
  | a + 1, b + 1 => ackermann a (ackermann (a + 1) b)

def classify : Int → Char → String → Nat
  | 0, _, _ => 0
  | -1, 'a', _ => 1
  | _, _, "yes" => 2
  | _, _, _ => 3

def coarse : Nat → Nat
  | 100 => 7
  | 0 => 8
  | k + 1 => k

def fee (s : Status) (express : Bool) : Int :=
  match s, express with
  | .returned _ 0, _ => 0
  | .returned .., true => 1
  | .shipped, false =>
    match n with
    | 0 => 2
    | _ => 3
  | _, _ => 4

def checked (x : Int) : Except String Nat := if x < 0 then .error "negative" else .ok x.toNat
def größe (assert x' : Nat) : Nat := assert + x'

-- Leaves are cast before the arithmetic around them.
#guard n - m = 0
#guard n - m = t
#guard t = n - m
#guard (n - m : Int) = -3
#guard ((n - m : Nat) : Int) = 0
#guard (↑(n - m) : Int) = 0
#guard (↑(0 - 1) : Int) = -1 ∧ (↑(0 - 1 : Nat) : Int) = 0 ∧ (↑(0 - 1 + n - n) : Int) = 0
#guard (↑(max 0 1 - 2) : Int) = -1
#guard (↑(if n < m then 0 - 1 else 0 - 2) : Int) < 0
#guard (↑(let k := 0; k - 1) : Int) = -1
#guard ↑n - ↑m = t
#guard (n - m) * t = 9
#guard t + (n - m) / 2 = -5
#guard 2 - 5 = 0
#guard 2 - 5 = t
#guard 2 - 5 + -1 = -4
#guard -7 / 2 = -4 ∧ -7 % 2 = 1 ∧ 7 / -2 = -3
#guard (n - m) ^ 2 + t = 6
#guard t ^ (n - m) = 1
#guard -2 ^ 2 = -4
#guard 2 ^ 3 ^ 2 = 512
#guard t ∣ n - m + 9
#guard t ∣ max (n - m) (n - 9) + 6
#guard (n - m : Int) ∣ max (n - m) (n - 9) + 6
#guard t + 10 ∣ min (n - m) (n - 9) ∧ ¬ t + 9 ∣ min (n - m) (n - 9)
#guard [t] <:+: [0, n - m]
#guard (m &&& n - m ||| n : Int) = 2
#guard xs[n - m]! = 4
#guard ns[1]! - 3 = t
#guard 1 - ns[0]! + t = -5
#guard ns.length - 6 = t

-- A call, an if and a literal are leaves: they do not see the type beside them.
#guard t + max (n - m) 0 = -3
#guard (max (n - m) (0 - 9) : Int) = -3
#guard min t (n - m - 1) = -4
#guard t + id (n - m) = -3
#guard t + (if n < m then n - m else 1) = -3
#guard ((if n < m then n - m else 1) : Int) = -3
#guard t + (if n < m then 2 - 5 else 1) = -6
#guard t + (if n < m then 2 - 5 else n) = -3
#guard (if n > m then t else n - m) = -3
#guard ([n - m] : List Int) = [-3]
#guard [t, n - m] = [-3, -3]
#guard xs.contains (n - 3)
#guard 0 - 1 ∈ xs
#guard (ns.sum : Int) - 5 = -1
#guard (ns.getD 1 0 - 1 : Int) = -1
#guard t + ns.getD 7 (n - m) = -3

-- A match waits for its type, and a let does not.
#guard t + (match o with | some k => k - 1 | none => 0) = -4
#guard (match o with | some k => k - 1 | none => 0) = 0
#guard t + (let k := n - m; k) = -3
#guard t + (let k := n; k - m) = -3
#guard (let k := n; k - m : Int) = -3
#guard t + (let (a, b) := (n, m); a - b) = -6
#guard t + (if let some k := o then k - 1 else 0) = -4
#guard let k := 2; k - 5 = t
#guard let k := 2; k - 5 = 0
#guard let d := (match o with | some k => k - 1 | none => 0); d + t = -4
#guard let k : Int := n - m; k = t
#guard let twice (k : Nat) := k + k; twice n - m = -1 + t - t

-- A binder gets the type of its first use.
#guard [1, 2].all fun k => k - 6 < t
#guard ∀ k ∈ ns, k - 9 < t
#guard ∀ k < m, k - 9 = 0
#guard ∃ k ≤ n, k * k = 4
#guard ∀ p ∈ table, p.2 - 9 < t
#guard ∀ i (h : i < xs.length), xs[i] ≠ 0
#guard ns.foldl (fun a k => a - k) 1 = 0
#guard xs.foldl (· - ·) 0 = -7
#guard xs.foldl (fun a _ => a - 1) 0 = t
#guard (xs.foldl (fun (lo, k) x => (min lo x, k + 1)) (0, 0)) = (-1, 3)
#guard (ns.map fun k => k - 1) = [2, 0, 0]
#guard (ns.map fun (k : Nat) => (k - 1 : Int)) = [2, -1, 0]
#guard (fun a b => a - b) 2 5 = t
#guard (table.map fun (_, k) => k).sum = 3
#guard [item].map (fun i => i.price - t) = [10]

-- A match, or an index of unknown type, gives the oldest numeral its default.
#guard let k := 2 - 5; xs.contains xs[0]! ∧ k + t = t
#guard let k := 2; (xs.contains xs[0]! ∧ t + max (k - 5) (k - 5) = -3)
#guard let k := 2; (xs.contains xs[n]! ∧ t + max (k - 5) (k - 5) = -6)
#guard let k := 2; (xs[0]! = 4 ∧ t + max (k - 5) (k - 5) = -6)
#guard let k := 2; ((match o with | some _ => true | none => false) && t + max (k - 5) (k - 5) == -3)
#guard (fun days => order.status = .returned "late" days ∧ days - 7 = t) 4

-- Lean wraps a value in some, and casts inside an Option.
#guard o = n - m
#guard o = if n > m then none else n - m
#guard (some t = some (n - m)) = false
#guard (some (n - m) : Option Int) = some (-3)
#guard (checked 1 : Except String Int) matches .ok 1
#guard (checked 1).toOption = some 1

-- Precedence.
#guard !n == m
#guard ¬ n = m ∧ True
#guard true || false && false
#guard False → False → False
#guard (False → True ↔ False) = False
#guard 1 :: [2] ++ [3] = [1, 2, 3]
#guard 10 - 3 - 2 = 5 ∧ 100 / 10 / 5 = 2 ∧ 2 * 7 % 4 = 2
#guard (if n < m then 1 else 2 + 10) = 1
#guard (xs.map (· + 1) |>.filter (· > 0) |> List.length) = 2
#guard (List.length <| xs ++ xs) = 6
#guard (Int.natAbs ∘ (· - 5)) 2 = 3
#guard (1 <<< 4 ||| 0b11 &&& 0xE) = 18
#guard (true ^^ true) = false
#guard (none <|> o) = some 0
#guard (1, 2, 3).2.1 = 2
#guard 1_000 = 1000

-- Structures, constructors and patterns.
#guard item.weight = 30 ∧ ({ price := 1 } : Item).weight = 10
#guard { item with quantity := 5 }.weight = 30
#guard { item with price := n - m }.price = -3
#guard { order with first.price := 0, first.quantity := 9 }.first = ⟨0, 9, 30⟩
#guard order.first.cost = 21 ∧ order.2.2 = 2
#guard order.status matches .returned _ 4
#guard order.status ≠ .shipped ∧ .preparing ∈ [Status.preparing]
#guard (⟨1, 2, 3⟩ : Nat × Nat × Nat) = (1, 2, 3)
#guard let { price, weight := w, .. } := item; price + w = 37
#guard let ⟨price, _, _⟩ := item; price = 7
#guard (xs.foldl (fun tree x => Tree.insert x tree) .leaf).toList = [-1, 4]
#guard (Tree.node .leaf 'a' .leaf).size = 1
#guard table.names = ["a", "b"]
#guard (List.range 6).map fib = [1, 1, 2, 3, 5, 8]
#guard ascending ['a', 'b'] && !ascending xs
#guard first Int (1, 2) - 4 = t
#guard scaled 1 = 21 ∧ scaled 1 2 = 5 ∧ scaled (offset := 0) 3 = 30
#guard [classify 0 'a' "yes", classify (-1) 'a' "", classify (-1) 'b' "yes", classify 1 'a' "ye"] = [0, 1, 2, 3]
#guard [100, 0, 99, 101].map coarse = [7, 8, 98, 100]
#guard [fee (.returned "" 0) true, fee order.status true, fee .shipped false, fee .shipped true] = [0, 1, 3, 4]
#guard checked t matches .error "negative"
#guard (match #[1, 2] with | #[a, b] => a + b | _ => 0) = 3
#guard (match xs with | [a, _, c] => a = c | _ => false : Bool)
#guard (default : Item) = ⟨0, 1, 10⟩
#guard (default : Reply Int) matches .silence
#guard [1, 2].map some = [some 1, .some 2]

-- Recursion.
#guard sumTo 4 = 10
#guard position xs (-1) = some 1 ∧ position xs 0 = none
#guard digits 407 = [4, 0, 7]
#guard countUp 1 5 = 10
#guard merge [1, 4] [2, 3] = [1, 2, 3, 4]
#guard ackermann 2 2 = 7

-- Names and text.
#guard größe 1 2 = 3
#guard "a\n\"\x41\u00e9".toList = ['a', '\n', '"', 'A', 'é']
#guard '\''.toNat = 39
#guard "ab" < "b" ∧ [1, 2] < [1, 3]
#guard xs[9]? = none ∧ (#[1, 2])[1]! = 2
