import TightspecReadLibrary

/-!
Ranges, slices and iterators do not unfold to anything that core can read. Lean's own theorems
restate them over lists. No theorem of the user's takes part, nor any fact that is not proved.
-/
open Lean Meta

namespace Tightspec.Read

/-- Equations of Lean's library, by the collection that a loop runs over. -/
def loopEquations : Name → List Name
  | ``Std.Legacy.Range => [``Std.Legacy.Range.forIn'_eq_forIn'_range']
  | `Std.Range => [`Std.Range.forIn'_eq_forIn'_range']
  | ``Std.Rco => [``Std.Rco.forIn'_eq_forIn'_toList]
  | ``Std.Rcc => [``Std.Rcc.forIn'_eq_forIn'_toList]
  | ``Std.Roo => [``Std.Roo.forIn'_eq_forIn'_toList]
  | ``Std.Roc => [``Std.Roc.forIn'_eq_forIn'_toList]
  | ``Std.Rio => [``Std.Rio.forIn'_eq_forIn'_toList]
  | ``Std.Ric => [``Std.Ric.forIn'_eq_forIn'_toList]
  | ``String => [``String.forIn_eq_forIn_toList]
  | ``Std.Iter => [``Std.Iter.forIn_toList]
  | ``Std.Slice => [``Std.Slice.forIn_toList]
  | _ => []

/-- The equations that may relate a function of the library to its like on lists. -/
def listEquations : Name → List Name
  | ``Std.Iter.fold => [``Std.Iter.foldl_toList]
  | ``Std.Iter.first? => [``Std.Iter.head?_toList]
  | ``Std.Iter.length => [``Std.Iter.length_toList_eq_length]
  | ``Std.Slice.toArray => [``Subarray.toArray_toList, ``ListSlice.toArray_toList]
  | ``Std.Slice.toList => [``Subarray.toList_eq]
  | name => [name.appendAfter "_toList"]

/-- `e` rewritten at its root, in either direction, by the first of the theorems that is imported and applies. -/
def rewrite? (e : Expr) (equations : List Name) : M (Option Expr) := equations.findSomeM? fun equation => do
  unless ← isLeans equation do return none
  let rewritten ← attempt <| withNewMCtxDepth do
    let (holes, _, statement) ← forallMetaTelescope (← inferType (← mkConstWithFreshMVarLevels equation))
    let some (_, left, right) := statement.eq? | failure
    let fits (side : Expr) : M Bool := withTransparency .instances (isDefEq side e)
    let result ← if ← fits left then pure right else if ← fits right then pure left else failure
    for hole in holes do
      unless ← hole.mvarId!.isAssigned do hole.mvarId!.assign (← synthInstance (← inferType hole))
      if ← isProof hole then guard (← isProved (← instantiateMVars hole))
    instantiateMVars result
  return rewritten.toOption

/-- The operands of a call, looking through those that the library builds a container, an iterator or a range from. -/
private partial def operands (e : Expr) : M (Array Expr) := do
  (← arguments e.getAppFn e.getAppArgs).flatMapM fun arg => do
    unless arg.role == .value do return #[]
    let value := arg.value.consumeMData
    let some head := value.getAppFn.constName? | return #[value]
    if (← headOf arg.domain).getRoot == `Std && !(← isUser head) then operands value else return #[value]

/-- What `simp` makes of a call of the library. It leaves the operands as they were written. -/
def simplified? (e : Expr) : M (Option Expr) := Except.toOption <$> attempt do
  -- A lemma would match the body of an `abbrev`, which may be the target.
  if ← (← userConstants e).anyM fun name => isReducible name <&&> not <$> isProjectionFn name then failure
  let kept ← operands e
  let methods := Simp.mkDefaultMethodsCore {}
  let pre (part : Expr) := if kept.contains part then pure (.done { expr := part }) else methods.pre part
  let context ← Simp.mkContext { dsimp := false } #[← getSimpTheorems] (← getSimpCongrTheorems)
  let (result, stats) ← withTransparency .default (Simp.main e context (methods := { methods with pre }))
  if result.expr.getAppFn == e.getAppFn || (← stats.usedTheorems.toArray.anyM (isUser ·.key)) then failure
  guard (← result.proof?.toArray.allM fun proof => do isProved (← instantiateMVars proof))
  return result.expr

/-- Another term for `e`, a call of the library's function `name`. -/
def restated? (name : Name) (e : Expr) : M (Option Expr) := do
  unless name.getRoot == `Std do return none
  if let some other ← simplified? e then return other
  rewrite? e (listEquations name)

end Tightspec.Read
