import TightspecJournal
import TightspecJudge

/-!
Looks for an input on which a function and the code that replaces it differ.

The kernel evaluates the definition, so no replacement can bear on that side. The replacement is
compiled and run. It may loop or crash, so a journal says
what is about to run. `trial.go` has the other end.
-/
open Lean Meta Tightspec.Evaluate

namespace Tightspec.Trial

structure Pair where
  function : String
  code : String
  deriving FromJson

/-- The constant that is printed as `text`. A name that a macro made cannot be parsed back. -/
def constantFor (env : Environment) (text : String) : Name :=
  if env.contains text.toName then text.toName else
    env.constants.fold (fun found name _ => if name.hasMacroScopes && toString name == text then name else found) .anonymous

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
  /-- The function takes an instance of one of the user's classes, of which another file may have more. -/
  generic : Bool := false
  /-- The two values, once they are known to differ. The second needs a `Repr`. -/
  defined : Option String := none
  ran : Option String := none
  deriving ToJson

def shown? (e : Expr) : EvalM (Option String) := attempt? do (← ran? String ``String (← mkAppM ``reprStr #[e])).getM

/-- The heartbeats for the drawing and the kernel's work on one input. -/
def budgetForInput := 2000

/-- Compiling a call takes time by its size. Rounds are passed over while the calls so far are larger than this on average. -/
def sizeForRound := 400

/-- The function at drawn arguments. -/
def applied (function : Expr) (size : Nat) : EvalM Expr := do
  modify ({ · with drawn := {} })
  let binders ← forallTelescopeReducing (← inferType function) (mkForallFVars · ·)
  let call := mkAppN function (← fill binders size)
  guard !(hasHole call)
  return call

def search (request : Request) (index : Nat) (name code : Name) (say : Step → IO Unit) : EvalM Unit := do
  let (info, env) := (← getConstInfo name, ← getEnv)
  let mut (tried, agreed, size) := (({} : ExprSet), 0, 0)
  for round in [:request.rounds] do
    if size > sizeForRound * (round + request.rounds / 10) then continue
    say { pair := index, agreed, input := "the choice of an input" }
    -- `Type u` is `Type` at 0, and `Sort u` at 1.
    let function := .const name (info.levelParams.map fun _ => Level.ofNat (round % 2))
    let some call ← withBudget budgetForInput (attempt? (applied function (round * 10 / request.rounds))) | continue
    if tried.contains call || !(← isTypeCorrect call) then continue
    (tried, size) := (tried.insert call, size + call.sizeWithoutSharing)
    let step : Step := { pair := index, agreed, input := toString (← ppExpr call) }
    say step
    let ran := mkAppN (.const code function.constLevels!) call.getAppArgs
    let some (value, same) ← withBudget budgetForInput <| attempt? do
      return (← normal call, ← (← ran? Bool ``Bool (← sameAs (draw · 3) call ran)).getM)
      | continue
    if same then agreed := agreed + 1; continue
    let step := { step with defined := some (← (← shown? value).getDM (toString <$> ppExpr value)) }
    say step -- showing what ran may crash
    say { step with ran := ← shown? ran }
    return
  say { pair := index, agreed, generic := info.type.getUsedConstants.any fun used => isClass env used && !Ladder.isLibrary env used }

def bodies (env : Environment) (name : Name) : Array Expr :=
  #[name, Compiler.mkUnsafeRecName name].filterMap fun name => (env.find? name).bind (·.value?)

/-- The file as an importer sees it, so that the outcome is the same whether or not it is built. -/
def environmentOf (file : Elaborated) : IO Environment := do
  let isInLibrary := !file.setup.name.toString.startsWith "_"
  if !file.isImported && isInLibrary && (← file.loaded.get).isOpen then file.asImported else file.inFull

def answer (file : Elaborated) (request : Request) : IO String := do
  let env ← environmentOf file
  file.journaled request.clock fun journal => do
    for pair in request.pairs, index in [:request.pairs.size] do
      let (function, code) := (constantFor env pair.function, constantFor env pair.code)
      let hints ← hintsIn (bodies env function ++ bodies env code)
      let run := (search request index function code journal.write |>.run { hints, deadline := 0 }).run' {}
      if (← ({ file with env }.runMeta run).toBaseIO) matches .error _ then
        journal.write ({ pair := index, agreed := 0 } : Step)

end Tightspec.Trial
