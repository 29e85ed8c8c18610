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

/-- A function that is given by rows. An argument that is null in a row may be anything. -/
structure Table where
  rows : Array (Array Json × Json)
  otherwise : Json
  deriving FromJson

/-- The map of that type which `ofList` makes of the entries. -/
def mapOf (type entries : Expr) : M Expr := do
  let ofList ← mkConstWithFreshMVarLevels (type.getAppFn.constName ++ `ofList)
  let (holes, _, result) ← forallMetaTelescope (← inferType ofList)
  unless ← isDefEq result type do throwError "a value of type {type} cannot be written"
  for hole in holes do
    unless ← hole.mvarId!.isAssigned do
      let value ← if ← isProof hole then synthInstance (← inferType hole) else pure entries
      hole.mvarId!.assign value
  instantiateMVars (mkAppN ofList holes)

/-- The machine words, whose values are written as the numerals that Lean's lemmas are about. -/
private def wordSizes : List (Name × Nat) :=
  [(``UInt8, UInt8.size), (``UInt16, UInt16.size), (``UInt32, UInt32.size), (``UInt64, UInt64.size)]

mutual

/-- `value` as a term of `type`, with the wrappers and the proofs put back that erasure took out of it. -/
partial def termOf (type : Expr) (value : Json) : M Expr := withIncRecDepth do
  let type ← whnf type
  let misfit : M Expr := throwError "a value of type {type} cannot be written"
  let first : M Json := do ofExcept ((← ofExcept (value.getObjVal? "fields")).getArrVal? 0)
  if let mkApp2 (.const ``Quot levels) carrier relation := type then
    return mkApp3 (.const ``Quot.mk levels) carrier relation (← termOf carrier (← first))
  if ← isMap type then return ← mapOf type (← termOf (← mkAppM ``List #[← entryType type]) (← first))
  if let (true, .ok table) := (type.isForall, value.getObjVal? "table" >>= fromJson? (α := Table)) then
    if let .ok fn ← attempt (tabled type table) then return fn
  if let (some size, .num ⟨.ofNat n, 0⟩) := (wordSizes.lookup type.constName, value) then
    return ← (if n < size then mkNumeral type n else misfit)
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

/-- The function of a table. A row whose arguments are outside the function's own domain says nothing. -/
partial def tabled (type : Expr) (table : Table) : M Expr := forallTelescopeReducing type fun xs result => do
  let params ← valuesOf xs
  let body ← table.rows.foldrM (init := ← termOf result table.otherwise) fun (args, value) rest => do
    let given := (params.zip args).filter fun (_, arg) => !arg.isNull
    let tests ← attempt <| given.mapM fun (x, arg) => do mkEq x (← termOf (← inferType x) arg)
    let .ok tests := tests | return rest
    mkAppM ``ite #[mkAndN tests.toList, ← termOf result value, rest]
  mkLambdaFVars xs body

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
