import TightspecConfirm
import TightspecDeclarations

/-!
Values that meet the hypotheses of a theorem, or a proof that there are none. Both are about one
proposition, `∀ variables, conditions → False`: values refute it. `search.go` has the other end.
-/
open Lean Meta

namespace Tightspec.Evaluate

structure Goal where
  name : String
  /-- The hypotheses that must be false, and those that are ignored. -/
  flip : Array Nat := #[]
  drop : Array Nat := #[]
  /-- "met", "broken" or nothing, for the conclusion. -/
  want : String := ""
  also : Array String := #[]
  prove : Bool := false
  /-- A function whose result at the values is wanted, or nothing. -/
  function : String := ""
  /-- Whether compiled code may stand in where the kernel is stuck. -/
  run : Bool := false
  deriving FromJson

structure Value where
  name : String
  type : String
  text : String
  deriving ToJson

structure Answer where
  found : Bool := false
  excluded : Bool := false
  values : Array Value := #[]
  gives : String := ""
  clash : Array String := #[]
  tests : Nat := 0
  stuck : Bool := false
  /-- The user's constants without a value, if the kernel was stuck. -/
  unvalued : Array String := #[]
  /-- Why values that passed the tests do not count. -/
  doubt : String := ""
  deriving ToJson

/-- `e` at the smallest universes in which its variables can be types of data. -/
def atSmallLevels (e : Expr) : Expr :=
  let params := (collectLevelParams {} e).params.toList
  e.instantiateLevelParams params <| params.map fun u => if (e.find? (· == .sort (.param u))).isSome then 1 else 0

/-- The statement with the quantifiers brought out that the definition in its conclusion starts with. -/
partial def withOuterBinders (statement : Expr) : MetaM Expr := forallTelescope statement fun xs conclusion => do
  let conclusion := conclusion.cleanupAnnotations
  unless conclusion.isForall || !Ladder.isLibrary (← getEnv) conclusion.getAppFn.constName do return statement
  let some body ← if conclusion.isForall then pure (some conclusion) else unfoldDefinition? conclusion | return statement
  let body ← withOuterBinders body
  if body.isForall then mkForallFVars xs body else return statement

