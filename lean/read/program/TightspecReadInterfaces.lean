import TightspecDeclarations
import TightspecReadStatements

/-!
Interfaces: records of functions, which predicates or their own laws specify.

Each field becomes an axiom, its *unknown*, and the record becomes a value that is built of those.
The record's structures are then marked as classes. So the translation treats the record as it does
an instance: a helper that takes it is specialised, and a projection reduces to the unknown.

An unknown has a private name under `_field`, which prints as the field's own and is the same in every file.
-/
open Lean Meta

namespace Tightspec.Read

/-- The structure that `type` is, if an interface can be made of it. -/
def openable? (type : Expr) : M (Option InductiveVal) := do
  let some info ← inductiveOf? (← whnf type) | return none
  let env ← getEnv
  unless isStructure env info.name && !info.isRec && !(← isProp type) do return none
  return if isClass env info.name || !(← isLeans info.name) then some info else none

/-- Whether `type` is a structure that has a function among its fields, or among those of a structure in it. -/
partial def isRecord (type : Expr) : M Bool := do
  let seen ← IO.mkRef ({} : Std.HashSet Expr)
  let rec visit (type : Expr) : M Bool := do
    if ← seen.modifyGet (·.containsThenInsert type) then return false
    let some info ← openable? type | return false
    withFields (← whnf type) info.ctors[0]! <| Array.anyM fun field => do
      let type ← inferType field
      if [Role.proof, .decision, .type].contains (← roleOf type) then return false
      pure (← whnf type).isForall <||> withIncRecDepth (visit type)
  visit type

/-- A field that is no record itself. -/
structure Leaf where
  /-- The structures on the way to it, each with the number of its field. -/
  path : List (Name × Nat)
  /-- The type of the structure that has it. -/
  within : Expr
  projection : Name
  var : Expr
  deriving Inhabited

