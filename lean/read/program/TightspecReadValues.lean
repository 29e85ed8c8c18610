import TightspecReadStatements

/-! The way back from the translation: a value of core as a term of the user's own type. `value.go` has the other end. -/
open Lean Meta

namespace Tightspec.Read

/-- A proof of a closed proposition that the kernel can compute. -/
def decided (claim : Expr) : M Expr := do
  let proof ← mkDecideProof claim
  unless Kernel.whnf (← getEnv) {} (← mkDecide claim) matches .ok (.const ``Bool.true _) do
    throwError "the witness does not have its type, which asks for {claim}"
  return proof

mutual

/-- `value` as a term of `type`, with the wrappers and the proofs put back that erasure took out of it. -/
partial def termOf (type : Expr) (value : Json) : M Expr := withIncRecDepth do
  let type ← whnf type
  let misfit : M Expr := throwError "a value of type {type} cannot be written"
  let info? ← inductiveOf? type
  if let some info := info? then
    if (← wrapped? type info).isSome then return ← constructed type info.ctors[0]! [value]
  match type.getAppFn.constName, value with
  | ``Nat, .num ⟨.ofNat n, 0⟩ => return toExpr n
  | ``Int, .num ⟨n, 0⟩ => return toExpr n
  | ``Char, .num ⟨.ofNat n, 0⟩ => return toExpr (Char.ofNat n)
  | ``Bool, .bool truth => return toExpr truth
  | .anonymous, .bool truth => if type.isProp then return mkConst (if truth then ``True else ``False) else misfit
  | ``String, .str text => return toExpr text
  | ``List, .arr items => mkListLit type.appArg! (← items.toList.mapM (termOf type.appArg!))
  | ``Array, .arr items => mkArrayLit type.appArg! (← items.toList.mapM (termOf type.appArg!))
  | _, _ =>
    if let .ok source := value.getObjValAs? String "source" then return ← elaborate .anonymous source type
    let (some info, .ok index) := (info?, value.getObjValAs? Nat "ctor") | misfit
    let (some ctor, .ok fields) := (info.ctors[index]?, value.getObjValAs? (Array Json) "fields") | misfit
    if info.name == ``String.Slice then misfit else constructed type ctor fields.toList

/-- A constructor of `type`, applied to the values of those of its fields that erasure keeps. -/
partial def constructed (type : Expr) (ctor : Name) (values : List Json) : M Expr := do
  let info ← getConstInfoCtor ctor
  let mut (built, rest) := (mkAppN (.const ctor type.getAppFn.constLevels!) (type.getAppArgs.extract 0 info.numParams), values)
  for _ in [:info.numFields] do
    let field := (← whnf (← inferType built)).bindingDomain!
    match ← roleOf field, rest with
    | .value, value :: later => (built, rest) := (.app built (← termOf field value), later)
    | .proof, _ => built := .app built (← decided field)
    | _, _ => built := .app built (← synthInstance field)
  return built

end

/-- Terms for `variables`, of which each may have the earlier ones in its type. -/
def termsOf (variables : Array Expr) (values : Array Json) : M (Array Expr) := do
  unless variables.size == values.size do throwError "the witness has no value for each of {variables}"
  (variables.zip values).foldlM (init := #[]) fun terms (x, value) =>
    return terms.push (← termOf ((← inferType x).replaceFVars (variables.extract 0 terms.size) terms) value)

end Tightspec.Read
