import TightspecReview
import TightspecReadFaults

/-!
Seeks a gap in the spec of one function, with no translation. `gap.go` has the other end.

Where each theorem reads the function at one input, two results that they allow there are a gap.
Otherwise it takes a second function: one that does nothing, or the user's own with one result
changed. One that passes the tests is put to the tactics. If they fail, it is handed back as an
edit of the source, for the user's own proofs to confirm.
-/
open Lean Meta Tightspec.Read Tightspec.Claims

namespace Tightspec.Evaluate

structure GapGoal where
  subject : Subject
  /-- Whether to seek a gap, and a function that does nothing. -/
  gap : Bool
  stub : Bool
  body : Option Body
  deriving FromJson

/-- A change to the bytes of the source. -/
structure Edit where
  start : Nat
  stop : Nat
  text : String
  /-- A proposition that is false of the function as it is, and should be true after the change. -/
  effect : String
  deriving ToJson

/-- An input with two results. -/
structure Difference where
  input : Array Value
  results : Array String
  deriving ToJson

/-- A second function. With an edit, it has only passed the tests. -/
structure Rival where
  text : String
  isStub : Bool
  /-- Where it differs from the user's function. -/
  difference : Option Difference := none
  edit : Option Edit := none
  deriving ToJson

structure Gaps where
  allowed : Option Difference := none
  rivals : Array Rival := #[]
  /-- The theorems in full, by which an edited file is seen to state the same. -/
  statements : Array String := #[]
  /-- The line on which each ends, or 0 if it is in another file. -/
  lastLines : Array Nat := #[]
  deriving ToJson

structure Scene where
  body : Option Body
  court : Court
  reader : Reader
  found : Found
  function : Name
  statements : Array ConstantInfo

namespace Scene

variable (s : Scene)

/-- `∀ params, preconditions → rest`, where `rest` gets the parameters and the call. -/
def overInputs (rest : Array Expr → Expr → M Expr) : EvalM Expr := s.reader.run <|
  s.found.withValid s.function fun params proofs => do
    let locals := (← getLCtx).sortFVarsByContextOrder ((params ++ proofs).map (·.fvarId!)) |>.map Expr.fvar
    let call ← withCall s.function fun xs call _ => return (← mkLambdaFVars xs call).beta (locals.extract 0 xs.size)
    instantiateMVars (← mkForallFVars locals (← rest params call))

/-- An input, with what the user's function gives there, and other results to try. -/
structure Point where
  args : Array Expr
  call : Expr
  result : Expr
  others : Array Expr

