import TightspecReadTrust

/-!
Types, with what depends on values erased. `Fin n` becomes `Nat`, and a structure loses its proof
fields; `invariant` in `TightspecReadTerms` says what was lost. A quotient becomes its representatives,
and a family of types the one type that all its members erase to.
-/
open Lean Meta

namespace Tightspec.Read

/-- The types that are not read by their constructors. Core has all built in but `sliceData`. -/
def builtin? : Name → Option String
  | ``Bool => "Bool" | ``Nat => "Nat" | ``Int => "Int" | ``Char => "Char" | ``Float => "Float"
  | ``String => "String" | ``String.Slice => "String.Slice"
  | ``PUnit => "Unit" | ``List => "List" | ``Array => "Array" | ``Option => "Option"
  | ``Except => "Except" | ``Prod | ``MProd => "Prod" | ``Ordering => "Ordering"
  | _ => none

def hashMaps : List Name := [`Std.HashMap, `Std.ExtHashMap]

def treeMaps : List Name := [`Std.TreeMap, `Std.ExtTreeMap]

/-- Whether the constant is the type of one of Lean's maps. Core has those built in, by their entries. -/
def isMapName (name : Name) : M Bool := pure ((hashMaps ++ treeMaps).contains name) <&&> isLeans name

def isMap (type : Expr) : M Bool := isMapName type.getAppFn.constName

