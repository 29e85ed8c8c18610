import TightspecImport
import TightspecAgrees

/-! What a program is given: a file that has been elaborated. -/
open Lean

namespace Tightspec

/-- Go writes an empty list as null. -/
instance (priority := high) [FromJson α] : FromJson (Array α) where
  fromJson? json := if json.isNull then pure #[] else Array.fromJson? json

/-- A file after its last command. Commands that failed are missing, or rest on `sorry`. -/
structure Elaborated where
  path : String
  fileMap : FileMap
  setup : ModuleSetup
  /-- The compiled imports, with the private ones that `setup` leaves out for a `module`. -/
  fullArtifacts : NameMap ImportArtifacts
  /-- The folders of the dependencies that Lake fetched, spelt as the paths in `setup` are. -/
  packages : Array System.FilePath
  /-- The environment before the first command, which the file's code has had no way to change. -/
  imported : Environment
  loaded : Loaded
  /-- These hold `importsInFull` and `inFull`, once they have been asked for. -/
  (full whole : IO.Ref (Option Environment))
  env : Environment
  /-- The file was not elaborated: `imported` and `env` have its compiled module, and there are no commands. -/
  isImported : Bool
  /-- Its compiled module, if the proofs were taken from there. -/
  built : Option Built
  options : Options
  /-- The state in which a further command would run. -/
  state : Elab.Command.State
  commands : Array Syntax
  /-- What the elaborator recorded of each command. -/
  infoTrees : Array Elab.InfoTree
  messages : Array Message
  /-- A file for the program's progress, which the caller gets if the process is stopped. -/
  journal : System.FilePath

namespace Elaborated

/-- The constants that the file added. -/
def declared (file : Elaborated) : Array ConstantInfo :=
  match file.isImported, file.env.getModuleIdx? file.setup.name with
  | true, some index => file.env.header.moduleData[index.toNat]!.constants
  | _, _ => file.env.toKernelEnv.constants.foldStage2 (fun all _ info => all.push info) #[]

/-- Where the source declares `name`, after its doc comment and its modifiers. -/
def position? (file : Elaborated) (name : Name) : Option Position :=
  declRangeExt.find? (level := .server) file.env name |>.map (·.selectionRange.pos)

/-- Runs `action` at the end of the file, with no limit on heartbeats. -/
def runMeta (file : Elaborated) (action : MetaM α) : IO α :=
  let context : Core.Context :=
    { fileName := file.path, fileMap := file.fileMap, options := maxHeartbeats.set file.options 0,
      maxHeartbeats := 0 }
  Prod.fst <$> action.run'.toIO context { env := file.env }

private def once (cell : IO.Ref (Option α)) (make : IO α) : IO α := do
  (← cell.get).getDM do
    let made ← make
    cell.set made
    return made

private def sources (file : Elaborated) : Sources := { artifacts := file.fullArtifacts, packages := file.packages }

/-- The file's imports with the bodies and attributes that the module system hides. -/
def importsInFull (file : Elaborated) : IO Environment := do
  unless file.imported.header.isModule do return file.imported
  once file.full (file.loaded.importInFull (sources file) file.imported.header.imports file.options)

/-- `env` with a place for each extension that a later import has registered. -/
private def withAllExtensions (env : Environment) : IO Environment := either% (do
  let grown (kernel : Kernel.Environment) : IO Kernel.Environment := do
    let extensions ← EnvExtension.ensureExtensionsArraySize (private% kernel extensions)
    return private% kernel with extensions := extensions
  let base := private% env base
  let (hidden, shown, checked) := (← grown (private% base «private»), ← grown (private% base «public»), ← grown env.toKernelEnv)
  let base := private% (private% base with «private» := hidden) with «public» := shown
  return private% (private% env with base := base) with checked := .pure checked) (pure env)

/-- The file's last environment, written as a module and imported with nothing hidden. -/
def asImported (file : Elaborated) : IO Environment :=
  once file.whole <| IO.FS.withTempDir fun dir => do
    let (module, olean) := (file.setup.name, dir / "File.olean")
    discard file.importsInFull
    writeModule (← withAllExtensions file.env) olean
    let files := artifactsAt file.env.header.isModule olean
    return withPrivateNames (← file.loaded.importWritten (sources file) module files file.options) module

/-- The file's last environment, with nothing that the module system hides. -/
def inFull (file : Elaborated) : IO Environment := if file.env.header.isModule then file.asImported else pure file.env

/-- The origin of each module of `imports`, by its index. -/
def origins (file : Elaborated) (imports : Environment) : IO (Array Origin) := (sources file).origins imports.header.moduleNames

end Elaborated

end Tightspec
