import TightspecFile

/-!
Values of any type, as closed terms: how they are computed, told apart and made smaller.
The kernel does the computing, so an opaque constant has no value, and replaced code never runs.
-/
open Lean Meta

namespace Tightspec.Evaluate

structure Context where
  /-- Numbers and texts from the definitions at hand, near which faults hide. -/
  hints : Array Literal := #[]
  /-- The count of heartbeats at which the work at hand ends. -/
  deadline : Nat
  /-- How large a value under a quantifier may be, and how many are tried. -/
  size : Nat := 2
  tries : Nat := 24
  /-- How many more rules of inductive relations a derivation may stack. -/
  depth : Nat := 12
  /-- Whether `simp` may be asked what the kernel cannot compute. -/
  simplifies : Bool := true
  /-- Whether compiled code is run instead. What follows from that, the kernel will not accept. -/
  runs : Bool := false
  /-- Whether the deadline ends the kernel's work on a term too. -/
  hurries : Bool := false

structure State where
  random : StdGen := mkStdGen 1
  /-- The values of the present sample, by type. Later ones repeat them at times. -/
  drawn : ExprMap (Array Expr) := {}
  instances : ExprMap (Option Expr) := {}
  /-- By a proposition under its variables: how to decide it, with those variables loose. -/
  decisions : ExprMap (Option Expr) := {}
  computed : ExprMap (Option Expr) := {}
  /-- The propositions that the kernel could not compute. -/
  stuck : Nat := 0
  /-- The kernel's limit: see `compute?`. -/
  allowance : Nat := 0

abbrev EvalM := ReaderT Context (StateRefT State MetaM)

/-- Gives nothing where `action` fails, or passes one of Lean's limits. -/
def attempt? (action : EvalM α) : EvalM (Option α) := tryCatchRuntimeEx (some <$> action) fun _ => pure none

def isExhausted : EvalM Bool := return (← IO.getNumHeartbeats) > (← read).deadline

/-- Runs `action` on a budget of its own, in the unit of `maxHeartbeats`. -/
def withBudget (budget : Nat) (action : EvalM α) : EvalM α := do
  let deadline := (← IO.getNumHeartbeats) + budget * 1000
  withReader ({ · with deadline }) action

/-- Runs `action` on no more than `budget` of what is left. -/
def withShare (budget : Nat) (action : EvalM α) : EvalM α := do
  withBudget (min budget (((← read).deadline - (← IO.getNumHeartbeats)) / 1000)) action

/-- Runs Lean's own procedures under a limit that they heed. -/
def limited (budget : Nat) (action : EvalM α) : EvalM (Option α) := attempt? <|
  withTheReader Core.Context ({ · with maxHeartbeats := budget * 1000 }) (withCurrHeartbeats action)

def instance? (type : Expr) : EvalM (Option Expr) := do
  if let some known := (← get).instances[type]? then return known
  let found := (← limited 2000 do instantiateMVars (← synthInstance type)).filter (!·.hasMVar)
  modify fun s => { s with instances := s.instances.insert type found }
  return found

