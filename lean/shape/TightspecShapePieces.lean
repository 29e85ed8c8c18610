import TightspecDigest

/-!
Hashes a term so that two versions of a file can be laid side by side. The hash leaves out proofs, and all names of the
user's: variables and constants are numbered as they are met, and listed beside it. `shape.go` has the other end.
-/
open Lean Meta

namespace Tightspec.Shape

structure Piece where
  text : String := ""
  digest : String := ""
  /-- The variables of the statement, and the constants outside Lean's library, in the order in which they are met. -/
  vars : Array Nat := #[]
  uses : Array String := #[]
  ofCode : Bool := false
  deriving ToJson

structure Constant where
  name : String
  /-- Lean made it for another declaration. -/
  generated : Bool
  kind : String
  /-- It takes an instance, so its name and its type at some arguments do not say which function it is. -/
  instanced : Bool
  signature : Piece
  whole : Piece
  deriving ToJson

structure Context where
  file : Elaborated
  world : Audit.World
  digests : IO.Ref Audit.Digests
  /-- All constants that some piece uses. -/
  met : IO.Ref NameSet

abbrev M := ReaderT Context MetaM

private structure Mentions where
  vars : Array Expr := #[]
  uses : Array Name := #[]

private def numbered [BEq α] (all : Array α) (item : α) : Nat × Array α :=
  (all.idxOf? item).elim (all.size, all.push item) (·, all)

private partial def digest (world : Audit.World) (e : Expr) :
    MonadCacheT ExprStructEq UInt64 (StateRefT Mentions IO) UInt64 :=
  checkCache (ExprStructEq.mk e) fun _ => do
    let node (tag : UInt64) (parts : List Expr) := parts.foldlM (fun all part => mixHash all <$> digest world part) tag
    -- A `sorry` holds its own position.
    if e.getAppFn.constName?.any fun name => name == ``sorryAx || (world.find? name).any (·.isTheorem) then return 0
    match e with
    | .const name levels =>
      if world.origin name == .toolchain then return mixHash 1 (hash (name, levels))
      let index ← modifyGetThe Mentions fun s => let (index, uses) := numbered s.uses name; (index, { s with uses })
      return mixHash 2 (hash (index, levels))
    | .fvar _ =>
      let index ← modifyGetThe Mentions fun s => let (index, vars) := numbered s.vars e; (index, { s with vars })
      return mixHash 3 (hash index)
    | .sort level => return mixHash 4 (hash level)
    | .app f a => node 5 [f, a]
    | .lam _ type body _ => node 6 [type, body]
    | .forallE _ type body _ => node 7 [type, body]
    | .letE _ type value body _ => node 8 [type, value, body]
    | .proj type index inner => node (mixHash 9 (hash index)) [.const type [], inner]
    | .mdata _ inner => digest world inner
    | .lit (.natVal n) => return mixHash 10 (hash (toString n))
    | .lit (.strVal text) => return mixHash 11 (hash text)
    | .bvar index => return mixHash 12 (hash index)
    | .mvar _ => return 13

/-- The piece for some terms together. It lists those of their free variables that are among `variables`. -/
def pieceOf (terms : Array Expr) (variables : Array Expr := #[]) : M Piece := do
  let world := (← read).world
  let all := terms.foldlM (fun all term => mixHash all <$> digest world term) (0 : UInt64)
  let (hash, mentions) ← all.run.run {}
  (← read).met.modify fun met => mentions.uses.foldl (·.insert ·) met
  return { digest := toString hash, vars := mentions.vars.filterMap variables.idxOf?, uses := mentions.uses.map (·.toString) }

/-- `e` with its universe variables named by their positions. -/
def withPlainLevels (params : List Name) (e : Expr) : Expr :=
  e.instantiateLevelParams params (params.mapIdx fun i _ => .param (Name.appendIndexAfter `u (i + 1)))

def hasProofField (type : InductiveVal) : MetaM Bool := type.ctors.anyM fun ctor => do
  forallTelescope (← getConstInfo ctor).type fun xs _ => (xs.extract type.numParams).anyM isProof

/-- Whether a value of the type says what is to hold, in a field that is a predicate. -/
private def holdsPredicate (type : Expr) : MetaM Bool := do
  let some name := type.getAppFn.constName? | return false
  let env ← getEnv
  unless isStructure env name do return false
  let ctor := getStructureCtor env name
  forallTelescope ctor.type fun xs _ => (xs.extract ctor.numParams).anyM fun x => do isPropFormerType (← inferType x)

/-- One of the kinds that `shape.go` lists. -/
private def kindOf (info : ConstantInfo) : MetaM String := do
  if let .inductInfo type := info then
    if isClass (← getEnv) info.name then return "class"
    if ← isPropFormerType type.type then return "relation"
    return if ← pure (type.numIndices != 0) <||> hasProofField type then "refinement" else "type"
  forallTelescopeReducing info.type (whnfType := true) fun xs result => do
    if ← pure result.isSort <||> holdsPredicate result then return "predicate"
    unless xs.isEmpty do return "function"
    return if result.isConstOf ``Nat || result.isConstOf ``Int then "number" else "value"

/-- All that gives a constant its meaning. Only a finished definition means the same under another name. -/
private def termsOf (info : ConstantInfo) : M (Array Expr) := do
  let (env, world) := (← getEnv, (← read).world)
  let label (name : Name) := mkStrLit (Audit.display name)
  let named := #[label info.name, info.type]
  match info with
  | .inductInfo type =>
    let fields := if isStructure env info.name then getStructureFields env info.name else #[]
    return named ++ fields.map label ++ type.ctors.toArray.map (.const · [])
  | .opaqueInfo constant =>
    -- The body of a `partial` definition is kept apart.
    let code := (world.find? (Compiler.mkUnsafeRecName info.name)).map fun code => Expr.const code.name []
    return named ++ #[constant.value] ++ code.toArray
  | .defnInfo definition =>
    -- Any two ways to decide a proposition are equal.
    if info.type.getForallBody.isAppOf ``Decidable then return #[info.type]
    let isNominal := env.isProjectionFn info.name || definition.value.hasSorry
    return (if isNominal then named else #[info.type]).push definition.value
  | _ => return named

def describe (info : ConstantInfo) : M Constant := do
  let { file, world, digests, .. } ← read
  let env ← getEnv
  let plain := withPlainLevels info.levelParams
  let common : Constant := {
    name := Audit.display info.name
    generated := (file.position? info.name).isNone || info.isCtor || env.isProjectionFn info.name
    instanced := (info.type.find? fun e => e.isForall && e.binderInfo.isInstImplicit).isSome
    kind := "dependency", signature := {}, whole := {} }
  if world.origin info.name == .package then
    let whole : Piece := { digest := toString (← Audit.digestOf info.name world digests) }
    return { common with generated := false, whole, signature := whole }
  return { common with
    kind := ← tryCatchRuntimeEx (kindOf info) fun _ => pure "refinement"
    signature := ← pieceOf #[plain info.type], whole := ← pieceOf ((← termsOf info).map plain) }

end Tightspec.Shape
