import TightspecChanges
import TightspecProbes
import TightspecReadTests

/-!
Runs the mutants of some functions against the tests and the theorems of one file. `mutants.go` has the other end.

A mutant is a copy of one changed definition, and of those that lead to it. The tests and the theorems keep the
originals of all but the functions themselves.
-/
open Lean Meta Tightspec.Evaluate

namespace Tightspec.Mutants

structure Theorem where
  name : String
  id : String
  proved : Bool
  deriving FromJson

structure Request where
  functions : Array String
  theorems : Array Theorem
  /-- The lines on which the tests start. -/
  tests : Array Nat
  /-- How many changes an earlier process has dealt with. -/
  done : Nat
  /-- Whether to draw only small samples, since the functions as they are did not end on another. -/
  small : Bool
  /-- The most milliseconds for one step. -/
  clock : Nat
  deriving FromJson

structure Description where
  /-- The same in each file that sees the definition. -/
  key : String
  operator : String
  definition : String
  before : String
  after : String
  deriving ToJson

structure Breach where
  name : String
  values : Array Value
  claim : String
  decidable : Bool
  deriving ToJson

structure Outcome where
  /-- The line of a test that fails. -/
  fails : Option Nat := none
  /-- Whether each test was run, and passed. -/
  passes : Bool := false
  breach : Option Breach := none
  /-- The samples on which it broke no theorem, and whether it ran out of fuel on any, or on a test. -/
  samples : Nat := 0
  exhausted : Bool := false
  deriving ToJson

/-- An entry of the journal. The original's outcome comes with the changes, and then each of those has an entry. -/
structure Entry where
  failure : Option String := none
  original : Option Outcome := none
  changes : Array Description := #[]
  outcome : Option Outcome := none
  /-- Lean does not accept the change. -/
  refused : Bool := false
  deriving ToJson

/-- A definition, with its code as it was written: recursive calls are by name. -/
structure Definition where
  info : ConstantInfo
  code : Expr
  recursive : Bool

private def definition? (file : Elaborated) (name : Name) : MetaM (Option Definition) := do
  let env ← getEnv
  let olean? := do (← file.fullArtifacts.find? env.header.moduleNames[(← env.getModuleIdxFor? name).toNat]!).olean?
  let fetched := olean?.any fun path => file.packages.any fun dir => path.toString.startsWith (dir / "").toString
  if Ladder.isLibrary env name || fetched || (← isMatcher name) || env.isProjectionFn name then return none
  let info ← getConstInfo name
  if isAuxRecursor env name || info.type.getForallBody.isSort || (← isProp info.type) then return none
  let some recursion := env.find? (Compiler.mkUnsafeRecName name)
    | return if info.isDefinition then some { info, code := info.value!, recursive := false } else none
  let code := recursion.value!.replace fun e => (Compiler.isUnsafeRecName? e.constName).map (.const · e.constLevels!)
  return some { info, code, recursive := true }

