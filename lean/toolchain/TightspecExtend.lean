import TightspecModules

/-!
Imports a few modules on top of an environment that has the many before them.

The time of an import goes into the table of constants, and into the tables of the scoped extensions: instances,
`simp` lemmas, syntax. Those are taken from the earlier environment, and the new entries are added in Lean's own order.
All else is made as `finalizeImport` makes it.
-/
open Lean

namespace Tightspec

private def kernelOf (env : Environment) (exported : Bool) : Kernel.Environment := tested% (
  if exported then private% (private% env base) «public» else private% (private% env base) «private») env.toKernelEnv

/-- Changes the private and the public side of an environment that has only imports. -/
private def withKernels (env : Environment) (change : Bool → Kernel.Environment → Kernel.Environment) : Environment := tested% (
  let (hidden, shown) := (change false (kernelOf env false), change true (kernelOf env true))
  let base := private% (private% env base) with «private» := hidden
  let base := private% base with «public» := shown
  private% (private% env with base := base) with checked := .pure hidden) env

/-- `env` as if it had just been imported for this header: what Lean has derived in it on demand is forgotten. -/
def renewed (env : Environment) (imports : Array Import) (options : Options) : IO Environment := tested% (do
  let some context := private% env importRealizationCtx? | return env
  let env := withKernels (private% env with importRealizationCtx? := none) fun _ kernel =>
    private% kernel with header := private% kernel.header with imports := imports
  let derived ← IO.mkRef {}
  let context := private% (private% context with opts := options) with realizeMapRef := derived
  return private% env with importRealizationCtx? := some (private% context with env := unsafe unsafeCast env)) (pure env)

/-- `view` in which some modules have no constants. -/
private def hollowed (view : ImportState) (names : Array Name) : ImportState := tested% (
  let hollow : Array (ModuleData × CompactedRegion) → _ := Array.map fun (data, region) =>
    ({ data with constants := #[], constNames := #[], extraConstNames := #[] }, region)
  private% view with moduleNameMap := names.foldl (init := private% view moduleNameMap) fun modules name =>
    Std.HashMap.modify modules name fun module =>
      private% (private% module with parts := hollow (private% module parts)) with irParts := hollow (private% module irParts)) view

/-- Two modules may have the same theorem. Gives nothing if they differ on a name. -/
private def joined? (earlier later : ConstMap) : Option ConstMap := tested% (do
  let subsumes := hidden% Lean.Environment Lean.subsumesInfo
  let mut all := earlier.map₁
  for (name, info) in later.map₁ do
    match all[name]? with
    | none => all := all.insert name info
    | some known => if subsumes all info known then all := all.insert name info else guard (subsumes all known info)
  return { earlier with map₁ := all }) none

private abbrev Scoped := ScopedEnvExtension EnvExtensionEntry EnvExtensionEntry EnvExtensionState

/-- Goes on with the import of a scoped extension. Gives nothing if that has a last step, which has been taken. -/
private unsafe def resumed? (extension : Scoped) (base : Environment) (entries : Array (Array EnvExtensionEntry)) :
    ImportM (Option EnvExtensionState) := tested% (do
  let descr := extension.descr
  let initial ← descr.mkInitial
  let earlier := extension.ext.getState (asyncMode := .sync) base
  let (true, [top]) := (ptrEq (descr.finalizeImport initial) initial, earlier.stateStack) | return none
  let mut (state, scopedEntries) := (top.state, earlier.scopedEntries)
  for entry in (entries.extract base.header.modules.size).flatten do
    match (unsafeCast entry : ScopedEnvExtension.Entry EnvExtensionEntry) with
    | .global stored => state := descr.addEntry state (← descr.ofOLeanEntry state stored)
    | .scoped scope stored => scopedEntries := scopedEntries.insert scope (← descr.ofOLeanEntry state stored)
  return some (unsafeCast { earlier with stateStack := [{ top with state }], scopedEntries })) (pure none)

/--
Imports `view`, which starts with the modules of `base`. The others must have no initializer to run.
Gives nothing where only a whole import will do.
-/
def extended? (base : Environment) (view : ImportState) (imports : Array Import) (options : Options) :
    IO (Option Environment) := tested% (do
  let level : OLeanLevel := if base.header.isModule then .exported else .private
  let count := base.header.modules.size
  let bare ← finalizeImport (hollowed view base.header.moduleNames) imports options 0 false false level
  let constants? (exported : Bool) := joined? (kernelOf base exported).constants (kernelOf bare exported).constants
  let (some hidden, some shown) := (constants? false, constants? true) | return none
  let places := (kernelOf bare false).const2ModIdx.fold (·.insertIfNew · ·) (kernelOf base false).const2ModIdx
  let moduleData := base.header.moduleData ++ bare.header.moduleData.extract count
  let mut env := withKernels bare fun exported kernel =>
    let kernel := private% kernel with const2ModIdx := places
    let kernel := private% kernel with header := private% kernel.header with moduleData := moduleData
    private% kernel with constants := if exported then shown else hidden
  let scopedOnes ← scopedEnvExtensionsRef.get
  for extension in ← persistentEnvExtensionsRef.get do
    let stored := extension.toEnvExtension.getState (asyncMode := .sync) env
    let importing : ImportM EnvExtensionState := do
      let resumed ← (scopedOnes.find? (·.ext.name == extension.name)).bindM fun own => unsafe resumed? own base stored.importedEntries
      resumed.getDM (extension.addImportedFn stored.importedEntries)
    env := extension.toEnvExtension.setState (asyncMode := .sync) env { stored with state := ← importing { env, opts := options } }
  renewed env imports options) (pure none)

end Tightspec
