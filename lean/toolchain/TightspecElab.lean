import TightspecSealed

/-!
Elaborates a file as `lean` would, and hands the outcome to a program, once for each question.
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
  /-- The file's own compiled module, if Lake has built that from this source. -/
  built : Option ImportArtifacts
  /-- Whether that is to be imported, in the place of elaborating the file. -/
  imported : Bool
  /-- The modules to import, if those are more than the file's own. -/
  crowd : Array Name
  /-- Whether the messages of the commands are not wanted. -/
  quiet : Bool
  request : Json
  /-- The file for the reply. Standard output will not do: the user's code may write there. -/
  output : String
  journal : String
  /-- Whether more jobs may follow, with the same options and plugins. -/
  more : Bool
  /-- Stands for the path, the source and the setup. -/
  subject : String
  deriving FromJson

/-- The state before a file's first command, from which any file with the same header and name can start. -/
private structure Start where
  imports : Array Import
  env : Environment
  options : Options

private def Job.moduleSetup (job : Job) : ModuleSetup := job.setup.getD { name := `_stdin }

private def Job.artifacts (job : Job) : NameMap ImportArtifacts :=
  let all := (job.fullSetup.getD job.moduleSetup).importArts
  (job.built.filter fun _ => job.imported).elim all (all.insert job.moduleSetup.name)

/-- The setup under which the job imports, which names its imports. -/
private def Job.importing (job : Job) (header : Elab.HeaderSyntax) : ModuleSetup :=
  let setup := job.moduleSetup
  if job.imported then
    let modules := if job.crowd.isEmpty then #[setup.name] else job.crowd
    { setup with name := `_stdin, isModule := false, imports? := some (modules.map ({ module := · })), importArts := job.artifacts }
  else { setup with isModule := setup.isModule || header.isModule, imports? := some (setup.imports?.getD header.imports) }

private def load (loaded : Loaded) (job : Job) (header : Elab.HeaderSyntax) (input : Parser.InputContext) :
    ExceptT MessageLog IO Start := do
  let setup := job.importing header
  let imports := setup.imports?.getD #[]
  let defaults := Elab.async.set (internal.cmdlineSnapshots.set {} true) true
  let options := defaults.mergeBy (fun _ _ own => own) setup.options.toOptions
  let explained {α} (action : IO α) : ExceptT MessageLog IO α := do
    match ← action.toBaseIO with
    | .ok value => return value
    | .error error => throw (MessageLog.empty.add { fileName := input.fileName, pos := ⟨1, 0⟩, data := toString error })
  explained (setup.dynlibs.forM loadDynlib)
  unless setup.dynlibs.isEmpty do loaded.modify ({ · with isOpen := false })
  -- Lean's own import loads plugins, and says what is wrong with a header.
  let plainly : ExceptT MessageLog IO Environment := do
    loaded.modify ({ · with isOpen := false })
    unsafe enableInitializersExecution
    let (env, messages) ← importHeader setup header options input
    if messages.hasErrors then throw messages
    return env
  let sharing : IO Environment := do
    let env ← loaded.import { artifacts := job.artifacts, packages := job.packages.map (⟨·⟩) } imports options setup.isModule
    return either% ((env.setMainModule setup.name).setModulePackage setup.package?) (env.setMainModule setup.name)
  let shares := setup.plugins.isEmpty && (tested% true setup.isModule)
  let env ← if shares then (← sharing.toBaseIO).toOption.getDM plainly else plainly
  return { imports, env, options := ← explained (Language.Lean.reparseOptions options) }

/-- Whether a linter's warning could become an error. The macros of an import might do that unseen. -/
private def Job.heedsWarnings (job : Job) (options : Options) : Bool :=
  warningAsError.get options || ["#guard_msgs", "warningAsError"].any job.source.has || !job.artifacts.isEmpty

