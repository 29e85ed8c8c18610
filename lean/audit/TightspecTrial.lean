import TightspecJournal

/-!
Looks for an input on which a function and the code that replaces it differ.

The kernel evaluates the definition, so no replacement can bear on that side. The replacement is
compiled and run. It may loop or crash, so a journal says
what is about to run. `trial.go` has the other end.
-/
open Lean Meta

namespace Tightspec.Trial

structure Pair where
  function : Name
  code : Name
  deriving FromJson

structure Request where
  pairs : Array Pair
  /-- The inputs to draw for each pair, and the most milliseconds for one of them. -/
  rounds : Nat
  clock : Nat
  deriving FromJson

/-- A line of the journal. With no `input` and no `defined`, the pair is done, and nothing differed. -/
structure Step where
  pair : Nat
  /-- The inputs on which both sides have been evaluated, and agreed. -/
  agreed : Nat
  input : Option String := none
  /-- The two values, once they are known to differ. The second needs a `Repr`. -/
  defined : Option String := none
  ran : Option String := none
  deriving ToJson

/-- Numbers and texts from the two bodies, where differences hide; and the state of the generator. -/
abbrev SampleM := ReaderT (Array Literal) (StateRefT StdGen MetaM)

def below (bound : Nat) : SampleM Nat := modifyGet (randNat · 0 (bound - 1))

def pick [Inhabited α] (choices : Array α) : SampleM α := return choices[← below choices.size]!

def number (size : Nat) : SampleM Nat := do
  let near := (← read).filterMap fun | .natVal n => some n | _ => none
  if size < 3 || (← below 2) == 0 then return ← below (size + 2)
  if near.isEmpty || size > 5 && (← below 3) == 0 then return ← pick #[16, 100, 255, 256, 1000]
  return (← pick near) + (← below 3) - 1

