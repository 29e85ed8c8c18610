import TightspecShapePieces
import TightspecDeclarations

/-! Cuts each statement of a file into its variables, its hypotheses and the parts of its conclusion. -/
open Lean Meta

namespace Tightspec.Shape

structure Variable where
  name : String
  type : Piece
  isType : Bool
  isInstance : Bool
  deriving ToJson

structure Hypothesis extends Piece where
  /-- The index, among the binders that are proofs, of the one that this is a conjunct of. -/
  binder : Nat
  deriving ToJson

structure Statement where
  id : String
  name : String
  kind : String
  pos : Option Position
  isPrivate : Bool
  text : String
  variables : Array Variable
  params : Nat
  hypotheses : Array Hypothesis
  conclusion : Array Piece
  quantifiers : Array String
  code : Piece := {}
  deriving ToJson

private def text (e : Expr) : M String := withOptions (·.setBool `pp.coercions.types true) do
  return " ".intercalate (((← ppExpr e).pretty 100000).splitOn "\n" |>.map (·.trimAscii.copy))

private partial def conjuncts (e : Expr) : Array Expr :=
  match e.cleanupAnnotations.and? with
  | some (left, right) => conjuncts left ++ conjuncts right
  | none => if e.isTrue then #[] else #[e.cleanupAnnotations]

/-- The quantifiers that lead to the end of a statement, past their conditions. -/
private partial def quantifiers (e : Expr) : MetaM (Array String) := do
  let e := e.cleanupAnnotations
  let under (symbol : String) (name : Name) (type body : Expr) := withLocalDeclD name type fun x => do
    let own := if ← isProp type then #[] else #[s!"{symbol} {name.eraseMacroScopes}"]
    return own ++ (← quantifiers (body.instantiate1 x))
  match e, e.app2? ``Exists, e.and? with
  | .forallE name type body _, _, _ => under "∀" name type body
  | _, some (_, .lam name type body _), _ => under "∃" name type body
  | _, _, some (_, right) => quantifiers right
  | _, _, _ => return #[]

/-- The path of `e` within `self`, if it is a field of that at some depth. -/
private partial def pathIn? (self e : Expr) : MetaM (Option Name) := do
  if e == self then return some .anonymous
  let .const (.str _ field) _ := e.getAppFn | return none
  let some info ← getProjectionFnInfo? e.getAppFn.constName! | return none
  unless e.getAppNumArgs == info.numParams + 1 do return none
  return (← pathIn? self e.appArg!).map (.str · field)

/-- The value that a field was given. Where the definition does not readily show it, it is a term that holds all of that. -/
private partial def valueOf (field : Expr) : MetaM Expr := do
  let some info ← field.getAppFn.constName?.bindM getProjectionFnInfo? | return field
  let shown ← withTheReader Core.Context ({ · with maxHeartbeats := 2000 * 1000 }) <| withCurrHeartbeats <|
    tryCatchRuntimeEx (project? field.appArg! info.i) fun _ => pure none
  shown.getDM (.proj info.ctorName.getPrefix info.i <$> valueOf field.appArg!)

/-- `e` without its proofs, and with just the name and the type of each field of `self`. -/
private partial def erased (self? : Option Expr) (e : Expr) : MetaM Expr := transform e fun part => do
  if ← isProof part then return .done (mkConst ``trivial)
  let some info ← part.getAppFn.constName?.bindM getProjectionFnInfo? | return .continue
  let field := part.getAppPrefix (info.numParams + 1)
  let some path@(.str ..) ← self?.bindM (pathIn? · field) | return .continue
  let rest := #[← inferType field] ++ part.getAppArgs.extract (info.numParams + 1)
  return .done (mkAppN (mkStrLit path.toString) (← rest.mapM (erased self?)))

private def fieldsIn (self e : Expr) : MetaM (Array Expr) := do
  let found ← IO.mkRef #[]
  forEachExpr' e fun part => do
    let isField := (← pathIn? self part).any (!·.isAnonymous)
    if isField then found.modify fun all => if all.contains part then all else all.push part
    return !isField
  found.get

private def cut (info : Assertion) (kind : String) (self? : Option Expr := none) (params : Array Expr := #[]) :
    M Statement := do
  let split {α} (k : Array Expr → Expr → M α) := if kind == "type" then k #[] info.type else forallTelescope info.type k
  split fun xs conclusion => do
    let proofs ← (params ++ xs).filterM (isProof ·)
    let variables := (params ++ xs).filter (!proofs.contains ·)
    let piece (e : Expr) : M Piece := do
      let ofCode ← self?.elim (pure false) fun self => return !(← fieldsIn self e).isEmpty
      return { ← pieceOf #[← erased self? e] variables with text := ← text e, ofCode }
    let hypotheses ← proofs.zipIdx.flatMapM fun (proof, binder) => do
      (conjuncts (← inferType proof)).mapM fun part => return ({ toPiece := ← piece part, binder } : Hypothesis)
    let described ← variables.mapM fun x => do
      let type := (← inferType x).cleanupAnnotations
      let isType ← isTypeFormerType type <&&> not <$> isPropFormerType type
      return { name := ← text x, type := ← piece type, isType, isInstance := (← isClass? type).isSome : Variable }
    let whole ← mkForallFVars params info.type
    return {
      id := info.id, name := info.name, kind, pos := (← read).file.position? info.owner, isPrivate := isPrivateName info.owner
      text := ← text whole, variables := described, params := params.countP variables.contains
      hypotheses, conclusion := ← (conjuncts conclusion).mapM piece
      quantifiers := ← quantifiers whole }

/-- The proof fields of `value`, each with its path. Those of a dependency's plain structures promise nothing of the user's. -/
private partial def proofsIn (value : Expr) (path : Name) (seen : List Name) : M (Array (Name × Expr)) := do
  let env ← getEnv
  let some name := (← whnf (← inferType value)).getAppFn.constName? | return #[]
  let origin := (← read).world.origin name
  let promises := name == ``Subtype || origin == .project || origin == .package && isClass env name
  unless promises && isStructure env name && !seen.contains name do return #[]
  (getStructureFields env name).flatMapM fun field => do
    let part ← mkProjection value field
    if ← isProof part then return #[(path ++ field, ← Core.betaReduce (← inferType part))]
    proofsIn part (if (isSubobjectField? env name field).isSome then path else path ++ field) (name :: seen)

/--
Puts in the fields of `self` that say what is promised: predicates, types, and numbers beside a function. The rest
are the code that the promise is about, and may change without changing it.
-/
private def opened (self claim : Expr) : MetaM (Expr × Array Expr) := do
  let (promised, rest) ← (← fieldsIn self claim).toList.partitionM (isTypeFormer ·)
  let hasFunction ← rest.anyM fun field => return (← whnf (← inferType field)).isForall
  let (bounds, code) ← rest.partitionM fun field => do
    let type ← whnf (← inferType field)
    return hasFunction && (type.isConstOf ``Nat || type.isConstOf ``Int)
  let values ← (promised ++ bounds).mapM fun field => return (field, ← valueOf field)
  return (← Core.betaReduce (claim.replace (List.lookup · values)), ← code.toArray.mapM valueOf)

/-- Whether a type names one whose values carry a proof, also within the user's own types. -/
private partial def carriesProof (type : Expr) : StateT NameSet M Bool := type.getUsedConstants.anyM fun name => do
  let world := (← read).world
  if world.origin name != .project then return name == ``Subtype || name == ``PSigma
  if ← modifyGet fun seen => (seen.contains name, seen.insert name) then return false
  match world.find? name with
  | some (.inductInfo info) => hasProofField info <||> info.ctors.anyM fun ctor => do carriesProof (← getConstInfo ctor).type
  | some (.defnInfo info) => isTypeFormerType info.type <&&> carriesProof info.value
  | _ => return false

private def assertionOf (info : ConstantInfo) (type : Expr) : Assertion :=
  { id := info.name.toString, name := Audit.display info.name, kind := .field, owner := info.name, levelParams := [], type }

/-- What a field of a structure or a class says of the others, if it is a proof. -/
private def lawOf (info : ConstantInfo) : M (Option Statement) := do
  let some projection ← getProjectionFnInfo? info.name | return none
  unless ← isProp info.type do return none
  forallBoundedTelescope (withPlainLevels info.levelParams info.type) (some (projection.numParams + 1)) fun xs law =>
    cut (assertionOf info law) "law" xs.back? xs.pop

/-- What a predicate says, or what the type of a definition promises: in its proof fields or, if they lie deeper, as a whole. -/
private def promisesOf (info : ConstantInfo) : M (Array Statement) := do
  let type := withPlainLevels info.levelParams info.type
  let constant := withPlainLevels info.levelParams (.const info.name (info.levelParams.map .param))
  let whole := assertionOf info type
  forallTelescopeReducing type fun xs result => do
    if let some body := info.value?.filter fun _ => result.isProp then
      return #[← cut { whole with type := (withPlainLevels info.levelParams body).beta xs } "predicate" none xs]
    if ← isProp result <||> isTypeFormerType result then return #[]
    let self := mkAppN constant xs
    let fields ← (← proofsIn self .anonymous []).mapM fun (path, claim) => do
      let (type, code) ← opened self claim
      let field := { whole with id := s!"{whole.id}#{path}", name := s!"{whole.name}.{path}", type }
      return { ← cut field "field" self xs with code := ← pieceOf code xs }
    if ← pure fields.isEmpty <&&> (carriesProof result).run' {} then return #[← cut whole "type"]
    return fields

/-- The constants that the pieces use, at any depth. -/
private partial def constants (known : NameMap Constant := {}) : M (NameMap Constant) := do
  let context ← read
  let fresh := (← context.met.get).toArray.filter (!known.contains ·) |>.filterMap context.world.find?
  if fresh.isEmpty then return known
  constants (← fresh.foldlM (fun known info => return known.insert info.name (← describe info)) known)

private def survey : M Json := do
  let { file, met, .. } ← read
  let env ← getEnv
  let stated ← ((← assertions file).filter (·.kind != .field)).mapM fun info =>
    cut { info with type := withPlainLevels info.levelParams info.type } (if info.kind == .axiom then "axiom" else "theorem")
  let written := file.declared.filter fun info => (file.position? info.name).isSome
  let (projections, others) := written.partition (env.isProjectionFn ·.name)
  let laws ← projections.filterMapM lawOf
  let promised ← (others.filter (· matches .defnInfo _ | .opaqueInfo _)).flatMapM promisesOf
  met.modify fun all => (others.filter (!·.isTheorem)).foldl (·.insert ·.name) all
  let table := (← constants).toList.map fun (name, constant) => (name.toString, toJson constant)
  return .mkObj [("statements", toJson (stated ++ laws ++ promised)), ("constants", .mkObj table)]

def answer (file : Elaborated) (_ : Json) : IO Json := do
  let context : Context := { file, world := ← Audit.World.load file {}, digests := ← IO.mkRef {}, met := ← IO.mkRef {} }
  file.runMeta <| withTheReader Core.Context ({ · with maxRecDepth := 4000 }) (survey context)

end Tightspec.Shape
