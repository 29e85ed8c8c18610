import TightspecJudge
import TightspecJournal
import TightspecReplay

/-!
From what a search found to what counts: the holes of a proof are filled, and the kernel checks it.
This is also where the goals of a question are taken in turn. `search.go` has the other end.
-/
open Lean Meta

namespace Tightspec.Evaluate

/-- `e` with each closed number computed, for the tactics that know only arithmetic. -/
private def withNumbers (e : Expr) : EvalM Expr := Core.transform e (pre := fun part => do
  unless part.isApp && !part.hasLooseBVars do return .continue
  if part.nat?.isSome || part.int?.isSome || (← isProof part) then return .done part
  let type ← inferType part
  unless type.isConstOf ``Nat || type.isConstOf ``Int do return .continue
  return (← attempt? (normal part)).elim .continue .done)

/-- The largest bound below which a quantifier over numbers is gone through one by one. -/
private def largestCover := 40

mutual

/-- `proof` with each of its holes filled. Fails if one cannot be. -/
partial def filled (proof : Expr) : EvalM Expr := Core.transform proof (post := fun e => do
  if e.isAppOfArity ``lcProof 1 then return .done (← prove e.appArg!) else return .done e)

/-- A proof of a closed claim for which samples speak. -/
partial def prove (claim : Expr) : EvalM Expr := withIncRecDepth do
  guard (!claim.hasLooseBVars && !(← isExhausted))
  let tested ← withShare 500 (withReader ({ · with tries := 100, size := 5 }) (judge {} claim))
  guard (tested.all (·.value))
  let claim ← withNumbers claim
  let defs ← unfolding claim
  let finish := s!"first | omega | grind{defs}"
  let inverted := if claim.not?.isSome then [s!"intro h; cases h <;> {finish}"] else []
  cover claim <|> rejudged claim <|> do (← byTactics? claim (inverted ++ [s!"intros; {finish}"])).getM

/-- `simp` proves many claims outright, and turns a quantifier over the items of a list into a conjunction. -/
partial def rejudged (claim : Expr) : EvalM Expr := do
  let (simpler, equal) ← (← simplified? claim).getM
  let truth ← (← judge {} simpler).getM
  guard (truth.value && !truth.proof.isAppOf ``lcProof)
  mkEqMPR equal (← filled truth.proof)

