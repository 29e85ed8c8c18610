import TightspecValue

/-!
Draws a value of any type. The user writes no instance: a type gives values through its
constructors, and through the classes for literals that it has (`OfNat`, `Neg`, `Insert`).
-/
open Lean Meta

namespace Tightspec.Evaluate

def below (bound : Nat) : EvalM Nat := modifyGet fun s =>
  let (n, random) := randNat s.random 0 (bound - 1)
  (n, { s with random })

/-- True one time in `n`. -/
def oneIn (n : Nat) : EvalM Bool := return (← below n) == 0

def pick [Inhabited α] (choices : Array α) : EvalM α := return choices[← below choices.size]!

def number (size : Nat) : EvalM Nat := do
  if size < 2 || !(← oneIn 4) then return ← below (size + 2)
  let near := (← read).hints.filterMap fun | .natVal n => some n | _ => none
  if size > 4 && (← oneIn 3) then return ← pick #[10, 16, 32, 64, 100, 128, 255, 256, 1000]
  if near.isEmpty || (← oneIn 3) then below (size * size) else return (← pick near) + (← below 3) - 1

def character : EvalM Char := do
  let near := (← read).hints.flatMap fun | .strVal text => text.toList.toArray | _ => #[]
  if !near.isEmpty && (← oneIn 2) then pick near else pick #['a', 'a', 'b', 'Z', '0', ' ', 'é']