/-- The project's definitions that `roots` run, callers first. An instance is left as it is. -/
private def definitionsUnder (file : Elaborated) (roots : Array Name) : MetaM (Array Definition) := do
  let mut (names, found) := (roots, #[])
  let mut next := 0
  while next < names.size do
    let name := names[next]!
    next := next + 1
    if !roots.contains name && (← isClass? (← getConstInfo name).type).isSome then continue
    let some d ← definition? file name | continue
    found := found.push d
    names := names ++ d.code.getUsedConstants.filter (!names.contains ·)
  return found

/-- Compiles the program in which `changed` has `code`. Gives the renaming from the originals to their copies. -/
private def compileMutant (all : Array Definition) (changed : Name) (code : Expr) : MetaM (Expr → Expr) := do
  let mut names := #[changed]
  for _ in all do
    let leads (d : Definition) := names.contains d.info.name || d.code.getUsedConstants.any names.contains
    names := (all.filter leads).map (·.info.name)
  let copyOf (name : Name) := (names.idxOf? name).map (Name.num `tightspecMutant)
  let renamed (e : Expr) := e.replace fun part => (part.constName?.bind copyOf).map (.const · part.constLevels!)
  let copies ← all.filterMapM fun d => (copyOf d.info.name).mapM fun name => do
    let mut value ← withBoundedLoops (if d.info.name == changed then code else d.code)
    let original := Expr.const d.info.name (d.info.levelParams.map .param)
    -- The original is kept out of the renaming under a variable.
    value ← withLocalDeclD `original d.info.type fun f => do
      return (renamed (← (if d.recursive then withBoundedDepth value f else pure value))).replaceFVar f original
    return unsafeDefinition name d.info.levelParams (renamed d.info.type) value
  compile copies.toList
  return renamed

/-- The heartbeats for one test and for one sample, and on how many samples a mutant may use them up. -/
private def testFuel := 4000000
private def sampleFuel := 200000
private def mostExhausted := 3

/-- What the mutants face. A test without a probe cannot be run. -/
private structure Trial where
  tests : Array (Nat × Option Probe)
  theorems : Array (String × Probe)

/-- For each test that can be run, and then for each theorem, the runs of a program on its samples. -/
private def Trial.runs? (trial : Trial) (renamed : Expr → Expr) : EvalM (Option (Array (Array (Unit → Bool)))) := do
  let probes := trial.tests.filterMap (·.2) ++ trial.theorems.map (·.2)
  let row := mkApp (.const ``Array [0]) (← mkArrow (mkConst ``Unit) (mkConst ``Bool))
  let table ← compiled (← mkArrayLit row (probes.toList.map fun p => mkAppN p.code (p.uses.map renamed)))
  let (env, options) := (← getEnv, ← getOptions)
  let loaded ← onFuel testFuel fun _ => unsafe env.evalConst (Array (Array (Unit → Bool))) options table.constName!
  loaded.mapM (IO.ofExcept ·)

/-- `trial` without the samples on which the originals would leave a mutant too little fuel. -/
private def Trial.affordable (trial : Trial) : EvalM Trial := do
  let some runs ← { trial with tests := #[] }.runs? id | return trial
  let theorems ← (trial.theorems.zip runs).mapM fun ((name, probe), row) => do
    let samples ← (probe.samples.zip row).mapM fun (sample, run) => return (← onFuel (sampleFuel / 4) run) *> sample
    return (name, { probe with samples })
  return { trial with theorems }

private def Trial.run (trial : Trial) (renamed : Expr → Expr) : EvalM Outcome := do
  let some runs ← trial.runs? renamed | return { exhausted := true }
  let lines : Array Nat := trial.tests.filterMap fun (line, probe) => probe.map fun _ => line
  let mut outcome : Outcome := {}
  for line in lines, run in runs do
    match ← onFuel testFuel run[0]! with
    | some false => continue
    | some true => outcome := { outcome with fails := line }; break
    | none => outcome := { outcome with exhausted := true }
  outcome := { outcome with passes := lines.size == trial.tests.size && outcome.fails.isNone && !outcome.exhausted }
  for (name, probe) in trial.theorems, row in runs.extract lines.size do
    let mut exhausted := 0
    for sample in probe.samples, run in row do
      let some sample := sample | continue
      match ← onFuel sampleFuel run with
      | some false => outcome := { outcome with samples := outcome.samples + 1 }
      | some true =>
        let decidable := (← instance? (.app (mkConst ``Decidable) sample.claim)).isSome
        let breach : Breach := { name, values := ← described sample.values, claim := ← shown sample.claim, decidable }
        return { outcome with breach }
      | none =>
        (outcome, exhausted) := ({ outcome with exhausted := true }, exhausted + 1)
        if exhausted == mostExhausted then break
  return outcome

/-- The constant that is written so, or that has this name in full. -/
private def constant? (file : Elaborated) (name : String) : Option Name :=
  if file.env.contains name.toName then some name.toName
  else (file.declared.map (·.name)).find? fun own => own.toString == name || (privateToUserName own).toString == name

/-- What a theorem states or, for a predicate on a record of functions, what that says of the first root. -/
private def statement? (file : Elaborated) (all : Array Assertion) (roots : Array Name) (t : Theorem) :
    EvalM (Option Expr) := do
  if let some found := all.find? (·.id == t.id) then return found.type
  attempt? do
    let claim ← mkAppM (← (constant? file t.name).getM) #[← mkConstWithLevelParams roots[0]!]
    guard (← isProp claim)
    return claim

/-- Makes equality decidable on the user's types under `roots`, where Lean can derive that. -/
private def deriveEqualities (roots : Array Name) : EvalM Unit := do
  for info in (reached (← getEnv) (mkAppN (mkConst ``id) (roots.map mkConst))).reverse do
    unless info.isInductive && !isPrivateName info.name && !isClass (← getEnv) info.name do continue
    let known ← attempt? <| forallTelescope info.type fun xs _ => do
      synthInstance (← mkAppM ``DecidableEq #[mkAppN (← mkConstWithLevelParams info.name) xs])
    if known.isNone then discard <| attempt? (runSource s!"deriving instance DecidableEq for {info.name}")

private def prepare (file : Elaborated) (request : Request) (roots : Array Name) (tests : Array Read.Test)
    (all : Array Assertion) (progress : IO Unit) : EvalM Trial := do
  declareFuel
  deriveEqualities roots
  let claims := request.tests.map fun line => (line, (tests.find? (·.start.line == line)).map (·.claim))
  let calls := ((claims.filterMap (·.2)).flatMap (callsIn roots)).filter (!·.hasLooseBVars)
  let tests ← claims.mapM fun (line, claim) => do
    progress
    return (line, ← claim.bindM (attempt? <| testProbe roots ·))
  let theorems ← request.theorems.flatMapM fun t => do
    progress
    let some statement ← statement? file all roots t | return #[]
    return (← theoremProbes roots statement t.proved { calls, small := request.small }).map (t.name, ·)
  progress
  Trial.affordable { tests, theorems }

/-- A message on one line. -/
private def line (message : MessageData) : IO String := do
  let words := ((← message.format).pretty 100000).splitOn "\n"
  return (" ".intercalate (words.map (·.trimAscii.copy))).replace "✝" ""

private def describe (name : Name) (change : Change) : IO Description := do
  let (before, after) := change.shown.getD ("the body", change.term)
  return { key := s!"{name} {hash change.term}", operator := change.operator
           definition := toString (privateToUserName name), before := ← line before, after := ← line after }

def answer (file : Elaborated) (env : Environment) (request : Request) : IO String := do
  let all ← file.runMeta (assertions file)
  let tests ← if request.tests.isEmpty then pure #[] else Read.tests file
  file.journaled request.clock fun journal => do
    let write (entry : Entry) := journal.write entry
    let work : EvalM Unit := do
      let roots := request.functions.filterMap (constant? file)
      if roots.isEmpty then throwError "{file.path} does not see it"
      unless roots.all (runsAsWritten env <| mkConst ·) do throwError "its compiled code may not be what was written"
      let trial ← prepare file request roots tests all (write {})
      let definitions ← definitionsUnder file roots
      let changes ← definitions.flatMapM fun d => do
        let stubs ← if roots.contains d.info.name then stubsOf d.code else pure #[]
        let distinct := (stubs ++ (← changesIn d.code)).toList.eraseDupsBy (·.term == ·.term)
        return (distinct.toArray.filter (·.term != d.code)).map (d.info.name, ·)
      write {}
      write { original := ← trial.run id, changes := ← changes.mapM fun (name, change) => describe name change }
      for (name, change) in changes.extract request.done do
        let outcome ← withoutModifyingEnv <| attempt? do trial.run (← compileMutant definitions name change.term)
        write { outcome, refused := outcome.isNone }
    let guarded : EvalM Unit := tryCatchRuntimeEx work fun error => do
      write { failure := ← error.toMessageData.toString }
    let options := Elab.async.set file.options false
    { file with env, options }.runMeta (guarded.run { deadline := 0 } |>.run' {})

end Tightspec.Mutants