/-- Runs `k` on a record that is built of new variables, and on those. -/
partial def withLeaves (type : Expr) (k : Expr → Array Leaf → M α) (path : List (Name × Nat) := [])
    (leaves : Array Leaf := #[]) : M α := do
  let type ← whnf type
  let env ← getEnv
  let struct := type.getAppFn.constName
  let fields := getStructureFields env struct
  let rec next (built : Expr) (i : Nat) (leaves : Array Leaf) : M α := do
    let some field := fields[i]? | k built leaves
    let domain := (← whnf (← inferType built)).bindingDomain!.cleanupAnnotations
    let path := path ++ [(struct, i)]
    if ← isRecord domain <||> (return (← openable? domain).any (isClass env ·.name)) then
      return ← withLeaves domain (fun inner leaves => next (.app built inner) (i + 1) leaves) path leaves
    withLocalDeclD field domain fun var =>
      next (.app built var) (i + 1) (leaves.push { path, within := type, projection := struct ++ field, var })
  next (mkAppN (.const (getStructureCtor env struct).name type.getAppFn.constLevels!) type.getAppArgs) 0 leaves

/-- A name of the reader's own, which prints as `name`. `shape` tells it from others that do. -/
def ownName (module : String) (shape : Expr) (name : Name) : Name :=
  -- Lean wants even private names to differ in more than their prefix.
  let scope := Name.mkSimple s!"m{hash module}_{hash (canonical {} shape)}"
  mkPrivateNameCore `_field (addMacroScope scope (privateToUserName name).eraseMacroScopes 1)

/-- The unknown of a leaf. Where a record holds one structure twice, it is named by the whole path. -/
def unknownOf (variables : Array Expr) (leaves : Array Leaf) (leaf : Leaf) : M Name := do
  let env ← getEnv
  let root := leaf.path.head!.1
  let byPath := leaf.path.foldl (init := root) fun name (struct, i) => name ++ (getStructureFields env struct)[i]!
  let isAlone := (leaves.filter (·.projection == leaf.projection)).size == 1 && (← isUser leaf.projection)
  let owner := if isAlone then leaf.projection else root
  let module ← if (← isUser owner) then labelOf owner else pure ""
  let shape := mkAppN (leaf.within.abstract variables) (← variables.mapM fun x => return (← inferType x).abstract variables)
  -- The parameters of a structure may be other leaves, which are new variables each time.
  return ownName module (shape.abstract (leaves.map (·.var))) (if isAlone then leaf.projection else byPath)

/-- The constant `name` of this type, which is declared if it is not there: as `value`, or as an axiom. -/
def declaredAs (name : Name) (type : Expr) (value : Option Expr := none) : M Expr := do
  unless (← getEnv).contains name do
    let levelParams := (collectLevelParams (collectLevelParams {} type) (value.getD type)).params.toList
    addDecl <| match value with
      | some value => .defnDecl { name, levelParams, type, value, hints := .abbrev, safety := .safe }
      | none => .axiomDecl { name, levelParams, type, isUnsafe := false }
  let constant ← mkConstWithFreshMVarLevels name
  unless ← isDefEq (← inferType constant) type do throwError "{written name} has two types"
  instantiateMVars constant

/-- The part of `record` at the end of `path`, if the record is built by constructors that far. -/
def partAt? (record : Expr) (path : List (Name × Nat)) : M (Option Expr) :=
  path.foldlM (init := some record) fun part (_, i) => part.elim (pure none) fun part => do projectCore? (← whnf part) i

/-- A constant of the user's whose type is the structure, and that takes no argument. -/
def someConstantOf? (struct : Name) : M (Option Expr) := do
  let env ← getEnv
  let project := (← read).project
  let imported := (env.header.moduleNames.zip env.header.moduleData).flatMap fun (module, data) =>
    if project.contains module then data.constants else #[]
  let own := env.constants.foldStage2 (fun all _ info => all.push info) #[]
  let fits (info : ConstantInfo) :=
    info matches .defnInfo _ && info.type.isConstOf struct && (declRangeExt.find? (level := .server) env info.name).isSome
  return (((imported ++ own).filter fits).qsort (·.name.lt ·.name))[0]?.map fun info => .const info.name (info.levelParams.map .param)

/-- A function type, with the names that `model` has for the parameters to which the type gives none. -/
partial def namedLike (type : Expr) (model : Expr) : M Expr := do
  let .forallE name domain body info ← whnf type | return type
  let unfolded ← if model.isLambda then pure model else (·.getD model) <$> (do
    let .const constant levels := model.getAppFn | return none
    return (← attempt (equation constant levels)).toOption.map (·.1.beta model.getAppArgs))
  let name := if name.hasMacroScopes && unfolded.isLambda then unfolded.bindingName! else name
  withLocalDecl name info domain fun x => do mkForallFVars #[x] (← namedLike (body.instantiate1 x) (unfolded.beta #[x]))

/-- A record whose fields are unknowns. -/
structure Interface where
  /-- The unknown of each field that holds a value, with its projection. -/
  fields : Array (Name × Name)
  /-- The structures that it is made of, and the other types of the user's that its fields name. -/
  structures : Array Name
  signature : Array Name
  /-- How many types it takes or holds. -/
  types : Nat
  /-- Its own laws, and then what a predicate says of it. -/
  claims : Array Assertion
  /-- How many of those are its own. -/
  own : Nat
  deriving Inhabited

/-- Runs `k` on the interface of a record type, on the types that the record holds, and on the record, called `name`. -/
def withInterface (type : Expr) (name : Name) (k : Interface → Array Expr → Expr → M α) : M α :=
  withLeaves type fun built leaves => do
    let (held, rest) ← leaves.foldlM (init := (#[], #[])) fun (held, rest) leaf =>
      return if (← roleOfVar leaf.var) == .type then (held.push leaf.var, rest) else (held, rest.push leaf)
    let variables := (← captured #[type]) ++ held
    let closed (e : Expr) : M Expr := do
      let hidden ← variables.filterM fun x => return (← roleOfVar x) == .type
      withNewBinderInfos (hidden.map (·.fvarId!, .implicit)) (mkForallFVars variables e)
    let root := (← whnf type).getAppFn.constName
    let model ← someConstantOf? root
    let mut (vars, unknowns, fields, claims, signature) := (#[], #[], #[], #[], #[])
    for leaf in rest do
      let unknown ← unknownOf variables leaves leaf
      let stated := (← inferType leaf.var).replaceFVars vars unknowns
      let role ← roleOfVar leaf.var
      let mut declared := stated
      if role == .proof then
        let claim ← closed stated
        claims := claims.push {
          id := unknown.toString, name := written unknown, kind := .theorem, type := claim
          owner := if ← isUser leaf.projection then leaf.projection else root
          levelParams := (collectLevelParams {} claim).params.toList : Assertion }
      else if role != .decision then
        fields := fields.push (unknown, if ← isUser leaf.projection then leaf.projection else root)
        signature := signature ++ (← reach (← userConstants stated))
        if let some part ← model.elim (pure none) (partAt? · leaf.path) then declared ← namedLike stated part
      (vars, unknowns) := (vars.push leaf.var, unknowns.push (mkAppN (← declaredAs unknown (← closed declared)) variables))
    let record := built.replaceFVars vars unknowns
    let whole ← mkLambdaFVars variables record
    let constant ← declaredAs (ownName "" whole name) (← closed type) whole
    let structures := (leaves.flatMap (·.path.toArray.map (·.1))).toList.eraseDups.toArray
    let types := (← variables.filterM fun x => return (← roleOfVar x) == .type).size
    k { fields, structures, signature, types, claims, own := claims.size } held (mkAppN constant variables)

/-- The one record of the user's that a predicate takes, if all else that it takes is static or in that record's type. -/
def recordAmong? (xs : Array Expr) : M (Option Expr) := do
  let records ← xs.filterM fun x => do
    let type ← inferType x
    isRecord type <&&> do isUser (← whnf type).getAppFn.constName
  let explicit ← records.filterM fun x => return (← x.fvarId!.getBinderInfo).isExplicit
  let some record := (if explicit.isEmpty then records else explicit).back? | return none
  let needed ← captured #[← inferType record]
  return if (← valuesOf xs).all fun x => x == record || needed.contains x then some record else none

/-- Whether the constant is a predicate on a record, or a record with laws. -/
def isInterface (info : ConstantInfo) : M Bool := do
  unless (info matches .defnInfo _ | .inductInfo _) && !(← getEnv).isProjectionFn info.name do return false
  forallTelescopeReducing info.type fun xs result => do
    let result ← whnf result
    if result.isProp then return (← recordAmong? xs).isSome
    let type := mkAppN (.const info.name (info.levelParams.map .param)) xs
    pure (result.isSort && info.isInductive) <&&> isRecord type <&&>
      withLeaves type fun _ leaves => leaves.anyM (isProof ·.var)

/-- What a predicate says at these arguments: its body, or each of its fields, under a name. -/
def saidBy (predicate : ConstantInfo) (args : Array Expr) : M (Array (Name × Expr)) := do
  let env ← getEnv
  let whole := mkAppN (.const predicate.name (predicate.levelParams.map .param)) args
  if let .defnInfo info := predicate then
    unless ← isRecursiveDefinition info.name do return #[(info.name, info.value.beta args)]
  unless isStructure env predicate.name do return #[(predicate.name, whole)]
  withFields whole (getStructureCtor env predicate.name).name fun fields => do
    let laws ← fields.mapM fun field => return (← inferType field).cleanupAnnotations
    if laws.any (·.hasAnyFVar (fields.contains <| .fvar ·)) then return #[(predicate.name, whole)]
    return ((getStructureFields env predicate.name).map (predicate.name ++ ·)).zip laws

/-- Declares the unknowns of a constant that `isInterface`, and says what it claims of them. -/
def interfaceOf (info : ConstantInfo) : M Interface := forallTelescopeReducing info.type fun xs result => do
  unless (← whnf result).isProp do
    return ← withInterface (mkAppN (.const info.name (info.levelParams.map .param)) xs) `self fun found _ _ => pure found
  let some x ← recordAmong? xs | throwError "{written info.name} takes no record of functions"
  withInterface (← inferType x) (← x.fvarId!.getUserName).eraseMacroScopes fun found held record => do
    let (before, after) := (xs.extract 0 (xs.idxOf x), xs.extract (xs.idxOf x + 1))
    let claims ← (← saidBy info xs).mapM fun (name, claim) => return {
      id := ← identify name, name := written name, kind := .theorem, owner := name, levelParams := info.levelParams
      type := ← mkForallFVars (before ++ held) ((← mkForallFVars after claim).replaceFVar x record) : Assertion }
    return { found with claims := found.claims ++ claims }

/-- From here on, the translation specialises whatever takes the record. -/
def Interface.makeStatic (interface : Interface) : M Unit := interface.structures.forM fun name => do
  if let .ok env := addClass (← getEnv) name then setEnv env

/-- `claim` with an unknown for each projection of the record, also in the helpers that take it. -/
def Interface.projected (interface : Interface) (claim : Expr) : M Expr := do
  let env ← getEnv
  let unknowns := interface.fields.map (·.1)
  let isOwn (e : Expr) := e.isConst && (`_private._field).isPrefixOf e.constName!
  let opened := bounded <| Core.transform claim (pre := fun e => do
    unless (e.find? isOwn).isSome do return .done e
    match e.getAppFn with
    | .proj struct i record =>
      unless interface.structures.contains struct && !record.hasLooseBVars do return .continue
      return (← projectCore? (← whnf record) i).elim .continue (.visit <| ·.beta e.getAppArgs)
    | .const name levels =>
      let some info@(.defnInfo _) := env.find? name | return .continue
      let takesRecord := e.getAppArgs.any fun arg => arg.getAppFn.isConst &&
        (isOwn arg.getAppFn && !unknowns.contains arg.getAppFn.constName! ||
          interface.structures.contains arg.getAppFn.constName!.getPrefix)
      unless takesRecord && (← isUser name) && !(← isRecursiveDefinition name) do return .continue
      return .visit ((info.instantiateValueLevelParams! levels).beta e.getAppArgs)
    | _ => return .continue)
  return (← attempt opened).toOption.getD claim

/-- The unknowns on which a claim can depend. Where the record is passed on whole, those are all. -/
def Interface.reachedBy (interface : Interface) (claim : Expr) : M (Array Name) := do
  let reached ← reach (← userConstants (← interface.projected claim))
  return (interface.fields.map (·.1)).filter reached.contains

/-- For a constant that is a record: the unknown and the projection of each field, and the constant's function there. -/
def fieldsOf (info : ConstantInfo) : M (Array (Name × Name × Expr)) := forallTelescopeReducing info.type fun xs type => do
  unless info matches .defnInfo _ && (← isRecord type) && (← captured #[type]) == xs do return #[]
  let record := mkAppN (.const info.name (info.levelParams.map .param)) xs
  withLeaves type fun _ leaves => do
    if ← leaves.anyM fun leaf => return (← roleOfVar leaf.var) == .type then return #[]
    leaves.filterMapM fun leaf => do
      if [Role.proof, .decision].contains (← roleOfVar leaf.var) then return none
      let some part ← partAt? record leaf.path | throwError "{written info.name} is not built from its fields"
      return some (← unknownOf xs leaves leaf, leaf.projection, ← mkLambdaFVars xs part)

/-- The unknown of each such field, and a new definition of the constant's function there. -/
def partsOf (info : ConstantInfo) : M (Array (Name × Name)) := do
  (← fieldsOf info).mapM fun (unknown, projection, part) => do
    let name := ownName (← identify info.name) (.const unknown []) (info.name ++ Name.mkSimple projection.getString!)
    discard <| declaredAs name (← inferType part) part
    if let some ranges := declRangeExt.find? (level := .server) (← getEnv) info.name then addDeclarationRanges name ranges
    return (unknown, name)

/-- Whether `pattern`, in which `*` stands for any text, matches `name` or what follows one of its dots. -/
def matchesPattern (pattern name : String) : Bool :=
  let rec fits : List Char → List Char → Bool
    | [], text => text.isEmpty
    | '*' :: rest, text => (List.range (text.length + 1)).any fun n => fits rest (text.drop n)
    | c :: rest, text => text.head? == some c && fits rest text.tail
  let parts := name.splitOn "."
  (List.range parts.length).any fun n => fits pattern.toList (".".intercalate (parts.drop n)).toList

end Tightspec.Read