/-- `Class.{u} type args`, for a class of types. -/
def classAt? (name : Name) (type : Expr) (args : Array Expr := #[]) : EvalM (Option (Level × Expr)) := do
  let some level := (← getLevel type).normalize.dec | return none
  return (← instance? (mkAppN (.app (.const name [level]) type) args)).map (level, ·)

def numeral? (type : Expr) (n : Nat) : EvalM (Option Expr) := do
  return (← classAt? ``OfNat type #[mkRawNatLit n]).map fun (level, inst) =>
    mkApp3 (.const ``OfNat.ofNat [level]) type (mkRawNatLit n) inst

local macro "setKernelLimit%" : term => return mkCIdent (mkPrivateNameCore `Lean.Shell `Lean.Internal.setMaxHeartbeat)

@[noinline] private def whnfInKernel (env : Environment) (locals : LocalContext) (e : Expr) :
    IO (Except Kernel.Exception Expr) := IO.lazyPure fun _ => Kernel.whnf env locals e

/-- The heartbeats that the kernel may spend on one term. -/
private def mostForOneTerm := 400000

/--
The weak head normal form of `e`, unless that takes too long. The kernel keeps one count of steps
for the whole thread, which cannot be read. So its limit is raised each time that it is reached.
-/
def compute? (e : Expr) : EvalM (Option Expr) := do
  if let some known := (← get).computed[e]? then return known
  let start ← IO.getNumHeartbeats
  let mut (value, more) := (none, 5000)
  let { hurries, deadline, .. } ← read
  let stop := if hurries then max (start + 5000) deadline else start + mostForOneTerm
  while (← IO.getNumHeartbeats) < stop do
    setKernelLimit% (USize.ofNat ((← get).allowance + 1))
    let outcome ← whnfInKernel (← getEnv) (← getLCtx) e
    setKernelLimit% 0
    value := outcome.toOption
    unless outcome matches .error .deterministicTimeout do break
    let raised := (← get).allowance + more
    modify ({ · with allowance := raised })
    more := 3 * more
  modify fun s => { s with computed := s.computed.insert e value }
  return value

def compute (e : Expr) : EvalM Expr := do (← compute? e).getM

/-- The result of the compiled code of `e`, whose type is the constant `type`. It may loop or crash. -/
def ran? (α : Type) (type : Name) (e : Expr) : EvalM (Option α) :=
  attempt? (unsafe evaluatedAs α type e)

def truthOf? (test : Expr) : EvalM (Option Bool) := do
  match ← compute? test with
  | some (.const ``Bool.true _) => return true
  | some (.const ``Bool.false _) => return false
  | _ =>
    unless (← read).runs do return none
    let truth ← ran? Bool ``Bool test
    modify fun s => { s with computed := s.computed.insert test (truth.map toExpr) }
    return truth

def natOf (e : Expr) : EvalM Nat := do
  (← compute (mkApp2 (mkConst ``Nat.add) e (mkRawNatLit 0))).rawNatLit?.getM

/-- The value of `e`, in constructors and numerals. Fails where the kernel is stuck. -/
partial def normal (e : Expr) : EvalM Expr := withIncRecDepth do
  if ← isProof e <||> isTypeFormer e then return e
  let type ← inferType e
  let shape ← whnfD type
  match shape.getAppFn.constName with
  | ``Nat => return toExpr (← natOf e)
  | ``Char => return toExpr (Char.ofNat (← natOf (.app (mkConst ``Char.toNat) e)))
  | ``Int =>
    let part (e : Expr) := natOf (.app (mkConst ``Int.toNat) e)
    return toExpr ((← part e) - (← part (.app (mkConst ``Int.neg) e)) : Int)
  | ``String =>
    if e.isStringLit then return e
    let (_, characters) ← (← normal (.app (mkConst ``String.toList) e)).listLit?.getM
    return toExpr (String.ofList (← characters.mapM fun c => return Char.ofNat (← natOf c.appArg!)))
  | ``Quot =>
    let value ← compute e
    guard (value.isAppOfArity ``Quot.mk 3)
    return .app value.appFn! (← normal value.appArg!)
  | _ =>
    if shape.isForall then return e
    let value ← compute e
    let ctor ← getConstInfoCtor value.getAppFn.constName
    let fields ← (value.getAppArgs.extract ctor.numParams).mapM normal
    if ctor.name == ``Array.mk then return mkApp2 (.const ``List.toArray shape.getAppFn.constLevels!) shape.appArg! fields[0]!
    let built := mkAppN value.getAppFn (value.getAppArgs.extract 0 ctor.numParams ++ fields)
    let some n := fields[0]?.bind (·.nat?) | return built
    let some numeral ← numeral? type n | return built
    return if Kernel.isDefEq (← getEnv) (← getLCtx) numeral built matches .ok true then numeral else built

/--
Code that tests whether `other` is the value of `e`. It follows the constructors of that value, so the type
needs no instance. Functions are compared at one `argument`, so passing the test shows nothing of those.
-/
partial def sameAs (argument : Expr → EvalM Expr) (e other : Expr) : EvalM Expr := withIncRecDepth do
  if ← isProof e <||> isTypeFormer e then return toExpr true
  let type ← whnfD (← inferType e)
  if let .forallE _ domain _ _ := type then
    let x ← argument domain
    return ← sameAs argument (.app e x) (.app other x)
  if [``Nat, ``String, ``Quot].contains type.getAppFn.constName then return ← mkDecide (← mkEq other (← normal e))
  let value ← compute e
  let ctor ← getConstInfoCtor value.getAppFn.constName
  let info ← getConstInfoInduct ctor.induct
  let (params, fields) := (value.getAppArgs.extract 0 ctor.numParams, value.getAppArgs.extract ctor.numParams)
  let cases := mkAppN (.const (mkCasesOnName info.name) (1 :: type.getAppFn.constLevels!)) params
  let motive ← forallTelescope (← inferType cases).bindingDomain! fun xs _ => mkLambdaFVars xs (mkConst ``Bool)
  let indices := (← whnfD (← inferType other)).getAppArgs.extract ctor.numParams
  info.ctors.foldlM (init := mkAppN cases (#[motive] ++ indices ++ #[other])) fun test name => do
    let count := (← getConstInfoCtor name).numFields
    .app test <$> forallBoundedTelescope (← whnfD (← inferType test)).bindingDomain! count fun xs _ => do
      unless name == ctor.name do return ← mkLambdaFVars xs (toExpr false)
      let parts ← (fields.zip xs).mapM fun (field, x) => sameAs argument field x
      mkLambdaFVars xs (parts.foldr (mkApp2 (mkConst ``and)) (toExpr true))

/-- How large a value looks. -/
partial def weight : Expr → Nat
  | .lit (.natVal n) => n
  | .lit (.strVal text) => text.length
  | .lam _ _ body _ => weight body
  | e@(.app ..) => e.nat?.getD (e.getAppArgs.foldl (· + weight ·) 1)
  | _ => 0

/-- Values of the same type that are a little simpler: a part in place of the whole, or one part made simpler. -/
partial def simpler (e : Expr) : EvalM (Array Expr) := do
  if let .lam .. := e then
    return ← lambdaBoundedTelescope e 1 fun xs body => do (← simpler body).mapM (mkLambdaFVars xs ·)
  if let .lit (.strVal text) := e then
    return (Array.range text.length).map fun i => toExpr (String.ofList (text.toList.eraseIdx i))
  let type ← inferType e
  if let some n := e.nat? then
    let nearer := (List.range (n.log2 + 1)).map fun k => n - n / 2 ^ k
    return ← (0 :: 1 :: nearer).eraseDups.toArray.filter (· < n) |>.filterMapM (numeral? type)
  let args := e.getAppArgs
  let info ← getFunInfoNArgs e.getAppFn args.size
  let mut (parts, changed) := (#[], #[])
  for arg in args, param in info.paramInfo, i in [:args.size] do
    if !param.isExplicit || (← isProof arg) then continue
    if ← isDefEq (← inferType arg) type then parts := parts.push arg
    if ← isTypeFormer arg then continue
    let variants := (← simpler arg).map fun variant => mkAppN e.getAppFn (args.set! i variant)
    changed := changed ++ (← (if param.hasFwdDeps then variants.filterM (isTypeCorrect ·) else pure variants))
  return parts ++ changed

/-- A term on one line, as the user would write it. -/
def shown (e : Expr) : MetaM String := do
  let lines := ((← ppExpr e).pretty 100000).splitOn "\n"
  return (" ".intercalate (lines.map (·.trimAscii.copy))).replace "✝" ""

end Tightspec.Evaluate
