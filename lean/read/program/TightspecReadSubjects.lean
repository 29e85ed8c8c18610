import TightspecReadBasic

/-!
Which of the user's definitions a theorem is about, as opposed to those with which it measures
them. The rules go by the statement's shape, and each applies only where it leaves something.
-/
open Lean Meta

namespace Tightspec.Read

def resultOf (name : Name) : M Expr := do
  forallTelescopeReducing (← getConstInfo name).type fun _ result => whnf result

/-- Whether the constant is a function or a value that the user defined: no predicate, type or instance. -/
def isCandidate (name : Name) : M Bool := do
  let env ← getEnv
  let some info := env.find? name | return false
  unless (info matches .defnInfo _ | .opaqueInfo _ | .axiomInfo _) && (← isUser name) do return false
  if env.isProjectionFn name || isMatcherCore env name || isAuxRecursor env name || isNoConfusion env name ||
    (declRangeExt.find? (level := .server) env name).isNone || (← isInstance name.getPrefix) then return false
  forallTelescopeReducing info.type fun _ result =>
    return (← roleOf result) == .value && !(← whnf result).isSort

/-- The candidates that `e` names, also through instances and, if `deep`, through predicates. -/
def mentioned (e : Expr) (deep : Bool) : M (Array Name) := do
  let mut seen ← userConstants e
  let mut next := 0
  while next < seen.size do
    let name := seen[next]!
    next := next + 1
    if (← isInstance name) || deep && !(← isCandidate name) then
      seen := seen ++ (← usesOf name).filter (!seen.contains ·)
  seen.filterM isCandidate

/-- Whether some call of `outer` in `e` has `inner` among its arguments. -/
def encloses (e : Expr) (outer inner : Name) : Bool :=
  (e.find? fun call => call.isAppOf outer && call.getAppArgs.any (·.getUsedConstants.contains inner)).isSome

def sides? (e : Expr) : Option (Expr × Expr) := (e.eq?.map (·.2)) <|> e.iff?

/-- `decode` and `encode`, where the conclusion is `decode (encode x) = x`, or `= some x` and the like. -/
def roundTrip? (conclusion : Expr) (among : Array Name) : M (Option (Array Name)) := do
  let some (left, right) := sides? conclusion | return none
  for (trip, back) in [(left, right), (right, left)] do
    let back ← if back.isApp && (← isConstructorApp back) then pure back.appArg! else pure back
    let (.const outer _, true) := (trip.getAppFn, back.isFVar) | continue
    for arg in trip.getAppArgs do
      let .const inner _ := arg.getAppFn | continue
      unless outer != inner && among.contains outer && among.contains inner && arg.getAppArgs.contains back do continue
      -- In `fetch (store m v) v = v` the way back takes more than the code: that is a measurement.
      let alone := trip.getAppArgs.all fun other => other == arg || !other.containsFVar back.fvarId!
      -- So is `lookup (insert m k v) k = some v`, where the code is an earlier state that was updated.
      let updates ← arg.getAppArgs.anyM fun state =>
        pure (state != back && !trip.getAppArgs.contains state) <&&> do isDefEq (← inferType state) (← inferType arg)
      if alone && !updates then return some #[inner, outer]
  return none

/-- Whether the words of a definition's name occur in those of a theorem's, outside the longer names of `others`. -/
def namedIn (theorem_ name : Name) (others : Array Name) : Bool :=
  let words (name : Name) := ((written name).replace "." "_").toLower
  let last (name : Name) := s!"_{words ((privateToUserName name).components.getLastD .anonymous)}_"
  let longer := (others.map last).filter fun other => other != last name && other.has (last name)
  -- A namespace that the two share names neither.
  let rec beyond : List Name → List Name → List Name
    | part :: rest@(_ :: _), same :: outer => if part == same then beyond rest outer else part :: rest
    | parts, _ => parts
  let own := beyond (privateToUserName theorem_).eraseMacroScopes.components (privateToUserName name).getPrefix.components
  (longer.foldl (·.replace · "__") s!"_{words (own.foldl .appendCore .anonymous)}_").has (last name)

