import TightspecReadTypes

/-!
What is not unfolded: primitives, and the constants that core's library defines in a shape that suits
solvers. All go by resolved instance.
-/
open Lean Meta

namespace Tightspec.Read

/-- The primitive that a constant is, applied to its value arguments in order. -/
def primitive? : Name → Option String
  | ``Not | ``Bool.not => "not"
  | ``And | ``Bool.and => "and"
  | ``Or | ``Bool.or => "or"
  | ``Iff | ``Nat.beq => "eq"
  | ``Nat.lt | ``Int.lt | ``Char.lt | ``Nat.blt => "lt"
  | ``Nat.le | ``Int.le | ``Char.le | ``Nat.ble => "le"
  | ``Nat.add | ``Int.add => "add"
  | ``Nat.sub | ``Int.sub => "sub"
  | ``Nat.mul | ``Int.mul => "mul"
  | ``Nat.div | ``Int.ediv => "div"
  | ``Nat.mod | ``Int.emod => "mod"
  | ``Nat.pow | ``Int.pow => "pow"
  | ``Int.neg => "neg"
  | ``Int.ofNat => "toInt"
  | ``Int.toNat | ``Char.toNat => "toNat"
  | ``Char.ofNat | ``Char.ofNatAux | ``Char.mk => "toChar"
  | ``List.length => "length"
  | ``List.get => "nth"
  | ``List.Mem => "mem"
  | ``String.toList => "toList"
  | ``String.ofList | `List.asString => "ofList"
  | ``Decidable.decide => "same"
  | _ => none

def headOf (type : Expr) : MetaM Name := return (← whnf type).getAppFn.constName?.getD .anonymous

/-- Whether `==` is proved to be `=`. -/
def isLawful (type inst : Expr) : M Bool := do
  let .ok claim ← attempt (mkAppOptM ``LawfulBEq #[type, inst]) | return false
  return (← provedInstance? claim).isSome

def hasInstanceVariable (e : Expr) : M Bool :=
  (collectFVars {} e).fvarIds.anyM fun id => (· == .instance) <$> roleOfVar (.fvar id)

/-- Whether `inst` owes nothing to the user or to a variable, and is the one of its own that Lean would find. -/
def isUsual (inst : Expr) : M Bool := do
  unless (← userConstants inst).isEmpty do return false
  let .ok found ← attempt do synthInstance (← inferType inst) | return false
  if ← hasInstanceVariable inst <||> not <$> usesOnlyLeans found then return false
  pure (found == inst) <||> withNewMCtxDepth (isDefEq found inst)

/-- Whether Lean's usual default of the type is the one that core computes. -/
partial def hasPlainDefault (type : Expr) : M Bool := do
  match ← headOf type with
  | ``Prod => (← whnf type).getAppArgs.allM hasPlainDefault
  | head => return [``Nat, ``Int, ``Bool, ``Char, ``String, ``List, ``Array, ``Option].contains head

/-- Whether the library's definitions mean what Lean's do at this instance. -/
def isStandard (inst : Argument) : M Bool := do
  let cls ← whnf inst.domain
  let some type := cls.getAppArgs[0]? | return false
  match cls.getAppFn.constName? with
  | ``BEq => isLawful type inst.value
  | ``Inhabited => hasPlainDefault type <&&> isUsual inst.value
  | _ => pure ([``Nat, ``Int, ``Char].contains (← headOf type)) <&&> isUsual inst.value

/-- Matches a type against a pattern of the library: a variable's name, or a head and its arguments. -/
partial def fits (pattern : Json) (type : Node) : StateM (List (String × Json)) Bool := do
  let type := type.erased
  match pattern with
  | .str name =>
    let found := toJson (bare type)
    if let some known := (← get).lookup name then return known == found
    modify ((name, found) :: ·)
    return true
  | .arr parts =>
    if parts[0]! != .str type.name || type.kind == "param" || parts.size != type.args.size + 1 then return false
    ((parts.extract 1).zip type.args).allM fun (part, arg) => fits part arg
  | _ => return false
where bare (type : Node) : Node := { type.erased with args := type.erased.args.map bare }

def libraryName (name : Name) : String := (name.replacePrefix ``String.Slice ``String).toString

/-- The end of a slice that a function keeps, if it gives a part of that slice. -/
def keptEnd? : Name → Option String
  | ``String.Slice.take | ``String.Slice.takeWhile | ``String.Slice.dropEnd | ``String.Slice.trimAsciiEnd
  | ``String.Slice.dropSuffix => "front"
  | ``String.Slice.drop | ``String.Slice.dropWhile | ``String.Slice.takeEnd | ``String.Slice.trimAsciiStart
  | ``String.Slice.dropPrefix => "back"
  | _ => none

/-- Whether the library's function takes the text of `operand`, which is a slice. -/
def takesText (name : Name) (operand : Expr) : M Bool :=
  pure (name.getRoot == ``String) <&&> return (← headOf (← inferType operand)) == ``String.Slice

/-- Whether one of Lean's functions divides by its last operand. -/
def isDivision (name : Name) : Bool :=
  [``Rat.inv, ``Rat.divInt, ``mkRat].contains name ||
    name.isStr && ["div", "mod", "modn", "rem"].any (name.getString!.endsWith ·)

/-- That a number of this type is not zero, or none if the type is no exact number. -/
def nonzero? (type value : Node) : Option Node := do
  let zero := Node.op "toInt" #[.nat 0]
  let sides ← [("Nat", #[value, .nat 0]), ("Int", #[value, zero]), ("Rat", #[value.field 0, zero])].lookup type.erased.name
  return .op "not" #[.op "eq" sides]

/-- Whether an instance is put together from Lean's own, whatever values it is about. -/
partial def isLeansInstance (inst : Expr) : M Bool := lambdaTelescope inst fun _ inst => do
  let .const head _ := inst.getAppFn | return false
  unless (← isLeans head) && (← isInstance head) do return false
  let args ← arguments inst.getAppFn inst.getAppArgs
  (args.filter (·.role == .instance)).allM (isLeansInstance ·.value)

/-- Whether an instance brings in code that is not Lean's, and that may divide. -/
def bringsCode (inst : Expr) : M Bool := inst.getUsedConstants.anyM fun name => do
  if ← isLeans name then return isDivision name || name == ``HDiv.hDiv || name == ``HMod.hMod
  return (← getConstInfo name) matches .defnInfo _ | .opaqueInfo _

/-- The library's name for the application `e` and the arguments that it takes, if it means the same. -/
def link? (name : Name) (e : Expr) (args : Array Argument) : M (Option (String × Array Expr)) := do
  -- The instances of a function on strings are those of its pattern, whose type the signature fixes.
  let standard (inst : Argument) : M Bool :=
    if name.getRoot == ``String then isLeansInstance inst.value else isStandard inst
  let .ok signature@(.arr parts) := (← read).library.getObjVal? (libraryName name) | return none
  let values := args.filter (·.role == .value)
  let given := (values.extract 0 (parts.size - 2)).map (·.value)
  for extra in values.extract given.size do
    unless extra.domain.getOptParamDefault? == some extra.value do return none
  unless ← (args.filter (·.role == .instance)).allM standard do return none
  let typeOf (x : Expr) (asText : Bool) : M Node := do
    if asText then return { kind := "data", name := "String" }
    -- The library compares with core's equality.
    if !(← whnf (← inferType x)).isForall && (← isLoose (← inferType x)) then failure
    typeNode (← inferType x)
  let types ← attempt do
    return (← given.mapM fun x => do typeOf x (← takesText name x)).push (← typeOf e (keptEnd? name).isSome)
  let .ok types := types | return none
  unless (fits signature { kind := "function", args := types }).run' [] |>.run do return none
  (args.filter (·.role == .decision)).forM (checkDecision ·.value)
  return some (libraryName name, given)

/-- The value of `Float.ofNat` or `Float.ofScientific`, where its arguments are literals. -/
def floatLiteral? (args : Array Expr) : Option Float := do
  let number (e : Expr) := if e.isAppOf ``OfNat.ofNat && e.appArg!.isAppOf ``instOfNatNat then e.nat? else e.rawNatLit?
  let #[digits, negative, exponent] := args | return .ofNat (← number args[0]!)
  guard ((negative.isConstOf ``true || negative.isConstOf ``false) && (← number exponent) ≤ 10000)
  return .ofScientific (← number digits) (negative.isConstOf ``true) (← number exponent)

/-- The list of a range of `Nat`s such as `a...b`, as a call of `List.range'`. -/
def rangeList? (name : Name) (args : Array Argument) : M (Option Expr) := do
  let .str kind "toList" := name | return none
  let some (skipsFirst, hasLast) := [(``Std.Rco, 0, 0), (``Std.Rcc, 0, 1), (``Std.Roo, 1, 0), (``Std.Roc, 1, 1),
    (``Std.Rio, 0, 0), (``Std.Ric, 0, 1)].lookup kind | return none
  unless (← isLeans name) && (← headOf args[0]!.value) == ``Nat do return none
  unless ← (args.filter (·.role == .instance)).allM isStandard do return none
  let some range := args.find? (·.role == .value) | return none
  let plus (e : Expr) (n : Nat) := if n == 0 then e else mkNatAdd e (mkNatLit n)
  let (lower, upper) := if kind == ``Std.Rio || kind == ``Std.Ric then (mkNatLit 0, .proj kind 0 range.value)
    else (plus (.proj kind 0 range.value) skipsFirst, .proj kind 1 range.value)
  return mkApp3 (.const ``List.range' []) lower (mkNatSub (plus upper hasLast) lower) (mkNatLit 1)

end Tightspec.Read
