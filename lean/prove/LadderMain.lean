import TightspecJournal
import LadderJudge
import LadderChange

/-!
Settles goals at the end of a file. A line of JSON goes to a journal as each goal is begun and
another as it is settled, so that a goal that ends the process does not hide the others.
-/

open Lean Meta Elab
open Tightspec.Audit hiding Request

namespace Ladder

structure Goal where
  name : String
  /-- The name and the statement, as they stand after `theorem`. -/
  signature : String
  /-- Tactics to start with, each tried in turn; the empty one is the ladder alone. -/
  openings : Array String
  /-- A whole proof to check in place of a search, or nothing. -/
  script : String
  /-- The goal is skipped once one of these is proved. -/
  settledBy : Array String
  /-- A lemma is tried only when a goal asks for it. -/
  lemma : Bool
  /-- The lemmas to try if the ladder fails without them. -/
  lemmas : Array String
  budget : Nat
  deriving FromJson

structure Request where
  /-- Declarations that the goals may use. -/
  «prelude» : String
  library : String
  goals : Array Goal
  /-- What earlier processes proved, in order, and what they did not. -/
  proved : Array String
  failed : Array String
  /-- The most milliseconds for one search or one script. -/
  clock : Nat
  /-- A file for each attempt, or nothing. -/
  trace : String
  audit : Tightspec.Audit.Request
  deriving FromJson

structure Answer where
  name : String
  begun : Bool := false
  proved : Bool := false
  script : String := ""
  /-- Lean's errors: in the statement if `malformed`, and otherwise in the proof, by its own lines. -/
  faults : Array Fault := #[]
  malformed : Bool := false
  axioms : Array Name := #[]
  /-- Those of the axioms that are not allowed. -/
  foreign : Array Name := #[]
  /-- The earlier goals that the proof rests on. -/
  uses : Array String := #[]
  attempts : Nat := 0
  heartbeats : Nat := 0
  milliseconds : Nat := 0
  deriving ToJson

structure Session where
  request : Request
  court : Court
  journal : Tightspec.Journal

structure Progress where
  /-- The goals proved so far are axioms here, so that no script leaves anything behind. -/
  state : Command.State
  settled : Array String := #[]
  proved : Array (Goal × Name) := #[]

abbrev SessionM := ReaderT Session (StateRefT Progress IO)

def Session.say (session : Session) (answer : Answer) : IO Unit := session.journal.write answer

/-- Says which goal is at work, and starts its clock. -/
def begin (goal : Goal) : SessionM Unit := do (← read).say { name := goal.name, begun := true }

/-- The statement of a goal, and the state in which it is assumed. -/
def assume (goal : Goal) (state : Command.State) : ExceptT (Array Fault) IO (ConstantInfo × Command.State) := do
  let assumed ← elaborate state s!"axiom {goal.signature}"
  if assumed.messages.hasErrors then throw (← (errors assumed.messages).toArray.mapM (faultOf ·))
  let name := state.scopes.head!.currNamespace ++ goal.name.toName
  -- In a `module`, a declaration is private unless it is marked.
  let some statement := assumed.env.find? name <|> assumed.env.find? (mkPrivateName assumed.env name)
    | throw #[⟨0, s!"{goal.name} cannot be the name of a theorem here"⟩]
  return (statement, assumed)

def search (goal : Goal) (statement : ConstantInfo) (attempts : IO.Ref Nat) : SessionM (Option Script) := do
  begin goal
  let earlier := (← get).proved.toList.map (·.2)
  let lemmas := ((← get).proved.filter (·.1.lemma)).toList.map (·.2)
  let path := (← read).request.trace
  let trace ← if path.isEmpty then pure none else some <$> IO.FS.Handle.mk path .append
  if let some trace := trace then trace.putStrLn goal.name
  let solvers := goal.openings.toList.mapIdx fun i opening =>
    share (if i + 1 == goal.openings.size then 100 else 70) (if opening.isEmpty then start else step opening start)
  let limits := { stop := (← IO.getNumHeartbeats) + goal.budget * 1000, earlier, lemmas, attempts, trace }
  let find : TermElabM (Option Script) := Term.withDeclName statement.name do
    let root ← mkFreshExprSyntheticOpaqueMVar statement.type
    withTheReader Core.Context ({ · with maxHeartbeats := 0 }) <|
      tryCatchRuntimeEx (firstOf solvers root.mvarId! limits) fun _ => pure none
  return (← runCommand (← get).state "" (Command.liftTermElabM find)).1

