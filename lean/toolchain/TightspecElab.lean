import Lean

/-!
Elaborates one file as `lean` would, and hands the outcome to a program.
The other end of the exchange is `Runner.Run` in `run.go`.
-/
open Lean

namespace Tightspec

/-- A file after its last command. Commands that failed are missing, or rest on `sorry`. -/
structure Elaborated where
  path : String
  fileMap : FileMap
  setup : ModuleSetup
  /-- The compiled imports, with the private ones that `setup` leaves out for a `module`. -/
  fullArtifacts : NameMap ImportArtifacts
  /-- The environment before the first command, which the file's code has had no way to change. -/
  imported : Environment
  env : Environment
  options : Options
  /-- The state in which a further command would run. -/
  state : Elab.Command.State
  messages : Array Message

namespace Elaborated

/-- The constants that the file added. -/
def declared (file : Elaborated) : Array ConstantInfo :=
  file.env.toKernelEnv.constants.foldStage2 (fun all _ info => all.push info) #[]

/-- Where the source declares `name`, after its doc comment and its modifiers. -/
def position? (file : Elaborated) (name : Name) : Option Position :=
  declRangeExt.find? (level := .server) file.env name |>.map (·.selectionRange.pos)

/-- Runs `action` at the end of the file, with no limit on heartbeats. -/
def runMeta (file : Elaborated) (action : MetaM α) : IO α :=
  let context : Core.Context :=
    { fileName := file.path, fileMap := file.fileMap, options := maxHeartbeats.set file.options 0,
      maxHeartbeats := 0 }
  Prod.fst <$> action.run'.toIO context { env := file.env }

/-- The file's imports with the bodies and attributes that the module system hides. -/
def importsInFull (file : Elaborated) : IO Environment := do
  unless file.imported.header.isModule do return file.imported
  unsafe enableInitializersExecution
  importModules file.imported.header.imports {} (loadExts := true) (leakEnv := true) (arts := file.fullArtifacts)

end Elaborated

private structure Job where
  path : String
  source : String
  setup : Option ModuleSetup
  fullSetup : Option ModuleSetup
  request : Json
  /-- The file for the reply. Standard output will not do: the user's code may write there. -/
  output : String
  deriving FromJson

/-- Returns Lean's messages, and the file unless its imports failed. -/
private def elaborate (job : Job) : IO (Array Message × Option Elaborated) := do
  unsafe enableInitializersExecution
  let setup := job.setup.getD { name := `_stdin }
  let input := Parser.mkInputContext job.source job.path
  let defaults := Elab.async.set (internal.cmdlineSnapshots.set {} true) true
  let snapshot ← Language.Lean.process (old? := none) (fun header => do
    liftM <| setup.dynlibs.forM loadDynlib
    return .ok {
      mainModuleName := setup.name, package? := setup.package?
      isModule := setup.isModule || header.isModule
      imports := setup.imports?.getD header.imports, importArts := setup.importArts
      plugins := setup.plugins
      opts := defaults.mergeBy (fun _ _ own => own) setup.options.toOptions }) { input with }
  let messages := (Language.toSnapshotTree snapshot).getAll.flatMap
    (·.diagnostics.msgLog.toArray.filter (!·.isSilent))
  let file? := do
    let first := (← snapshot.processedResult.get).cmdState
    let last ← Language.Lean.waitForFinalCmdState? snapshot
    return {
      path := job.path, fileMap := input.fileMap, setup, messages
      fullArtifacts := (job.fullSetup.getD setup).importArts
      imported := first.env, env := last.env, state := last, options := first.scopes.head!.opts }
  return (messages, file?)

/-- The whole `main` of a program: reads a job, elaborates its file, and writes what `answer` returns. -/
def serve [FromJson α] [ToJson β] (answer : Elaborated → α → IO β) : IO Unit := do
  let job : Job ← IO.ofExcept (Json.parse (← (← IO.getStdin).readToEnd) >>= fromJson?)
  initSearchPath (← findSysroot)
  let (messages, file?) ← elaborate job
  let outcome ← try
      let some file := file? | pure ("importsFailed", toJson true)
      pure ("reply", toJson (← answer file (← IO.ofExcept (fromJson? job.request))))
    catch error => pure ("failure", toJson error.toString)
  let messages ← messages.mapM (·.toJson)
  IO.FS.writeFile job.output (Json.mkObj [("messages", .arr messages), outcome]).compress
  -- Freeing the environments takes time, and a task that the file started may never end.
  IO.Process.forceExit 0

end Tightspec
