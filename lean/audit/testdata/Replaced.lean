/-!
Code that runs in the place of a definition. Each comment gives the verdict of `runs-as-proved` on a
function and text of the result, or with `covered` and `uncovered` what `--allow native_decide` does.
-/

def zero (_ : Nat) : Nat := 0

-- refuted double: double 1 is 2 by its definition, and 0 when it runs
@[implemented_by zero] def double (n : Nat) : Nat := n + n
theorem double_zero : double 0 = 0 := rfl

-- refuted rare: rare 4321 is 4321
def almost (n : Nat) : Nat := if n == 4321 then 0 else n
def rare (n : Nat) : Nat := n
attribute [implemented_by almost] rare
instance : Neg Nat := ⟨rare⟩
theorem under_an_instance : -(3 : Nat) = 3 := rfl

-- refuted mirror: by its definition, and something else when it runs
inductive Tree (α : Type u) | leaf | node (left : Tree α) (item : α) (right : Tree α)
def unmoved (t : Tree α) : Tree α := t
@[implemented_by unmoved] def mirror : Tree α → Tree α
  | .leaf => .leaf
  | .node l x r => .node (mirror r) x (mirror l)
theorem mirror_leaf : mirror (.leaf : Tree Nat) = .leaf := rfl

-- refuted greet: by its definition, and "hi" when it runs
def curt (_ : String) (_ : Array Int) : String := "hi"
@[implemented_by curt] def greet (name : String) (_ : Array Int) : String := "hi" ++ name
theorem greet_any : greet "" #[] = greet "" #[1] := rfl

-- refuted halve: by its definition
def unhalved (n : Nat) (_ : 0 < n) : Int := n
@[implemented_by unhalved] def halve (n : Nat) (_ : 0 < n) : Int := n / 2
theorem halve_two : halve 2 (by decide) = 1 := rfl

-- refuted steps: by its definition
def second (_ k : Nat) : Nat := k
@[implemented_by second] def steps (n k : Nat) : Nat := if n < 2 then k else steps (n / 2) (k + 1)
theorem steps_zero : steps 0 0 = 0 := by simp [steps]

-- refuted triple: replacement: csimp zero
def triple (n : Nat) : Nat := 3 * n
@[csimp] theorem triple_eq : @triple = @zero := sorry

-- refuted briefly: replacement: csimp zero
def briefly (n : Nat) : Nat := n
axiom briefly_eq : @briefly = @zero
section
attribute [local csimp] briefly_eq
def caller (n : Nat) := briefly n
end

-- refuted linked: replacement: extern exported
@[export own_symbol] def exported (n : Nat) : Nat := n + 2
@[extern "own_symbol"] def linked (n : Nat) : Nat := n + 1
theorem linked_zero : linked 0 = 1 := rfl

-- refuted shadowed: replacement: a definition of the name shadowed._unsafe_rec
def shadowed._unsafe_rec (_ : Nat) : Nat := 7
def shadowed (n : Nat) : Nat := n
theorem shadowed_zero : shadowed 0 = 0 := rfl

