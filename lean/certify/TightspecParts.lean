import TightspecSubterms

/-! The user's own statements with the function taken out. Nothing here goes through the translation. -/
open Lean Meta Tightspec.Read

namespace Tightspec.Claims

/-- Runs `k` on the function's parameters, its call and the type of that; at `Int` if it is polymorphic. -/
def withCall (function : Name) (k : Array Expr → Expr → Expr → M α) : M α := do
  let fn ← mkConstWithFreshMVarLevels function
  withSample fn (← inferType fn) true fun xs call result _ => k xs call result

/-- `e` with the definitions unfolded through which it reaches one of `functions`. -/
def exposed (functions : Array Name) (e : Expr) : M Expr := do
  let through ← (← reach (← userConstants e)).filterM fun name =>
    return !functions.contains name && (← reach #[name]).any functions.contains
  Core.transform e (pre := fun part => do
    unless through.contains part.getAppFn.constName do return .continue
    return (← unfolded? part).elim .continue (.visit ·.headBeta))

/-- The statement with a Hoare triple computed away, down to what its author wrote inside `⌜⌝`. -/
def spelt (statement : Expr) : M Expr := do
  let opened ← withoutTriple statement
  if opened == statement then return statement
  let isMachinery (name : Name) := [`Std.Do, ``Id, ``StateT, ``ReaderT, ``ExceptT, ``ULift, ``Prod.fst, ``Prod.snd,
    ``Functor, ``Bind, ``Pure, ``Monad, ``Applicative, `Std.WP, `Std.Internal.Do, `Lean.Order].any (·.isPrefixOf name)
  let reduced ← Meta.transform opened (pre := fun e => do
    unless isMachinery e.getAppFn.constName || e.getAppFn.isProj do return .continue
    let next ← withCanUnfoldPred (fun _ info => return isMachinery info.name || info.type.getForallBody.isType) (whnf e)
    return if next == e then .continue else .visit next)
  guard (← isDefEq reduced (← withEntailment statement))
  return reduced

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
  -- In `f (f x)` the inner call is at another point.
  guard (!point.hasLooseBVars && point.getAppArgs.all fun arg => (arg.find? isCall).isNone)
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

/--
A theorem that reads one function a point at a time. Runs `k` on the parameters and a result, on
what the theorem says of them, and on the function's preconditions.
-/
def withAllows (info : ConstantInfo) (over : Array Name) (k : Array Expr → Expr → Array Expr → M α) : M α := do
  let #[function] := over | failure
  let fn ← mkConstWithFreshMVarLevels info.name
  let type := info.type.instantiateLevelParams info.levelParams fn.constLevels!
  let claim ← withSample fn type false fun xs _ conclusion _ => mkForallFVars xs conclusion
  let claim ← exposed over (← instantiateMVars claim)
  withCall function fun xs call type => withLocalDeclD `result type fun result => do
    k ((← valuesOf xs).push result) (← freeOf over (← atPoint claim call result)) (← xs.mapM (inferType ·))

/-- Runs `k` on a variable for each of the functions. -/
def withUnknowns (functions : Array Name) (k : Array Expr → M α) : M α := do
  let declarations ← functions.mapM fun name => return (Name.mkSimple name.eraseMacroScopes.getString!, (← getConstInfo name).type)
  let rec declare (fs : Array Expr) : List (Name × Expr) → M α
    | [] => k fs
    | (name, type) :: rest => withLocalDeclD name type fun f => declare (fs.push f) rest
  declare #[] declarations.toList

/-- The same as `withAllows` for any theorem that is not polymorphic: `k` gets variables for the functions. -/
def withMeets (info : ConstantInfo) (over : Array Name) (k : Array Expr → Expr → Array Expr → M α) : M α := do
  guard info.levelParams.isEmpty
  withUnknowns over fun fs => do
    k fs (← freeOf over ((← exposed over info.type).replace fun part => (part.constName?.bind over.idxOf?).map (fs[·]!))) #[]

/-- `fun vars => ..`: that there are such proofs. -/
def allOf (vars proofs : Array Expr) : M Expr := do mkLambdaFVars vars (← proofs.foldrM given (mkConst ``True))

/-- Runs `k` on the variables of a theorem, types and instances too, and on its hypotheses. -/
def withHypotheses (info : ConstantInfo) (k : Array Expr → Array Expr → M α) : M α := do
  forallTelescope (info.type.instantiateLevelParams info.levelParams (← mkFreshLevelMVarsFor info)) fun xs _ => do
    let proofs ← xs.filterM (isProof ·)
    k (xs.filter (!proofs.contains ·)) proofs

/-- Runs `k` on the function's parameters, and on its preconditions under the names that `header` and `setting` give them. -/
def withPreconditions (function : Name) (settings : Settings) (k : Array Expr → Array (String × Expr) → M α) : M α :=
  withCall function fun xs _ _ => do
    let params ← valuesOf xs
    let own ← (xs.filter (!params.contains ·)).mapM fun proof => do
      let decl ← proof.fvarId!.getDecl
      let name ← if decl.userName.hasMacroScopes then text decl.type else pure (written decl.userName)
      return (name, proof)
    let rec declare (named : Array (String × Expr)) : List String → M α
      | [] => k params named
      | source :: rest => do
        withLocalDeclD (← mkFreshUserName `h) (← elaborateInFile function source (some (.sort 0))) fun proof =>
          declare (named.push (source, proof)) rest
    declare own (settings.requires.getD #[]).toList

/-- `fun params result => ..`: that the function's body gives that result. -/
def givesOf (function : Name) : M Expr := withCall function fun xs call type => withLocalDeclD `result type fun result => do
  let params ← valuesOf xs
  mkLambdaFVars (params.push result) (← (xs.filter (!params.contains ·)).foldrM given (← mkEq call result))

end Tightspec.Claims