/-- Runs the commands of a file: with its compiled proofs, if it has some and they fit. Gives those too. -/
private def processed (job : Job) (start : Start) (input : Parser.InputContext) (parser : Parser.ModuleParserState) :
    IO (Elab.IncrementalState × Option Built) := do
  if let some arts := job.built.filter fun _ => !job.imported then
    let built ← Built.load arts
    let state := built.compiled.start start.env start.options job.artifacts.contains
    let done ← Elab.IO.processCommandsIncrementally input parser state none
    if built.compiled.agrees done.commandState then return (done, built)
  -- Linters take a tenth of the time, and their warnings are not reported.
  let options := if job.heedsWarnings start.options then start.options else start.options.setBool `linter.all false
  let state := Elab.Command.mkState start.env {} options
  return (← Elab.IO.processCommandsIncrementally input parser state none, none)

/-- Fails with Lean's messages if the imports do. Ends the process if it cannot import them, or earlier files bear on this one. -/
private def elaborate (loaded : Loaded) (job : Job) (earlier : Option Start) : ExceptT MessageLog IO (Start × Elaborated × Bool) := do
  let input := Parser.mkInputContext (if job.imported then "" else job.source) job.path
  let (header, parser, messages) ← Parser.parseHeader input
  if messages.hasErrors then throw messages
  let header : Elab.HeaderSyntax := header
  let setup := job.importing header
  let same := earlier.filter fun start => toJson start.imports == toJson setup.imports? && !setup.isModule &&
    !start.env.header.isModule && start.env.mainModule == setup.name
  let before ← loaded.get
  let leave : IO Unit := IO.Process.forceExit 0
  let compiled := job.built.elim job.artifacts (job.artifacts.insert job.moduleSetup.name ·)
  unless (← loaded.isCurrent compiled) && (earlier.isNone || same.isSome || before.isOpen) do leave
  let start ← same.getDM (load loaded job header input)
  unless ← loaded.isInitializedFor before start.env do leave
  let imported := if job.imported then withPrivateNames start.env job.moduleSetup.name else start.env
  let (done, built) ← processed job { start with env := imported } input parser
  let last := done.commandState
  let asBuilt := job.imported || built.any (·.compiled.standsFor last)
  -- What code has left in the process may sway a file. A dependency's tactics are taken to read only their imports.
  let isUnswayed : Bool ←
    if before.acting.isEmpty then pure (before.traces.isEmpty || same.isSome || asBuilt)
    else built.elim (pure job.imported) (·.isMadeBy last)
  if !isUnswayed || earlier.isSome && (← loaded.get).clashes last.env job.artifacts then leave
  return (start, {
    path := job.path, fileMap := input.fileMap, setup := job.moduleSetup, packages := job.packages.map (⟨·⟩)
    journal := job.journal, fullArtifacts := job.artifacts, imported, isImported := job.imported, built
    loaded, full := ← IO.mkRef none, whole := ← IO.mkRef none
    env := last.env, options := start.options, state := { last with messages := {}, infoState := { enabled := true } }
    commands := done.commands, infoTrees := last.infoState.trees.toArray
    messages := last.messages.toArray.filter (!·.isSilent) }, asBuilt)

/-- What a process keeps from one job to the next. -/
private structure Held where
  start : Start
  /-- Files by their subjects, and for each whether it is as built, and its `acting?`. -/
  files : Std.HashMap String (Elaborated × Bool × Option (Array Name))
  /-- The subjects of the built files among them, last first. Few are kept, since a compiled module brings one back cheaply. -/
  passing : List String

/-- The most imported modules that are kept. The theorems about one function are often in several. -/
private def mostImported := 4

/-- What is held after a job on a new file. A built file that was elaborated is large, and stays only until the next. -/
private def Held.adding (held : Held) (job : Job) (file : Elaborated × Bool × Option (Array Name)) : Held :=
  let isImported (subject : String) := held.files[subject]?.any (·.1.isImported)
  let staying := (held.passing.filter isImported).take (mostImported - 1)
  let files := held.passing.foldl (fun files subject => if staying.contains subject then files else files.erase subject) held.files
  { held with files := files.insert job.subject file, passing := if job.built.isSome then job.subject :: staying else staying }

/-- Does one job. Gives nothing if the process is not fit for another. -/
private def work (loaded : Loaded) (job : Job) (held : Option Held) (answer : Elaborated → IO Json) : IO (Option Held) := do
  let write (messages : Array Message) (outcome : List (String × Json)) : IO Unit := do
    IO.FS.writeFile job.output (Json.mkObj (("messages", .arr (← messages.mapM (·.toJson))) :: outcome)).compress
  let same := held.bind fun held => held.files[job.subject]?.map (held.start, ·)
  let before ← loaded.get
  match ← same.elim (elaborate loaded job (held.map (·.start))).run fun (start, file, asBuilt, _) => return .ok (start, file, asBuilt) with
  | .error messages => write messages.toArray [("importsFailed", true)]; return none
  | .ok (start, file, asBuilt) =>
    let messages := if job.quiet then #[] else file.messages
    let answering : IO _ := do
      return (← answer { file with journal := job.journal }, ← (same.map (·.2.2.2)).getDM file.acting?)
    match ← answering.toBaseIO with
    | .error error => write messages [("failure", error.toString)]; return none
    | .ok (reply, acting?) =>
      let sealed := job.crowd.isEmpty && acting?.any (·.isEmpty)
      let accounted := sealed || asBuilt && acting?.isSome
      loaded.modify fun library =>
        { library with acting := library.acting.insertMany (acting?.getD #[]), isOpen := library.isOpen && accounted }
      let library ← loaded.get
      let isClean := library.isOpen && library.traces.isEmpty
      -- For a `module` the program imports more, and the initializers of those modules stay behind.
      let fit := sealed && !library.isFull && (isClean || !start.env.header.isModule)
      write messages [("reply", reply), ("sealed", sealed), ("asBuilt", asBuilt), ("fit", fit),
        ("open", library.isOpen && !library.isFull), ("traces", toJson library.traces), ("initialized", !library.initialized.isEmpty)]
      if library.isFull && library.isOpen && job.built.isSome then return none
      if same.isSome then return held
      -- Initializers may add to what an environment must have, which the earlier ones then lack.
      let isUnchanged := before.isOpen == library.isOpen && before.traces == library.traces
      let earlier := (held.filter fun _ => isUnchanged).getD { start, files := {}, passing := [] }
      return some ({ earlier with start }.adding job (file, asBuilt, acting?))

/-- The whole `main` of a program: reads a job from each line, and writes what `answer` makes of its file. -/
def serve [FromJson α] [ToJson β] (answer : Elaborated → α → IO β) : IO Unit := do
  let loaded ← Loaded.new
  let mut held := none
  repeat
    let job : Job ← IO.ofExcept (Json.parse (← (← IO.getStdin).getLine) >>= fromJson?)
    initSearchPath (← findSysroot)
    held ← work loaded job held fun file => do toJson <$> answer file (← IO.ofExcept (fromJson? job.request))
    unless job.more && held.isSome do break
    IO.println job.output
    (← IO.getStdout).flush
  -- Freeing the environments takes time, and a task that the file started may never end.
  IO.Process.forceExit 0

end Tightspec