/-- The literals in `roots`, with each character as a text. -/
def hintsIn (roots : Array Expr) : IO (Array Literal) := do
  let found ← IO.mkRef (#[] : Array Literal)
  for root in roots do
    root.forEachWhere (fun e => e.isLit || e.isCharLit) fun e =>
      let hint := if e.isLit then e.litValue! else .strVal (Char.ofNat e.appArg!.rawNatLit?.get!).toString
      found.modify fun all => if all.contains hint then all else all.push hint
  found.get

/-- Offers a value to the later draws of the present sample. -/
def remember (type value : Expr) : EvalM Unit := do
  unless value.hasFVar do
    modify fun s => { s with drawn := s.drawn.alter type fun known => (known.getD #[]).push value }

/-- `fun x => if x = key then value else f x`, where the kernel can decide that. -/
def updated (f key value : Expr) : EvalM Expr := do
  withLocalDeclD `x (← whnfD (← inferType f)).bindingDomain! fun x => do
    let level ← getLevel (← inferType x)
    let decides ← (← instance? (.app (.const ``DecidableEq [level]) (← inferType x))).getM
    let rest := f.beta #[x]
    let type ← inferType rest
    guard !(type.containsFVar x.fvarId!)
    mkLambdaFVars #[x] (mkApp5 (.const ``ite [← getLevel type]) type (← mkEq x key) (mkApp2 decides x key) value rest)

/-- Arguments for all binders of a function type, proofs among them, each of about that size. -/
abbrev Filler := Expr → Nat → EvalM (Array Expr)

private def typeOfSort (level : Level) (size : Nat) : EvalM Expr := do
  let some height := level.normalize.toNat | failure
  if height == 0 then return ← pick #[mkConst ``True, mkConst ``False]
  let others := #[mkConst ``Int, mkConst ``Int, mkConst ``Bool, mkConst ``Unit, .app (mkConst ``Fin) (toExpr 3),
    .app (.const ``List [0]) (mkConst ``Nat), mkConst ``Rat]
  let type ← if size == 0 || !(← oneIn 3) then pure (mkConst ``Nat) else pick others
  return if height == 1 then type else .app (.const ``ULift [.ofNat (height - 1), 0]) type

/-- A numeral, with a sign or a denominator at times if the type has those. -/
private def numeric (type : Expr) (size : Nat) : EvalM Expr := do
  let mut value ← (← numeral? type (← number size)).getM
  if (← classAt? ``Inv type).isSome && size > 0 && (← oneIn 4) then
    value ← mkAppM ``HDiv.hDiv #[value, ← (← numeral? type (2 + (← below 2))).getM]
  -- Where negation wraps around, it gives the largest values.
  let some (level, negation) ← classAt? ``Neg type | return value
  let signed := (← classAt? ``IntCast type).isSome && !type.isAppOf ``BitVec
  if value.nat? == some 0 || !(← oneIn (if signed then 3 else 8)) then return value
  return mkApp3 (.const ``Neg.neg [level]) type negation value

/-- A constructor of an indexed family, as a function of the arguments that the indices of `type` leave free. -/
private def fitted? (type ctor : Expr) : MetaM (Option Expr) := withNewMCtxDepth do
  let (holes, _, result) ← forallMetaTelescope (← inferType ctor)
  unless ← isDefEq result type do return none
  let free ← holes.filterM fun hole => not <$> hole.mvarId!.isAssigned
  instantiateMVars (← mkLambdaFVars free (← instantiateMVars (mkAppN ctor holes)))

mutual

/-- A value of the type, of about that size. Fails where it finds none. -/
partial def sample (fill : Filler) (type : Expr) (size : Nat) : EvalM Expr := withIncRecDepth do
  let type := type.cleanupAnnotations
  if (← isClass? type).isSome then
    let some found ← instance? type | return ← fresh fill type size
    -- A statement about every instance is about the lawless ones too.
    if size < 3 || type.getForallBody.isAppOf ``Decidable || !(← oneIn 4) then return found
    return (← attempt? (fresh fill type size)).getD found
  if type.isSort then return ← typeOfSort type.sortLevel! size
  if let some earlier := (← get).drawn[type]? then
    if ← oneIn 4 then
      let value ← pick earlier
      if value.nat?.isSome || !(← oneIn 3) then return value
      return ← pick ((← simpler value).push value)
  let value ← fresh fill type size
  remember type value
  return value

partial def items (fill : Filler) (type : Expr) (size : Nat) : EvalM (List Expr) := do
  let count ← below (min (size + 2) 7)
  (List.range count).mapM fun _ => sample fill type (size * 2 / 3)

/-- A constant function, one that passes its argument on, or a small table. -/
partial def function (fill : Filler) (name : Name) (domain body : Expr) (size : Nat) : EvalM Expr := do
  let mut f ← withLocalDeclD (if name.hasMacroScopes then `x else name) domain fun x => do
    let result := body.instantiate1 x
    let passes ← pure !domain.isSort <&&> isDefEq domain result <&&> oneIn 2
    if passes && (domain.isConstOf ``Nat || domain.isConstOf ``Int) && (← oneIn 2) then
      return ← mkLambdaFVars #[x] (← mkAppM (← pick #[``HAdd.hAdd, ``HMul.hMul]) #[x, ← sample fill domain 2])
    mkLambdaFVars #[x] (← (if passes then pure x else sample fill result size))
  if body.hasLooseBVars || domain.hasFVar || (← isProp domain) then return f
  for _ in [:← below (min (size + 2) 4)] do
    f := (← attempt? do updated f (← sample fill domain (size / 2)) (← sample fill body (size / 2))).getD f
  return f

/-- Items put into the empty collection, for a type whose invariant no sample would meet. -/
partial def collection (fill : Filler) (type : Expr) (size : Nat) : EvalM Expr := do
  let (level, empty) ← (← classAt? ``EmptyCollection type).getM
  let itemLevel ← mkFreshLevelMVar
  let item ← mkFreshExprMVar (some (.sort itemLevel.succ))
  let inserts ← synthInstance (mkApp2 (.const ``Insert [itemLevel, level]) item type)
  let item ← instantiateMVars item
  (← items fill item size).foldrM (init := mkApp2 (.const ``EmptyCollection.emptyCollection [level]) type empty)
    fun (x rest : Expr) => do instantiateMVars (mkApp5 (.const ``Insert.insert [itemLevel, level]) item type inserts x rest)

partial def constructed (fill : Filler) (type : Expr) (size : Nat) : EvalM Expr := do
  let .const name levels := type.getAppFn | failure
  let info ← getConstInfoInduct name
  let heads := (info.ctors.rotateLeft (← below (max 1 info.numCtors))).map fun ctor =>
    mkAppN (.const ctor levels) (type.getAppArgs.extract 0 info.numParams)
  let fitted ← if info.numIndices == 0 then pure [] else heads.filterMapM (fitted? type ·)
  let rules ← (if fitted.isEmpty then heads else fitted).mapM fun head => do
    let binders ← inferType head
    let recurs ← forallTelescope binders fun xs _ => xs.anyM fun x =>
      return info.isRec && info.all.any (← inferType x).getUsedConstants.contains
    return (head, binders, recurs)
  let (deep, flat) := rules.partition (·.2.2)
  for (head, binders, recurs) in if size == 0 then flat ++ deep else rules do
    let depth := (← read).depth
    if recurs && depth == 0 then continue
    let built ← attempt? <| withReader ({ · with depth := depth - recurs.toNat }) do
      let value := head.beta (← fill binders (if recurs then size * 2 / 3 else size))
      guard (← pure (info.numIndices == 0) <||> (do isDefEq (← inferType value) type))
      return value
    if let some value := built then return value
  failure

partial def fresh (fill : Filler) (type : Expr) (size : Nat) : EvalM Expr := do
  guard !(← isExhausted)
  let shape ← whnfD type
  match shape with
  | .sort level => typeOfSort level size
  | .forallE name domain body _ => function fill name domain body size
  | .const ``Nat _ => return toExpr (← number size)
  | .const ``Int _ => return toExpr ((← pick #[1, 1, -1]) * (← number size) : Int)
  | .const ``Bool _ => return toExpr (← oneIn 2)
  | .const ``Char _ => return toExpr (← character)
  | .const ``String _ =>
    let near := (← read).hints.filterMap fun | .strVal text => some text | _ => none
    if !near.isEmpty && (← oneIn 3) then return toExpr (← pick near)
    return toExpr (String.ofList (← (List.range (← below (size + 2))).mapM fun _ => character))
  | .app (.const ``List _) item => mkListLit item (← items fill item size) <|> mkListLit item []
  | .app (.const ``Array _) item => mkArrayLit item (← items fill item size) <|> mkArrayLit item []
  | _ =>
    let literal : EvalM Expr := do
      if (← numeral? type 2).isSome then
        -- A polynomial, say, has numerals and more.
        guard (← pure (size < 3 || !(← getEnv).contains (shape.getAppFn.constName ++ `mk)) <||> not <$> oneIn 4)
        normalOrSame (← numeric type size)
      else collection fill type size
    let built : EvalM Expr := do
      let .app (.app (.const ``Quot levels) carrier) relation := shape | normalOrSame (← constructed fill shape size)
      return mkApp3 (.const ``Quot.mk levels) carrier relation (← sample fill carrier size)
    literal <|> built <|> numeric type size <|> (mkAppOptM ``default #[type, none] : EvalM Expr)
where
  /-- A numeral that wraps around is shown as what it comes to. -/
  normalOrSame (e : Expr) : EvalM Expr := do
    if (← numeral? type 2).isNone then return e
    return ((← attempt? (normal e)).filter (·.nat?.isSome)).getD e

end

end Tightspec.Evaluate
