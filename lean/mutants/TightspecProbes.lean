import TightspecFuel
import TightspecSearch

/-!
Turns a test or a theorem into compiled code that takes a mutant, and says whether that breaks it.

A theorem's variables get sample values, which are drawn once for all mutants. What is left is decided by its
`Decidable` instance. A proved theorem `f x = e` or `f x ↔ p` needs none for its other side: any mutant breaks it
that differs from `f` there.
-/
open Lean Meta Tightspec.Evaluate

namespace Tightspec.Mutants

/-- A claim at some values. -/
structure Sample where
  values : Array (Name × Expr)
  claim : Expr

structure Probe where
  /-- The functions, at the universes at which the claim has them. -/
  uses : Array Expr
  /-- Takes stand-ins for those, and gives an `Array (Unit → Bool)`: for each sample, whether it is broken. -/
  code : Expr
  /-- One that is too dear to run is left out. -/
  samples : Array (Option Sample)
  deriving Inhabited

private def decided (p : Expr) : MetaM Expr := do
  let test ← instantiateMVars (← mkDecide p)
  guard !(test.getUsedConstants.contains ``Classical.propDecidable)
  return test

private def negated (test : Expr) : Expr := .app (mkConst ``not) test

/-- `p` with a definition of the user's at its head opened. -/
private def opened? (p : Expr) : MetaM (Option Expr) := do
  let some name := p.getAppFn.constName? | return none
  if Ladder.isLibrary (← getEnv) name || (← isRecursiveDefinition name) then return none
  unfoldDefinition? p

/-- The functions of a claim, and the variables that stand for their mutants. -/
private structure StandIns where
  originals : Array Expr
  variables : Array Expr

private def StandIns.occurIn (s : StandIns) (e : Expr) : Bool := e.hasAnyFVar (s.variables.contains <| .fvar ·)

/-- Code that gives true only if `p` is false. `proved` says that `p` holds of the originals. -/
private partial def breach (s : StandIns) (proved : Bool) (p : Expr) : MetaM Expr := do
  let p := p.cleanupAnnotations.headBeta
  unless s.occurIn p do guard !proved
  let original (e : Expr) := e.replaceFVars s.variables s.originals
  let bySide (a b : Expr) (same : Expr → Expr → MetaM Expr) : MetaM Expr := do
    guard (proved && s.occurIn a != s.occurIn b)
    let side := if s.occurIn a then a else b
    negated <$> decided (← same side (original side))
  let byShape : MetaM Expr := do
    if let some (a, b) := p.iff? then return ← bySide a b (pure <| mkIff · ·)
    if let some (_, a, b) := p.eq? then return ← bySide a b mkEq
    if let some (a, b) := p.and? then
      let parts ← #[a, b].filterMapM (observing? <| breach s proved ·)
      return (parts.extract 1).foldl (mkApp2 (mkConst ``or)) (← parts[0]?.getM)
    let .forallE name premise body _ := p | failure
    guard (← isProp premise)
    let yes ← withLocalDeclD name premise fun h => do
      mkLambdaFVars #[h] (← breach s (proved && !s.occurIn premise) (body.instantiate1 h))
    let decision := (← decided premise).appArg!
    let no := Expr.lam `h (mkNot premise) (toExpr false) .default
    return mkApp5 (.const ``dite [1]) (mkConst ``Bool) premise decision yes no
  byShape <|> negated <$> decided p <|> do breach s proved (← (← opened? p).getM)

/-- The statements that `statement` comes to, each with all the quantifiers in front that can be brought there. -/
private partial def parts (statement : Expr) : MetaM (Array Expr) := forallTelescope statement fun xs conclusion => do
  let conclusion := conclusion.cleanupAnnotations.headBeta
  let inner ← match conclusion with
    | .forallE .. => parts conclusion
    | .letE _ _ value body _ => parts (body.instantiate1 value)
    | .app (.app (.const ``And _) a) b => do pure ((← parts a) ++ (← parts b))
    | _ => (← opened? conclusion).elim (pure #[conclusion]) parts
  inner.mapM (mkForallFVars xs ·)

/-- The value that a hypothesis `e = x` or `e = some x` about a mutant gives `x`. No sample would hit it. -/
private def solved? (s : StandIns) (hypothesis : Expr) : MetaM (Option (Expr × Expr)) := do
  let some (_, a, b) := hypothesis.eq? | return none
  let (e, pattern) := if s.occurIn a then (a, b) else (b, a)
  if pattern.isFVar then return some (pattern, e)
  let some (_, x@(.fvar _)) := pattern.app2? ``Option.some | return none
  return some (x, ← mkAppM ``Option.getD #[e, x])

/-- The values for a statement's binders that the calls in tests suggest. -/
private def draftsFrom (xs : Array Expr) (claim : Expr) (calls : Array Expr) : Array Draft :=
  calls.filterMap fun call => do
    let own ← claim.find? (·.isAppOfArity call.getAppFn.constName call.getAppNumArgs)
    let slots := (own.getAppArgs.zip call.getAppArgs).filterMap fun (x, value) =>
      (xs.idxOf? x).map (·, ({ value } : Slot))
    guard !slots.isEmpty
    return .ofList slots.toList

/-- How many samples a statement gets, and the heartbeats for drawing them. -/
private def mostSamples := 80
private def drawingBudget := 3000

/-- Distinct arguments for `binders` that surely meet the conditions among them. -/
private def drawn (binders : Expr) (drafts : Array Draft) (small : Bool) : EvalM (Array Try) := do
  let found ← IO.mkRef (#[] : Array Try)
  let accepts (t : Try) : EvalM Bool := do
    let data (t : Try) := (t.named binders).map (·.2)
    if t.unmet.isNone && t.sure && (← found.get).all (data · != data t) then found.modify (·.push t)
    return (← found.get).size ≥ mostSamples || t.unmet.isNone && t.draft.isEmpty
  withReader ({ · with runs := true, simplifies := false }) do
    let draw (tries : Nat) (sizes : Nat × Nat) :=
      withBudget drawingBudget (seek { binders, tries, sizes, share := 200, accepts })
    -- Small values come first, so that the first sample that a mutant breaks is a plain one.
    withReader ({ · with hints := #[] }) (draw 30 (0, 2))
    if small then return ← withReader ({ · with hints := #[] }) (draw (2 * mostSamples) (2, 4))
    for draft in drafts do discard <| attempt? (withBudget 200 (tryOnce {} binders draft 2 >>= accepts))
    draw (3 * mostSamples) (3, 9)
  found.get

/-- The occurrences in `e` of the constants `roots`, with all the arguments that they are given. -/
partial def callsIn (roots : Array Name) (e : Expr) : Array Expr :=
  let inner := match e with
    | .app .. => e.getAppArgs.flatMap (callsIn roots)
    | .lam _ type body _ | .forallE _ type body _ => callsIn roots type ++ callsIn roots body
    | .letE _ _ value body _ => callsIn roots value ++ callsIn roots body
    | .mdata _ part | .proj _ _ part => callsIn roots part
    | _ => #[]
  if roots.contains e.getAppFn.constName then #[e] ++ inner else inner

/-- `claim` with the definitions opened through which it reaches `roots`. Fails if one is recursive. -/
private def exposed (roots : Array Name) (claim : Expr) : MetaM Expr := do
  let env ← getEnv
  let leads (name : Name) := !roots.contains name && (reached env (mkConst name)).any (roots.contains ·.name)
  Core.transform claim (pre := fun e => do
    let .const name _ := e.getAppFn | return .continue
    unless leads name do return .continue
    guard !(← isRecursiveDefinition name)
    return .visit (← (← delta? e).getM))

/-- Runs `k` on `claim`, said of variables in the place of `roots`. -/
private def withStandIns (roots : Array Name) (claim : Expr) (k : StandIns → Expr → EvalM Probe) : EvalM Probe := do
  let originals := ((callsIn roots claim).map (·.getAppFn)).toList.eraseDups.toArray
  guard !originals.isEmpty
  withLocalDeclsDND (← originals.mapM fun f => return (`mutant, ← inferType f)) fun variables =>
    k { originals, variables } (claim.replace fun e => (originals.idxOf? e).map (variables[·]!))

