import TightspecReadStatements

/-!
The places in a statement that a finding can point at, each with the proposition that it is
reached. These are built from the user's own terms. They follow `reachable` and `well-defined` in
reading from left to right, and leave out what they cannot follow.
-/
open Lean Meta Tightspec.Read

namespace Tightspec.Claims

inductive SubtermKind | condition | division | read
  deriving BEq

def SubtermKind.name : SubtermKind → String
  | .condition => "condition" | .division => "division" | .read => "read"

structure Subterm where
  kind : SubtermKind
  text : String
  /-- That the conditions on the way hold, and then this one holds too, or this operation is at fault. -/
  reached : Expr

/-- `∃ x, body`, as plainly as it can be written. -/
def given (x body : Expr) : M Expr := do
  let type ← inferType x
  unless body.containsFVar x.fvarId! do
    if ← isProp type then return if body.isTrue then type else mkAnd type body
    if (← attempt do synthInstance (← mkAppM ``Nonempty #[type])).isOk then return body
  mkAppM ``Exists #[← mkLambdaFVars #[x] body]

def wrapped (subterms : Array Subterm) (wrap : Expr → M Expr) : M (Array Subterm) :=
  subterms.mapM fun subterm => return { subterm with reached := ← wrap subterm.reached }

/-- The subterms that `k` finds under a new variable or hypothesis. -/
def under (name : Name) (type : Expr) (k : Expr → M (Array Subterm)) : M (Array Subterm) :=
  withLocalDeclD name type fun x => do wrapped (← k x) (given x)

/-- `e` with its head unfolded, if that is a definition of the user's without recursion. -/
def unfolded? (e : Expr) : M (Option Expr) := do
  let .const name levels := e.getAppFn | return none
  let some info@(.defnInfo _) := (← getEnv).find? name | return none
  unless (← isUser name) && !(← isRecursiveDefinition name) do return none
  return mkAppN (← instantiateValueLevelParams info levels) e.getAppArgs

/-- The conditions of the implications on the `∀`/`∧` spine, but for those that are among `known`. -/
partial def conditionsOn (known : Array Expr) (e : Expr) : M (Array Subterm) := withIncRecDepth do
  match e.consumeMData.headBeta with
  | .letE _ _ value body _ => conditionsOn known (body.instantiate1 value)
  | .forallE name type body _ =>
    -- Conditions that lead to `False` are there to be denied.
    if body.getForallBody.isFalse then return #[]
    let isCondition ← isProp type <&&> pure !known.contains type
    let here ← if isCondition then pure #[{ kind := .condition, text := ← text type, reached := mkConst ``True }] else pure #[]
    under name type fun x => return here ++ (← conditionsOn known (body.instantiate1 x))
  | e =>
    if let some (left, right) := e.and? then return (← conditionsOn known left) ++ (← conditionsOn known right)
    (← unfolded? e).elim (pure #[]) (conditionsOn known)

/-- When the library's operation at the top of `e` is outside its domain. -/
private def fault? (e : Expr) : OptionT M (SubtermKind × Expr) := do
  guard !(← whnf (← inferType e)).isForall
  let args ← arguments e.getAppFn e.getAppArgs
  guard (← (args.filter (·.role == .instance)).allM fun inst =>
    pure (inst.domain.isAppOf ``Inhabited) <||> Array.isEmpty <$> (userConstants inst.value.getAppFn : M _))
  let values := (args.filter (·.role == .value)).map (·.value)
  let size (xs : Expr) : OptionT M Expr := do
    let type ← headOf (← inferType xs)
    guard (type == ``List || type == ``Array)
    mkAppM (if type == ``List then ``List.length else ``Array.size) #[xs]
  let some last := values.back? | failure
  match e.getAppFn.constName with
  | ``HDiv.hDiv | ``HMod.hMod | ``Nat.div | ``Nat.mod | ``Int.ediv | ``Int.emod | ``Int.tdiv | ``Int.tmod | ``Int.fdiv | ``Int.fmod =>
    guard (last.int?.all (· == 0))
    return (.division, ← mkEq last (← mkNumeral (← inferType last) 0))
  | ``GetElem?.getElem! | ``Array.eraseIdx! =>
    guard ((← headOf (← inferType last)) == ``Nat)
    return (.read, ← mkLE (← size values[values.size - 2]!) last)
  | ``Array.insertIdx! => return (.read, ← mkLT (← size values[0]!) values[1]!)
  | ``List.head! | ``List.getLast! | ``List.tail! | ``Array.back! => return (.read, ← mkEq (← size last) (mkNatLit 0))
  | ``Option.get! => return (.read, ← mkEq (← mkAppM ``Option.isNone #[last]) (toExpr true))
  | _ => failure

/-- Whether the library's function applies its one function to the members of its one collection. -/
private def visitsMembers : Name → Bool
  | .str type function => [``List, ``Array].contains type &&
    ["all", "any", "map", "filter", "filterMap", "flatMap", "countP"].contains function
  | _ => false

mutual

/-- The divisions and the reads under `e` that can be at fault. -/
partial def faultsIn (e : Expr) : M (Array Subterm) := withIncRecDepth do
  if ← isProof e then return #[]
  match e with
  | .mdata _ inner | .proj _ _ inner => faultsIn inner
  | .letE name type value body _ => faultsNaming name type value (body.instantiate1 ·)
  | .forallE name type body _ => return (← faultsIn type) ++ (← under name type (faultsIn <| body.instantiate1 ·))
  | .app .. | .const .. =>
    if let .lam name type body _ := e.getAppFn then
      let args := e.getAppArgs
      return ← faultsNaming name type args[0]! fun x => mkAppN (body.instantiate1 x) (args.extract 1)
    if let some matcher ← matchMatcherApp? e then return ← faultsInMatch matcher
    if let some body ← unfolded? e then return ← faultsIn body
    faultsInCall e
  | _ => return #[]

partial def faultsNaming (name : Name) (type value : Expr) (body : Expr → Expr) : M (Array Subterm) := do
  if value.isFVar || value.isLambda || (← roleOf type) != .value then return ← faultsIn (body value)
  return (← faultsIn value) ++ (← withLetDecl name type value fun x => do
    wrapped (← faultsIn (body x)) (pure <| ·.replaceFVar x value))

/-- A subterm in one case is reached by the same match, with `False` in the others. -/
partial def faultsInMatch (matcher : MatcherApp) : M (Array Subterm) := do
  let mut subterms ← matcher.discrs.flatMapM faultsIn
  let some level := matcher.uElimPos? | return subterms
  let inCase {α} (i : Nat) (k : Array Expr → Expr → M α) : M α := lambdaBoundedTelescope matcher.alts[i]! matcher.altNumParams[i]! k
  let motive ← lambdaTelescope matcher.motive fun xs _ => mkLambdaFVars xs (.sort 0)
  let never ← matcher.alts.mapIdxM fun i _ => inCase i fun xs _ => mkLambdaFVars xs (mkConst ``False)
  for i in [:matcher.alts.size] do
    subterms := subterms ++ (← inCase i fun xs body => do
      wrapped (← faultsIn body) fun reached => return MatcherApp.toExpr { matcher with
        motive, matcherLevels := matcher.matcherLevels.set! level 1, alts := never.set! i (← mkLambdaFVars xs reached), remaining := #[] })
  return subterms

partial def faultsInCall (e : Expr) : M (Array Subterm) := do
  let holds (e : Expr) (truth : Bool) : M Expr := do
    if ← isProp e then return if truth then e else mkNot e else mkEq e (toExpr truth)
  let guarded (test : Expr) (branches : List (Bool × Expr)) : M (Array Subterm) := do
    branches.foldlM (init := ← faultsIn test) fun subterms (truth, branch) =>
      return subterms ++ (← under `h (← holds test truth) fun h => faultsIn (if e.isAppOf ``dite then branch.beta #[h] else branch))
  match e.getAppFn.constName, e.getAppArgs with
  | ``And, #[a, b] | ``Bool.and, #[a, b] => guarded a [(true, b)]
  | ``Or, #[a, b] | ``Bool.or, #[a, b] => guarded a [(false, b)]
  | ``ite, #[_, test, _, a, b] | ``dite, #[_, test, _, a, b] | ``cond, #[_, test, a, b] => guarded test [(true, a), (false, b)]
  | ``Exists, #[_, .lam name type body _] => under name type (faultsIn <| body.instantiate1 ·)
  | head, args =>
    let values := ((← arguments e.getAppFn args).filter fun arg => arg.role == .value && arg.explicit).map (·.value)
    let mut subterms ← values.flatMapM faultsIn
    if let (true, some (.lam name type body _), some xs) := (visitsMembers head, values.find? (·.isLambda), values.find? (!·.isLambda)) then
      subterms := subterms ++ (← under name type fun x => do under `h (← mkAppM ``Membership.mem #[xs, x]) fun _ => faultsIn (body.instantiate1 x))
    let .ok (some (kind, reached)) ← attempt (fault? e).run | return subterms
    return subterms.push { kind, text := ← text e, reached }

end

/-- A subterm as a function of its clause's arguments, and then of the variables `names`. -/
structure Closed extends Subterm where
  names : List String

/-- Runs `k` on the variables of the outermost `∃`, to which a witness can give values. -/
private partial def withOuter (e : Expr) (k : Array Expr → Expr → M α) (xs : Array Expr := #[]) : M α := do
  let some (_, .lam name type body _) := e.app2? ``Exists | k xs e
  if (← isProp type) || !(← attempt (typeNode type)).isOk then return ← k xs e
  withLocalDeclD name type fun x => withOuter (body.instantiate1 x) k (xs.push x)

def closed (args : Array Expr) (subterms : Array Subterm) : M (Array Closed) :=
  subterms.mapM fun subterm => withOuter subterm.reached fun xs body => return {
    subterm with reached := ← mkLambdaFVars (args ++ xs) body, names := ← xs.toList.mapM fun x => written <$> x.fvarId!.getUserName }

end Tightspec.Claims
