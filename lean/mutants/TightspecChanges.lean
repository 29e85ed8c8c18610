import Lean

/-!
The small changes to a term of Lean's, each of which makes a mutant. They need no translation, and know a library
function only by its type. A change need not type-check: the kernel says so later.
-/
open Lean Meta

namespace Tightspec.Mutants

structure Change where
  /-- As `operators.go` in `mutate` names it. -/
  operator : String
  /-- What stands in the place of the term that was walked. -/
  term : Expr
  /-- The part that a reader needs to see, before and after. Empty until a part is large enough to be recognised. -/
  shown : Option (MessageData × MessageData) := none
  /-- The functions around the change, before and after. A type may name one, as that of an iterator does. -/
  functions : Array (Expr × Expr) := #[]

private def Change.retyped (change : Change) (e : Expr) : Expr :=
  if change.functions.isEmpty then e else e.replace fun part => (change.functions.find? (·.1 == part)).map (·.2)

private def Change.framed (change : Change) (before : Expr) : MetaM Change := do
  if change.shown.isSome then return change
  return { change with shown := (← addMessageContext before, ← addMessageContext change.term) }

private def tried (action : MetaM α) : MetaM (Array α) := tryCatchRuntimeEx (return #[← action]) fun _ => pure #[]

private def sameType (a b : Expr) : MetaM Bool := do withReducible (isDefEq (← inferType a) (← inferType b))

/-- The operator under which each notation is changed, and the notations that stand in for it. -/
private def notations : List (Name × String × List Name) := [
  (``LT.lt, "boundary", [``LE.le]), (``LE.le, "boundary", [``LT.lt]),
  (``GT.gt, "boundary", [``GE.ge]), (``GE.ge, "boundary", [``GT.gt]),
  (``HAdd.hAdd, "arithmetic", [``HSub.hSub, ``HMul.hMul]), (``HSub.hSub, "arithmetic", [``HAdd.hAdd]),
  (``HMul.hMul, "arithmetic", [``HAdd.hAdd, ``HDiv.hDiv]), (``HDiv.hDiv, "arithmetic", [``HMul.hMul, ``HMod.hMod]),
  (``HMod.hMod, "arithmetic", [``HDiv.hDiv]), (``HPow.hPow, "arithmetic", [``HMul.hMul]), (``Neg.neg, "arithmetic", []),
  (``And, "connective", [``Or]), (``Or, "connective", [``And]), (``Not, "connective", []),
  (``and, "connective", [``or]), (``or, "connective", [``and]), (``not, "connective", []),
  (``Min.min, "call", [``Max.max]), (``Max.max, "call", [``Min.min])]

/-- Library functions that are easily taken for each other. -/
private def opposites : List (String × String) := [
  ("min?", "max?"), ("all", "any"), ("take", "drop"), ("takeWhile", "dropWhile"), ("head?", "getLast?"),
  ("head!", "getLast!"), ("tail", "dropLast"), ("sum", "prod"), ("isSome", "isNone"), ("toUpper", "toLower"),
  ("isUpper", "isLower"), ("startsWith", "endsWith"), ("isPrefixOf", "isSuffixOf"), ("gcd", "lcm"), ("floor", "ceil")]

private def opposite? : Name → Option Name
  | .str space word => (opposites.lookup word <|> (opposites.map Prod.swap).lookup word).map space.str
  | _ => none

/-- Whether the arguments can trade places unseen. -/
private def isSymmetric (name : Name) : Bool :=
  [``HAdd.hAdd, ``HMul.hMul, ``And, ``Or, ``Iff, ``and, ``or, ``xor, ``Eq, ``Ne, ``BEq.beq, ``bne, ``Min.min, ``Max.max,
    ``Nat.gcd, ``Nat.lcm, ``Int.gcd].contains name

/-- Whether the user wrote the variable. A `do` block makes others. -/
private def isWritten (decl : LocalDecl) : Bool := !decl.userName.hasMacroScopes && !decl.userName.isInternal

/-- Whether an application of this only passes on the variables of a `do` block, or lies among those. -/
private def isPlumbing (fn : Expr) (inState : Bool) : MetaM Bool := do
  if let .fvar id := fn then return !isWritten (← id.getDecl)
  return [``MProd.mk, ``ForInStep.yield, ``ForInStep.done].any fn.isConstOf || inState && fn.isConstOf ``Prod.mk

private def offByOne (e : Expr) : MetaM (Array Change) := do
  let type ← inferType e
  unless type.isConstOf ``Nat || type.isConstOf ``Int do return #[]
  let one ← mkNumeral type 1
  return #[← mkAdd e one, ← mkSub e one].map ({ operator := "off-by-one", term := · })

/-- Nothing if `e` is no literal. -/
private def ofLiteral? (e : Expr) : MetaM (Option (Array Change)) := do
  let to (operator : String) (terms : Array Expr) := some (terms.map ({ operator, term := · : Change }))
  if let some n := e.nat? then
    let others := if n == 0 then #[1] else #[n + 1, n - 1]
    return to "off-by-one" (← others.flatMapM fun other => do tried (mkNumeral (← inferType e) other))
  if e.isConstOf ``true || e.isConstOf ``false then return to "constant" #[toExpr (e.isConstOf ``false)]
  if let .lit (.strVal text) := e then return to "constant" #[toExpr (if text.isEmpty then "x" else "")]
  if let some c ← getCharValue? e then return to "off-by-one" #[toExpr (Char.ofNat (c.toNat + 1))]
  if e.isAppOf ``OfScientific.ofScientific then
    return to "off-by-one" (← tried do mkAdd e (← mkNumeral (← inferType e) 1))
  return none

private def mostOtherVariables := 2

private def ofVariable (decl : LocalDecl) : MetaM (Array Change) := do
  unless isWritten decl do return #[]
  let mut (seen, others) := (#[decl.userName], #[])
  for other in (← getLCtx).decls.toArray.reverse.filterMap id do
    if seen.contains other.userName || !isWritten other then continue
    seen := seen.push other.userName
    if ← sameType other.toExpr decl.toExpr then others := others.push { operator := "variable", term := other.toExpr }
  return (← offByOne decl.toExpr) ++ others.extract 0 mostOtherVariables

/-- The application with other arguments. Those that Lean would infer follow the change. -/
private def rebuilt (fn : Expr) (args : Array Expr) (change : Change) : MetaM Expr :=
  args.foldlM (init := fn) fun app arg => do
    let .forallE _ domain _ info ← whnfD (← inferType app) | failure
    if info.isExplicit then return .app app arg
    let decides := info.isInstImplicit && (← isClass? domain) == some ``Decidable
    if decides && !(← withReducible (isDefEq domain (← inferType arg))) then return .app app (← synthInstance domain)
    return .app app (change.retyped arg)

/-- The changes to the top of an application, of which the arguments at `places` are written out. -/
private def ofCall (e : Expr) (places : Array Nat) : MetaM (Array Change) := do
  let (fn, args) := (e.getAppFn, e.getAppArgs)
  let name := fn.constName
  let branches := name == ``ite || name == ``cond
  let plain := (if branches then "case-removed" else "call", (opposite? name).toList)
  let (kind, others) := (notations.lookup name).getD plain
  let mut changes : Array Change := #[]
  for other in others do
    let call := if places.isEmpty then mkConstWithLevelParams other else mkAppM other (places.map (args[·]!))
    for term in ← tried call do
      if ← sameType term e then changes := changes.push { operator := kind, term }
  for i in if name == ``cond then places.extract 1 else places do
    if ← sameType args[i]! e <&&> pure !(name == ``ite && i == 1) then
      changes := changes.push { operator := kind, term := args[i]! }
  for i in places, k in places.extract 1 do
    if isSymmetric name || !(← sameType args[i]! args[k]!) then continue
    let operator := if branches then "branches-swapped" else if kind == "boundary" then "comparison" else kind
    let swapped ← tried (rebuilt fn (args.swapIfInBounds i k) { operator, term := e })
    changes := changes ++ swapped.map ({ operator, term := · })
  unless notations.any (·.1 == name) || branches || name == ``Decidable.decide do
    let type ← inferType e
    if type.isProp then changes := changes.push { operator := "comparison", term := mkNot e }
    if type.isConstOf ``Bool then changes := changes.push { operator := "connective", term := .app (mkConst ``not) e }
  return changes

/-- `if h : c` as `if c`, where `h` serves only to prove termination. The condition can then be changed. -/
private def plainIf (e : Expr) : Expr :=
  match e.getAppFn, e.getAppArgs with
  | .const ``dite levels, #[type, c, inst, .lam _ _ yes _, .lam _ _ no _] =>
    if yes.hasLooseBVars || no.hasLooseBVars then e else mkApp5 (.const ``ite levels) type c inst yes no
  | _, _ => e

/-- Whether nothing in `e` bears on a result. -/
private def isInert (e : Expr) : MetaM Bool := do
  if [``panicWithPosWithDecl, ``panic].any e.isAppOf then return true
  isProof e <||> forallTelescopeReducing (← inferType e) fun _ result => pure (result.isSort && !result.isProp)

/-- Every change within `e`, outermost first. -/
partial def changesIn (e : Expr) (inState := false) : MetaM (Array Change) := withIncRecDepth do
  if ← isInert e then return #[]
  if let some changes ← ofLiteral? e then return changes
  let under (x body : Expr) (bind : Expr → Expr) : MetaM (Array Change) := do
    let body := body.instantiate1 x
    (← changesIn body).mapM fun change => return { ← change.framed body with term := bind (change.term.abstract #[x]) }
  match plainIf e with
  | .mdata _ inner => changesIn inner
  | .fvar id => if inState then return #[] else ofVariable (← id.getDecl)
  | .proj type index inner => return (← changesIn inner).map fun c => { c with term := .proj type index c.term }
  | .lam name type body info => withLocalDecl name info type (under · body (.lam name type · info))
  | .letE name type value body opaque_ =>
    let inValue ← (← changesIn value).mapM fun change => do
      let body := if change.retyped type == type then body else change.retyped body
      return { ← change.framed value with term := .letE name (change.retyped type) change.term body opaque_ }
    return inValue ++ (← withLetDecl name type value (under · body (.letE name type value · opaque_)))
  | e@(.app ..) | e@(.const ..) =>
    let (fn, args) := (e.getAppFn, e.getAppArgs)
    let params := (← getFunInfoNArgs fn args.size).paramInfo
    -- A `Bool` stands for a proposition as `b = true`, of which only `b` was written.
    let coerced := e.isEq && e.appArg!.isConstOf ``true
    let isOperand (i : Nat) : MetaM Bool := pure (params[i]?.all (·.isExplicit)) <&&> not <$> isInert args[i]!
    let places ← (if coerced then #[1] else Array.range args.size).filterM isOperand
    let plumbing ← isPlumbing fn inState
    let isLoop := fn.isConstOf ``ForIn.forIn || fn.isConstOf ``ForIn'.forIn'
    let atCall ← if plumbing || coerced then pure #[] else ofCall e places
    let mut changes ← atCall.mapM (·.framed e)
    if fn.isLambda then changes := changes ++ (← changesIn fn).map fun c => { c with term := mkAppN c.term args }
    for i in places do
      let arg := args[i]!
      let isFunction := (← whnfR (← inferType arg)).isForall
      for change in ← changesIn arg (plumbing || isLoop && i + 2 == args.size) do
        let functions := if isFunction then change.functions.push (arg, change.term) else change.functions
        let change := { change with functions }
        changes := changes ++ (← tried do
          Change.framed { change with term := ← rebuilt fn (args.set! i change.term) change } e)
    return changes
  | _ => return #[]

/-- The bodies that do nothing. -/
def stubsOf (value : Expr) : MetaM (Array Change) := lambdaTelescope value fun xs body => do
  let type ← inferType body
  let constants ← if type.isConstOf ``Bool then pure #[toExpr false, toExpr true] else tried (mkDefault type)
  let arguments ← xs.filterM (sameType · body)
  let changes := arguments.map ({ operator := "argument", term := · : Change })
    ++ constants.map ({ operator := "stub", term := · : Change })
  changes.mapM fun change => return { change with
    shown := (m!"the body", ← addMessageContext change.term), term := ← mkLambdaFVars xs change.term }

end Tightspec.Mutants
