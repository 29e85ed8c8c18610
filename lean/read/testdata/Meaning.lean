import Lean
/-! Each theorem gives a value that Lean computes. The translated body must give it too. -/
open Lean Elab Term Meta in
elab "eval% " t:term : term => do
  let e ← instantiateMVars (← withSynthesize (elabTerm t none))
  unsafe evalExpr Expr (mkConst ``Expr) (← mkAppM ``toExpr #[e])

macro "sample " name:ident " := " t:term : command => `(theorem $name : $t = eval% $t := sorry)

def arithmetic (a b : Int) (n : Nat) : List Int :=
  [a / b, a % b, a.tdiv b, a.fmod b, a ^ n, -a, a.natAbs, a.toNat, n - 5, (n - 5 : Nat), min a b, max a b,
   a.gcd b, a.sign, a >>> 1, (n &&& 6 : Nat), (n <<< 2 : Nat), n.log2, if b ∣ a then 1 else 0, a / 0, a % 0]
sample arithmetic_negative := arithmetic (-7) 2 3
sample arithmetic_divisor := arithmetic 12 (-4) 9

def patterns : Int → Nat → String → Char → Nat
  | 0, _, _, _ => 0
  | -1, n + 2, _, _ => n
  | .negSucc k, _, "k", _ => k
  | .ofNat k, 7, _, 'x' => k + 100
  | _, _, _, _ => 9
sample patterns_all := [patterns 0 1 "" 'a', patterns (-1) 7 "" 'a', patterns (-5) 0 "k" 'a', patterns 3 7 "" 'x', patterns 3 7 "" 'y']

def lists (xs : List Nat) : List (List Nat) :=
  [xs.mergeSort, xs.eraseDups, xs.zipIdx.map (fun (x, i) => x * i), xs.attach.map (·.val + 1), xs.rotateLeft 2,
   xs.mapFinIdx (fun i x _ => i + x), (xs.mapM fun x => if x > 0 then some x else none).getD [],
   xs.zipWithAll (fun a b => a.getD 9 + b.getD 9) [1], List.ofFn (n := 3) (·.val), xs.eraseDupsBy (· % 2 == · % 2),
   [xs[7]!, xs[1]?.getD 0, xs.head!, xs.foldr (· - ·) 1, xs.findIdx (· > 2)], (2...5).toList, (*...=2).toList]
sample lists_some := lists [3, 1, 3, 2]

def arrays (xs : Array Int) : List (Array Int) :=
  [xs.map (· * 2), xs.filter (· > 0), xs.extract 1 3, xs.reverse, xs.set! 1 9, xs.pop.push 4, xs ++ xs,
   #[xs.foldl (· + ·) 0 1 3, xs[9]!, xs.back?.getD 0, if xs.any (· < 0) 2 then 1 else 0], xs.swapIfInBounds 0 2,
   Array.ofFn (n := 2) (·.val), xs.insertionSort (· < ·), xs.qsort (· < ·), xs.eraseReps, xs.mapFinIdx fun i x _ => i * x]
sample arrays_some := arrays #[3, -1, 4, 1]

def strings (s : String) : List String :=
  [s ++ "!", s.toUpper, s.push 'z', String.ofList s.toList.reverse, toString s.length, (s.take 2).toString,
   (s.drop 1).copy, s!"{s.contains 'a'} {s.all Char.isAlpha} {s.startsWith "ab"} {decide (s < "b")} {(-3 : Int)}",
   ",".intercalate (s.splitOn " "), s.map fun c => Char.ofNat (c.toNat + 1)]
sample strings_some := strings "ab c"

def separator : Char := ' '
def pieces (s : String) (n : Nat) : List Bool :=
  [s.contains separator, s.contains (Char.ofNat (n / 2)), (s.drop 1).str == s, (s.take 2).takeEnd 1 == s.trimAscii,
   ((s.drop 1).dropEnd 1).str == s, s.trimAscii.copy == "a b", s.trimAscii.str == s]
sample pieces_some := pieces " a b " 194

def loops (xs : Array Nat) (s : String) : Nat := Id.run do
  let mut (total, count) := (0, 0)
  for x in xs do
    if x == 0 then continue
    if x > 100 then break
    total := total + x
  for i in [1:7:2] do count := count + i
  for h : i in 0...xs.size do
    if xs[i] == 42 then return i
  for c in s do count := count + c.toNat
  for x in xs.toList do
    for j in [0:x % 3] do total := total + j
  return total * 1000 + count
sample loops_through := loops #[5, 0, 8, 200, 1] "a"
sample loops_early := loops #[5, 42] ""

def effects (xs : List Nat) : Option (Nat × Nat) :=
  let walk : StateT Nat (Except String) Nat := do
    for x in xs do
      if x == 0 then throw "zero"
      modify (· + x)
    return (← get) * 2
  (walk.run 1).toOption
sample effects_both := (effects [1, 2], effects [1, 0])

def wellFounded (n : Nat) (h : n > 0) : Nat := if h1 : n = 1 then 0 else 1 + wellFounded (n / 2) (by omega)
sample wellFounded_some := wellFounded 37 (by omega)

mutual
def even : Nat → Bool | 0 => true | n + 1 => odd n
def odd : Nat → Bool | 0 => false | n + 1 => even n
end
sample even_some := (even 10, even 7)

def words (a b : UInt8) (c : Int8) (v : BitVec 4) : List Int :=
  [(a + b).toNat, (a - b).toNat, (a * b).toNat, (a / b).toNat, (a ^^^ b).toNat, (a <<< 3).toNat, (~~~a).toNat,
   (c - 100).toInt, (c / 3).toInt, (v + 9).toNat, v.toInt, a.toUInt32.toNat, if a < b then 1 else 0]
sample words_wrap := words 200 100 (-100) 12

def bounded (i : Fin 5) (p : {n : Nat // n > 2}) (v : Vector Nat 2) : List Nat :=
  [(i + 4 : Fin 5), i.succ, i.rev, p.val, v[1], (v.map (· + 1)).toList.sum]
sample bounded_some := bounded 3 ⟨7, by decide⟩ #v[4, 5]

inductive Colour | red | green | blue deriving BEq, DecidableEq, Ord, Inhabited
structure Point where
  x : Int
  y : Int := 2
  deriving BEq, Ord
instance : Inhabited Point := ⟨⟨7, 7⟩⟩
instance : Add Point := ⟨fun a b => { a with x := a.x + b.x }⟩
class Weight (α : Type) where weight : α → Int
instance : Weight Point := ⟨fun p => p.x * p.y⟩
instance [Weight α] : Weight (List α) := ⟨fun xs => (xs.map Weight.weight).sum⟩

def classes (n : Int) : List Int :=
  let ps : List Point := [{ x := n }, ⟨1, 5⟩ + ⟨2, 0⟩]
  [Weight.weight ps, ps[5]!.x, if ps.contains ⟨3, 5⟩ then 1 else 0, if Colour.red == .blue then 1 else 0,
   if (compare Colour.green .blue).isLT then 1 else 0, if compare ps[0]! ps[1]! == .gt then 1 else 0]
sample classes_some := classes 4

def oddInstances (xs : List Nat) : List Nat :=
  let : BEq Nat := ⟨fun a b => a % 2 = b % 2⟩
  let : Max Nat := ⟨min⟩
  let : Add Nat := ⟨Nat.mul⟩
  [xs.count 1, xs.max?.getD 0, 2 + 5, xs.sum]
sample oddInstances_some := oddInstances [3, 5, 2]

inductive Rose (α : Type) | node (label : α) (children : List (Rose α))
def Rose.size : Rose α → Nat | .node _ children => 1 + (children.map size).sum
def nested (n : Nat) : Nat := (Rose.node n [.node 1 [], .node 2 [.node 3 []]]).size
sample nested_some := nested 1

def higher (n : Nat) : Nat :=
  let steps : List (Nat → Nat → Nat) := [(· + ·), Nat.mul, fun a => if a > 3 then id else (· + 1)]
  (steps.foldl (fun g f => f n ∘ g) id) 2
sample higher_some := higher 5

def fractions (a b : Int) : Int × Nat := let q : Rat := a / 6 + (b : Rat) * 0.25; (q.num, q.den)
sample fractions_some := fractions 1 3

inductive Ascending : List Nat → Prop
  | nil : Ascending []
  | one (x) : Ascending [x]
  | step {x y rest} : x ≤ y → Ascending (y :: rest) → Ascending (x :: y :: rest)
open Classical in
noncomputable def predicates (xs : List Nat) : List Bool :=
  [Ascending xs, xs.Perm [2, 1, 3], [1, 3].Sublist xs, ∃ i : Fin xs.length, xs[i] = 3, ∀ x ∈ xs.toArray, x < 3]
theorem predicates_up : predicates [1, 2, 3] = [true, true, true, true, false] := by
  simp [predicates, Ascending.step, Ascending.one]; decide

def slices (xs : Array Nat) (ys : List Nat) : List (List Nat) := Id.run do
  let mut total := 0
  for x in xs[1:3] do total := total + x
  return [xs[1:].toArray.toList, xs[1...3].toList, xs[*...9].toList, ys[1...*].toList, ys[2...1].toList, [total]]
sample slices_some := slices #[3, 1, 4, 1] [5, 9, 2]

def iterators (xs : List Nat) : List Nat := Id.run do
  let mut total := 0
  for x in xs.iter.filter (· > 2) do total := total + x
  return [total, (xs.iter.map (· * 2)).fold (· - ·) 99, xs.iter.length, if xs.iter.any (· > 8) then 1 else 0] ++
    (xs.iter.filter (· % 2 == 1)).toList
sample iterators_some := iterators [5, 9, 2]

def floats (n : Nat) : List Nat :=
  let x := n.toFloat / 0.3 - 1e1
  [x.toUInt8.toNat, (x * x).sqrt.floor.toUInt64.toNat, (max x 2).toUInt32.toNat, ([x, 0 / 0].count (0 / 0)),
   if x < default ∨ -0.0 == 0.0 * x then 1 else 0, (200 : UInt8).toFloat.toUInt16.toNat, #[x][3]!.toUInt8.toNat]
sample floats_some := floats 100
