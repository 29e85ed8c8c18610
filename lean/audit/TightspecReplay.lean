import TightspecRecord

/-!
Finds what each constant rests on, by a walk of our own, and sends each constant on the way
through the kernel again, as `leanchecker` does. The kernel starts from the imports alone, so
nothing that the file's code did to its environment is taken on trust.

What Lean's own library records of its axioms is believed. An imported constant that the kernel
accepted in an earlier run is walked, and not replayed again.

A *leaf* is an axiom, or a constant with a *fault*, which the kernel does not vouch for.
-/
open Lean

namespace Tightspec.Audit

/-- An `audit.Request` in Go. -/
structure Request where
  /-- Whether the dependencies that Lake fetched are only walked. -/
  trustPackages : Bool := false
  /-- The folder for `Records`, or nothing. -/
  records : String := ""
  /-- Whether any axiom is allowed, so that it matters whether one that is named like `native_decide`'s is true. -/
  allows : Bool := false
  deriving FromJson

/-- The constants that a file can reach, with the bodies that the module system hides. -/
structure World where
  own : NameMap ConstantInfo
  imports : Environment
  /-- By the index of a module in `imports`. -/
  origins : Array Origin
  trustPackages : Bool
  records : Option Records
  /-- What the kernel refused in the file, and Lean kept as an axiom. -/
  refused : NameSet

namespace World

def find? (world : World) (name : Name) : Option ConstantInfo :=
  world.own.find? name <|> world.imports.find? name

def origin (world : World) (name : Name) : Origin :=
  match world.own.contains name, world.imports.getModuleIdxFor? name with
  | false, some index => world.origins[index.toNat]!
  | _, _ => .project

def trusts (world : World) (origin : Origin) : Bool :=
  origin == .toolchain || origin == .package && world.trustPackages

/-- The world with the constants that `env` has added to the imports. -/
def including (world : World) (env : Environment) : World :=
  env.toKernelEnv.constants.foldStage2 add world
where
  add (world : World) (name : Name) (info : ConstantInfo) : World :=
    let isRefused := info.isAxiom && (getOriginalConstKind? env name).any (· != .axiom)
    let refused := if isRefused then world.refused.insert name else world.refused
    { world with own := world.own.insert name info, refused }

def load (file : Elaborated) (request : Request) : IO World := do
  let imports ← file.importsInFull
  let origins ← file.origins imports
  let records : Records := {
    folder := request.records, imports, origins, artifacts := file.fullArtifacts, loaded := file.loaded
    hashes := ← IO.mkRef {}, lines := ← IO.mkRef {} }
  let world : World := {
    own := {}, refused := {}, imports, origins, trustPackages := request.trustPackages
    records := if request.records.isEmpty then none else some records }
  return world.including file.env

/--
The environment that the replay starts from: the imports, less those that are not trusted. Importing the
others afresh would copy each file that is mapped already, and Mathlib's are gigabytes.
-/
def trusted (world : World) : Environment := Id.run do
  if world.origins.all world.trusts then return world.imports
  let kernel := world.imports.toKernelEnv
  let mut kept := kernel.constants.map₁
  for module in world.imports.header.moduleData, origin in world.origins do
    unless world.trusts origin do
      kept := module.constNames.foldl (init := kept) fun kept name =>
        if world.trusts (world.origin name) then kept else kept.erase name
  let constants : ConstMap := { kernel.constants with map₁ := kept }
  return .ofKernelEnv (private% kernel with constants := constants)

/-- `env` with constants that the kernel has accepted before. -/
def admit (env : Environment) (block : Array ConstantInfo) : Environment :=
  let kernel := env.toKernelEnv
  let constants : ConstMap := block.foldl (fun all c => all.insert c.name c) kernel.constants
  .ofKernelEnv (private% kernel with constants := constants)

/-- The constants that the kernel takes in one declaration with `info`. -/
def block (world : World) (info : ConstantInfo) : Array ConstantInfo := Id.run do
  let owner := match info with
    | .ctorInfo ctor => world.find? ctor.induct
    | .recInfo recursor => recursor.all.head?.bind world.find?
    | _ => info
  let some (.inductInfo type) := owner | return #[info]
  let mut names := (Array.range type.numNested).map fun i => (mkRecName type.all.head!).appendIndexAfter (i + 1)
  for name in type.all do
    if let some (.inductInfo member) := world.find? name then
      names := names ++ #[name, mkRecName name] ++ member.ctors
  return if names.contains info.name then names.filterMap world.find? else #[info]

end World

/-- The first step of a shortest chain of declarations to `leaf`. -/
structure Link where
  leaf : Name
  next : Name
  length : Nat

structure Walk where
  kernel : Environment
  /-- A constant is here from when the walk enters it, so that a cycle ends. -/
  links : NameMap (Array Link) := {}
  faults : NameMap String := {}
  /-- What the kernel unfolded to accept each constant. It counts that only if `kernel` has its diagnostics on. -/
  unfolded : NameMap (Array Name) := {}

abbrev WalkM := ReaderT World <| StateRefT Walk IO

