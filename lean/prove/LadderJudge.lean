import TightspecReplay

/-!
Decides whether a theorem counts. Its text is elaborated as one command, and then nothing that the
elaborator says is believed: the theorem must have the type that was fixed beforehand, and the
audit walks and replays every declaration that it rests on.
-/

open Lean Meta Elab Tightspec.Audit

namespace Ladder

structure Fault where
  line : Nat
  message : String
  deriving ToJson

def errors (log : MessageLog) : List Message := log.toList.filter (·.severity == .error)

def faultOf (message : Message) : IO Fault := return ⟨message.pos.line, ← message.data.toString⟩

def runCommand {α} (state : Command.State) (text : String) (action : Command.CommandElabM α) : IO (α × Command.State) := do
  let context := { fileName := "<input>", fileMap := text.toFileMap, snap? := none, cancelTk? := none }
  let run := (action context |>.run { state with messages := {} }).toIO fun _ => .userError "Lean stopped with an exception"
  return (← IO.FS.withIsolatedStreams run).2

/-- Elaborates text that must be exactly one command. Nothing of it runs otherwise. -/
def elaborate (state : Command.State) (text : String) : ExceptT (Array Fault) IO Command.State := do
  let scope := state.scopes.head!
  let input := Parser.mkInputContext text "<input>"
  let context := { env := state.env, options := scope.opts, currNamespace := scope.currNamespace, openDecls := scope.openDecls }
  let (command, parser, log) := Parser.parseCommand input context {} {}
  if let message :: _ := errors log then throw #[← faultOf message]
  unless input.atEnd parser.pos do
    throw #[⟨(input.fileMap.toPosition parser.pos).line, "expected a tactic: a script cannot go on past its theorem"⟩]
  return (← runCommand state text (Command.elabCommandTopLevel command)).2

/-- The goal before the innermost tactic at a position. -/
def goalAt (state : Command.State) (text : String) (place : Position) : IO (Option Format) := do
  let position := text.toFileMap.ofPosition place
  let around := state.infoState.trees.toList.flatMap <| InfoTree.foldInfo (init := []) fun context info found =>
    match info with
    | .ofTacticInfo tactic => if info.contains position then (context, tactic) :: found else found
    | _ => found
  let some (context, tactic) := around.find? (!·.2.goalsBefore.isEmpty) | return none
  { context with mctx := tactic.mctxBefore }.ppGoals (tactic.goalsBefore.take 1)

/-- An error in a proof, with the goal that remained there. -/
def explain (state : Command.State) (text : String) (message : Message) : IO Fault := do
  let fault ← faultOf message
  if fault.message.startsWith "unsolved goals" then return { fault with line := (message.endPos.getD message.pos).line }
  let some goal ← goalAt state text message.pos | return fault
  -- What follows the first paragraph is the tactic's own diagnostics.
  let summary := (fault.message.splitOn "\n\n").head!.splitOn "\ncase " |>.head!
  return { fault with message := s!"{summary}\nremaining goal:\n{goal}" }

/-- What the audit starts from. -/
structure Court where
  world : World
  kernel : Environment

/-- Checks the text of a theorem against its statement, and returns the axioms that it rests on. -/
def Court.judge (court : Court) (state : Command.State) (statement : ConstantInfo) (text : String) :
    ExceptT (Array Fault) IO (Array Name) := do
  let after ← elaborate { state with infoState := { enabled := true } } text
  if after.messages.hasErrors then throw (← (errors after.messages).toArray.mapM (explain after text ·))
  -- What was there before the script ran stays as it was.
  let own := [after.env, state.env].foldl (init := {}) fun own env =>
    env.toKernelEnv.constants.foldStage2 (fun own name info =>
      if court.world.imports.contains name then own else own.insert name info) own
  let some (.thmInfo proved) := (own : NameMap ConstantInfo).find? statement.name | throw #[⟨0, "the script does not give a theorem"⟩]
  unless proved.type == statement.type && proved.levelParams == statement.levelParams do
    throw #[⟨0, "the script changed the statement"⟩]
  let (links, walk) ← (visit statement.name *> linksOf statement.name).run { court.world with own } |>.run { kernel := court.kernel }
  if let (name, fault) :: _ := walk.faults.toList then throw #[⟨0, s!"the kernel rejects {name}: {fault}"⟩]
  return links.map (·.leaf)

end Ladder