/-- A slice is its text and what its string has before and after that. These three tell any two slices apart. -/
def sliceData : Data :=
  let parts := #["before", "text", "after"].map fun name =>
    ({ kind := "var", name, type := some { kind := "data", name := "String" } } : Node)
  { name := "String.Slice", place := none, params := #[], isStructure := true
    ctors := #[{ kind := "ctor", name := "mk", vars := parts.push { kind := "proof" } }] }

/-- The most nodes of a type. Abbreviations can spell one that is too large to write out. -/
def maxTypeSize := 2000

partial def Node.size (node : Node) : Nat :=
  (node.type.toArray ++ node.vars ++ node.args).foldl (· + ·.size) 1

/-- Runs `k` on the fields of a constructor of `type`, which is an inductive type in normal form. -/
def withFields (type : Expr) (ctor : Name) (k : Array Expr → M α) : M α := do
  let info ← getConstInfoCtor ctor
  let signature := info.type.instantiateLevelParams info.levelParams type.getAppFn.constLevels!
  let signature ← instantiateForall signature (type.getAppArgs.extract 0 info.numParams)
  forallBoundedTelescope signature info.numFields fun fields _ => k fields

def inductiveOf? (type : Expr) : M (Option InductiveVal) := do
  let some (.inductInfo info) := type.getAppFn.constName?.bind (← getEnv).find? | return none
  return info

/-- Whether a structure is an array or a map under another name. Lean would not take the one for the other. -/
def isCollection (ctor : Name) : M Bool := do
  forallTelescope (← getConstInfo ctor).type fun xs _ => xs.back?.toArray.anyM fun field => do
    let type ← inferType field
    pure (type.isAppOf ``Array) <||> isMap type

/-- The sole value in a library structure such as `Fin`, `Subtype` or `UInt8`, which stands for it. -/
def wrapped? (type : Expr) (info : InductiveVal) : M (Option Nat) := do
  let [ctor] := info.ctors | return none
  if info.isRec || info.numIndices > 0 || (builtin? info.name).isSome || info.name == ``Float32 ||
    (← isUser info.name) then return none
  if ← isMapName info.name <||> isCollection ctor then return none
  withFields type ctor fun fields => do
    let roles ← fields.mapM (roleOfVar ·)
    return if roles.count .value == 1 && !roles.any (·.static) then roles.idxOf? .value else none

def idOf (x : Expr) : Nat := match x.fvarId!.name with
  | .num _ n => n
  | name => (hash name).toUInt32.toNat

def use (x : Expr) : Node := { kind := "var", index := idOf x }

/-- Runs `k` on any member of a family of types, or on the type itself. -/
def withMember (family : Expr) (k : Expr → M α) : M α := do
  forallTelescopeReducing (← inferType family) fun indices _ => k (family.beta indices)

/-- The name of a parameter of the type that is being declared, if `type` is that or a member of it. -/
def parameter? (type : Expr) : M (Option String) := do
  let .fvar id := type.getAppFn | return none
  let some (.const name _) := (← read).rigid.get? id | return none
  return if name.toString.startsWith "τ" then some name.toString else none

mutual

partial def typeNode (type : Expr) : M Node := do
  if let some node := (← get).types[type]? then return node
  unless (← roleOf type) == .value do unsupported m!"a value of type {type}"
  let node ← match ← whnf type with
    | .sort _ => pure { kind := "data", name := "Bool" }
    | type@(.forallE ..) => forallTelescopeReducing type fun xs result => do
      let params ← (← valuesOf xs).mapM fun x => do typeNode (← inferType x)
      let result ← typeNode result
      return if params.isEmpty then result else { kind := "function", args := params.push result }
    | .fvar id => do
      let some (.const name _) := (← read).rigid.get? id | unsupported m!"the local type {type}"
      pure { kind := "param", name := name.toString }
    | normal => do
      if let some name ← parameter? normal then return { kind := "param", name }
      match ← attempt (dataNode normal) with
      | .ok node => pure node
      | .error reason => abstractNode type reason
  modify fun s => { s with types := s.types.insert type node }
  return node

/-- A type of which only the name is kept. Solvers take every type to have a value. -/
partial def abstractNode (type : Expr) (reason : String) : M Node := do
  unless ← pure !type.hasFVar <&&> isNonempty type do throwError reason
  return { kind := "param", name := (← ppExpr type).pretty 10000 }

partial def dataNode (type : Expr) : M Node := do
  if let mkApp2 (.const ``Quot _) carrier _ := type then return { kind := "data", name := "Quot", args := #[← typeNode carrier] }
  let some info ← inductiveOf? type | unsupported m!"the type {type}"
  if info.name == ``Float32 || info.numIndices > 0 || info.ctors.isEmpty then
    unsupported m!"the type {type}"
  if (← wrapped? type info).isSome then
    return { kind := "wrapper", vars := ← withFields type info.ctors[0]! (·.mapM fieldNode) }
  let types := (← arguments type.getAppFn type.getAppArgs).filter (·.role == .type)
  let args ← types.mapM (withMember ·.value typeNode)
  if (args.map (·.size)).sum > maxTypeSize then unsupported "a type of this size"
  if info.name == ``String.Slice then modify fun s => { s with datas := s.datas.insert info.name (.ok sliceData) }
  if let some name := builtin? info.name then return { kind := "data", name, args }
  unless ← isMapName info.name do declare info
  return { kind := "data", name := ← identify info.name, args }

/-- A field. A proof has no type. -/
partial def fieldNode (field : Expr) : M Node := do
  match ← roleOfVar field with
  | .proof | .decision => return { kind := "proof" }
  | _ => binder field

partial def binder (x : Expr) : M Node := do
  return { use x with name := written (← x.fvarId!.getUserName), type := ← typeNode (← inferType x) }

partial def declare (info : InductiveVal) : M Unit := do
  let record (data : Except String (Option Data)) : M Unit :=
    modify fun s => { s with datas := s.datas.insert info.name data }
  if !(← get).datas.contains info.name then
    record (.ok none)
    record <| ← attempt <| forallTelescopeReducing info.type fun params _ => do
      let types ← params.filterM fun x => (· == .type) <$> roleOfVar x
      let names := types.mapIdx fun i _ => s!"τ{i}"
      let rigid := (types.zip names).foldl (init := (← read).rigid) fun all (x, name) =>
        all.insert x.fvarId! (.const (.mkSimple name) [])
      let type := mkAppN (.const info.name (info.levelParams.map .param)) params
      let ctors ← withReader ({ · with rigid }) <| info.ctors.toArray.mapM fun ctor => do
        return { kind := "ctor", name := ctor.getString!, vars := ← withFields type ctor (·.mapM fieldNode) }
      return some { name := written info.name, place := ← placeOf info.name, params := names, ctors
                    isStructure := isStructure (← getEnv) info.name }
  if let some (.error reason) := (← get).datas[info.name]? then throwError reason

end

/-- The type that a wrapper stands for, or the type itself. -/
partial def Node.erased (type : Node) : Node :=
  if type.kind == "wrapper" then erased (type.vars.findSome? Node.type).get! else type

/-- Whether core knows nothing of the type's constructors. -/
def Node.sealed (type : Node) : Bool :=
  type.kind == "param" || ["String", "String.Slice", "Float"].contains type.name ||
    (hashMaps ++ treeMaps).any (·.toString == type.name)

/-- Whether `test` holds of the type of some part of a value of `type`, a proof or a function included. -/
partial def hasPart (test : Expr → M Bool) (type : Expr) : M Bool := do
  let seen ← IO.mkRef ({} : Std.HashSet Expr)
  let rec visit (open_ : List Name) (type : Expr) : M Bool := do
    let role ← roleOf type
    unless role == .value do return role == .proof && (← test type)
    let type ← whnf type
    if ← seen.modifyGet (·.containsThenInsert type) then return false
    if type.isForall then return ← test type <||> forallTelescopeReducing type fun _ result => visit open_ result
    let info? ← inductiveOf? type
    unless info?.isSome || type.isAppOf ``Quot do return false
    if (← typeNode type).kind == "param" then return false
    if ← test type then return true
    let types := (← arguments type.getAppFn type.getAppArgs).filter (·.role == .type)
    if ← types.anyM (withMember ·.value (visit open_)) then return true
    let some info := info? | return false
    if (builtin? info.name).isSome || open_.contains info.name || (← isMap type) then return false
    info.ctors.anyM fun ctor => withFields type ctor <| Array.anyM fun field => do
      visit (info.name :: open_) (← inferType field)
  visit [] type

mutual

/-- Whether some value of the erased type is no value of `type`. -/
partial def isConstrained (type : Expr) : M Bool := do
  if let some known := (← get).constrained[type]? then return known
  let result ← hasPart (fun part => isProp part <||> isMap part <||> takesLoose part) type
  modify fun s => { s with constrained := s.constrained.insert type result }
  return result

/--
Whether two erased values can differ and yet stand for one value of `type`. That is so where it
holds a quotient, or a function that erasure gives a wider domain, such as one from `Fin 3`.
-/
partial def isLoose (type : Expr) : M Bool := do
  if let some known := (← get).loose[type]? then return known
  let widened (part : Expr) : M Bool := do
    if ← isProp part then return false
    if part.isAppOf ``Quot then return true
    forallTelescopeReducing part fun xs _ => xs.anyM fun x => do isConstrained (← inferType x) <||> isLoose (← inferType x)
  let result ← hasPart widened type
  modify fun s => { s with loose := s.loose.insert type result }
  return result

/-- Whether `type` is that of functions which erasure would allow to tell equal arguments apart. -/
partial def takesLoose (type : Expr) : M Bool :=
  forallTelescopeReducing type fun xs _ => xs.anyM fun x => do isLoose (← inferType x)

end

end Tightspec.Read