/-- Small inputs at which the kernel can compute the user's function. -/
def points : EvalM (Array Point) := withBudget 600 do
  let binders ← s.overInputs fun _ call => mkEq call call
  let mut found : Array Point := #[]
  for round in [:24] do
    modify ({ · with drawn := {} })
    let some args ← attempt? (fill binders (round / 4)) | continue
    let call := (← instantiateForall binders args).appArg!
    if hasHole call || found.any (·.call == call) then continue
    let some result ← attempt? (normal call) | continue
    let type ← inferType call
    let drawn ← (Array.range 4).filterMapM fun size => attempt? (draw type size)
    let near := ((← attempt? (simpler result)).getD #[]).extract 0 8
    found := found.push { args, call, result, others := (drawn ++ near).toList.eraseDups.toArray.filter (· != result) }
  return found

/-- Whether the theorem has no type or instance but those that it gives the function: a sample would fix any other. -/
def isAsGeneral (info : ConstantInfo) : M Bool := do
  forallTelescope (← exposed #[s.function] info.type) fun xs conclusion => do
    let statics ← xs.filterM fun x => Role.static <$> roleOfVar x
    let parts := (← xs.mapM (inferType ·)).push conclusion
    let arity ← forallTelescopeReducing (← getConstInfo s.function).type fun ys _ => pure ys.size
    let lacks (e : Expr) := e.isAppOfArity s.function arity && !statics.all e.getAppArgs.contains
    return statics.isEmpty || parts.any (·.getUsedConstants.contains s.function) && parts.all fun part => (part.find? lacks).isNone

/-- That no input has two results which the theorems allow. Fails unless each theorem is about one input at a time. -/
def unique : EvalM Expr := do
  let allows ← s.reader.run <| s.statements.mapM fun info => do
    guard (← s.isAsGeneral info)
    s.found.allows info
  let claim ← s.overInputs fun params call => do
    let type ← inferType call
    withLocalDeclD `_first type fun a => withLocalDeclD `_second type fun b => do
      let allowed (result : Expr) := allows.map (·.beta (params.push result))
      let conditions := allowed a ++ #[mkNot (← s.found.same s.function params a b)] ++ allowed b
      mkForallFVars #[a, b] (← mkArrowN conditions (mkConst ``False))
  check claim
  return claim

def twoResults? (claim : Expr) (points : Array Point) : EvalM (Option Difference) := do
  let guesses := points.flatMap fun point => point.others.map fun other =>
    .ofList ((point.args ++ #[point.result, other]).toList.zipIdx.map fun (value, i) => (i, ({ value } : Slot)))
  let (_, some t) ← refute s.court claim guesses | return none
  let named := t.named claim
  return some { input := ← described named.pop.pop, results := ← (named.extract (named.size - 2)).mapM (shown ·.2) }

/-- Each theorem, said of `rival`, if no test breaks it. Those are aimed at the values of `near`. -/
def tested? (rival : Expr) (near : Array Expr := #[]) : EvalM (Option (Array Expr)) := attempt? <| s.statements.mapM fun info => do
  let claim ← s.reader.run (s.found.meets info fun _ => pure rival)
  check claim
  modify ({ · with drawn := {} })
  for value in near do remember (← inferType value) value
  guard ((← withBudget 400 (withReader ({ · with tries := 100, size := 3 }) (judge {} claim))).all fun t => t.value || !t.sure)
  return claim

def isProved (claim : Expr) : EvalM Bool := do
  let truth ← withBudget 400 (judge {} claim)
  pure (truth.all (·.value)) <&&> Option.isNone <$> s.court.doubt? claim (truth.elim (hole claim) (·.proof))

/-- Whether `claim` follows from the same theorem about the user's function. -/
def follows (info : ConstantInfo) (claim : Expr) : EvalM Bool := do
  let implied ← mkArrow info.type claim
  (← byTactics? implied ["intros; grind", s!"intros; grind{← unfolding claim}"]).elim (pure false) (s.court.accepts implied ·)

/-- The edit that puts `text` in the place of `part`, so that `call` gives `result`. -/
def edit? (part : Option (Nat × Nat)) (text : M String) (call result : Expr) : EvalM (Option Edit) := attempt? do
  let (start, stop) ← part.getM
  guard s.found.settings.upTo.isNone
  let effect ← s.reader.run do source (← mkEq call result)
  guard (← s.isProved (mkNot (← elaborated effect (.sort 0))))
  return { start, stop, text := (← s.reader.run text).replace "\n" " ", effect }

/-- That `rival` differs from the user's function at `point`, if the kernel agrees. -/
def difference? (point : Point) (other : Expr) : EvalM (Option Difference) := attempt? <| withBudget 200 do
  let binders ← s.overInputs fun params call => do
    withLocalDeclD `other (← inferType call) fun b => do
      mkForallFVars #[b] (← mkArrow (mkNot (← s.found.same s.function params call b)) (mkConst ``False))
  let draft := .ofList ((point.args.push other).toList.zipIdx.map fun (value, i) => (i, ({ value } : Slot)))
  let t ← tryOnce {} binders draft 2
  guard (t.unmet.isNone && (← s.court.doubt? (mkNot binders) (.lam `h binders (mkAppN (.bvar 0) t.scope.values) .default)).isNone)
  return { input := ← described (t.named binders).pop, results := #[← shown point.result, ← shown other] }

/-- A function that gives a constant or an argument, and meets the theorems. -/
def stub? (points : Array Point) : EvalM (Option Rival) := do
  let stubs ← forallTelescopeReducing (← getConstInfo s.function).type fun xs type => do
    let constants ← (Array.range 8).filterMapM fun round => attempt? (draw type (round / 3))
    let bodies := (← xs.filterM fun x => do isDefEq (← inferType x) type) ++ constants.filter (!hasHole ·)
    bodies.toList.eraseDups.mapM fun body => return (← mkLambdaFVars xs body, ← shown body)
  let mut unproved := none
  for (stub, body) in stubs do
    if ← isExhausted then break
    let some claims ← s.tested? stub | continue
    let mut rival : Rival := { text := ← shown stub, isStub := true }
    let mut effect := none
    for point in points do
      let other := stub.beta point.call.getAppArgs
      if let some difference ← s.difference? point other then
        (rival, effect) := ({ rival with difference }, some (point.call, other))
        break
    if ← claims.allM s.isProved then return rival
    if let (none, some (call, other)) := (unproved, effect) then
      unproved := (← s.edit? (s.body.map (·.whole)) (pure s!":= by intros; exact {body.replace "⋯" "(by decide)"}") call other).map ({ rival with edit := · })
  return unproved

/-- The most changed functions that are put to the tactics. -/
private def mostPatches := 2

/-- The user's function, with another result at one input. -/
def patches (points : Array Point) : EvalM (Array Rival) := do
  let mut rivals := #[]
  for point in points do
    for other in point.others.extract 0 5 do
      if (← isExhausted) || rivals.size == mostPatches then return rivals
      let built ← attempt? <| forallTelescopeReducing (← getConstInfo s.function).type fun xs _ => do
        let tests ← (xs.zip point.call.getAppArgs).filterMapM fun (x, arg) => do if ← isProof x then pure none else mkEq x arg
        let test := mkAndN tests.toList
        let body ← mkAppOptM ``ite #[none, test, none, other, mkAppN point.call.getAppFn xs]
        return (← mkLambdaFVars xs body, ← shown test)
      let some (patch, test) := built | continue
      let some claims ← s.tested? patch point.call.getAppArgs | continue
      let some difference ← s.difference? point other | continue
      let rival : Rival := { text := ← shown patch, isStub := false, difference }
      if ← (s.statements.zip claims).allM fun (info, claim) => s.follows info claim then return #[rival]
      let assignment := s.body.bind (·.assignment)
      let some edit ← s.edit? assignment (return s!":= if {test} then {← source other} else") point.call other | return rivals
      rivals := rivals.push { rival with edit }
      break
  return rivals

end Scene

def gap (file : Elaborated) (env : Environment) (request : Request GapGoal) : IO String := do
  let all ← file.runMeta (assertions file)
  answerEach file env request fun court goal => do
    let reader ← Reader.start file
    let found ← reader.run (goal.subject.find file all)
    let (#[function], some statements) := (found.functions, found.statements.mapM id) | throwError "no file sees all its theorems"
    let s : Scene := { body := goal.body, court, reader, found, function, statements }
    withHints (mkAppN (mkConst function) (statements.map (·.type))) do
      let points ← s.points
      let unique ← attempt? s.unique
      let allowed ← (unique.filter fun _ => goal.gap).bindM fun claim => withBudget request.budget (s.twoResults? claim points)
      let lastLine (info : ConstantInfo) := if !file.declared.any (·.name == info.name) then 0 else
        (declRangeExt.find? (level := .server) file.env info.name).elim 0 (·.range.endPos.line)
      let mut gaps : Gaps := { allowed, statements := statements.map (toString ·.type), lastLines := statements.map lastLine }
      -- A second function has to meet the theorems at every type.
      let isPlain ← reader.run do
        forallTelescopeReducing (← getConstInfo function).type fun xs _ => xs.allM fun x => return !(← roleOfVar x).static
      unless isPlain && (← getConstInfo function).levelParams.isEmpty do return gaps
      if goal.stub || goal.gap && allowed.isNone then
        gaps := { gaps with rivals := (← withBudget request.budget (s.stub? points)).toArray }
      if goal.gap && unique.isNone && !gaps.rivals.any fun rival => rival.edit.isNone && rival.difference.isSome then
        gaps := { gaps with rivals := gaps.rivals ++ (← withBudget (3 * request.budget) (s.patches points)) }
      return gaps

structure StandGoal where
  theorems : Array Named
  /-- What they stated before the edit, and what it was to bring about. -/
  statements : Array String
  effect : String
  deriving FromJson

/-- Whether an edited file proves the same theorems on the standard axioms, and the edit has had its effect. -/
def stand (file : Elaborated) (env : Environment) (request : Request StandGoal) : IO String :=
  answerEach file env request fun court goal => do
    for t in goal.theorems, statement in goal.statements do
      let some (.thmInfo info) := file.env.find? t.id.toName | return false
      unless toString info.type == statement && (← court.accepts info.type (.const info.name (info.levelParams.map .param))) do
        return false
    let effect ← elaborated goal.effect (.sort 0)
    let some truth ← judge {} effect | return false
    pure (truth.value && goal.theorems.size == goal.statements.size) <&&> Option.isNone <$> court.doubt? effect truth.proof

end Tightspec.Evaluate
