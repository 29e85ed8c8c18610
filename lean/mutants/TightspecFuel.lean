import Lean

/-!
Compiles definitions and runs them on fuel. Compiled code cannot be interrupted, so a mutant is made to stop itself:
its loops and its recursion look at the thread's count of heartbeats, and give up once that passes a mark.
-/
open Lean Meta

namespace Tightspec.Mutants

/-- A count of heartbeats that only `onFuel` comes near. -/
private def mark : Nat := 2 ^ 50

/-- What a turn of a loop and a recursive call cost, in heartbeats. A call costs more since it takes up stack. -/
private def turnCost := 8
private def callCost := 40

private def hasFuel : Name := `tightspecHasFuel

/-- Runs a command in the environment at hand. -/
def runSource (source : String) : MetaM Unit := do
  let command ← ofExcept (Parser.runParserCategory (← getEnv) `command source)
  liftCommandElabM (Elab.Command.elabCommand command)

/-- Declares the test for fuel. It takes a value, and reads its address, so that the compiler shares no two calls. -/
def declareFuel : MetaM Unit := runSource s!"@[noinline, never_extract]
unsafe def {hasFuel} (cost : Nat) \{α : Type _} (value : α) : Bool :=
  unsafeBaseIO (IO.addHeartbeats cost >>= fun _ => IO.getNumHeartbeats >>= fun count =>
    Pure.pure (Nat.blt count {mark} && ptrAddrUnsafe value != 0))"

private def whileFuel (cost : Nat) (value body otherwise : Expr) : MetaM Expr := do
  mkAppM ``cond #[← mkAppM hasFuel #[toExpr cost, value], body, otherwise]

/-- `code`, in which each `for` and `while` ends when the fuel does. -/
def withBoundedLoops (code : Expr) : MetaM Expr := do
  let isLoop (e : Expr) := e.isConstOf ``ForIn.forIn || e.isConstOf ``ForIn'.forIn'
  if (code.find? isLoop).isNone then return code
  transform code (skipConstInApp := true) (post := fun e => do
    unless isLoop e.getAppFn && e.appArg!.isLambda do return .done e
    let arity : Nat := if e.isAppOf ``ForIn.forIn then 2 else 3
    forallBoundedTelescope (← inferType e.appArg!) arity fun xs _ => do
      let stop ← mkAppOptM ``Pure.pure #[e.getAppArgs[0]!, none, none, ← mkAppM ``ForInStep.done #[xs.back!]]
      return .done (.app e.appFn! (← mkLambdaFVars xs (← whileFuel turnCost xs.back! (e.appArg!.beta xs) stop))))

/-- The code of a recursive function, which without fuel gives any value of its type, or else that of `original`. -/
def withBoundedDepth (code original : Expr) : MetaM Expr := lambdaTelescope code fun xs body => do
  let some value ← xs.findRevM? fun x => not <$> (isProof x <||> isTypeFormer x) | return code
  let otherwise ← mkDefault (← inferType body) <|> pure (mkAppN original xs)
  mkLambdaFVars xs (← whileFuel callCost value body otherwise)

def unsafeDefinition (name : Name) (levelParams : List Name) (type value : Expr) : DefinitionVal :=
  { name, levelParams, type, value, hints := .opaque, safety := .unsafe }

/-- Has the kernel check definitions that may call each other, and compiles them. -/
def compile (definitions : List DefinitionVal) : MetaM Unit := do
  let declaration := Declaration.mutualDefnDecl (definitions.map ({ · with all := definitions.map (·.name) }))
  withOptions (·.setBool `compiler.extract_closed false) do
    addDecl declaration
    compileDecl declaration (logErrors := false)
  for definition in definitions do
    if (IR.findEnvDecl (← getEnv) definition.name).isNone then throwError "Lean cannot compile it"

/-- Compiles a closed term, and gives the constant that stands for it. -/
def compiled (value : Expr) : MetaM Expr := do
  let name ← mkFreshUserName `tightspecCode
  let value ← instantiateMVars value
  compile [unsafeDefinition name [] (← inferType value) value]
  return mkConst name

/-- The value of `code`, unless that takes more than `fuel` heartbeats. What it prints, as a panic does, is dropped. -/
def onFuel (fuel : Nat) (code : Unit → α) : IO (Option α) := Prod.snd <$> IO.FS.withIsolatedStreams do
  let before ← IO.getNumHeartbeats
  IO.setNumHeartbeats (mark - fuel)
  let value ← IO.lazyPure code
  let after ← IO.getNumHeartbeats
  IO.setNumHeartbeats before
  return if after < mark then some value else none

end Tightspec.Mutants
