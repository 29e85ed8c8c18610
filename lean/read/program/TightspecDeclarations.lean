import TightspecFile

/-! What a file asserts: its theorems, its axioms, and the proof fields of its constants. Nothing here is translated. -/
open Lean Meta

namespace Tightspec

inductive AssertionKind | «theorem» | «axiom» | field
  deriving BEq, Inhabited, ToJson

structure Assertion where
  /-- It is the assertion's alone within the file, which the name as written need not be. -/
  id : String
  name : String
  kind : AssertionKind
  /-- The constant that is the theorem or the axiom, or that has the field. -/
  owner : Name
  levelParams : List Name
  /-- The statement, which is closed. -/
  type : Expr
  deriving Inhabited

/-- The assertion as a constant that is in no environment. -/
def Assertion.info (assertion : Assertion) : ConstantInfo :=
  .axiomInfo { name := assertion.owner, levelParams := assertion.levelParams, type := assertion.type, isUnsafe := false }

/-- The structure that `type` is, unless it is one of Lean's own, such as `Fin`. -/
private def ownStructure? (type : Expr) : MetaM (Option Name) := do
  let env ← getEnv
  let some name := (← whnf type).getAppFn.constName? | return none
  let isLeans := (env.getModuleIdxFor? name).any fun i => [`Init, `Std, `Lean].contains env.header.moduleNames[i]!.getRoot
  return if isStructure env name && !isLeans then some name else none

/-- The proofs in a value that is built by a structure's constructor: the path to each, and what it proves. -/
private partial def proofFields (path : Name) (built : Expr) : MetaM (Array (Name × Expr)) := do
  let some ctor ← isConstructorApp? built | return #[]
  let some name ← ownStructure? (← inferType built) | return #[]
  let env ← getEnv
  let args := built.getAppArgs
  let mut rest ← instantiateForall (← inferType built.getAppFn) (args.extract 0 ctor.numParams)
  let mut found := #[]
  for field in getStructureFields env name, value in args.extract ctor.numParams do
    let .forallE _ domain body _ ← whnf rest | break
    if ← isProp domain then found := found.push (path ++ field, ← Core.betaReduce domain.cleanupAnnotations)
    else found := found ++ (← proofFields (if (isSubobjectField? env name field).isSome then path else path ++ field) value)
    rest := body.instantiate1 value
  return found

/-- The proof fields of a definition, said of all its parameters. One whose value takes long to compute has none. -/
private def fieldsOf (info : DefinitionVal) : MetaM (Array (Name × Expr)) :=
  withTheReader Core.Context ({ · with maxHeartbeats := 2000 * 1000 }) <| withCurrHeartbeats <| withTransparency .default <|
    tryCatchRuntimeEx (forallTelescopeReducing info.type fun xs result => do
      unless (← ownStructure? result).isSome do return #[]
      (← proofFields .anonymous (← whnf (info.value.beta xs))).mapM fun (path, claim) => return (path, ← mkForallFVars xs claim))
      fun _ => pure #[]

/-- What an axiom that declares a value says, if Lean does not know it anyway: that there is such a value. -/
private def existence? (type : Expr) : MetaM (Option Expr) := forallTelescopeReducing type fun xs result => do
  if (← whnf result).isSort then return none
  let claim ← mkAppM ``Nonempty #[result]
  if (← tryCatchRuntimeEx (synthInstance? claim) fun _ => pure none).any (·.getUsedConstants.all fun name =>
    name != ``sorryAx) then return none
  mkForallFVars xs claim

/-- The assertions that have a place in the source, in no order. -/
def assertions (file : Elaborated) : MetaM (Array Assertion) := file.declared.flatMapM fun info => do
  let env ← getEnv
  if (file.position? info.name).isNone || env.isProjectionFn info.name || isReservedName env info.name then return #[]
  -- What `native_decide` and its like assume is no statement of the user's. The audit judges it.
  if info.isAxiom && info.name.toString.has "._native." then return #[]
  let whole : Assertion := {
    id := info.name.toString, name := (privateToUserName info.name).eraseMacroScopes.toString
    kind := .theorem, owner := info.name, levelParams := info.levelParams, type := info.type }
  match info, ← isProp info.type with
  -- Lean keeps as an axiom a theorem that the kernel refused.
  | .axiomInfo _, true => return #[if wasOriginallyTheorem file.env info.name then whole else { whole with kind := .axiom }]
  | .axiomInfo _, false => return (← existence? info.type).toArray.map ({ whole with kind := .axiom, type := · })
  | .thmInfo _, _ | .defnInfo _, true | .opaqueInfo _, true => return #[whole]
  | .defnInfo definition, false => return (← fieldsOf definition).map fun (path, type) =>
    { whole with id := s!"{whole.id}#{path}", name := s!"{whole.name}.{path}", kind := .field, type }
  | _, _ => return #[]

end Tightspec