/-- Judges a script, and sorts what it rests on into axioms and earlier goals. -/
def verify (goal : Goal) (statement : ConstantInfo) (script : String) : SessionM Answer := do
  begin goal
  let header := s!"theorem {goal.signature} := by"
  let text := "\n  ".intercalate (header :: script.splitOn "\n")
  let answer : Answer := { name := goal.name, script }
  match ← ((← read).court.judge (← get).state statement text).run with
  | .error faults => return { answer with faults := faults.map fun f => { f with line := f.line - (header.splitOn "\n").length } }
  | .ok reached =>
    let earlier := (← get).proved.filter (reached.contains ·.2)
    let axioms := reached.filter fun name => !earlier.any (·.2 == name)
    let foreign := axioms.filter (!standardAxioms.contains ·)
    return { answer with proved := foreign.isEmpty, axioms, foreign, uses := earlier.map (·.1.name) }

def record (goal : Goal) (proved : Bool) : SessionM Unit := do
  modify fun progress => { progress with settled := progress.settled.push goal.name }
  unless proved do return
  if let .ok (statement, state) ← (assume goal (← get).state).run then
    modify fun progress => { progress with state, proved := progress.proved.push (goal, statement.name) }

partial def settle (goal : Goal) : SessionM Unit := do
  if (← get).settled.contains goal.name || (← get).proved.any (goal.settledBy.contains ·.1.name) then return
  let (time, heartbeats, attempts) := (← IO.monoMsNow, ← IO.getNumHeartbeats, ← IO.mkRef 0)
  begin goal
  let answer : Answer ← match ← (assume goal (← get).state).run with
    | .error faults => pure { name := goal.name, faults, malformed := true }
    | .ok (statement, _) =>
      if !goal.script.isEmpty then verify goal statement goal.script else
      let hasLemmas := !goal.lemmas.all (← get).settled.contains
      -- A goal that needs lemmas should not spend all it has before they are proved.
      let mut found ← search (if hasLemmas then { goal with budget := goal.budget / 10 } else goal) statement attempts
      if found.isNone && hasLemmas then
        for lemma in (← read).request.goals.filter (goal.lemmas.contains ·.name) do settle lemma
        found ← search goal statement attempts
      match found with
      | some script => verify goal statement ("\n".intercalate script)
      | none => pure { name := goal.name }
  let heartbeats := ((← IO.getNumHeartbeats) - heartbeats) / 1000
  (← read).say { answer with attempts := ← attempts.get, heartbeats, milliseconds := (← IO.monoMsNow) - time }
  record goal answer.proved

def settleAll : SessionM Unit := do
  let request := (← read).request
  for name in request.proved ++ request.failed do
    for goal in request.goals.filter (·.name == name) do record goal (request.proved.contains name)
  for goal in request.goals.filter (!·.lemma) do settle goal

def answer (file : Tightspec.Elaborated) (request : Request) : IO String := do
  let extended (state : Command.State) (text : String) : IO Command.State :=
    return (← IO.processCommands (Parser.mkInputContext text "<input>") {} state).commandState
  let scopes := file.state.scopes.map fun scope => { scope with opts := Elab.async.set scope.opts false }
  let prepared ← extended { file.state with scopes } request.prelude
  let faults ← (errors prepared.messages).toArray.mapM faultOf
  let state ← extended prepared request.library
  let world ← World.load file request.audit
  file.journaled request.clock fun journal => do
    let session : Session := { request, journal, court := ⟨world, world.trusted⟩ }
    if faults.isEmpty then (settleAll session).run' { state := { state with infoState := { enabled := false } } }
    else request.goals.forM fun goal => session.say { name := goal.name, faults, malformed := true }

end Ladder