/-- The probe that runs `test`, a function of the stand-ins and of some variables, on each of `arguments`. -/
private def probeOf (s : StandIns) (test : Expr) (arguments : Array (Array Expr)) (samples : Array Sample) :
    MetaM Probe := do
  let test ← compiled test
  let runs ← arguments.mapM fun values => do
    let erased ← values.mapM fun value => do if ← isProof value then hole <$> inferType value else pure value
    return Expr.lam `_ (mkConst ``Unit) (mkAppN test (s.variables ++ erased)) .default
  let all ← mkArrayLit (← mkArrow (mkConst ``Unit) (mkConst ``Bool)) runs.toList
  return { uses := s.originals, code := ← compiled (← mkLambdaFVars s.variables all), samples := samples.map some }

/-- The probe of a test. Unlike that of a theorem, it also shows that the claim holds. -/
def testProbe (roots : Array Name) (claim : Expr) : EvalM Probe := do
  withStandIns roots (← exposed roots claim) fun s general => do
    probeOf s (← mkLambdaFVars s.variables (negated (← decided general))) #[#[]] #[{ values := #[], claim }]

/-- Where samples come from: from the calls in the tests and from chance, or else only from small values. -/
structure Source where
  calls : Array Expr
  small : Bool

private def partProbe (roots : Array Name) (proved : Bool) (source : Source) (statement : Expr) : EvalM Probe :=
  withStandIns roots statement fun s general => forallTelescope general fun xs conclusion => do
    -- The hypotheses about the function are met by one mutant and not by another, so they are part of the claim.
    let own ← collectForwardDeps (← xs.filterM fun x => s.occurIn <$> inferType x) true
    let free := xs.filter (!own.contains ·)
    let mut claim ← mkForallFVars own conclusion
    for h in own do
      let some (x, value) ← solved? s (← inferType h) | continue
      let isFree ← pure (free.contains x) <&&> free.allM fun y => return !(← inferType y).containsFVar x.fvarId!
      if isFree && !value.hasAnyFVar (own.contains <| .fvar ·) then claim := claim.replaceFVar x value
    let test ← mkLambdaFVars (s.variables ++ free) (← breach s proved claim)
    let written := claim.replaceFVars s.variables s.originals
    let binders ← mkForallFVars free (mkConst ``False)
    let instanceAt ← mkLambdaFVars free written
    let tries ← withLCtx {} {} (drawn binders (draftsFrom free written source.calls) source.small)
    guard !tries.isEmpty
    probeOf s test (tries.map (·.scope.values)) <| tries.map fun t =>
      { values := t.named binders, claim := instanceAt.beta t.scope.values }

/-- The probes for those parts of a theorem that can be run. -/
def theoremProbes (roots : Array Name) (statement : Expr) (proved : Bool) (source : Source) : EvalM (Array Probe) := do
  let some statement ← attempt? (exposed roots (atSmallLevels statement)) | return #[]
  withHints statement do (← parts statement).filterMapM (attempt? <| partProbe roots proved source ·)

end Tightspec.Mutants
