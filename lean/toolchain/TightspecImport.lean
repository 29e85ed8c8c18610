import TightspecExtend

/-!
Imports for many files in one process. Most of what a file imports is Lean's library and the dependencies, and the
same as for the next file. That part, the *base*, is imported once, and the modules of the project are put on top.
-/
open Lean

namespace Tightspec

/-- What a process has imported. -/
structure Library where
  modules : ImportState
  /-- Those made since the last initializer ran, which may have added to what an environment must have. -/
  bases : Array (Array (Name × List Bool) × Environment) := #[]
  /-- All bases that were ever made. -/
  made : Array Environment := #[]
  /-- The modules whose initializers have run. -/
  initialized : NameSet := {}
  /-- Those of them of which only the `meta` ones have. Lean never makes up for the rest. -/
  halfInitialized : NameSet := {}
  /-- The modules of the project whose metaprograms may have run. -/
  acting : NameSet := {}
  /-- The files of each module that Lake gave, and their times. -/
  stamps : NameMap String := {}
  /-- Every import went through `Loaded.import`, and no native code was loaded. So the process may have other imports. -/
  isOpen : Bool := tested% true false

abbrev Loaded := IO.Ref Library

def Loaded.new : IO Loaded := do IO.mkRef { modules := (← (pure () : ImportStateM Unit).run).2 }

/-- Bases are never freed, so a process takes no new file once they have this many constants. -/
def Library.isFull (library : Library) : Bool := library.made.foldl (· + ·.toKernelEnv.constants.map₁.size) 0 > 1500000

/-- The modules that may have left something in the process. It suits only a file that imports them all. -/
def Library.traces (library : Library) : Array Name := (library.initialized ++ library.acting).toArray

/--
Whether `env` has code of its own under a name that is Lean's in an earlier import. The interpreter keeps, for the
whole process, the native code that it has found for a name.
-/
def Library.clashes (library : Library) (env : Environment) (arts : NameMap ImportArtifacts) : Bool :=
  let isLeans (base : Environment) (name : Name) :=
    (base.getModuleIdxFor? name).any fun index => !library.stamps.contains base.header.modules[index.toNat]!.module
  let clashing (info : ConstantInfo) := !info.isTheorem && library.made.any (isLeans · info.name)
  let given := (env.header.moduleNames.zip env.header.moduleData).filter (arts.contains ·.1)
  given.any (·.2.constants.any clashing) || env.toKernelEnv.constants.foldStage2 (fun found _ info => found || clashing info) false

/-- Notes which initializers the first import of a file leaves out. Tells whether just those were left out `before`. -/
def Loaded.isInitializedFor (loaded : Loaded) (before : Library) (env : Environment) : IO Bool := do
  let library ← loaded.get
  let half := library.initialized.toArray.filter fun name => initializesAtRunTime library.modules name &&
    (env.getModuleIdx? name).any (env.header.modules[·.toNat]!.irPhases == .runtime)
  loaded.set { library with halfInitialized := library.halfInitialized.insertMany half }
  return before.initialized.all fun name => half.contains name == before.halfInitialized.contains name

/-- Notes the files of some modules, and tells whether those that are loaded are still the same. -/
def Loaded.isCurrent (loaded : Loaded) (arts : NameMap ImportArtifacts) : IO Bool := do
  let mut stamps := (← loaded.get).stamps
  for (name, files) in arts do
    let times ← (files.olean?.toList ++ files.oleanPrivate?.toList).mapM fun path => do
      return (path.toString, (← path.metadata.toBaseIO).toOption.map fun file => reprStr file.modified)
    if (stamps.find? name).any (· != toString times) then return false
    stamps := stamps.insert name (toString times)
  loaded.modify ({ · with stamps })
  return true

private def finalized (view : ImportState) (imports : Array Import) (options : Options) (isModule : Bool) : IO Environment :=
  either% (finalizeImport view imports options (leakEnv := true) (loadExts := true) (level := if isModule then .exported else .private))
    declined

