import TightspecVersion

/-!
Backtracking search over tactics written as text. What it finds is a plain script, which is
checked again from nothing, so no part of this program is trusted.
-/

open Lean Meta Elab

namespace Ladder

/-- The lines of a tactic proof. -/
abbrev Script := List String

structure Limits where
  /-- The count of heartbeats at which the search gives up. -/
  stop : Nat
  /-- The most that one tactic may spend, in the unit of `maxHeartbeats`. -/
  stride : Nat := 10000
  /-- The theorems proved earlier, and those among them that were proved as lemmas. -/
  earlier : List Name
  lemmas : List Name
  /-- How many tactics were run. -/
  attempts : IO.Ref Nat
  /-- Where to write each attempt, if anywhere. -/
  trace : Option IO.FS.Handle

abbrev SearchM := ReaderT Limits TermElabM

/-- A solver closes a goal and says how, or fails and leaves the state as it was. -/
abbrev Solver := MVarId → SearchM (Option Script)

def note (line : String) : SearchM Unit := do
  if let some trace := (← read).trace then trace.putStrLn line; trace.flush

def fail : Solver := fun _ => return none

def firstOf (solvers : List Solver) : Solver := fun goal => solvers.findSomeM? (· goal)

/-- Chooses a solver by looking at the goal. -/
def look (choose : Expr → SearchM Solver) : Solver := fun goal => do
  if (← IO.getNumHeartbeats) ≥ (← read).stop then return none
  let solver ← tryCatchRuntimeEx (goal.withContext do choose (← instantiateMVars (← goal.getType)).cleanupAnnotations)
    fun error => do note (← error.toMessageData.toString); return fail
  solver goal

/-- Lets a solver spend only a share of what is left, so that later ones get their turn. -/
def share (percent : Nat) (solver : Solver) : Solver := fun goal => do
  let now ← IO.getNumHeartbeats
  withReader (fun limits => { limits with stop := now + (limits.stop - now) * percent / 100 }) (solver goal)

/-- Cuts each of a solver's tactics short. One that succeeds is mostly quick, and one that fails is not. -/
def hasty (solver : Solver) : Solver := fun goal => withReader ({ · with stride := 1200 }) (solver goal)

/-- Runs a tactic within the budget, and returns the goals that it leaves. -/
def run (tactic : String) (goal : MVarId) : SearchM (Option (List MVarId)) := do
  let start ← IO.getNumHeartbeats
  let limit := min ((← read).stop - start) ((← read).stride * 1000)
  if limit == 0 then return none
  let .ok stx := Parser.runParserCategory (← getEnv) `tactic s!"({tactic.replace "\n" "\n "})" | return none
  let saved ← Term.saveState
  let attempt : TermElabM (Option (List MVarId)) := do
    let goals ← Term.withoutErrToSorry <| Term.withSynthesize <|
      Tactic.run goal (Tactic.withoutRecover (Tactic.evalTactic stx))
    return if (← MonadLog.hasErrors) then none else some goals
  let goals ← tryCatchRuntimeEx
    (withTheReader Core.Context ({ · with maxHeartbeats := limit, initHeartbeats := start }) attempt)
    fun _ => pure none
  if goals.isNone then saved.restore
  (← read).attempts.modify (· + 1)
  note s!"{((← IO.getNumHeartbeats) - start) / 1000}\t{goals.map (·.length)}\t{tactic}"
  return goals

/-- Joins the scripts of the goals that a tactic left. -/
def branches : List Script → Script
  | [] => []
  | [script] => script
  | scripts@(first :: _) =>
    if first.length == 1 && scripts.all (· == first) then first.map ("all_goals " ++ ·)
    else scripts.flatMap fun script => script.mapIdx fun i line => (if i == 0 then "· " else "  ") ++ line

/-- Runs a tactic, then `next` on each goal that it leaves. If it does not apply, runs `otherwise`. -/
def step (tactic : String) (next : Solver := fail) (otherwise : Solver := fail) : Solver := fun goal => do
  let saved ← Term.saveState
  let some goals ← run tactic goal | otherwise goal
  let mut scripts := []
  for goal in goals do
    let some script ← next goal | saved.restore; return none
    scripts := scripts ++ [script]
  return some (tactic.splitOn "\n" ++ branches scripts)

/-- Runs a tactic if it applies, and goes on either way. -/
def attempt (tactic : String) (next : Solver) : Solver := step tactic next next

/-- Adds facts to the context for `next`, and keeps in the script only those that it used. -/
def withFacts (facts : List String) (next : Solver) : Solver := fun goal => do
  let saved ← Term.saveState
  let mut current := goal
  if (← IO.getNumHeartbeats) ≥ (← read).stop then return none
  let mut added : Array (String × FVarId) := #[]
  for fact in facts do
    let tactic := s!"have := {fact}"
    if let some [extended] ← run tactic current then
      current := extended
      added := added.push (tactic, (← extended.getDecl).lctx.lastDecl.get!.fvarId)
  if added.isEmpty then saved.restore; return none
  let some script ← next current | saved.restore; return none
  let proof ← instantiateMVars (.mvar current)
  let used := added.filter (proof.containsFVar ·.2)
  if used.size < added.size then
    let solved ← Term.saveState
    saved.restore
    if let some short ← (used.foldr (fun (tactic, _) rest => step tactic rest) next : Solver) goal then return some short
    solved.restore
  return some (added.toList.map (·.1) ++ script)

end Ladder