/-- A closed value of the type, of about that size. Fails where it finds none. -/
partial def sample (type : Expr) (size : Nat) : SampleM Expr := do
  if ← isProp type then
    unless Kernel.whnf (← getEnv) {} (← mkDecide type) matches .ok (.const ``Bool.true _) do failure
    return ← mkDecideProof type
  if (← isClass? type).isSome then
    if let some found ← synthInstance? type then return found
  let character : SampleM Char := pick #['a', 'b', 'Z', '0', ' ', 'é']
  let items (element : Expr) : SampleM (List Expr) := do
    (List.range (← below (size + 2))).mapM fun _ => sample element size
  let type ← whnf type
  match type with
  | .sort level =>
    if level.isAlwaysZero then return ← pick #[mkConst ``True, mkConst ``False]
    return mkConst ``Nat
  | .forallE name domain body info => withLocalDecl name info domain fun x => do
    let result := body.instantiate1 x
    mkLambdaFVars #[x] (← if (← isDefEq domain result) && (← below 2) == 0 then pure x else sample result size)
  | .const ``Nat _ => return toExpr (← number size)
  | .const ``Int _ => return toExpr ((← pick #[1, -1]) * (← number size) : Int)
  | .const ``Char _ => return toExpr (← character)
  | .const ``String _ =>
    let drawn := String.ofList (← (List.range (← below (size + 2))).mapM fun _ => character)
    return toExpr (← pick (#[drawn] ++ (← read).filterMap fun | .strVal text => some text | _ => none))
  | .app (.const ``List _) element => mkListLit element (← items element)
  | .app (.const ``Array _) element => mkArrayLit element (← items element)
  | _ =>
    let .const name levels := type.getAppFn | failure
    if [``Fin, ``BitVec, ``UInt8, ``UInt16, ``UInt32, ``UInt64, ``Int8, ``Int16, ``Int32, ``Int64].contains name then
      return ← mkNumeral type (← number size)
    let info ← getConstInfoInduct name
    let first ← below (max 1 info.numCtors)
    for ctor in info.ctors.rotateLeft first do
      try
        let mut value := mkAppN (.const ctor levels) (type.getAppArgs.extract 0 info.numParams)
        for _ in [:(← getConstInfoCtor ctor).numFields] do
          let field := (← whnf (← inferType value)).bindingDomain!
          let recurs := info.all.any field.getUsedConstants.contains && info.isRec
          if recurs && size == 0 && info.all.contains field.getAppFn.constName then failure
          value := .app value (← sample field (if recurs then size / 2 else size))
        if ← isDefEq (← inferType value) type then return value
      catch _ => pure ()
    failure

/--
Evaluates `defined` in the kernel. Gives its value, and code that tests whether `ran` is that value.
The test follows the constructors of the value, so the type needs no instance.
-/
partial def expect (defined ran : Expr) : SampleM (Expr × Expr) := do
  if ← isProof defined <||> isTypeFormer defined then return (defined, toExpr true)
  let type ← whnf (← inferType defined)
  if let .forallE _ domain _ _ := type then
    let argument ← sample domain 3
    return (defined, (← expect (.app defined argument) (.app ran argument)).2)
  let value ← ofExceptKernelException (Kernel.whnf (← getEnv) {} defined)
  if type.isConstOf ``Nat then
    let literal ← ofExceptKernelException (Kernel.whnf (← getEnv) {} (mkApp2 (mkConst ``Nat.add) value (mkRawNatLit 0)))
    let n ← literal.rawNatLit?.getM
    return (toExpr n, mkApp2 (mkConst ``Nat.beq) ran (toExpr n))
  if value.isStringLit then
    let test := mkApp2 (mkConst ``Decidable.decide) (← mkEq ran value) (mkApp2 (mkConst ``String.decEq) ran value)
    return (value, test)
  let ctor ← getConstInfoCtor value.getAppFn.constName
  let info ← getConstInfoInduct ctor.induct
  let (params, fields) := (value.getAppArgs.extract 0 ctor.numParams, value.getAppArgs.extract ctor.numParams)
  let cases := mkAppN (.const (mkCasesOnName info.name) (1 :: type.getAppFn.constLevels!)) params
  let motive ← forallTelescope (← inferType cases).bindingDomain! fun xs _ => mkLambdaFVars xs (mkConst ``Bool)
  let ranType ← whnf (← inferType ran)
  let mut (normal, test) := (value, mkAppN cases (#[motive] ++ ranType.getAppArgs.extract ctor.numParams ++ #[ran]))
  for name in info.ctors do
    let count := (← getConstInfoCtor name).numFields
    let (built, branch) ← forallBoundedTelescope (← whnf (← inferType test)).bindingDomain! count fun xs _ => do
      unless name == ctor.name do return (normal, ← mkLambdaFVars xs (toExpr false))
      let parts ← (fields.zip xs).mapM fun (field, x) => expect field x
      let all := parts.foldr (fun part rest => mkApp2 (mkConst ``and) part.2 rest) (toExpr true)
      return (mkAppN value.getAppFn (params ++ parts.map (·.1)), ← mkLambdaFVars xs all)
    (normal, test) := (built, .app test branch)
  return (normal, test)

def evaluate (α : Type) (type : Name) (e : Expr) : MetaM α := unsafe evalExpr' α type e .unsafe (checkMeta := false)

def attempt (action : SampleM α) : SampleM (Option α) := tryCatchRuntimeEx (some <$> action) fun _ => pure none

def shown? (e : Expr) : SampleM (Option String) := attempt do evaluate String ``String (← mkAppM ``reprStr #[e])

/-- The function at drawn arguments. -/
partial def applied (call : Expr) (size : Nat) : SampleM Expr := do
  let .forallE _ domain _ _ ← whnf (← inferType call) | return call
  applied (.app call (← sample domain size)) size

def search (request : Request) (index : Nat) (pair : Pair) (say : Step → IO Unit) : SampleM Unit := do
  let info ← getConstInfo pair.function
  let mut (tried, agreed) := (({} : ExprSet), 0)
  for round in [:request.rounds] do
    -- `Type u` is `Type` at 0, and `Sort u` at 1.
    let levels := info.levelParams.map fun _ => Level.ofNat (round % 2)
    let some call ← attempt (applied (.const pair.function levels) (round * 10 / request.rounds)) | continue
    if tried.contains call || !(← isTypeCorrect call) then continue
    tried := tried.insert call
    let step : Step := { pair := index, agreed, input := toString (← ppExpr call) }
    say step
    let ran := mkAppN (.const pair.code levels) call.getAppArgs
    let some (value, same) ← attempt do
      let (value, test) ← expect call ran
      return (value, ← evaluate Bool ``Bool test)
      | continue
    if same then agreed := agreed + 1; continue
    let step := { step with defined := some (← (← shown? value).getDM (toString <$> ppExpr value)) }
    say step -- showing what ran may crash
    say { step with ran := ← shown? ran }
    return
  say { pair := index, agreed }

def literals (env : Environment) (name : Name) : IO (Array Literal) := do
  let found ← IO.mkRef #[]
  for info in [env.find? name, env.find? (Compiler.mkUnsafeRecName name)].reduceOption do
    if let some value := info.value? then
      value.forEachWhere (·.isLit) fun e => found.modify (·.push e.litValue!)
  found.get

def answer (file : Elaborated) (request : Request) : IO String := do
  let imports ← file.importsInFull
  file.journaled request.clock fun journal => do
    for pair in request.pairs, index in [:request.pairs.size] do
      let env := if imports.contains pair.function && imports.contains pair.code then imports else file.env
      let near := (← literals env pair.function) ++ (← literals env pair.code)
      let run := (search request index pair journal.write |>.run near).run' (mkStdGen 1)
      if (← ({ file with env }.runMeta run).toBaseIO) matches .error _ then
        journal.write ({ pair := index, agreed := 0 } : Step)

end Tightspec.Trial
