import TightspecFile

/-!
The wire format, and the sorting of binders on which the translation rests.

Core terms are simply typed. So every binder is one of: a *value*, which stays; a *proof* or a
decision procedure, which is erased; or *static* (a type, an instance), for which the definition
that takes it is specialised.
-/
open Lean Meta

namespace Tightspec.Read

/-- A type, a term or a binder. `wire.go` lists the kinds. -/
structure Node where
  kind : String
  name : String := ""
  index : Nat := 0
  type : Option Node := none
  vars : Array Node := #[]
  args : Array Node := #[]
  deriving Inhabited

partial def Node.json (node : Node) : Json :=
  let many (key : String) (nodes : Array Node) :=
    if nodes.isEmpty then [] else [(key, Json.arr (nodes.map json))]
  .mkObj <| [("k", .str node.kind)] ++ (if node.name.isEmpty then [] else [("n", .str node.name)]) ++
    (if node.index == 0 then [] else [("i", toJson node.index)]) ++
    (node.type.map fun type => ("t", type.json)).toList ++ many "v" node.vars ++ many "a" node.args

instance : ToJson Node := ⟨Node.json⟩

def Node.op (name : String) (args : Array Node) : Node := { kind := "op", name, args }
def Node.nat (n : Nat) : Node := { kind := "number", name := toString n }
def Node.bool (b : Bool) : Node := { kind := "bool", index := b.toNat }
def Node.string (text : String) : Node := { kind := "string", name := text }
def Node.field (index : Nat) (value : Node) : Node := { kind := "field", index, args := #[value] }
def Node.all (parts : Array Node) : Node := .op "and" parts

/-- A place in a module. The column counts from 0. -/
structure Place where
  module : String
  line : Nat
  column : Nat
  deriving ToJson

/-- Why a definition is opaque. -/
inductive Obstacle
  /-- Its body is `sorry` in part, or does not compile. -/
  | unfinished
  /-- It is `opaque`, `partial` or an axiom. -/
  | bodiless
  /-- It is a method of an instance variable. -/
  | method
  | untranslated
  deriving ToJson

/-- Whose code a definition is, which decides what can be at fault in it. -/
inductive Author
  /-- The user or a dependency. -/
  | user
  /-- Lean, at its own instances. Its arithmetic is meant for all operands, unless it has `needs`. -/
  | lean
  /-- This program, to spell out what a type says. -/
  | reader
  deriving ToJson

/-- A constant at particular static arguments. Without a body it is opaque, for `reason`. -/
structure Definition where
  name : String
  place : Option Place
  params : Array Node
  result : Node
  prop : Bool
  /-- The user's definitions on which it depends, at any depth. -/
  reaches : Array String
  body : Option Node := none
  reason : String := ""
  obstacle : Option Obstacle := none
  author : Author := .reader
  /-- A call is ill-defined where this is false. -/
  needs : Option Node := none
  /-- What the type of an opaque one says of its result. -/
  fact : Option Node := none
  /-- The logic has no body for it either, so any function that meets `fact` is a model of it. -/
  free : Bool := false
  /-- Says of a function of its erased type that it gives equal results on equal arguments, where not all do. -/
  respects : Option Node := none
  /-- Lean's proof that its recursion ends is not complete. -/
  unproved : Bool := false
  /-- The body is the inversion of an inductive predicate: true, though it need not terminate. -/
  inversion : Bool := false
  deriving ToJson

/-- An inductive type. Each constructor is a node whose `vars` are its fields. -/
structure Data where
  name : String
  place : Option Place
  params : Array String
  ctors : Array Node
  isStructure : Bool
  deriving ToJson

structure Context where
  /-- The module being read, and the other modules of its project. -/
  main : Name
  project : NameSet
  /-- Stands for `main` in names and places, since files outside any library share one module name. -/
  label : String
  /-- The signatures of the core library, as function types in the text of `Node.signature`. -/
  library : Json
  /-- The constants that the audit found the kernel to reject. -/
  rejected : Array String
  /-- A hash of what a constant says, with all that this rests on. No proof and no position bears on it. -/
  meaningOf : Name → IO UInt64 := fun _ => pure 0
  /-- The type and instance variables of the statement, under names that all statements share. -/
  rigid : FVarIdMap Expr := {}
  /-- The definitions being translated, innermost first. -/
  active : List Name := []

structure State where
  keys : Std.HashMap Expr String := {}
  /-- `none` while the body is being translated. -/
  definitions : Std.HashMap String (Option Definition) := {}
  datas : Std.HashMap Name (Except String (Option Data)) := {}
  types : Std.HashMap Expr Node := {}
  constrained : Std.HashMap Expr Bool := {}
  loose : Std.HashMap Expr Bool := {}
  lawful : Std.HashMap Expr Bool := {}
  uses : NameMap (Array Name) := {}
  proved : NameMap Bool := {}
  fuel : Nat := 0

abbrev M := ReaderT Context (StateRefT State MetaM)

/-- The modules that Lake built for the project itself, as opposed to its dependencies. -/
private def projectModules (file : Elaborated) : NameSet :=
  file.setup.importArts.foldl (init := {}) fun all module artifacts =>
    let holds (dir : System.FilePath) := artifacts.olean?.any (·.toString.startsWith (dir / "").toString)
    if file.packages.any holds then all else all.insert module

def _root_.Tightspec.Elaborated.label (file : Elaborated) : String :=
  if file.setup.name.isInternal then file.path else file.setup.name.toString

/-- Runs `action` at the end of the file, where every definition unfolds. -/
def _root_.Tightspec.Elaborated.runReader (file : Elaborated) (library : Json) (rejected : Array String)
    (action : M α) : IO α :=
  let context : Context := { main := file.setup.name, label := file.label, project := projectModules file, library, rejected }
  { file with options := maxRecDepth.set file.options 4000 }.runMeta <|
    withTheReader Core.Context ({ · with maxRecDepth := 4000 }) <| withTransparency .all (action.run context |>.run' {})

/-- A name as its author wrote it. -/
def written (name : Name) : String := (privateToUserName name).eraseMacroScopes.toString

def unsupported (what : MessageData) : M α := throwError "{what} does not translate"

/-- Runs `action`, and gives the reason if it fails or passes one of Lean's limits. -/
def attempt (action : M α) : M (Except String α) :=
  tryCatchRuntimeEx (.ok <$> action) fun error => .error <$> error.toMessageData.toString

/-- Runs `action` under Lean's usual limit on heartbeats, which does not depend on the machine. -/
def bounded (action : M α) : M α :=
  withTheReader Core.Context ({ · with maxHeartbeats := Core.getMaxHeartbeats {} }) (withCurrHeartbeats action)

def moduleOf (name : Name) : M Name := do
  let env ← getEnv
  -- `moduleNames` would build the list of all modules at each call.
  return (env.getModuleIdxFor? name).elim (← read).main (env.header.modules[·.toNat]!.module)

/-- Whether the constant comes from the user's project, not from Lean or a dependency. -/
def isUser (name : Name) : M Bool := do
  let module ← moduleOf name
  return module == (← read).main || (← read).project.contains module

def labelOf (name : Name) : M String := do
  let module ← moduleOf name
  let context ← read
  return if module == context.main then context.label else module.toString

/--
A name that is the constant's alone, although two modules of a project may declare the same one.
The unknown that stands for a field of an interface has one name in all files.
-/
def identify (name : Name) : M String := do
  if (`_private._field).isPrefixOf name then return name.toString
  if ← pure ((← getEnv).contains name) <&&> isUser name then return s!"{← labelOf name}:{name}"
  return name.toString

/-- Where the user declares `name`, or the declaration that it was generated for. -/
partial def placeOf (name : Name) : M (Option Place) := do
  let module ← labelOf name
  let rec search (name : Name) : M (Option Place) := do
    if let some ranges := declRangeExt.find? (level := .server) (← getEnv) name then
      return some { module, line := ranges.selectionRange.pos.line, column := ranges.selectionRange.pos.column }
    if name.isAnonymous then return some { module, line := 0, column := 0 }
    search name.getPrefix
  if ← isUser name then search name else return none

/-- The user's constants that `e` names outside proofs of theorems. -/
def userConstants (e : Expr) : M (Array Name) := do
  let env ← getEnv
  e.getUsedConstants.filterM fun name => isUser name <&&> pure !(env.find? name matches none | some (.thmInfo _))

/-- The user's constants that the definition or the constructors of `name` use directly. -/
def usesOf (name : Name) : M (Array Name) := do
  if let some known := (← get).uses.find? name then return known
  let env ← getEnv
  let uses ← match ← getConstInfo name with
    -- Lean compiles away the calls within a mutual block.
    | .defnInfo info => (· ++ (info.all.toArray.erase name).filter env.contains) <$> userConstants info.value
    | .inductInfo info => pure info.ctors.toArray
    | .ctorInfo info => userConstants info.type
    | .opaqueInfo _ => pure (Compiler.getImplementedBy? env name).toArray
    | _ => pure #[]
  modify fun s => { s with uses := s.uses.insert name uses }
  return uses

/-- `roots`, and the user's constants on which they depend. -/
def reach (roots : Array Name) : M (Array Name) := do
  let mut found := roots
  let mut next := 0
  while next < found.size do
    found := found ++ (← usesOf found[next]!).filter (!found.contains ·)
    next := next + 1
  return found

def reachFrom (roots : Array Name) : M (Array String) := do (← reach roots).mapM identify

inductive Role | value | proof | decision | type | instance
  deriving BEq, Inhabited

def Role.static (role : Role) : Bool := role == .type || role == .instance

/-- What becomes of a binder of this type. A predicate is a value: a function to `Bool`. -/
partial def roleOf (type : Expr) : MetaM Role := do
  if ← isProp type then return .proof
  match ← whnf type with
  | .sort level => return if level.isAlwaysZero then .value else .type
  | .forallE name domain body info =>
    let result ← withLocalDecl name info domain fun x => roleOf (body.instantiate1 x)
    -- A polymorphic function has no simple type, so it is specialised for, like an instance.
    return if result == .value && (← roleOf domain).static then .instance else result
  | type =>
    let some head := type.getAppFn.constName? | return .value
    if head == ``Decidable then return .decision
    -- The shape of a Hoare triple is data that holds types.
    let holdsTypes := if head == ``List then (· == .type) <$> roleOf type.appArg! else pure (head == `Std.Do.PostShape)
    return if isClass (← getEnv) head || (← holdsTypes) then .instance else .value

def roleOfVar (x : Expr) : MetaM Role := do roleOf (← inferType x)

def valuesOf (xs : Array Expr) : MetaM (Array Expr) := xs.filterM fun x => (· == .value) <$> roleOfVar x

/-- An argument, with what its function says of it. -/
structure Argument where
  value : Expr
  role : Role
  domain : Expr
  explicit : Bool
  deriving Inhabited

def arguments (fn : Expr) (args : Array Expr) : M (Array Argument) := do
  let mut type ← inferType fn
  let mut all := #[]
  for value in args do
    let .forallE _ domain body info ← whnf type | unsupported m!"the dependent type of {fn}"
    all := all.push { value, domain, role := ← roleOf domain, explicit := info.isExplicit }
    type := body.instantiate1 value
  return all

/-- The variables, other than the rigid ones, on which `statics` and their types depend. -/
partial def captured (statics : Array Expr) : M (Array Expr) := do
  let rigid := (← read).rigid
  let rec visit (found : Array Expr) (e : Expr) : M (Array Expr) :=
    (collectFVars {} e).fvarIds.foldlM (init := found) fun found id => do
      if rigid.contains id || found.contains (.fvar id) then return found
      return (← visit found (← id.getType)).push (.fvar id)
  statics.foldlM visit #[]

/-- `e` without what differs between two mentions of one thing: levels, annotations, variables' identities. -/
partial def canonical (rigid : FVarIdMap Expr) (e : Expr) : Expr :=
  e.replace fun
    | .fvar id => rigid.get? id
    | .const name _ => some (.const name [])
    | .sort _ => some (.sort 0)
    | .mdata _ inner => some (canonical rigid inner)
    | _ => none

/-- The name, the same in every file, of `head` at `statics`, whose variables are `lifted`. -/
def keyOf (head : Name) (statics lifted : Array Expr) : M String := do
  if statics.isEmpty then return ← identify head
  let whole := mkAppN (.const head []) (statics ++ (← lifted.mapM (inferType ·)))
  let shape := canonical (← read).rigid (whole.abstract lifted)
  if let some key := (← get).keys[shape]? then return key
  let key := s!"{← identify head}@{hash (toString shape, ← (← userConstants whole).mapM identify)}"
  modify fun s => { s with keys := s.keys.insert shape key }
  return key

end Tightspec.Read
