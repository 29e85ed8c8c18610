import TightspecVersion

/-!
A `module` sees only a part of its imports, and we need the rest too. A second import would copy each compiled
file into memory, as the first has taken its address. So a later import goes on from what the first has loaded.
-/
open Lean Elab Meta

namespace Tightspec

private def fieldOf (value : Syntax) (field : Ident) : TermElabM (Expr × Name × Nat) := do
  let value ← Term.withSynthesize (Term.elabTerm value none)
  let name := (← whnfR (← inferType value)).getAppFn.constName
  let some index := (getStructureFields (← getEnv) name).idxOf? field.getId | throwError "{name} has no field {field}"
  return (value, name, index)

/-- `value.field`, although that is private. -/
elab "private% " value:term:max field:ident : term => do
  let (value, name, index) ← fieldOf value field
  return .proj name index value

/-- `{ value with field := new }`, although that is private. -/
elab "private% " value:term:max " with " field:ident " := " new:term : term => do
  let (value, name, index) ← fieldOf value field
  let fields := (getStructureFields (← getEnv) name).mapIdx fun i _ => Expr.proj name i value
  let new ← Term.elabTermEnsuringType new (← inferType fields[index]!)
  return mkAppN (.const (getStructureCtor (← getEnv) name).name []) (fields.set! index new)

/-- The compiled files that a process has loaded. -/
abbrev Loaded := IO.Ref (Option ImportState)

/-- Imports what the header of a `module` asks for. Gives nothing where `importHeader` has to do that. -/
def importKeeping (loaded : Loaded) (setup : ModuleSetup) (imports : Array Import) (options : Options)
    (arts : NameMap ImportArtifacts) : IO (Option Environment) :=
  either% (try withImporting do
      unless setup.plugins.isEmpty do return none
      let (_, state) ← (importModulesCore imports .exported arts).run
      let env ← finalizeImport state imports options (leakEnv := true) (loadExts := true) (level := .exported)
      loaded.set state
      return some ((env.setMainModule setup.name).setModulePackage setup.package?)
    catch _ => pure none)
    (pure none)

/-- Adds `module` to `order`, after all that it imports. -/
private partial def postorder (importsOf : Name → Array Import) (order : Array Name × NameSet) (module : Import) :=
  if order.2.contains module.module then order else
  let (names, seen) := (importsOf module.module).foldl (postorder importsOf) (order.1, order.2.insert module.module)
  (names.push module.module, seen)

/-- Imports modules with nothing hidden. They must import all that is loaded. -/
def importInFull (loaded : Loaded) (imports : Array Import) (options : Options) (arts : NameMap ImportArtifacts) :
    IO Environment := do
  unsafe enableInitializersExecution
  let afresh := importModules imports options (leakEnv := true) (loadExts := true) (arts := arts)
  let some state ← loaded.get | afresh
  either% (withImporting do
      -- Lean does not look again below a module that it has in full already, so each is named.
      let known := (private% state moduleNames).map fun module => ({ module } : Import)
      let (_, state) ← (importModulesCore (imports ++ known) .private arts).run state
      loaded.set state
      let importsOf (name : Name) : Array Import := ((private% state moduleNameMap).get? name).elim #[] fun module =>
        (Array.getD ((private% module parts).map (·.1.imports)) 0 #[])
      let order := (imports.foldl (postorder importsOf) (#[], {})).1
      finalizeImport (private% state with moduleNames := order) imports options (leakEnv := true) (loadExts := true))
    afresh

/-- Lets the private constants of an imported module be named, as they can be within it. -/
def withPrivateNames (env : Environment) (module : Name) : Environment :=
  let constants := (env.getModuleIdx? module).elim #[] (env.header.moduleData[·.toNat]!.constNames)
  constants.foldl (init := env) fun env name =>
    let written := privateToUserName name
    if written.isInternalDetail || env.contains written then env else addAlias env written name

end Tightspec
