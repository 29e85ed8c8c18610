import TightspecVersion

/-! Ways to the private parts of Lean's own structures and modules. -/
open Lean Elab Meta

namespace Tightspec

private def fieldOf (value : Syntax) (field : Ident) : TermElabM (Expr × Name × Nat) := do
  let value ← Term.withSynthesize (Term.elabTerm value none)
  Term.tryPostponeIfMVar (← inferType value)
  let name := (← whnfR (← instantiateMVars (← inferType value))).getAppFn.constName
  let some index := (getStructureFields (← getEnv) name).idxOf? field.getId | throwError "{name} has no field {field}"
  return (value, name, index)

/-- `value.field`, although that is private. -/
elab "private% " value:term:max field:ident : term => do
  let (value, name, index) ← fieldOf value field
  return .proj name index value

/-- `{ value with field := new }`, although that is private. -/
elab "private% " value:term:max " with " field:ident " := " new:term : term => do
  let (value, name, index) ← fieldOf value field
  let fields := (getStructureFields (← getEnv) name).mapIdx fun i _ => Expr.proj name i value
  let new ← Term.elabTermEnsuringType new (← inferType fields[index]!)
  let type ← whnfR (← instantiateMVars (← inferType value))
  return mkAppN (.const (getStructureCtor (← getEnv) name).name type.getAppFn.constLevels!) (type.getAppArgs ++ fields.set! index new)

/-- A private definition of a module of Lean's. -/
elab "hidden% " module:ident name:ident : term =>
  mkConstWithFreshMVarLevels (Name.num (`_private ++ module.getId) 0 ++ name.getId)

/-- The first term on the tested Lean, and the second on any other. It is for code that repeats a part of Lean's own. -/
elab "tested% " first:term:max second:term:max : term <= type => do
  Term.elabTerm (if ← adapts then second else first) type

end Tightspec