/-- A claim about every number: arithmetic shows it from some bound on, and each number below that is judged. -/
partial def cover (claim : Expr) : EvalM Expr := do
  let .forallE name (.const ``Nat _) body _ := claim | failure
  let numbers := (← hintsIn #[claim]).filterMap fun | .natVal n => some n | _ => none
  let bound := (numbers.filter (· < largestCover)).foldl max 0 + 1
  let motive := Expr.lam name Nat.mkType body .default
  let from_ (k : Nat) : EvalM Expr := withLocalDeclD name Nat.mkType fun i => do
    mkForallFVars #[i] (← mkArrow (mkNatLE (toExpr k) i) (motive.beta #[i]))
  let script := "(try simp only [not_exists, not_and]); intros; omega"
  let mut proof ← (← byTactics? (← from_ bound) [script]).getM
  for k in (List.range bound).reverse do
    let truth ← (← judge {} (motive.beta #[toExpr k])).getM
    guard truth.value
    let (here, later) := (← filled truth.proof, proof)
    proof ← withLocalDeclD name Nat.mkType fun i => withLocalDeclD `h (mkNatLE (toExpr k) i) fun h => do
      let (equal, less) := (mkNatEq (toExpr k) i, mkApp2 (mkConst ``Nat.lt) (toExpr k) i)
      let moved := Expr.lam `e equal (mkApp6 (.const ``Eq.subst [1]) Nat.mkType motive (toExpr k) i (.bvar 0) here) .default
      mkLambdaFVars #[i, h] <| mkApp6 (mkConst ``Or.elim) equal less (motive.beta #[i])
        (mkApp3 (mkConst ``Nat.eq_or_lt_of_le) (toExpr k) i h) moved (.app later i)
  return .lam name Nat.mkType (mkApp2 proof (.bvar 0) (.app (mkConst ``Nat.zero_le) (.bvar 0))) .default

end

/-- What checks theorems: the audit's world, with its walk so far. -/
structure Court where
  world : Audit.World
  walk : IO.Ref Audit.Walk

/-- Adds to the world the constants under `e` that tactics have declared. The others are walked once for all goals. -/
private partial def Court.adopt (court : Court) (env : Environment) (world : Audit.World) (names : Array Name) :
    IO Audit.World :=
  names.foldlM (init := world) fun world name => do
    if (court.world.find? name).isSome then
      court.walk.set (← (Audit.visit name).run court.world |>.run (← court.walk.get)).2
    let (none, some info) := (world.find? name, env.find? name) | return world
    court.adopt env { world with own := world.own.insert name info } (Audit.uses info)

/-- Whether the kernel takes `proof` for `claim`, on the standard axioms alone. -/
def Court.accepts (court : Court) (claim proof : Expr) : MetaM Bool := do
  let (type, value) := (← instantiateMVars claim, ← instantiateMVars proof)
  let levelParams := (collectLevelParams (collectLevelParams {} type) value).params.toList
  let name := Name.num `_tightspec.confirmed 0
  let info : ConstantInfo := .thmInfo { name, levelParams, type, value }
  if (court.world.find? name).isSome then return false
  let world ← court.adopt (← getEnv) court.world (Audit.uses info)
  (Audit.isClean name).run { world with own := world.own.insert name info } |>.run' (← court.walk.get)

/-- Fills the holes of `proof`, and has the kernel check it. Gives the reason if it does not count. -/
def Court.doubt? (court : Court) (claim proof : Expr) : EvalM (Option String) := do
  let some proof ← withBudget (4 * tacticBudget) (attempt? (filled proof))
    | return "could not prove a quantified part at those"
  return if ← court.accepts claim proof then none else "its kernel accepts no proof from the standard axioms alone"

structure Request (γ : Type) where
  goals : Array γ
  /-- The heartbeats for the search of one goal, and the milliseconds for all of its work. -/
  budget : Nat
  clock : Nat
  audit : Audit.Request
  deriving FromJson

/-- Runs `action` with the literals of `claim`, and of the definitions under it, for hints. -/
def withHints (claim : Expr) (action : EvalM α) : EvalM α := do
  let parts := (reached (← getEnv) claim).filterMap fun info => info.value? <|> Option.guard (fun _ => info.isCtor) info.type
  let hints ← hintsIn (parts.push claim)
  withReader ({ · with hints }) action

/--
Writes the answer to each goal to the journal, after an entry that says that the work has begun.
Each goal starts from the end of the file, with the same random numbers.
-/
def answerEach [ToJson α] (file : Elaborated) (env : Environment) (request : Request γ)
    (answer : Court → γ → EvalM α) : IO String := do
  let world ← Audit.World.load file request.audit
  let court : Court := { world, walk := ← IO.mkRef { kernel := world.trusted } }
  let options := Elab.async.set file.options false
  file.journaled request.clock fun journal => do
    journal.write (Json.mkObj [])
    for goal in request.goals do
      let work : EvalM Json := withBudget request.budget do
        let outcome ← tryCatchRuntimeEx (return ("answer", toJson (← answer court goal))) fun error =>
          return ("failure", s!"Lean cannot evaluate it: {← error.toMessageData.toString}")
        return .mkObj [outcome]
      -- The kernel counts its steps by thread, and what earlier goals took must not bear on this one.
      let task ← IO.asTask ({ file with env, options }.runMeta (work.run { deadline := 0 } |>.run' {})) .dedicated
      journal.write (← IO.ofExcept (← IO.wait task))

end Tightspec.Evaluate
