import TightspecReadLibrary

/-!
Ranges, slices and iterators do not unfold to anything that core can read. Lean's own theorems
restate them over lists. No theorem of the user's takes part, since it might be false.
-/
open Lean Meta

namespace Tightspec.Read

/-- Equations of Lean's library, by the collection that a loop runs over. -/
def loopEquations : Name → List Name
  | ``Std.Legacy.Range => [``Std.Legacy.Range.forIn'_eq_forIn'_range']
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
  if ← isUser equation then return none
  let rewritten ← attempt <| withNewMCtxDepth do
    let (holes, _, statement) ← forallMetaTelescope (← inferType (← mkConstWithFreshMVarLevels equation))
    let some (_, left, right) := statement.eq? | failure
    let fits (side : Expr) : M Bool := withTransparency .instances (isDefEq side e)
    let result ← if ← fits left then pure right else if ← fits right then pure left else failure
    for hole in holes do
      unless ← hole.mvarId!.isAssigned do hole.mvarId!.assign (← synthInstance (← inferType hole))
    instantiateMVars result
  return rewritten.toOption

/-- Whether `e` is a call of the library that gives one of its containers, iterators or ranges. -/
private def builds (e : Expr) : M Bool := do
  let some head := e.getAppFn.constName? | return false
  return (← headOf (← inferType e)).getRoot == `Std && !(← isUser head)

/-- The call `e` with a variable for each operand, down through those that build containers. `k` gets both. -/
private partial def withSkeleton (e : Expr) (bound : Array (Expr × Expr)) (k : Expr → Array (Expr × Expr) → M α) : M α := do
  let rec next (built : Expr) (bound : Array (Expr × Expr)) : List Argument → M α
    | [] => k built bound
    | arg :: rest => do
      let value := arg.value.consumeMData
      if arg.role != .value || value.isFVar then next (.app built value) bound rest
      else if ← builds value then withSkeleton value bound fun inner bound => next (.app built inner) bound rest
      else withLocalDeclD `x (← inferType value) fun x => next (.app built x) (bound.push (x, value)) rest
  next e.getAppFn bound (← arguments e.getAppFn e.getAppArgs).toList

/-- What `simp` makes of a call of the library. The operands are hidden from it, and so stay as they were written. -/
def simplified? (e : Expr) : M (Option Expr) := Except.toOption <$> attempt do
  withSkeleton e #[] fun skeleton bound => withTransparency .default do
    check skeleton
    let (result, stats) ← simp skeleton (← Simp.mkContext {} #[← getSimpTheorems] (← getSimpCongrTheorems))
    guard (result.expr != skeleton && (← userConstants skeleton).isEmpty)
    if ← stats.usedTheorems.toArray.anyM (isUser ·.key) then failure
    return mkAppN (← mkLambdaFVars (bound.map (·.1)) result.expr) (bound.map (·.2))

/-- Another term for `e`, a call of the library's function `name`. -/
def restated? (name : Name) (e : Expr) : M (Option Expr) := do
  unless name.getRoot == `Std do return none
  if let some other ← simplified? e then return other
  rewrite? e (listEquations name)

end Tightspec.Read