/--
Whether a hypothesis names the result of `inner`, as `inner x = some y` does, and `outer` is called on that.
A number that is named so is more likely a size than a result.
-/
def feeds (hypotheses : Array Expr) (conclusion : Expr) (outer inner : Name) : M Bool := hypotheses.anyM fun h => do
  let some (_, left, right) := h.eq? | return false
  [(left, right), (right, left)].anyM fun (call, named) => do
    unless call.isAppOf inner && (named.isFVar || (← isConstructorApp named)) do return false
    if named.isFVar && [``Nat, ``Int].any (← whnf (← inferType named)).isConstOf then return false
    let isResult (id : FVarId) := named.containsFVar id && !call.containsFVar id
    return (conclusion.find? fun e => e.isAppOf outer && e.hasAnyFVar isResult).isSome

/-- The statement with the user's predicate in its conclusion unfolded, for as long as it names no candidate. -/
partial def opened (statement : Expr) : M Expr := forallTelescope statement fun xs conclusion => do
  unless (← mentioned statement false).isEmpty do return statement
  let some name := conclusion.getAppFn.constName? | return statement
  unless (← isUser name) && !(← isRecursiveDefinition name) do return statement
  let some body ← unfoldDefinition? conclusion | return statement
  opened (← mkForallFVars xs body)

/-- The definitions that the theorem is about, and whether they are the two halves of a round trip. -/
def subjects (name : Name) (statement : Expr) : M (Array Name × Bool) := do
  let statement ← Core.transform (← opened statement) (post := fun e => return .done e.consumeMData)
  let direct ← mentioned statement false
  let all ← if direct.isEmpty then mentioned statement true else pure direct
  forallTelescope statement fun xs conclusion => do
    if let some pair ← roundTrip? conclusion all then return (pair, true)
    let hypotheses ← xs.mapM (inferType ·)
    let isTest (f : Name) : M Bool := return (← resultOf f).isConstOf ``Bool
    let occurs (f : Name) (e : Expr) : M Bool := return (← mentioned e false).contains f
    let namesResult (f : Name) := hypotheses.any fun h => (sides? h).any fun (l, r) => l.isAppOf f || r.isAppOf f
    let looksAt (f g : Name) : M Bool := pure (encloses statement f g) <||> feeds hypotheses conclusion f g
    let rules : List (Array Name → Name → M Bool) := [
      fun _ f => return (← whnf (← getConstInfo f).type).isForall,
      fun rest f => return namedIn name f rest,
      fun rest f => not <$> rest.anyM fun g => pure (g != f) <&&> looksAt f g <&&> not <$> looksAt g f,
      fun _ f => occurs f conclusion <||> (pure (namesResult f) <&&> not <$> isTest f),
      fun _ f => (sides? conclusion).elim (pure true) fun (left, right) => occurs f left <||> not <$> occurs f right,
      fun _ f => not <$> isTest f]
    let chosen ← rules.foldlM (init := all) fun rest rule => do
      let kept ← rest.filterM (rule rest)
      return if kept.isEmpty then rest else kept
    return (chosen, false)

/-- Whether the statement is an equation of the definition that it starts with, as Lean would derive it. -/
def restates (statement : Expr) (equationOf : Name → List Level → M Expr) : M Bool :=
  forallTelescope statement fun xs conclusion => do
    let some (left, right) := sides? conclusion.consumeMData | return false
    let same (a b : Expr) : M Bool := withReducibleAndInstances (isDefEq a b)
    [(left, right), (right, left)].anyM fun (call, body) => do
      let call := call.consumeMData
      let .const name levels := call.getAppFn | return false
      unless ← isCandidate name do return false
      let general (args : Array Expr) : M Bool := do
        let values ← valuesOf args
        return values.all xs.contains && values.toList.eraseDups.length == values.size
      let .ok value ← attempt (equationOf name levels) | return false
      if ← general call.getAppArgs then return ← same (value.beta call.getAppArgs) body
      unless (value.find? fun e => e.isConst && e.constName!.isInternalDetail).isSome do return false
      let .ok (some equations) ← attempt (getEqnsFor? name) | return false
      equations.anyM fun equation => withNewMCtxDepth do
        let (holes, _, rule) ← forallMetaTelescope (← inferType (← mkConstWithFreshMVarLevels equation))
        let some (_, pattern, result) := rule.eq? | return false
        same pattern call <&&> (do general (← holes.mapM instantiateMVars)) <&&> same result body

end Tightspec.Read
