import TightspecElab
import TightspecReadSpots

/-!
The user's own statements as Lean source with the function taken out, from which `--certify` builds
the theorems that confirm a witness. Nothing here goes through the translation. A text is offered
only if it elaborates back to the term that it was printed from.
-/
open Lean Meta

namespace Tightspec.Read

/-- The same function, with all its arguments written out in a call. -/
def explicitly : Expr → Expr
  | .lam name type body _ => .lam name type (explicitly body) .default
  | e => e

/-- Source text for a closed term: the plainest that means it. -/
def source? (e : Expr) : M (Option String) := withTransparency .default do
  let e := explicitly (← instantiateMVars e)
  if e.hasFVar then return none
  let whole (options : Options) := pp.proofs.set (pp.deepTerms.set (pp.maxSteps.set options 1000000) true) true
  -- A universe that is left open is written `_`.
  let plain (options : Options) := pp.mvars.set (pp.funBinderTypes.set (whole options) true) false
  let typed (options : Options) := pp.coercions.types.set (pp.numericTypes.set (pp.letVarTypes.set (plain options) true) true) true
  let explicit (options : Options) := pp.match.set (pp.explicit.set (typed options) true) false
  [plain, typed, explicit].findSomeM? fun style => do
    let checked ← attempt <| bounded <| withoutModifyingEnv do
      let text := (← withOptions style (ppExpr e)).pretty 100 2 2
      guard (← isDefEq (← elaborate ((← getCurrNamespace) ++ `text) text none) e)
      return text
    return checked.toOption

def optionalSource (build : M Expr) : M (Option String) := do
  let .ok e ← attempt (bounded build) | return none
  source? e

/-- Runs `action` where names resolve as they will in text added to the file, whose namespaces may be left open. -/
def inSource (file : Elaborated) (action : M α) : M α := do
  let scope := file.state.scopes.head!
  let action : M α := withTheReader Core.Context ({ · with currNamespace := scope.currNamespace, openDecls := scope.openDecls }) action
  if file.env.header.isModule then (file.runMeta (withTransparency .all (action.run (← read) |>.run' {})) : IO α) else action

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
    ``Functor, ``Bind, ``Pure, ``Monad, ``Applicative].any (·.isPrefixOf name)
  let reduced ← Meta.transform opened (pre := fun e => do
    unless isMachinery e.getAppFn.constName || e.getAppFn.isProj do return .continue
    let next ← withCanUnfoldPred (fun _ info => return isMachinery info.name || info.type.getForallBody.isType) (whnf e)
    return if next == e then .continue else .visit next)
  guard (← isDefEq reduced statement)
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

/-- A spot as a function of the clause's own arguments, and then of `vars`. -/
structure SpotWording where
  kind : SpotKind
  text : String
  vars : Array Node
  reached : String
  deriving ToJson

/-- The most spots of one clause that are worded. -/
def maxSpots := 24

/-- Runs `k` on the variables of the outermost `∃`, to which a witness can give values. -/
partial def withOuter (e : Expr) (k : Array Expr → Expr → M α) (xs : Array Expr := #[]) : M α := do
  let some (_, .lam name type body _) := e.app2? ``Exists | k xs e
  if (← isProp type) || !(← attempt (typeNode type)).isOk then return ← k xs e
  withLocalDeclD name type fun x => withOuter (body.instantiate1 x) k (xs.push x)

/-- The spots that `find` gives, as functions of `args`. -/
def wordSpots (args : Array Expr) (find : M (Array Spot)) : M (Array SpotWording) := do
  let spots := (← attempt (bounded find)).toOption.getD #[]
  (spots.extract 0 maxSpots).filterMapM fun spot => withOuter spot.reached fun xs body => do
    (← optionalSource (mkLambdaFVars (args ++ xs) body)).mapM fun reached =>
      return { spot with reached, vars := ← xs.mapM binder }

/-- A theorem as a condition on the functions `over`. -/
structure Restatement where
  over : Array String
  /-- `fun params result => ..`, for one function that the theorem reads a point at a time. -/
  allows : Option String
  /-- `fun f => ..`, unless it is polymorphic. -/
  meets : Option String
  /-- Those of `allows`; without that, those of `meets`. -/
  spots : Array SpotWording
  deriving ToJson

/-- Runs `k` on the variables of `Restatement.allows`, its body, and the function's preconditions. -/
def withAllows (info : ConstantInfo) (over : Array Name) (k : Array Expr → Expr → Array Expr → M α) : M α := do
  let #[function] := over | failure
  let fn ← mkConstWithFreshMVarLevels info.name
  let type := info.type.instantiateLevelParams info.levelParams fn.constLevels!
  let claim ← withSample fn type false fun xs _ conclusion _ => mkForallFVars xs conclusion
  let claim ← exposed over (← instantiateMVars claim)
  withCall function fun xs call type => withLocalDeclD `result type fun result => do
    k ((← valuesOf xs).push result) (← freeOf over (← atPoint claim call result)) (← xs.mapM (inferType ·))

/-- The same for `Restatement.meets`. -/
def withMeets [Inhabited α] (info : ConstantInfo) (over : Array Name) (k : Array Expr → Expr → Array Expr → M α) : M α := do
  guard info.levelParams.isEmpty
  let declarations ← over.mapM fun name => return (Name.mkSimple name.getString!, (← getConstInfo name).type)
  withLocalDeclsDND declarations fun fs => do
    k fs (← freeOf over ((← exposed over info.type).replace fun part => (part.constName?.bind over.idxOf?).map (fs[·]!))) #[]

def restate (info : ConstantInfo) (over : Array Name) (withSpots : Bool) : M Restatement := do
  let closed (args : Array Expr) (body : Expr) (_ : Array Expr) : M Expr := do freeOf over (← mkLambdaFVars args body)
  let (allows, meets) := (← optionalSource (withAllows info over closed), ← optionalSource (withMeets info over closed))
  let spots ← attempt do
    guard withSpots
    (if allows.isSome then withAllows else withMeets) info over fun args body known =>
      return (← wordSpots args (conditionsOn known body)) ++ (← wordSpots args (faultsIn body))
  return { over := ← over.mapM identify, allows, meets, spots := spots.toOption.getD #[] }

structure TheoremWording where
  restatements : Array Restatement
  /-- A function of the theorem's variables, types and instances too: that its hypotheses hold. -/
  hypotheses : Option String
  /-- For each of those variables, whether it is a value. -/
  isValue : Array Bool
  deriving ToJson

/-- Which functions are targets is not known here, so the theorem is restated for each that could be one. -/
def wordTheorem (file : Elaborated) (info : ConstantInfo) (subjects : Array Name) (joint : Bool) : M TheoremWording := do
  let candidates ← (← reach (← userConstants info.type)).filterM isCandidate
  let groups := (if joint then #[subjects] else #[]) ++ (candidates.filter (!joint || subjects != #[·])).map (#[·])
  inSource file do
    let type := (← attempt (bounded (spelt info.type))).toOption.getD info.type
    let info : ConstantInfo := .axiomInfo { info.toConstantVal with type, isUnsafe := false }
    let restatements ← groups.mapM fun over => restate info over (over.all subjects.contains)
    forallTelescope (info.type.instantiateLevelParams info.levelParams (← mkFreshLevelMVarsFor info)) fun xs _ => do
      let proofs ← xs.filterM (isProof ·)
      let vars := xs.filter (!proofs.contains ·)
      return { restatements, isValue := vars.map (← valuesOf vars).contains
               hypotheses := ← optionalSource do mkLambdaFVars vars (← proofs.foldrM given (mkConst ``True)) }

/-- A precondition, under the name that `header` or `setting` gives it. Its spots take the parameters. -/
structure Precondition where
  name : String
  spots : Array SpotWording
  deriving ToJson

structure FunctionWording where
  /-- `fun params => ..`: its preconditions, those of the settings included. -/
  requires : Option String
  preconditions : Array Precondition
  /-- `fun params a b => ..`: whether two results count as the same. -/
  same : Option String
  /-- `fun params result => ..`: whether its body gives that result. -/
  gives : Option String
  /-- For each argument that it takes, whether that is a value and not a proof. -/
  isValue : Array Bool
  deriving ToJson, Inhabited

/-- A condition in a precondition may lean on all the others, and an operation on those before it. -/
def wordPrecondition (params proofs : Array Expr) (i : Nat) (source : Option String) : M Precondition := do
  let decl ← proofs[i]!.fvarId!.getDecl
  let spots (assumed : Array Expr) (find : M (Array Spot)) := wordSpots params do wrapped (← find) (assumed.foldrM given ·)
  return {
    name := ← source.getDM (if decl.userName.hasMacroScopes then text decl.type else pure (written decl.userName))
    spots := (← spots (proofs.eraseIdxIfInBounds i) (conditionsOn #[] decl.type)) ++ (← spots (proofs.extract 0 i) (faultsIn decl.type)) }

def wordFunction (file : Elaborated) (name : Name) (settings : Settings) : M (Option FunctionWording) :=
  inSource file <| Except.toOption <$> attempt (withCall name fun xs call type => do
    let params ← valuesOf xs
    let own := xs.filter (!params.contains ·)
    let sources := settings.requires.getD #[]
    let declared ← sources.mapM fun source => return (← mkFreshUserName `h, ← elaborate name source (some (.sort 0)))
    let relation ← mkArrow type (← mkArrow type (.sort 0))
    let upTo ← settings.upTo.mapM (elaborate name · relation)
    withLocalDeclsDND declared fun added => withLocalDeclD `result type fun a => withLocalDeclD `other type fun b => do
      let proofs := own ++ added
      return {
        requires := ← optionalSource do mkLambdaFVars params (← proofs.foldrM given (mkConst ``True))
        preconditions := ← (own.map (fun _ => none) ++ sources.map some).mapIdxM (wordPrecondition params proofs)
        same := ← optionalSource do mkLambdaFVars (params ++ #[a, b]) (← upTo.elim (mkEq a b) (pure <| ·.beta #[a, b]))
        gives := ← optionalSource do mkLambdaFVars (params.push a) (← own.foldrM given (← mkEq call a))
        isValue := xs.map params.contains })

end Tightspec.Read
