import TightspecReadBasic

/-!
What the translation may take on trust. A name is believed only if it is Lean's own, and a fact
only if it is proved: a rewriting that rested on `sorry` would change what a statement says.
-/
open Lean Meta

namespace Tightspec.Read

/-- Whether the constant comes with Lean, and not from the user or a dependency. -/
def isLeans (name : Name) : M Bool := do
  unless (← getEnv).contains name do return false
  return [`Init, `Std, `Lean].contains (← moduleOf name).getRoot && !(← isUser name)

def usesOnlyLeans (e : Expr) : M Bool := e.getUsedConstants.allM isLeans

/-- Runs `action` where instance search finds none of the hypotheses that are in scope. -/
def withoutAssumptions (action : M α) : M α := do
  withLCtx (← getLCtx) (← (← getLocalInstances).filterM fun known => not <$> isProof known.fvar) action

mutual

/-- Whether `e` assumes nothing but Lean's standard axioms, and the variables in it. -/
partial def isProved (e : Expr) : M Bool := e.getUsedConstants.allM isProvedConstant

partial def isProvedConstant (name : Name) : M Bool := do
  if let some known := (← get).proved.find? name then return known
  let record (proved : Bool) : M Unit := modify fun s => { s with proved := s.proved.insert name proved }
  -- The constructors of a type mention it, and an instance of `Nonempty` may mention the constant.
  let info ← getConstInfo name
  record (info matches .inductInfo _ | .ctorInfo _ | .recInfo _)
  let proved ← withIncRecDepth (assumesNothing info)
  record proved
  return proved

partial def assumesNothing (info : ConstantInfo) : M Bool := do
  let rejected := (← read).rejected
  if rejected.contains (written info.name) || info.isUnsafe then return false
  let standard := [``propext, ``Classical.choice, ``Quot.sound]
  if ← pure rejected.isEmpty <||> isLeans info.name then
    if (← collectAxioms info.name).all standard.contains then return true
  let role ← roleOf info.type
  match info.value? (allowOpaque := true) with
  | some value => if ← (if role == .decision then decidesTruly value else isProved value) then return true
  | none => unless info.isAxiom do return true
  -- An unfinished function stands for some value of its type, which is no assumption if there is one.
  pure ((role == .value || role == .type) && info.name != ``sorryAx) <&&> isNonempty info.type

/-- Whether a `Decidable` instance gives the truth of its proposition. One that is just `sorry` claims no answer. -/
partial def decidesTruly (decision : Expr) : M Bool := do
  if ← isProved decision then return true
  lambdaTelescope decision fun _ body => do
    let body := body.consumeMData
    if body.isAppOf ``sorryAx then return true
    isProved body.getAppFn <&&> (← arguments body.getAppFn body.getAppArgs).allM fun arg =>
      match arg.role with
      | .proof | .instance => isProved arg.value
      | .decision => decidesTruly arg.value
      | .value | .type => pure true

/--
The instance that Lean finds, if it is proved. A hypothesis in scope serves only for a type with
variables: for any other, a caller may have given `sorry`.
-/
partial def provedInstance? (type : Expr) : M (Option Expr) := do
  let search : M Expr := do instantiateMVars (← synthInstance type)
  let .ok found ← attempt (if type.hasFVar then search else withoutAssumptions search) | return none
  return if ← isProved found then some found else none

partial def isNonempty (type : Expr) : M Bool := do
  let .ok claim ← attempt (mkAppM ``Nonempty #[type]) | return false
  return (← provedInstance? claim).isSome

end

/-- A decision is read as its proposition, so it must be the true one. -/
def checkDecision (decision : Expr) : M Unit := do
  unless ← decidesTruly decision do
    throwError "the instance {← inferType decision} is not proved, so it may give the wrong answer"

/-- Whether a part of `e` other than a proof is `sorry`, or failed to elaborate. -/
def isUnfinished (e : Expr) : MetaM Bool := do
  unless e.hasSorry do return false
  let erased ← transform e (pre := fun part => return if ← isProof part then .done (mkConst ``True.intro) else .continue)
  return erased.hasSorry

/-- Whether the proof that a well-founded recursion ends is complete, and so are the instances that it may use. -/
def endsProvably (name : Name) (statics : Array Expr) : M Bool := do
  let some info := Elab.WF.eqnInfoExt.find? (← getEnv) name | return true
  let compiled ← getConstInfo info.declNameNonRec
  pure !(← read).rejected.contains (written compiled.name) <&&> (statics ++ compiled.value?.toArray).allM isProved

end Tightspec.Read
