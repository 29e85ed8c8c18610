import TightspecSealed

/-!
Elaborates a file as `lean` would, and hands the outcome to a program.
The other end of the exchange is `Runner.Run` in `run.go`.
-/
open Lean

namespace Tightspec

private structure Job where
  path : String
  source : String
  setup : Option ModuleSetup
  fullSetup : Option ModuleSetup
  packages : Array String
  request : Json
  /-- The file for the reply. Standard output will not do: the user's code may write there. -/
  output : String
  journal : String
  /-- Whether more jobs may follow, with the same setup. -/
  more : Bool
  deriving FromJson

/-- The state before a file's first command, from which any file with the same header can start. -/
private structure Start where
  imports : Array Import
  env : Environment
  options : Options

private def load (setup : ModuleSetup) (header : Elab.HeaderSyntax) (input : Parser.InputContext) :
    ExceptT MessageLog IO Start := do
  unsafe enableInitializersExecution
  let defaults := Elab.async.set (internal.cmdlineSnapshots.set {} true) true
  let options := defaults.mergeBy (fun _ _ own => own) setup.options.toOptions
  let explained {α} (action : IO α) : ExceptT MessageLog IO α := do
    match ← action.toBaseIO with
    | .ok value => return value
    | .error error => throw (MessageLog.empty.add { fileName := input.fileName, pos := ⟨1, 0⟩, data := toString error })
  explained (setup.dynlibs.forM loadDynlib)
  let (env, messages) ← Elab.processHeaderCore (leakEnv := true) header.startPos (setup.imports?.getD header.imports)
    (setup.isModule || header.isModule) options {} input 0 setup.plugins setup.name setup.package? setup.importArts
  if messages.hasErrors then throw messages
  return { imports := header.imports, env, options := ← explained (Language.Lean.reparseOptions options) }

/-- Fails with Lean's messages if the imports do. Ends the process if they are not those of `earlier`. -/
private def elaborate (job : Job) (earlier : Option Start) : ExceptT MessageLog IO (Start × Elaborated) := do
  let setup := job.setup.getD { name := `_stdin }
  let input := Parser.mkInputContext job.source job.path
  let (header, parser, messages) ← Parser.parseHeader input
  if messages.hasErrors then throw messages
  let header : Elab.HeaderSyntax := header
  if earlier.any (header.isModule || ·.imports != header.imports) then IO.Process.forceExit (α := Unit) 0
  let start ← earlier.getDM (load setup header input)
  let done ← Elab.IO.processCommandsIncrementally input parser (Elab.Command.mkState start.env {} start.options) none
  let last := done.commandState
  return (start, {
    path := job.path, fileMap := input.fileMap, setup, packages := job.packages.map (⟨·⟩), journal := job.journal
    fullArtifacts := (job.fullSetup.getD setup).importArts, imported := start.env, full := ← IO.mkRef none
    env := last.env, options := start.options, state := { last with messages := {}, infoState := { enabled := true } }
    commands := done.commands, infoTrees := last.infoState.trees.toArray
    messages := last.messages.toArray.filter (!·.isSilent) })

/-- Does one job. Gives where the next may start, if the process is fit for one. -/
private def work (job : Job) (earlier : Option Start) (answer : Elaborated → IO Json) : IO (Option Start) := do
  let write (messages : Array Message) (outcome : List (String × Json)) : IO Unit := do
    IO.FS.writeFile job.output (Json.mkObj (("messages", .arr (← messages.mapM (·.toJson))) :: outcome)).compress
  match ← (elaborate job earlier).run with
  | .error messages => write messages.toArray [("importsFailed", true)]; return none
  | .ok (start, file) =>
    match ← (do return (← answer file, ← file.isSealed) : IO _).toBaseIO with
    | .error error => write file.messages [("failure", error.toString)]; return none
    | .ok (reply, sealed) =>
      write file.messages [("reply", reply), ("sealed", sealed)]
      -- For a `module` the program imports more, and the initializers of those modules stay behind.
      return if sealed && !start.env.header.isModule then some start else none

/-- The whole `main` of a program: reads a job from a line, elaborates its file, and writes what `answer` returns. -/
def serve [FromJson α] [ToJson β] (answer : Elaborated → α → IO β) : IO Unit := do
  let mut start := none
  repeat
    let job : Job ← IO.ofExcept (Json.parse (← (← IO.getStdin).getLine) >>= fromJson?)
    initSearchPath (← findSysroot)
    start ← work job start fun file => do toJson <$> answer file (← IO.ofExcept (fromJson? job.request))
    unless job.more && start.isSome do break
    IO.println job.output
    (← IO.getStdout).flush
  -- Freeing the environments takes time, and a task that the file started may never end.
  IO.Process.forceExit 0

end Tightspec
