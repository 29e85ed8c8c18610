import TightspecValue
import LadderGoal

/-! Lean's own tactics, for what evaluation does not settle. What they give is checked later, like all else. -/
open Lean Meta

namespace Tightspec.Evaluate

/-- The heartbeats for one tactic. -/
def tacticBudget := 1500

/-- A proof of `claim` by the first of `scripts` that works. -/
def byTactics? (claim : Expr) (scripts : List String) : EvalM (Option Expr) := scripts.findSomeM? fun script =>
  limited tacticBudget <| withTransparency .default do
    let tactic ← ofExcept (Parser.runParserCategory (← getEnv) `tactic s!"({script})")
    let goal ← mkFreshExprSyntheticOpaqueMVar claim
    let (left, _) ← Elab.runTactic goal.mvarId! tactic { errToSorry := false, declName? := `_tightspec }
    let proof ← instantiateMVars goal
    guard (left.isEmpty && !proof.hasMVar && !proof.hasSorry)
    return proof

/-- The user's definitions under `claim`, in brackets for `simp` or `grind`. -/
def unfolding (claim : Expr) : MetaM String := do Ladder.lemmaList (← Ladder.definitions [claim])

/-- What `simp` makes of `claim` with the user's definitions, and the proof that the two are equal. -/
def simplified? (claim : Expr) : EvalM (Option (Expr × Expr)) := limited (tacticBudget / 3) do
  let lemmas ← (← Ladder.definitions [claim]).foldlM (·.addDeclToUnfold ·) (← getSimpTheorems)
  let context ← Simp.mkContext {} #[lemmas] (← getSimpCongrTheorems)
  let (result, _) ← withTransparency .default (simp claim context #[← Simp.getSimprocs])
  guard (result.expr != claim)
  return (result.expr, ← mkExpectedTypeHint (← result.getProof) (← mkEq claim result.expr))

/-- The definitions and types that `claim` reaches outside Lean's library and the large ones. -/
partial def reached (env : Environment) (claim : Expr) : Array ConstantInfo := visit #[] claim
where
  visit (seen : Array ConstantInfo) (e : Expr) := e.getUsedConstants.foldl add seen
  add (seen : Array ConstantInfo) (name : Name) : Array ConstantInfo :=
    if Ladder.isLibrary env name || seen.any (·.name == name) then seen else
    match env.find? name with
    | none | some (.thmInfo _) => seen
    | some info@(.defnInfo definition) => visit (seen.push info) definition.value
    | some info@(.inductInfo type) => type.ctors.foldl add (seen.push info)
    | some info => visit (seen.push info) info.type

/-- Those of them for which the kernel has no value. -/
def unvalued (claim : Expr) : MetaM (Array Name) := do
  (reached (← getEnv) claim).filterMapM fun info => do
    let lacks := info matches .opaqueInfo _ | .axiomInfo _ || info.value?.any (·.hasSorry)
    return if lacks && !(← isProp info.type) then some info.name else none

/-- Whether the compiled code of `claim` is what the user wrote for it: a `partial` definition, and no stand-in. -/
partial def runsAsWritten (env : Environment) (claim : Expr) (seen : Array Name := #[]) : Bool :=
  let found := (reached env claim).filter (!seen.contains ·.name)
  found.all fun info =>
    match info, env.find? (Compiler.mkUnsafeRecName info.name) with
    | .axiomInfo _, _ | .opaqueInfo _, none => false
    | .opaqueInfo _, some code => runsAsWritten env (.const code.name []) (seen ++ found.map (·.name))
    | _, _ => !info.value?.any (·.hasSorry) && !isExtern env info.name && (Compiler.getImplementedBy? env info.name).isNone

end Tightspec.Evaluate