def elaborated (source : String) (type : Expr) : MetaM Expr := do
  let stx ← ofExcept (Parser.runParserCategory (← getEnv) `term source "")
  Elab.Term.TermElabM.run' <| Elab.Term.withoutErrToSorry do
    let e ← Elab.Term.elabTermEnsuringType stx type
    Elab.Term.synthesizeSyntheticMVarsNoPostponing
    instantiateMVars e

/-- `∀ xs, body` without those of `gone`, on which nothing may depend. -/
private def without (xs gone : Array Expr) (body : Expr) : MetaM Expr := do
  let claim ← mkForallFVars (xs.filter (!gone.contains ·)) body
  if claim.hasFVar then throwError "the rest of the statement depends on a hypothesis that is left out"
  return claim

/-- The proposition that there are no such values as `goal` asks for. -/
def Goal.claim (goal : Goal) (statement : Expr) : MetaM Expr := forallTelescope statement fun xs conclusion => do
  let proofs ← xs.filterM (isProof ·)
  let chosen (indices : Array Nat) : MetaM (Array Expr) := indices.mapM fun i =>
    proofs[i]?.getDM (throwError "it has no hypothesis {i}")
  let (flipped, dropped) := (← chosen goal.flip, ← chosen goal.drop)
  let last ← match goal.want with
    | "broken" => denying <$> withOuterBinders conclusion
    | "met" => mkArrow conclusion (mkConst ``False)
    | _ => pure (mkConst ``False)
  let further := (← flipped.mapM fun h => mkNot <$> inferType h) ++ (← goal.also.mapM (elaborated · (.sort 0)))
  without xs (flipped ++ dropped) (← mkArrowN further last)

/-- A try with simpler values that still meets `binders`. -/
partial def shrunk (binders : Expr) (t : Try) : EvalM Try := do
  for (index, slot) in t.draft.toArray.qsort (·.1 < ·.1) do
    let some type := slot.type | continue
    if type.getForallBody.isType then continue
    let small ← (Array.range 2).filterMapM fun size => attempt? (draw type size)
    for value in small ++ ((← attempt? (simpler slot.value)).getD #[]) do
      if ← isExhausted then return t
      unless weight value < weight slot.value do continue
      let mut next ← tryOnce {} binders (t.draft.insert index { slot with value }) 2
      -- A variable that an equation ties to this one has to follow.
      if let some equation := next.unmet.filter (·.isEq) then next ← tryOnce {} binders (← repair 0 next equation true) 2
      let total (t : Try) := t.draft.fold (fun sum _ slot => sum + weight slot.value) 0
      if next.unmet.isNone && next.sure && total next < total t then return ← shrunk binders next
  return t

def described (named : Array (Name × Expr)) : EvalM (Array Value) := named.filterMapM fun (name, value) => do
  let type ← inferType value
  if ← pure (← isClass? type).isSome <&&> (return (← instance? type) == some value) then return none
  return some { name := name.eraseMacroScopes.toString (escape := false), type := ← shown type, text := ← shown value }

/-- The tries of one search, and those with holes that may be put to the tactics. -/
private def mostTries := 500
private def mostDoubtful := 5

/-- Whether `e` rests on the standard axioms alone. -/
private def isStandard (e : Expr) : MetaM Bool :=
  e.getUsedConstants.allM fun name => return (← collectAxioms name).all Audit.standardAxioms.contains

/-- Seeks values that refute `claim`, which ends in `False`, and has the kernel confirm them. It starts with `guesses`. -/
def refute (court : Court) (claim : Expr) (guesses : Array Draft := #[]) : EvalM (Answer × Option Try) := withHints claim do
  let claim := atSmallLevels claim
  let (answer, found) := (← IO.mkRef ({} : Answer), ← IO.mkRef (none : Option Try))
  let (tested, doubted, steps) := (← IO.mkRef ({} : ExprSet), ← IO.mkRef 0, ← IO.mkRef 0)
  let doubt? (t : Try) : EvalM (Option String) := do
    let proof := Expr.lam `h claim (mkAppN (.bvar 0) t.scope.values) .default
    unless (← read).runs do return ← court.doubt? (mkNot claim) proof
    unless t.sure do return "could not prove a quantified part at those"
    -- The kernel will not see the instances that decided, so it is checked here that they cannot lie.
    let honest := runsAsWritten (← getEnv) proof && (← isStandard proof)
    return if honest then none else "they rest on an instance that is not proved"
  let accepts (t : Try) : EvalM Bool := do
    let step ← steps.modifyGet fun n => (n, n + 1)
    if let some condition := t.unmet then
      if t.last && t.truth.isSome then tested.modify (·.insert (t.scope.close condition))
      return (← get).stuck > 30 && (← tested.get).isEmpty
    -- Sure values may yet turn up, so the tactics get their turns by and by.
    unless t.sure || (← doubted.get) ≤ mostDoubtful * step / mostTries + 1 do return false
    let small ← if t.sure then withBudget 500 (shrunk claim t) else pure t
    if let some doubt ← doubt? small then
      doubted.modify (· + 1)
      answer.modify ({ · with doubt })
      return t.draft.isEmpty || (← doubted.get) > mostDoubtful
    found.set (some small)
    return true
  unless ← guesses.anyM (fun guess => withShare 600 (tryOnce {} claim guess 2) >>= accepts) do
    seek { binders := claim, tries := mostTries, sizes := (0, 8), share := 600, accepts }
  if let some t ← found.get then
    let named := t.named claim ++ if claim.getForallBinderNames.getLast? == `conclusion then t.truth.elim #[] (·.shownBy) else #[]
    return ({ found := true, values := ← described named }, some t)
  let (tests, stuck) := ((← tested.get).size, (← get).stuck != 0)
  let unvalued ← if stuck then (·.map Audit.display) <$> unvalued claim else pure #[]
  return ({ ← answer.get with tests, stuck, unvalued }, none)

/-- Instances of a hypothesis about all values, at some that are drawn. -/
private def instancesOf (h : Expr) : EvalM (Array Expr) := do
  let mut found := #[]
  for round in [:12] do
    let mut fact := h
    repeat
      let .forallE _ domain _ _ ← whnfD (← inferType fact) | break
      if domain.hasFVar || (← isProp domain) then break
      let some value ← attempt? (draw domain (round / 4)) | break
      fact := .app fact value
    if fact != h && !found.contains fact then found := found.push fact
  return found

/-- A proof of `claim`, which ends in `False`. -/
private def contradiction? (claim : Expr) : EvalM (Option Expr) := withHints claim <| forallTelescope claim fun xs _ => do
  let proofs ← xs.filterM (isProof ·)
  let byEvaluation : EvalM (Option Expr) := proofs.findSomeM? fun h => attempt? do
    let type ← inferType h
    guard !type.hasFVar
    let truth ← (← withReader ({ · with tries := 200, size := 4 }) (judge {} type)).getM
    guard !truth.value
    return .app (← filled truth.proof) h
  let defs ← unfolding claim
  let given (facts : Array Expr) (scripts : List String) : EvalM (Option Expr) := do
    let goal ← mkArrowN (← facts.mapM fun fact => do Core.betaReduce (← inferType fact)) (mkConst ``False)
    return (← byTactics? goal scripts).map (mkAppN · facts)
  let finish := s!"first | omega | grind{defs}"
  let byRules : EvalM (Option Expr) := xs.findSomeM? fun x => do
    let type ← whnfD (← inferType x)
    let some (.inductInfo info) := (← getEnv).find? type.getAppFn.constName | return none
    if (← isProof x) && Ladder.isLibrary (← getEnv) info.name || !(← isProof x) && info.isRec then return none
    given #[x] (s!"intro h; cases h <;> {finish}" :: if info.isRec then [s!"intro h; induction h <;> {finish}"] else [])
  let byInstances : EvalM (Option Expr) := do
    let facts ← proofs.flatMapM instancesOf
    if facts.isEmpty then return none else given facts [s!"intros; grind{defs}"]
  let ways := [byEvaluation, given #[] [finish, s!"simp_all{defs}"], byRules, byInstances]
  let some proof ← ways.findSomeM? fun way => do if ← isExhausted then pure none else way | return none
  mkLambdaFVars xs proof

/-- Proves `claim`, and gives the hypotheses that the proof cannot do without. -/
def exclude? (court : Court) (claim : Expr) : EvalM (Option (Array String)) := do
  let proves (claim : Expr) : EvalM Bool := withBudget (5 * tacticBudget) <| withLCtx {} {} do
    (← contradiction? claim).elim (pure false) (court.accepts claim ·)
  unless ← proves claim do return none
  forallTelescope claim fun xs body => do
    let proofs ← xs.filterM (isProof ·)
    let mut gone := #[]
    for h in proofs.reverse do
      if (← attempt? do proves (← without xs (gone.push h) body)) == some true then gone := gone.push h
    some <$> (proofs.filter (!gone.contains ·)).mapM fun h => do
      let name ← h.fvarId!.getUserName
      if name.hasMacroScopes then shown (← inferType h) else pure (name.toString (escape := false))

/-- The statement that has this ID, or this name and no namesake. -/
def statementOf (all : Array Assertion) (name : String) : MetaM Assertion := do
  let #[found] := all.filter fun a => a.id == name || a.name == name | throwError "the file has no single statement {name}"
  return found

/-- What the first call of `function` in `claim` gives at the values of `t`. -/
private def resultAt? (function : String) (claim : Expr) (t : Try) : EvalM (Option String) := attempt? do
  let mut rest := claim
  let mut call := none
  for value in t.scope.values do
    call := rest.bindingDomain!.find? (fun e => e.isAppOf function.toName && !e.hasLooseBVars) <|> call
    rest := rest.bindingBody!.instantiate1 value
  let found ← call.getM
  guard !(← whnfD (← inferType found)).isForall
  if let some value ← attempt? (normal found) then return ← shown value
  guard (← read).runs
  (← ran? String ``String (← mkAppM ``reprStr #[found])).getM

def search (file : Elaborated) (env : Environment) (request : Request Goal) : IO String := do
  let all ← file.runMeta (assertions file)
  answerEach file env request fun court goal => do
    let assertion ← statementOf all goal.name
    withTheReader Core.Context ({ · with currNamespace := (privateToUserName assertion.owner).getPrefix }) do
      let claim ← goal.claim assertion.type
      if goal.run && !runsAsWritten (← getEnv) claim then throwError "its compiled code may not be what was written"
      -- The kernel would confirm nothing about a constant that rests on `sorry` or is an axiom.
      let lacking ← unvalued claim
      unless goal.run || lacking.isEmpty || (← isStandard claim) do
        return { stuck := true, unvalued := lacking.map Audit.display : Answer }
      let answer ← withReader ({ · with runs := goal.run, simplifies := !goal.run }) do
        let (answer, found) ← refute court claim
        let gives ← (found.filter fun _ => !goal.function.isEmpty).bindM (resultAt? goal.function (atSmallLevels claim))
        return { answer with gives := gives.getD "" }
      if answer.found || !goal.prove then return answer
      return (← exclude? court claim).elim answer fun clash => { excluded := true, clash }

end Tightspec.Evaluate
