import TightspecSearch
import TightspecSubject
import TightspecReadValues

/-!
Checks the translation. It is told what our evaluator made of a statement at some values, and judges
the user's own statement at the same. `review.go` has the other end.
-/
open Lean Meta Tightspec.Read Tightspec.Claims

namespace Tightspec.Evaluate

/-- Runs the reader's procedures in the midst of an evaluation. -/
structure Reader where
  context : Read.Context
  state : IO.Ref Read.State

def Reader.start (file : Elaborated) : IO Reader :=
  return { context := ← file.runReader .null #[] read, state := ← IO.mkRef {} }

def Reader.run (reader : Reader) (action : M α) : EvalM α := withTransparency .all do
  let (result, state) ← (bounded action).run reader.context |>.run (← reader.state.get)
  reader.state.set state
  return result

/-- What stands for a function: its source, or the one value that it gives. With neither, it stands for itself. -/
structure StandIn where
  source : Option String
  value : Option Json
  deriving FromJson, Inhabited

inductive ProbeKind
  /-- The input meets the preconditions; a theorem allows the result on it; two results are the same. -/
  | valid | allows | same
  /-- A stand-in gives the result on the input. -/
  | gives
  /-- A theorem holds of the stand-ins; it does at the values; those meet its hypotheses. -/
  | meets | holds | assumes
  deriving FromJson, BEq

structure Probe where
  kind : ProbeKind
  /-- Their numbers in the subject. -/
  function : Nat
  statement : Nat
  values : Array Json
  results : Array Json
  standIns : Array StandIn
  expected : Bool
  /-- A refutation rests on it, so it is judged whatever the others have cost. -/
  decisive : Bool
  deriving FromJson

structure ReviewGoal where
  subject : Subject
  probes : Array Probe
  deriving FromJson

structure Reviewed where
  agreed : Nat := 0
  /-- The first probe of which the kernel has proved the opposite, and what it proved. -/
  differs : Option Nat := none
  proved : String := ""
  deriving ToJson

/-- The stand-ins that have been elaborated, by their function and source. -/
private abbrev Elaborations := IO.Ref (Std.HashMap (Name × String) Expr)

private def standInFor (known : Elaborations) (given : StandIn) (function : Name) : M Expr := do
  if given.source.isNone && given.value.isNone then return ← mkConstWithFreshMVarLevels function
  withCall function fun xs _ result => do
    if let some value := given.value then return ← mkLambdaFVars xs (← termOf result value)
    let (params, source) := (← valuesOf xs, given.source.get!)
    if let some term := (← known.get)[(function, source)]? then return term
    let term ← elaborate function source (explicitly (← mkForallFVars params result))
    let term ← instantiateMVars (← mkLambdaFVars xs (term.beta params))
    known.modify (·.insert (function, source) term)
    return term

/-- The closed proposition that the probe is about. -/
private def Probe.claim (probe : Probe) (found : Found) (known : Elaborations) : M Expr := do
  let statement : M ConstantInfo := found.statements[probe.statement]?.join.getM
  let standIn (function : Name) := standInFor known probe.standIns[found.functions.idxOf function]! function
  if [.valid, .allows, .same, .gives].contains probe.kind then
    let function := found.functions[probe.function]!
    let (input, results) ← withCall function fun xs _ result => do
      let params ← valuesOf xs
      let input ← termsOf params probe.values
      return (input, ← probe.results.mapM (termOf (result.replaceFVars params input)))
    let claim ← match probe.kind, results with
      | .allows, #[result] => pure ((← found.allows (← statement)).beta (input.push result))
      | .same, #[a, b] => found.same function input a b
      | .gives, #[result] => withCall function fun xs call _ => do
        let params ← valuesOf xs
        let given := probe.standIns[probe.function]!
        let call ← if given.source.isNone then pure call else (·.beta xs) <$> standIn function
        return (← mkForallFVars (xs.filter (!params.contains ·)) (← mkEq call result)).replaceFVars params input
      | _, _ => found.withValid function fun params proofs => return (← allOf params proofs).beta input
    return claim
  let info ← statement
  let type ← if probe.standIns.isEmpty then pure (info.type.instantiateLevelParams info.levelParams (← mkFreshLevelMVarsFor info))
    else found.meets info standIn
  if probe.kind == .meets then return type
  withSample (mkConst info.name) type false fun xs _ conclusion _ => do
    let variables ← valuesOf xs
    let proofs := xs.filter (!variables.contains ·)
    let claim ← if probe.kind == .holds then mkForallFVars proofs conclusion else allOf #[] proofs
    return claim.replaceFVars variables (← termsOf variables probe.values)

/-- The heartbeats for a probe of a refutation, and for a sample. A statement gets no more of either once they are dear. -/
private def probeBudget := 200
private def sampleBudget := 40

def review (file : Elaborated) (env : Environment) (request : Request ReviewGoal) : IO String := do
  let all ← file.runMeta (assertions file)
  answerEach file env request fun court goal => withReader ({ · with simplifies := false, size := 3 }) do
    let reader ← Reader.start file
    let found ← reader.run (goal.subject.find file all)
    let known ← IO.mkRef {}
    let mut reviewed : Reviewed := {}
    let mut spent : Std.HashMap (Bool × Bool × Nat) Nat := {}
    for probe in goal.probes, index in [:goal.probes.size] do
      let about := if probe.kind == .gives then (false, probe.function) else (true, probe.statement)
      let about := (probe.decisive, about)
      unless spent.getD about 0 < (if probe.decisive then 2 * probeBudget else sampleBudget) * 1000 do continue
      let start ← IO.getNumHeartbeats
      let judged ← attempt? do
        let claim ← reader.run do instantiateMVars (← probe.claim found known)
        guard (!claim.hasFVar && !claim.hasMVar)
        (← limited probeBudget (check claim)).getM
        let judging := withBudget (if probe.decisive then probeBudget else sampleBudget) (judge {} claim)
        return (claim, ← (← withReader ({ · with hurries := !probe.decisive }) judging).getM)
      spent := spent.insert about (spent.getD about 0 + (← IO.getNumHeartbeats) - start)
      let some (claim, truth) := judged | continue
      if truth.value == probe.expected then
        reviewed := { reviewed with agreed := reviewed.agreed + 1 }
        continue
      -- That only samples speak against it is no surprise, and tactics are dear.
      unless truth.sure || probe.decisive do continue
      let opposite := if truth.value then claim else mkNot claim
      if (← court.doubt? opposite truth.proof).isNone then
        return { reviewed with differs := some index, proved := ← shown opposite }
    return reviewed

end Tightspec.Evaluate