/-- Where a base may end: before the first module of the project after which few others come. -/
private def baseSize (origins : Array Origin) : Nat :=
  let others := (List.range origins.size).filter (origins[·]! != .project)
  let start := others.reverse[origins.size / 10]?.getD 0
  start + ((origins.extract start).takeWhile (· != .project)).size

/-- Makes the environment of a view. Its base has each initializer that is yet to run. -/
private def Loaded.environment (loaded : Loaded) (sources : Sources) (view : ImportState) (imports : Array Import)
    (options : Options) (isModule : Bool) : IO Environment := tested% (do
  let (names, origins, library) := (namesIn view, ← sources.origins (namesIn view), ← loaded.get)
  let pending := (names.zip origins).filterMap fun (name, origin) =>
    if !library.initialized.contains name && initializes view name origin then some name else none
  unless pending.isEmpty do loaded.set { library with bases := #[], initialized := library.initialized.insertMany pending }
  let (key, least) := (outline view, max (baseSize origins) (names.popWhile (!pending.contains ·)).size)
  if least == 0 then return ← finalized view imports options isModule
  let fitting := (← loaded.get).bases.find? fun (start, base) =>
    base.header.isModule == isModule && start.size ≥ least && start.isPrefixOf key
  let base ← (fitting.map (·.2)).getDM do
    let base ← finalized (narrowed view (names.extract 0 least)) imports options isModule
    loaded.modify fun library => { library with bases := library.bases.push (key.extract 0 least, base), made := library.made.push base }
    return base
  if base.header.modules.size == names.size then return ← renewed base imports options
  (← extended? base view imports options).getDM (finalized view imports options isModule)) (finalized view imports options isModule)

/-- Imports what a header asks for. It may fail where Lean's own import would not. -/
def Loaded.import (loaded : Loaded) (sources : Sources) (imports : Array Import) (options : Options) (isModule : Bool) :
    IO Environment := withImporting do
  unsafe enableInitializersExecution
  if isModule && (tested% false true) then
    let modules : ImportState ← either% (Prod.snd <$> (importModulesCore imports .exported sources.artifacts).run) declined
    loaded.modify ({ · with modules })
    return ← finalized modules imports options true
  let modules ← loadInFull (← loaded.get).modules imports sources.artifacts
  let whole ← (fullView? modules imports).getDM declined
  loaded.modify ({ · with modules })
  let view ← if isModule then (moduleView? modules imports).getDM declined else pure whole
  loaded.environment sources view imports options isModule

/-- Imports modules with nothing hidden. -/
def Loaded.importInFull (loaded : Loaded) (sources : Sources) (imports : Array Import) (options : Options) : IO Environment :=
  try loaded.import sources imports options false catch _ =>
    loaded.modify ({ · with isOpen := false })
    unsafe enableInitializersExecution
    importModules imports options (leakEnv := true) (loadExts := true) (arts := sources.artifacts)

/-- The same for a module that was just written. No later import sees it. -/
def Loaded.importWritten (loaded : Loaded) (sources : Sources) (module : Name) (files : ImportArtifacts) (options : Options) :
    IO Environment := do
  let modules := (← loaded.get).modules
  let resume (modules : ImportState) : IO Unit := loaded.modify fun library =>
    { library with modules, bases := library.bases.filter (·.1.all (·.1 != module)) }
  resume (unloaded modules module)
  try loaded.importInFull { sources with artifacts := sources.artifacts.insert module files } #[{ module }] options
  finally resume modules

/-- Lets the private constants of an imported module be named, as they can be within it. -/
def withPrivateNames (env : Environment) (module : Name) : Environment :=
  let constants := (env.getModuleIdx? module).elim #[] (env.header.moduleData[·.toNat]!.constNames)
  constants.foldl (init := env) fun env name =>
    let written := privateToUserName name
    if written.isInternalDetail || env.contains written then env else addAlias env written name

end Tightspec
