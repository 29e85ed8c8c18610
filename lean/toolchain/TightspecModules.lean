import TightspecPrivate

/-!
Loads each compiled module once in a process. A second load would copy the file into memory, as the first has
taken its address. So all that is loaded stays in one `ImportState`, and a header gets its own view of that.
-/
open Lean

namespace Tightspec

/-- Where a module comes from, which decides how far it is trusted. -/
inductive Origin
  /-- Lean's own library. -/
  | toolchain
  /-- A dependency that Lake fetched. -/
  | package
  | project
  deriving BEq, Inhabited

/-- Where the compiled imports of a file lie. -/
structure Sources where
  /-- With the private parts that Lake's setup leaves out for a `module`. -/
  artifacts : NameMap ImportArtifacts
  /-- The folders of the dependencies that Lake fetched, spelt as the paths of the artifacts are. -/
  packages : Array System.FilePath

def Sources.origins (sources : Sources) (modules : Array Name) : IO (Array Origin) := do
  let library ← getLibDir (← findSysroot)
  let originOf (path : System.FilePath) : Origin :=
    let under (dir : System.FilePath) := path.toString.startsWith (dir / "").toString
    if under library then .toolchain else if sources.packages.any under then .package else .project
  let mut byRoot : NameMap Origin := {}
  let mut origins := #[]
  for module in modules do
    -- Lean seeks all modules of one root in one folder.
    if let some origin := ((sources.artifacts.find? module).bind (·.olean?)).map originOf <|> byRoot.find? module.getRoot then
      origins := origins.push origin
    else
      let origin := originOf (← findOLean module)
      (origins, byRoot) := (origins.push origin, byRoot.insert module.getRoot origin)
  return origins

/-- An import that is left to Lean's own means. -/
def declined : IO α := throw (.userError "the import cannot be shared")

/-- The modules of a state, in the order of their import. -/
def namesIn (state : ImportState) : Array Name := either% (private% state moduleNames) #[]

/-- A view with only those modules. -/
def narrowed (state : ImportState) (names : Array Name) : ImportState :=
  either% (private% state with moduleNames := names) state

/-- What is loaded of a module, its public part first. -/
private def partsOf (state : ImportState) (name : Name) : Array ModuleData :=
  either% (((private% state moduleNameMap).get? name).elim #[] fun module => Array.map (·.1) (private% module parts)) #[]

private def importsOf (state : ImportState) (name : Name) : Array Import := (partsOf state name)[0]?.elim #[] (·.imports)

/-- Adds `module` to `order`, after all that it imports. -/
private partial def postorder (state : ImportState) (order : Array Name × NameSet) (module : Import) :=
  if order.2.contains module.module then order else
  let (names, seen) := (importsOf state module.module).foldl (postorder state) (order.1, order.2.insert module.module)
  (names.push module.module, seen)

/-- `state` with all that is under `imports` loaded, and nothing hidden. -/
def loadInFull (state : ImportState) (imports : Array Import) (arts : NameMap ImportArtifacts) : IO ImportState := do
  -- Lean does not look again below a module that it has in full already, so each is named where some may not be.
  let known : Array Import := tested% #[] ((namesIn state).map ({ module := · }))
  either% (Prod.snd <$> (importModulesCore (imports ++ known) .private arts).run state) declined

/-- `state` without a module, so that another of that name can be loaded. -/
def unloaded (state : ImportState) (name : Name) : ImportState :=
  either% (narrowed (private% state with moduleNameMap := (private% state moduleNameMap).erase name) ((namesIn state).erase name))
    state

/-- The view of a file that is no `module`. Gives nothing on a Lean whose state cannot be looked into. -/
def fullView? (state : ImportState) (imports : Array Import) : Option ImportState := do
  guard (!(namesIn state).isEmpty && imports.all fun direct => !(partsOf state direct.module).isEmpty)
  return narrowed state (imports.foldl (postorder state) (#[], {})).1

/-- How much of a module a `module` sees. -/
private structure Sight extends EffectiveImport where
  /-- Whether it gets the module's code, and that of all under it. -/
  runs : Bool

/-- The walk of `importModulesCore` for a `module`, over what is loaded already. -/
private partial def see (state : ImportState) (imports : Array Import) (all exported data runs : Bool) :
    StateM (Std.HashMap Name Sight × Array Name) Unit := tested% (do
  for next in imports do
    let (data, all, exported) := (data && (next.isExported || all), all && next.importAll, exported && next.isExported)
    let runs := runs || data && next.isMeta
    unless data || runs || all do continue
    let irPhases : IRPhases := if all then .all else if runs then .comptime else .runtime
    let below := see state (importsOf state next.module) all exported data runs
    let some known := (← get).1[next.module]? | do
      below
      let sight : Sight := { next with importAll := all, isExported := exported, irPhases, hasData := data, runs }
      modify fun (sights, order) => (sights.insert next.module sight, order.push next.module)
    let (all, exported, data, runs) := (all || known.importAll, exported || known.isExported, data || known.hasData, runs || known.runs)
    let irPhases := if irPhases == known.irPhases then irPhases else .all
    if (all, exported, data, runs, irPhases) != (known.importAll, known.isExported, known.hasData, known.runs, known.irPhases) then
      let sight := { known with importAll := all, isExported := exported, irPhases, hasData := data, runs }
      modify fun (sights, order) => (sights.insert next.module sight, order)
      below) (pure ())

/-- The view of a `module`, if Lean would give it one. All that is under `imports` must be loaded in full. -/
def moduleView? (state : ImportState) (imports : Array Import) : Option ImportState := tested% (do
  guard (imports.all fun direct => (partsOf state direct.module).all (·.isModule))
  let (sights, order) := ((see state imports true true true false).run ({}, #[])).run.2
  let modules := sights.fold (init := private% state moduleNameMap) fun modules name sight => Std.HashMap.modify modules name fun module =>
    let module := private% module with toEffectiveImport := sight.toEffectiveImport
    let module := private% module with needsIRTrans := sight.runs
    let module := if sight.hasData then module else private% module with parts := #[]
    if sight.runs || sight.importAll then module else private% module with irParts := #[]
  return narrowed (private% state with moduleNameMap := modules) order) none

/-- Stands for the modules of a view, and for how much it sees of each. -/
def outline (view : ImportState) : Array (Name × List Bool) := (namesIn view).map fun name =>
  (name, tested% (((private% view moduleNameMap).get? name).elim [] fun module =>
    let seen : EffectiveImport := private% module toEffectiveImport
    [seen.importAll, seen.isExported, seen.hasData, seen.irPhases == .all, private% module needsIRTrans]) [])

/-- How many initializers each part of a module has. The first part of a `module` has only the `meta` ones. -/
private def initializers (state : ImportState) (name : Name) : Array Nat := tested% (
  let code : Array ModuleData := ((private% state moduleNameMap).get? name).elim #[] fun module =>
    Array.map (·.1) (private% module irParts)
  (partsOf state name ++ code).map fun part => (part.entries.find? (·.1 == regularInitAttr.ext.name)).elim 0 (·.2.size)) #[1]

/-- Whether importing a module may run an initializer that the process has not run at its start. -/
def initializes (state : ImportState) (name : Name) (origin : Origin) : Bool :=
  !(origin == .toolchain && [`Init, `Std, `Lean].contains name.getRoot) && (initializers state name).any (· > 0)

/-- Whether a module that is loaded in full has initializers that are not `meta`. Only some imports run those. -/
def initializesAtRunTime (state : ImportState) (name : Name) : Bool :=
  let counts := initializers state name
  counts.any (· > counts[0]!)

end Tightspec