def standardAxioms : Array Name := #[``propext, ``Classical.choice, ``Quot.sound]

/-- The constants that `info` mentions. -/
def uses (info : ConstantInfo) : Array Name :=
  info.type.getUsedConstants ++ ((info.value? (allowOpaque := true)).map (·.getUsedConstants)).getD #[]

def linksOf (name : Name) : WalkM (Array Link) := return ((← get).links.find? name).getD #[]

private def record (name : Name) (links : Array Link) : WalkM Unit :=
  modify fun walk => { walk with links := walk.links.insert name links }

/-- The axioms of a constant of Lean's library, if they are all standard and so need no chain. -/
private def shortcut? (world : World) (name : Name) : Option (Array Link) := do
  guard (world.origin name == .toolchain)
  let : MonadEnv (StateM Environment) := { getEnv := get, modifyEnv := modify }
  let axioms : Array Name := (collectAxioms name : StateM Environment _).run' world.imports
  guard (axioms.all standardAxioms.contains)
  return axioms.map fun leaf => { leaf, next := leaf, length := if leaf == name then 0 else 1 }

def unfoldedIn (kernel : Kernel.Environment) : Array Name :=
  kernel.diagnostics.unfoldCounter.foldl (fun all name _ => all.push name) #[]

/-- Has the kernel check a block, and returns the fault if there is one. -/
private def replay (block : Array ConstantInfo) : WalkM (Option String) := do
  if block.any (fun c => c.isUnsafe || c.isPartial) then return "unsafe"
  let world ← read
  if block.any (world.refused.contains ·.name) then return "refused"
  let kernel := (← get).kernel
  let imported := block.all (!world.own.contains ·.name)
  if imported && block.all (kernel.toKernelEnv.constants.contains ·.name) then return none
  let records := world.records.filter fun _ => imported
  if ← records.elim (pure false) fun records => block.allM (records.has ·.name) then
    modify ({ · with kernel := World.admit kernel block })
    return none
  match ← (replayed kernel block).toBaseIO with
  | .ok kernel =>
    let (counts, names) := (kernel.toKernelEnv.diagnostics, unfoldedIn kernel.toKernelEnv)
    modify fun walk => { walk with
      kernel := .ofKernelEnv kernel.toKernelEnv.resetDiag
      unfolded := if counts.enabled then block.foldl (·.insert ·.name names) walk.unfolded else walk.unfolded }
    if let some records := records then block.forM (records.add ·.name)
    return none
  | .error error => return error.toString

/-- Settles a block once all that it uses is settled. -/
private def leave (block : Array ConstantInfo) (used : Array Name) : WalkM Unit := do
  let mut links : Array Link := #[]
  for next in used do
    for below in ← linksOf next do
      let link := { below with next, length := below.length + 1 }
      match links.findIdx? (·.leaf == link.leaf) with
      | none => links := links.push link
      | some i => links := links.modify i fun known => if link.length < known.length then link else known
  -- What rests on a fault is not replayed: it could only fail for the lack of that constant.
  let faults := (← get).faults
  let fault? ← if links.any (faults.contains ·.leaf) then pure none else replay block
  for c in block do
    if let some fault := fault? then
      modify fun walk => { walk with faults := walk.faults.insert c.name fault }
    let isLeaf := fault?.isSome || c.isAxiom
    record c.name (if isLeaf then links.push { leaf := c.name, next := c.name, length := 0 } else links)

private inductive Step
  | enter (name : Name)
  | leave (block : Array ConstantInfo) (used : Array Name)

/-- Settles `root` and all under it. The stack is explicit, since chains can be very long. -/
def visit (root : Name) : WalkM Unit := do
  let world ← read
  let mut stack := [Step.enter root]
  while true do
    let step :: rest := stack | break
    stack := rest
    match step with
    | .leave block used => leave block used
    | .enter name =>
      if (← get).links.contains name then continue
      if let some links := shortcut? world name then
        record name links
      else if let some info := world.find? name then -- else the kernel refuses whatever uses it
        let block := world.block info
        block.forM (record ·.name #[])
        let used := block.flatMap uses
        stack := used.foldl (fun stack name => .enter name :: stack) (.leave block used :: stack)

def World.isStandard (world : World) (name : Name) : Bool :=
  standardAxioms.contains name && world.origin name == .toolchain

/-- Whether the kernel accepts `name`, on the standard axioms alone. -/
def isClean (name : Name) : WalkM Bool := do
  visit name
  return (← linksOf name).all ((← read).isStandard ·.leaf)

/-- A name as its author wrote it. -/
def display (name : Name) : String := (privateToUserName name).eraseMacroScopes.toString

/-- The declarations from `name` down to `leaf`, both included. -/
def chain (name leaf : Name) : WalkM (Array Name) := do
  let mut names := #[name]
  while names.back! != leaf do
    let link? := (← linksOf names.back!).find? (·.leaf == leaf)
    names := names.push ((link?.map (·.next)).getD leaf)
  return names

end Tightspec.Audit
