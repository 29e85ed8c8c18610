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
  bases : Array (Array (Name × List Bool) × Environment) := #[]
  /-- The files of each module that Lake gave, and their times. -/
  stamps : NameMap String := {}
  /-- No import can have changed the process, so it may import anything else. -/
  isOpen : Bool := tested% true false

abbrev Loaded := IO.Ref Library

def Loaded.new : IO Loaded := do IO.mkRef { modules := (← (pure () : ImportStateM Unit).run).2 }

/-- Bases are never freed, so a process takes no new file once they have this many constants. -/
def Library.isFull (library : Library) : Bool :=
  library.bases.foldl (· + ·.2.toKernelEnv.constants.map₁.size) 0 > 1500000

/--
Whether `env` has code of its own under a name that is Lean's in an earlier import. The interpreter keeps, for the
whole process, the native code that it has found for a name.
-/
def Library.clashes (library : Library) (env : Environment) (arts : NameMap ImportArtifacts) : Bool :=
  let isLeans (base : Environment) (name : Name) :=
    (base.getModuleIdxFor? name).any fun index => !arts.contains base.header.modules[index.toNat]!.module
  let clashing (info : ConstantInfo) := !info.isTheorem && library.bases.any (isLeans ·.2 info.name)
  let given := (env.header.moduleNames.zip env.header.moduleData).filter (arts.contains ·.1)
  given.any (·.2.constants.any clashing) || env.toKernelEnv.constants.foldStage2 (fun found _ info => found || clashing info) false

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

/-- The origin of each module of a view, and whether it has initializers. -/
private def surveyed (sources : Sources) (view : ImportState) : IO (Array (Origin × Bool)) :=
  return ((namesIn view).zip (← sources.origins (namesIn view))).map fun (name, origin) => (origin, initializes view name origin)

/-- Makes the environment of a view. Its base ends before the first module of the project, or after the last initializer. -/
private def Loaded.environment (loaded : Loaded) (sources : Sources) (view : ImportState) (imports : Array Import)
    (options : Options) (isModule : Bool) : IO Environment := tested% (do
  let modules ← surveyed sources view
  let count := max (modules.takeWhile (·.1 != .project)).size (modules.popWhile (!·.2)).size
  if count == 0 then return ← finalized view imports options isModule
  let start := narrowed view ((namesIn view).extract 0 count)
  let key := outline start
  let base ← (((← loaded.get).bases.find? fun (other, base) => base.header.isModule == isModule && other == key).map (·.2)).getDM do
    let base ← finalized start imports options isModule
    loaded.modify fun library => { library with bases := library.bases.push (key, base) }
    return base
  if count == modules.size then return ← renewed base imports options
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
  let isInert := !(← surveyed sources whole).any (·.2)
  loaded.modify fun library => { library with modules, isOpen := library.isOpen && isInert }
  let view ← if isModule then (moduleView? modules imports).getDM declined else pure whole
  loaded.environment sources view imports options isModule

/-- Imports modules with nothing hidden. -/
def Loaded.importInFull (loaded : Loaded) (sources : Sources) (imports : Array Import) (options : Options) : IO Environment :=
  try loaded.import sources imports options false catch _ =>
    loaded.modify ({ · with isOpen := false })
    unsafe enableInitializersExecution
    importModules imports options (leakEnv := true) (loadExts := true) (arts := sources.artifacts)

/-- The same for a module that was just written. No later import sees it. -/
def Loaded.importWritten (loaded : Loaded) (sources : Sources) (module : Name) (olean : System.FilePath) (options : Options) :
    IO Environment := do
  let modules := (← loaded.get).modules
  loaded.modify ({ · with modules := unloaded modules module })
  try loaded.importInFull { sources with artifacts := sources.artifacts.insert module (artifactsAt olean) } #[{ module }] options
  finally loaded.modify ({ · with modules })

/-- Lets the private constants of an imported module be named, as they can be within it. -/
def withPrivateNames (env : Environment) (module : Name) : Environment :=
  let constants := (env.getModuleIdx? module).elim #[] (env.header.moduleData[·.toNat]!.constNames)
  constants.foldl (init := env) fun env name =>
    let written := privateToUserName name
    if written.isInternalDetail || env.contains written then env else addAlias env written name

end Tightspec
