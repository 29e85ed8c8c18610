import TightspecReadStatements

/-!
The user's own statements as Lean source with the function taken out, from which `--certify` builds
the theorems that confirm a witness. Nothing here goes through the translation. A text is offered
only if it elaborates back to the term that it was printed from.
-/
open Lean Meta

namespace Tightspec.Read

/-- Source text for a closed term: the plainest that means it. -/
def source? (e : Expr) : M (Option String) := withTransparency .default do
  let e ← instantiateMVars e
  let plain (options : Options) := pp.funBinderTypes.set (pp.proofs.set (pp.deepTerms.set (pp.maxSteps.set options 1000000) true) true) true
  let typed (options : Options) := pp.coercions.types.set (pp.numericTypes.set (pp.letVarTypes.set (plain options) true) true) true
  let explicit (options : Options) := pp.match.set (pp.explicit.set (typed options) true) false
  [plain, typed, explicit].findSomeM? fun style => do
    let checked ← attempt <| bounded <| withoutModifyingEnv do
      let text := (← withOptions style (ppExpr e)).pretty 100 2 2
      guard (← isDefEq (← elaborate .anonymous text none) e)
      return text
    return checked.toOption

/-- Runs `k` on the function's parameters, its call and the type of that; at `Int` if it is polymorphic. -/
def withCall (function : Name) (k : Array Expr → Expr → Expr → M α) : M α := do
  let fn ← mkConstWithFreshMVarLevels function
  withSample fn (← inferType fn) true fun xs call result _ => k xs call result

/-- `e` with the definitions unfolded through which it reaches one of `functions`. -/
def exposed (functions : Array Name) (e : Expr) : M Expr := do
  let through ← (← reach (← userConstants e)).filterM fun name =>
    return !functions.contains name && (← reach #[name]).any functions.contains
  Core.transform e (pre := fun part => do
    let .const name levels := part.getAppFn | return .continue
    unless through.contains name && !(← isRecursiveDefinition name) do return .continue
    return .visit ((← instantiateValueLevelParams (← getConstInfo name) levels).beta part.getAppArgs))

def freeOf (functions : Array Name) (e : Expr) : M Expr := do
  if (← reach (← userConstants e)).any functions.contains then failure
  return e

/-- What `claim` says of `call`, which has variables for arguments, if that call gives `result`. -/
partial def atPoint (claim call result : Expr) : M Expr := forallTelescope claim fun xs conclusion => do
  let isCall (e : Expr) := e.isAppOfArity call.getAppFn.constName! call.getAppNumArgs
  let parts := (← xs.mapM (inferType ·)).push conclusion
  let some point := parts.findSome? (·.find? isCall) | return claim
  let replaced (e : Expr) := e.replace fun part => if part == point then some result else none
  if parts.any fun part => ((replaced part).find? isCall).isSome then
    let some (left, right) := conclusion.and? | failure
    return mkAnd (← atPoint (← mkForallFVars xs left) call result) (← atPoint (← mkForallFVars xs right) call result)
  guard (!point.hasLooseBVars)
  let mut (renamed, params, equations) := (#[], #[], #[])
  for given in ← arguments point.getAppFn point.getAppArgs, param in call.getAppArgs do
    if given.role.static then guard (← isDefEq given.value param)
    unless given.role == .value do continue
    if xs.contains given.value && !renamed.contains given.value then
      (renamed, params) := (renamed.push given.value, params.push param)
    else equations := equations.push (← mkEq param given.value)
  let body ← mkForallFVars (xs.filter (!renamed.contains ·)) (← mkArrowN equations (replaced conclusion))
  -- In the hypotheses, the call's own variables are bound by now.
  let inner := body.replace fun part => if isCall part then some result else none
  return inner.replaceFVars renamed params

/-- A theorem as a condition on the functions `over`. -/
structure TheoremWording where
  over : Array String
  /-- `fun params result => ..`, for one function that the theorem reads a point at a time. -/
  allows : Option String
  /-- `fun f => ..`, unless it is polymorphic. -/
  meets : Option String
  deriving ToJson

def optionalSource (build : M Expr) : M (Option String) := do
  let .ok e ← attempt (bounded build) | return none
  source? e

def wordTheorem (info : ConstantInfo) (over : Array Name) : M TheoremWording := do
  let allows ← optionalSource do
    let #[function] := over | failure
    let fn ← mkConstWithFreshMVarLevels info.name
    let type := info.type.instantiateLevelParams info.levelParams fn.constLevels!
    let claim ← withSample fn type false fun xs _ conclusion _ => mkForallFVars xs conclusion
    let claim ← exposed over (← instantiateMVars claim)
    withCall function fun xs call type => withLocalDeclD `result type fun result => do
      freeOf over (← mkLambdaFVars ((← valuesOf xs).push result) (← atPoint claim call result))
  let meets ← optionalSource do
    guard info.levelParams.isEmpty
    let declarations ← over.mapM fun name => return (Name.mkSimple name.getString!, (← getConstInfo name).type)
    withLocalDeclsDND declarations fun fs => do
      let claim := (← exposed over info.type).replace fun part => (part.constName?.bind over.idxOf?).map (fs[·]!)
      freeOf over (← mkLambdaFVars fs claim)
  return { over := ← over.mapM identify, allows, meets }

/-- The claim that the theorem's hypotheses clash. -/
def wordClash (info : ConstantInfo) : M (Option String) := optionalSource do
  guard info.levelParams.isEmpty
  forallTelescope info.type fun xs _ => mkForallFVars xs (mkConst ``False)

structure FunctionWording where
  /-- `fun params => ..`: its preconditions, those of the settings included. -/
  requires : Option String
  /-- `fun params a b => ..`: whether two results count as the same. -/
  same : Option String
  /-- `fun params result => ..`: whether its body gives that result. -/
  gives : Option String
  /-- For each argument that it takes, whether that is a value and not a proof. -/
  isValue : Array Bool
  deriving ToJson

def wordFunction (name : Name) (settings : Settings) : M (Option FunctionWording) := Except.toOption <$> attempt do
  withCall name fun xs call type => do
    let params ← valuesOf xs
    let granted (body : Expr) : M Expr := (xs.filter (!params.contains ·)).foldrM (init := body) fun h body => do
      if body.isTrue then inferType h else mkAppM ``Exists #[← mkLambdaFVars #[h] body]
    let declared ← (settings.requires.getD #[]).mapM (elaborate name · (some (.sort 0)))
    withLocalDeclD `result type fun a => withLocalDeclD `other type fun b => do
      let relation ← mkArrow type (← mkArrow type (.sort 0))
      let same ← settings.upTo.elim (mkEq a b) fun text => return (← elaborate name text relation).beta #[a, b]
      return {
        requires := ← optionalSource do mkLambdaFVars params (← granted (mkAndN declared.toList))
        same := ← optionalSource (mkLambdaFVars (params ++ #[a, b]) same)
        gives := ← optionalSource do mkLambdaFVars (params.push a) (← granted (← mkEq call a))
        isValue := xs.map params.contains }

end Tightspec.Read