-- refuted inField: by its definition
@[implemented_by zero] def inField (n : Nat) : Nat := n + 1
def growing : { f : Nat → Nat // ∀ n, n < f n } := ⟨inField, Nat.lt_succ_self⟩

-- unknown crashing: which crashed or took too long
unsafe def crash (n : Nat) : Nat := crash (n + 1) + crash n
@[implemented_by crash] def crashing (n : Nat) : Nat := n
theorem crashing_zero : crashing 0 = 0 := rfl

-- unknown twice: inputs tried, with no difference
unsafe def shift (n : Nat) := n <<< 1
@[implemented_by shift] def twice (n : Nat) := 2 * n
theorem twice_two : twice 2 = 4 := rfl

-- unknown foreign: that code cannot be run from here
@[extern "c_same"] def foreign (n : Nat) := n
theorem foreign_one : foreign 1 = 1 := rfl

-- unknown initial: replacement: init
def start : IO Nat := pure 4
@[init start] def initial : Nat := 3
theorem initial_three : initial = 3 := rfl

-- unknown partly: is not proved equal
def commuted (n : Nat) : Nat := 1 + n
@[implemented_by commuted] def partly (n : Nat) : Nat := n + 1
theorem partly_eq (n : Nat) (_ : 0 < n) : partly n = commuted n := Nat.add_comm n 1
theorem partly_at : partly 0 = commuted 0 := rfl

-- proved wholly: is equal to it by wholly_eq
@[implemented_by commuted] def wholly (n : Nat) : Nat := n + 1
theorem wholly_eq (n : Nat) : commuted n = wholly n := Nat.add_comm 1 n

-- proved alike: is equal to it by unfolding
@[implemented_by commuted] def alike (n : Nat) : Nat := 1 + n
theorem alike_zero : alike 0 = 1 := rfl

-- proved slow: is equal to it by slow_eq
def slow (n : Nat) : Nat := n + 1
@[csimp] theorem slow_eq : @slow = @commuted := funext (Nat.add_comm · 1)

-- unknown layered: but calls twice
def viaTwice (n : Nat) : Nat := twice n
def layered (n : Nat) : Nat := 2 * n
@[csimp] theorem layered_eq : @layered = @viaTwice := rfl

/-! None of these has a result. -/

@[implemented_by zero] def unmentioned (n : Nat) : Nat := n
partial def spin (n : Nat) : Nat := if n > 9 then n else spin (n + 1)
theorem spin_self : spin 0 = spin 0 := rfl
inductive Chain | stop | link (rest : Chain)
with @[computed_field] size : Chain → Nat | .stop => 0 | .link rest => rest.size + 1
theorem size_stop : Chain.stop.size = 0 := rfl

-- covered plainly: rests on plainly._native
theorem plainly : slow 2 + wholly 2 + Chain.stop.size = 6 ∧ 0 < spin 0 := by native_decide

-- uncovered lie: it runs double, whose code is replaced
def wrapped (n : Nat) := double n
theorem lie : wrapped 1 = 0 := by native_decide

-- uncovered local_lie: it runs briefly
theorem local_lie : caller 1 = 0 := by native_decide

-- uncovered misshapen: not their form
axiom misshapen._native.native_decide.ax_1 : False
theorem misshapen : 1 = 2 := misshapen._native.native_decide.ax_1.elim

-- uncovered untrue: evaluating it again does not give true
axiom untrue._native.native_decide.ax_1 : decide (1 = 2) = true
theorem untrue : 1 = 2 := of_decide_eq_true untrue._native.native_decide.ax_1

namespace Inside
def zero (_ : Nat) : Nat := 0
structure Same where
  f : Nat → Nat
  same : ∀ n, f n = n
structure Named extends Same where
  name : String
def Exactly (n : Nat) := {k // k = n}

-- refuted Inside.inherited: Inside.zero runs in its place
@[implemented_by zero] def inherited (n : Nat) : Nat := n
def named : Named := { f := inherited, same := fun _ => rfl, name := "" }

-- refuted Inside.wrapped: Inside.zero runs in its place
@[implemented_by zero] def wrapped (n : Nat) : Nat := n
def perhaps (n : Nat) : Option (Exactly n) := some ⟨wrapped n, rfl⟩

-- refuted Inside.counted: Inside.zero runs in its place
@[implemented_by zero] def counted (n : Nat) : Nat := n
def zeros (n : Nat) : Vector Nat n := ⟨Array.replicate (counted n) 0, by simp [counted]⟩

-- No proof speaks of this one.
@[implemented_by zero] def beside (n : Nat) : Nat := n
def pair (n : Nat) : Nat × Fin (n + 1) := (beside n, ⟨n, by omega⟩)
end Inside
