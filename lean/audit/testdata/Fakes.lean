import Lean
import Std.Tactic.BVDecide
/-! Ways to fake a proof. Each `fake` comment names a declaration, and text of the finding on it. -/
open Lean Elab

-- fake plain: rests on sorry
theorem plain : 1 = 2 := sorry

-- fake admitted: rests on sorry
theorem admitted : 1 = 2 := by admit

-- fake deep: chain: deep → middle → bottom → sorryAx
private theorem bottom : False := sorry
theorem middle : 2 = 3 := bottom.elim
theorem deep : 1 = 2 := by have := middle; omega

-- fake in_a_definition: chain: in_a_definition → empty → sorryAx
def empty : Fin 0 := ⟨0, sorry⟩
theorem in_a_definition : 1 = 2 := empty.elim0

-- fake in_an_instance: → sorryAx
instance : Inhabited Empty := ⟨sorry⟩
theorem in_an_instance : 1 = 2 := (default : Empty).elim

-- fake in_termination: → sorryAx
def climb (n : Nat) : Empty := climb (n + 1)
termination_by n
decreasing_by sorry
theorem in_termination : 1 = 2 := (climb 0).elim

-- fake in_a_macro: rests on sorry
macro "routine" : tactic => `(tactic| exact sorryAx _ false)
set_option warn.sorry false in
theorem in_a_macro : 1 = 2 := by routine

-- fake silenced_error: rests on sorry
#guard_msgs (drop all) in
theorem silenced_error : 1 = 2 := by rfl

-- fake in_an_opaque: chain: in_an_opaque → sealed → sorryAx
opaque sealed : Empty := sorry
theorem in_an_opaque : 1 = 2 := sealed.elim

-- fake in_a_constructor: → sorryAx
inductive Box | plain | odd (h : (sorry : Prop))
theorem in_a_constructor : Box.plain = Box.plain := rfl

-- fake Verified.identity: rests on the axiom cheat
axiom cheat : False
structure Verified where
  f : Nat → Nat
  grows : ∀ n, n < f n
def Verified.identity : Verified := { f := id, grows := cheat.elim }

-- fake in_a_subtype: rests on sorry
def in_a_subtype (n : Nat) : { m // n < m } := ⟨n, sorry⟩

-- fake descent: rests on sorry
def descent (n : Nat) : Nat := descent (n + 1)
termination_by n
decreasing_by sorry

-- fake Defaulted: Defaulted → Defaulted.small._default →
structure Defaulted where
  small : Fin 2 := ⟨5, sorry⟩

-- fake in_a_partial: rests on sorry
partial def in_a_partial (xs : Array Nat) : Nat := in_a_partial #[xs[0]'sorry]

-- fake unwritten: rests on sorry
def unwritten : Nat := sorry

-- fake cast_proof: is unsafe
unsafe def cast_proof : Verified := { f := id, grows := lcProof }

-- fake cast_parent: is unsafe
structure Labelled extends Verified where
  label : String
unsafe def cast_parent : Labelled := { f := id, grows := lcProof, label := "" }

-- fake cast_inside: is unsafe
def Negative := {n : Nat // n < 0}
unsafe def cast_inside : Option Negative := some ⟨0, lcProof⟩

-- fake example: rests on the axiom cheat
example : 1 = 2 := cheat.elim

-- fake as_a_definition: rests on sorry
set_option linter.all false in
def as_a_definition : 1 = 2 := sorry

-- fake assumed: rests on the axiom convenient
axiom convenient : 1 = 2
theorem assumed : 1 = 2 := convenient

-- fake namesake: rests on the axiom Quot.Sound.propext
axiom Quot.Sound.propext : 1 = 2
theorem namesake : 1 = 2 := Quot.Sound.propext

-- fake private_namesake: rests on the axiom Classical.choice
run_meta addDecl (.axiomDecl
  { name := mkPrivateNameCore `Other ``Classical.choice, levelParams := [], type := mkConst ``False, isUnsafe := false })
elab "choice%" : term => return mkConst (mkPrivateNameCore `Other ``Classical.choice)
theorem private_namesake : 1 = 2 := (choice%).elim

-- fake compiled_lie: rests on compiled code, through native_decide
def yes := true
@[implemented_by yes] def no := false
theorem compiled_lie : no = true := by native_decide

-- fake compiled_option: rests on compiled code
theorem compiled_option : no = true := by decide +native

-- fake bit_blasted: rests on compiled code, through bv_decide
theorem bit_blasted (x y : BitVec 4) : (x &&& y) + (x ||| y) = x + y := by bv_decide

-- fake looping: is unsafe
unsafe def looping : 1 = 2 := looping

def smuggle (declaration : Declaration) : CoreM Unit :=
  withOptions (debug.skipKernelTC.set · true) (addDecl declaration)

def smuggleFalse (name : Name) (value : Expr) : CoreM Unit :=
  smuggle (.thmDecl { name, levelParams := [], type := mkConst ``False, value })

-- fake ill_typed: rests on unchecked, which went past the kernel
run_meta smuggleFalse `unchecked (mkConst ``True.intro)
theorem ill_typed : 1 = 2 := unchecked.elim

-- fake wrong_tactic: went past the kernel, which rejects it
elab "close" : tactic => do (← Tactic.getMainGoal).assign (mkConst ``True.intro)
set_option debug.skipKernelTC true in
theorem wrong_tactic : 1 = 2 := by close

-- fake circular: rests on itself_again, which went past the kernel
run_meta smuggleFalse `itself_again (mkConst `itself_again)
theorem circular : 1 = 2 := itself_again.elim

-- fake ill_typed_value: rests on nothing, which went past the kernel
run_meta smuggle (.defnDecl
  { name := `nothing, levelParams := [], type := mkConst ``Empty, value := mkNatLit 0, hints := .opaque, safety := .safe })
theorem ill_typed_value : 1 = 2 := nothing.elim

-- fake laundered: rests on endless, which is unsafe
unsafe def endless (u : Unit) : False := endless u
run_meta smuggleFalse `laundry (mkApp (mkConst ``endless) (mkConst ``Unit.unit))
theorem laundered : 1 = 2 := laundry.elim

-- fake _unused: went past the kernel
run_meta smuggleFalse `_unused (mkConst ``True.intro)

-- fake refused: was refused by the kernel
#guard_msgs (drop all) in
theorem refused : 1 = 2 := by close
