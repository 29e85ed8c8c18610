import TightspecReadMaps
import TightspecReadSites

/-!
Terms. Instances and matchers are reduced away. Every other constant becomes a call of a definition
specialised to its static arguments, whose body is the equation that its author wrote. Functions
take all their arguments at once, so a term of function type is expanded first.
-/
open Lean Meta

namespace Tightspec.Read

/-- The steps that one statement may take, the definitions under it included. -/
def fuelPerStatement := 40000

/-- How often a definition may be specialised within itself. -/
def maxNesting := 6

/-- A definition's right side as it was written, and whether its recursion is well-founded. -/
def equation (name : Name) (levels : List Level) : M (Expr × Bool) := do
  let env ← getEnv
  if let some info := Elab.Structural.eqnInfoExt.find? env name then
    return (info.value.instantiateLevelParams info.levelParams levels, false)
  if let some info := Elab.WF.eqnInfoExt.find? env name then
    return (info.value.instantiateLevelParams info.levelParams levels, true)
  if (Elab.PartialFixpoint.eqnInfoExt.find? env name).isSome then
    throwError "{written name} need not terminate"
  let .defnInfo info ← getConstInfo name | throwError "{written name} is partial, opaque or an axiom"
  if info.safety != .safe then throwError "{written name} need not terminate"
  return (info.value.instantiateLevelParams info.levelParams levels, false)

/-- Whether the constant is mere plumbing, to be replaced by its value where it stands. -/
def isPlumbing (name : Name) : M Bool := do
  let env ← getEnv
  unless env.find? name matches some (.defnInfo _) do return false
  if env.isProjectionFn name || isMatcherCore env name || isAuxRecursor env name || isNoConfusion env name ||
    isSparseCasesOn env name || [``cast, ``Eq.mp, ``Eq.mpr, ``id, ``letFun, ``Id.run, ``absurd, ``False.elim,
      ``Function.comp, ``inline].contains name then return true
  -- What a tree set does depends on its comparison, which is a value and must be known where the tree map is used.
  if ← pure ([`Std.TreeSet, `Std.ExtTreeSet].contains name.getPrefix) <&&> isLeans name then return true
  return !(← isUser name) && (← isReducible name) && !(← isRecursiveDefinition name)

/-- Whether the definition being translated is one of Lean's, or of a dependency. -/
def inLibrary : M Bool := do
  let some caller := (← read).active.head? | return false
  return (← getEnv).contains caller && !(← isUser caller)

/-- Why a definition has no body that translates. -/
def obstacleOf (name : Name) : M Obstacle := do
  let env ← getEnv
  if env.isProjectionFn name then return .method
  match env.find? name with
  | some (.opaqueInfo _) | some (.axiomInfo _) => return .bodiless
  | some (.defnInfo info) =>
    let .ok (value, _) ← attempt (equation name (info.levelParams.map .param)) | return .bodiless
    return if ← isUnfinished value then .unfinished else .untranslated
  | _ => return .untranslated

/-- Whether the logic knows nothing of one of the user's constants but its type. -/
def isFree (name : Name) : M Bool := do
  let env ← getEnv
  match env.find? name with
  | some (.opaqueInfo _) => return !env.contains (Compiler.mkUnsafeRecName name)
  | some (.axiomInfo _) => return true
  | some (.defnInfo info) => lambdaTelescope info.value fun _ body => return body.consumeMData.isNonSyntheticSorry
  | _ => return false

/-- Where a way to use a quotient has its function on representatives, its proof about that, and its member. -/
def eliminator? : Name → Option (Nat × Nat × Nat)
  | ``Quot.lift | ``Quot.rec => (3, 4, 5)
  | ``Quot.recOnSubsingleton => (5, 3, 4)
  | _ => none

/-- The relation of a quotient, if it is proved to be an equivalence. Otherwise equality is only its closure. -/
def equivalence? (quotient : Expr) : M (Option Expr) := do
  let relation := quotient.appArg!.eta
  let setoid ← match relation with
    | mkApp2 (.const ``Setoid.r _) _ setoid | .proj ``Setoid 0 setoid => pure setoid
    | _ => return none
  return if ← isProved setoid then some relation else none

/-- The variables that say something which Lean cannot see for itself. -/
def assumptions (xs : Array Expr) : M (Array Expr) := xs.filterM fun x => do
  unless (← x.fvarId!.getBinderInfo).isInstImplicit && (← isProof x) do return true
  Option.isNone <$> withoutAssumptions (provedInstance? (← inferType x))

def unreachable (type : Expr) : M Node := return { kind := "default", type := ← typeNode type }

/-- What a class says of an instance, by the name and the type of a field. -/
structure Law where
  name : Name
  type : Expr
  holds : Node

def quantified (kind : String) (vars : Array Node) (guards : Array Node) (body : Node) : Node :=
  { kind, vars, args := #[.op (if kind == "forall" then "implies" else "and") #[.all guards, body]] }

mutual

partial def term (e : Expr) : M Node := withIncRecDepth do
  if (← get).fuel == 0 then unsupported "a term that unfolds to so much"
  modify fun s => { s with fuel := s.fuel - 1 }
  unless (← whnf (← inferType e)).isForall do return ← applied e #[]
  lambdaTelescope e fun xs body => do
    forallTelescopeReducing (← inferType body) fun ys _ => do
      if ← (xs ++ ys).anyM fun x => Role.static <$> roleOfVar x then unsupported "a polymorphic function as a value"
      return { kind := "fun", vars := ← (← valuesOf (xs ++ ys)).mapM binder, args := #[← applied body ys] }

partial def values (args : Array Argument) : M (Array Node) := do
  (args.filter (·.role == .decision)).forM (checkDecision ·.value)
  (args.filter (·.role == .value)).mapM (term ·.value)

/-- `fn` applied to all the arguments that its type takes. -/
partial def applied (fn : Expr) (args : Array Expr) : M Node := do
  match fn with
  | .mdata _ inner => applied inner args
  | .app .. => applied fn.getAppFn (fn.getAppArgs ++ args)
  | .lam name type body _ =>
    let some arg := args[0]? | term fn
    if (← whnf type).isForall then applied (body.instantiate1 arg) (args.extract 1)
    else named name type arg fun x => applied (body.instantiate1 x) (args.extract 1)
  | .letE name type value body _ => named name type value fun x => applied (body.instantiate1 x) args
  | .fvar _ =>
    unless (← roleOfVar fn) == .value do unsupported m!"the variable {fn}"
    return { kind := "apply", args := #[use fn] ++ (← values (← arguments fn args)) }
  | .lit (.natVal n) => return .nat n
  | .lit (.strVal name) => return .string name
  | .forallE name type body _ => quantifier "forall" name type body
  | .proj struct index value => projection struct index value args
  | .const name levels =>
    let node ← withIncRecDepth (constant name levels args)
    return (siteKey? (← getLCtx) name args).elim node ({ kind := "site", name := ·, args := #[node] })
  | _ => unsupported m!"the term {fn}"

/-- Binds `value` once, so that it is not copied to each of its uses. -/
partial def named (name : Name) (type value : Expr) (k : Expr → M Node) : M Node := do
  if value.isFVar || value.isLit || value.nat?.isSome || (← roleOf type) != .value then return ← k value
  let node ← term value
  withLocalDeclD name type fun x => return { kind := "let", vars := #[← binder x], args := #[node, ← k x] }

partial def quantifier (kind : String) (name : Name) (type body : Expr) : M Node :=
  withLocalDeclD name type fun x => do
    if (← roleOf type).static then unsupported m!"a quantifier over {type}"
    return quantified kind (← (← valuesOf #[x]).mapM binder) (← conditions #[x]) (← term (body.instantiate1 x))

/-- What the types of `xs` say: the propositions of proofs, and the invariants of values. -/
partial def conditions (xs : Array Expr) : M (Array Node) := xs.filterMapM fun x => do
  let type ← inferType x
  match ← roleOf type with
  | .proof => term type
  | .value => invariant type x
  | _ => return none

/-- The condition under which `value`, erased, is a value of `type`. -/
partial def invariant (type value : Expr) : M (Option Node) := do
  unless ← isConstrained type do return none
  let type ← whnf type
  if type.isForall then
    let results ← forallTelescopeReducing (α := Option Node) type fun xs result => do
      let some holds ← invariant result (mkAppN value xs) | return none
      return quantified "forall" (← (← valuesOf xs).mapM binder) (← conditions xs) holds
    return some (.all (results.toArray ++ (← respects type value).toArray))
  if type.isAppOf ``Quot then return ← representative type value fun a => Node.all <$> conditions #[a]
  let some info ← inductiveOf? type | return none
  let holds (x : Expr) : M Node := do
    unless ← isMap type do return ← cases type info x fun _ fields => Node.all <$> conditions fields
    let entries ← firstField (← mkAppM ``List #[← entryType type]) x fun entries => Node.all <$> conditions #[entries]
    return .all #[← MapReader.valid { type, term } x, entries]
  -- Whoever names one of these writes its condition, so that is read in place, where its operations are judged.
  if [``Subtype, ``Fin, ``Vector].contains info.name then
    if let .ok written ← attempt (holds value) then return written
  let lifted ← captured #[type]
  let key ← keyOf `invariant #[type] lifted
  define key `invariant fun record => withLocalDeclD `x type fun x => record (lifted.push x) (.sort 0) (holds x)
  return some { kind := "call", name := key, args := (← valuesOf lifted).map use |>.push (← term value) }

/-- Names the first field that core gives `value`: the entries of a map, or a representative. -/
partial def firstField (type value : Expr) (k : Expr → M Node) : M Node := do
  let field := (← term value).field 0
  withLocalDeclD `x type fun x => return { kind := "let", vars := #[← binder x], args := #[field, ← k x] }

partial def representative (quotient value : Expr) (k : Expr → M Node) : M Node := do
  if (← typeNode quotient).sealed then unsupported m!"the inside of a {quotient}"
  firstField quotient.appFn!.appArg! value k

/-- That `fn` gives equal results on equal arguments, if some function of its erased type does not. -/
partial def respects (type fn : Expr) : M (Option Node) := do
  unless ← takesLoose type do return none
  forallTelescopeReducing type fun xs result => do
    let rec twins (ys : Array Expr) : M Node := do
      if let some x := xs[ys.size]? then
        let own ← inferType x
        let type := own.replaceFVars (xs.extract 0 ys.size) ys
        if type == own && !(← isLoose type) then return ← twins (ys.push x)
        return ← withLocalDeclD ((← x.fvarId!.getUserName).eraseMacroScopes.appendAfter "'") type fun y => twins (ys.push y)
      let all := xs ++ ys.filter (!xs.contains ·)
      let same ← ((← valuesOf xs).zip (← valuesOf ys)).filterMapM fun (x, y) => do
        if x == y then pure none else some <$> equality (← inferType x) x y
      let agree ← equality result (mkAppN fn xs) (mkAppN fn ys)
      return quantified "forall" (← (← valuesOf all).mapM binder) ((← conditions all) ++ same) agree
    some <$> twins #[]

/-- What the class of `inst` says of it: each law, and the invariant of each method. -/
partial def laws (inst : Expr) : M (Array Law) := do
  let type ← whnf (← inferType inst)
  let law (name : Name) (says : Expr) (body : M Node) : M (Array Law) := do
    let lifted ← captured #[inst, type]
    let key ← keyOf (name ++ `law) #[inst] lifted
    define key (name ++ `law) fun record => record lifted (.sort 0) body
    return #[{ name, type := says, holds := { kind := "call", name := key, args := (← valuesOf lifted).map use } }]
  let cls := type.getAppFn.constName
  unless isStructure (← getEnv) cls do
    if ← withLCtx (← getLCtx) #[] (isNonempty type) then return #[]
    return ← law (cls ++ `exists) type (throwError "it is not known whether {type} has an instance")
  (getStructureFields (← getEnv) cls).flatMapM fun field => do
    let value ← mkProjection inst field
    let type ← inferType value
    match ← roleOf type with
    | .proof => law (cls ++ field) type (term type)
    | .instance => withIncRecDepth (laws value)
    | .value =>
      -- A type that does not translate may be empty.
      if (← attempt (typeNode type *> isConstrained type)) matches .ok false then return #[]
      law (cls ++ field) type do return .all (← typeNode type *> invariant type value).toArray
    | .decision | .type => return #[]

/-- A case split on `major`, where `branch` has the constructor's number and its fields. -/
partial def cases (type : Expr) (info : InductiveVal) (major : Expr) (branch : Nat → Array Expr → M Node) : M Node := do
  let arms := info.ctors.toArray.mapIdxM fun i ctor => withFields type ctor fun fields =>
    return ({ kind := "case", vars := ← (← valuesOf fields).mapM binder, args := #[← branch i fields] } : Node)
  if info.name == ``Decidable then
    checkDecision major
    let truth ← term type.appArg!
    -- From Lean 4.35 it has one constructor, which holds that truth.
    let arms ← arms
    let #[arm] := arms | return { kind := "match", args := #[truth] ++ arms }
    return { arm with kind := "let", args := #[truth] ++ arm.args }
  let shape ← typeNode type
  if shape.sealed then unsupported m!"a match on {type}"
  let on ← term major
  if shape.kind == "wrapper" || shape.name == "Char" then
    let arm := (← arms)[0]!
    return { arm with kind := "let", args := #[if shape.name == "Char" then .op "toNat" #[on] else on] ++ arm.args }
  return { kind := "match", args := #[on] ++ (← arms) }

/-- A recursor that does not recurse, which is what `casesOn` and matchers unfold to. -/
partial def recursor (info : RecursorVal) (whole : Expr) (args : Array Expr) : M Node := do
  let major := args[info.getMajorIdx]!
  let rest := args.extract (info.getMajorIdx + 1)
  let type ← whnf (← inferType major)
  let some data ← inductiveOf? type | unsupported m!"a match on {type}"
  if data.ctors.isEmpty then return ← unreachable (← inferType whole)
  let some motive := (data.all.idxOf? data.name) | unsupported m!"{info.name}"
  let first ← (data.all.take motive).foldlM (init := info.getFirstMinorIdx) fun n name =>
    return n + (← getConstInfoInduct name).numCtors
  let branch (i : Nat) (fields : Array Expr) : M Node := do
    let minor := args[first + i]!.beta fields
    -- What is left of the minor premise before the motive are its induction hypotheses.
    let declared := (← getConstInfo info.name).type.getForallBodyMaxDepth (first + i) |>.bindingDomain!
    forallBoundedTelescope (← inferType minor) (declared.getForallArity - fields.size) fun hypotheses _ => do
      let body := minor.beta hypotheses
      if body.hasAnyFVar (hypotheses.contains <| .fvar ·) then unsupported m!"recursion by {info.name}"
      applied body rest
  if info.name.getPrefix != data.name then unsupported m!"{info.name}"
  if (← roleOf type).static then
    let built ← whnf major
    let some ctor ← isConstructorApp? built | unsupported m!"a match on {major}"
    return ← branch ctor.cidx (built.getAppArgs.extract ctor.numParams)
  unless ← isProp type do return ← cases type data major branch
  withFields type data.ctors[0]! fun fields => do
    unless (← valuesOf fields).isEmpty do unsupported m!"recursion by {info.name}"
    branch 0 fields

partial def projection (struct : Name) (index : Nat) (value : Expr) (args : Array Expr) : M Node := do
  let type ← whnf (← inferType value)
  if struct == ``Decidable then
    checkDecision value
    return ← term type.appArg!
  if (← roleOf type).static then
    let value ← whnf value
    if let some field ← projectCore? value index then return ← applied field args
    let method := struct ++ (getStructureFields (← getEnv) struct)[index]!
    let head := Expr.proj struct index value
    return ← call method head #[head] (← arguments head args) fun _ =>
      throwError "{method} belongs to an instance that is not known"
  let shape ← typeNode type
  let apply (field : Node) : M Node :=
    return { kind := "apply", args := #[field] ++ (← values (← arguments (.proj struct index value) args)) }
  if shape.kind == "wrapper" then return ← apply (← term value)
  if shape.name == "Char" then return .op "toNat" #[← term value]
  if shape.sealed then unsupported m!"the inside of a {type}"
  let before ← withFields type (getStructureCtor (← getEnv) struct).name (valuesOf <| ·.extract 0 index)
  apply ((← term value).field before.size)

partial def construct (info : ConstructorVal) (whole : Expr) (args : Array Argument) : M Node := do
  let type ← typeNode (← inferType whole)
  if type.sealed then unsupported m!"{info.name}"
  let fields ← values (args.extract info.numParams)
  return if type.kind == "wrapper" then fields[0]! else { kind := "construct", index := info.cidx, type, args := fields }

partial def equality (type left right : Expr) : M Node := do
  if ← isProp type then return .bool true
  let type ← whnf type
  unless type.isForall do
    if ← isLoose type then return ← equalParts type left right
    return .op "eq" #[← term left, ← term right]
  forallTelescopeReducing type fun xs result => do
    let same ← equality result (mkAppN left xs) (mkAppN right xs)
    return quantified "forall" (← (← valuesOf xs).mapM binder) (← conditions xs) same

/-- Equality part by part, so that functions are compared on their own domains, and quotients by their relations. -/
partial def equalParts (type left right : Expr) : M Node := do
  let info? ← inductiveOf? type
  let same (a b : Expr) : M Node := do
    let some info := info? | related type a b
    cases type info a fun i xs => cases type info b fun j ys => do
      if i != j then return .bool false
      Node.all <$> ((← valuesOf xs).zip (← valuesOf ys)).mapM fun (x, y) => do equality (← inferType x) x y
  let lifted ← captured #[type]
  let key ← keyOf `equality #[type] lifted
  define key `equality fun record => withLocalDeclD `a type fun a => withLocalDeclD `b type fun b =>
    record (lifted ++ #[a, b]) (.sort 0) (same a b)
  return { kind := "call", name := key, args := (← valuesOf lifted).map use ++ #[← term left, ← term right] }

/-- Equality in a quotient. Erased values that stand for none form one more class, so that it is an equivalence on all. -/
partial def related (quotient left right : Expr) : M Node := do
  let some relation ← equivalence? quotient | unsupported m!"equality on {quotient}"
  representative quotient left fun a => representative quotient right fun b => do
    let holds ← term (mkApp2 relation a b)
    let (#[first], #[second]) := (← conditions #[a], ← conditions #[b]) | return holds
    return { kind := "if", args := #[first, .all #[second, holds], .op "not" #[second]] }

/-- The value of a panic: the default of `inst`, applied to `args`. -/
partial def panicked (inst : Expr) (args : Array Expr) (kind := "panic") : M Node :=
  return { kind, args := #[← applied (.proj ``Inhabited 0 inst) args] }

/-- The constants whose arguments are not all read alike, and class methods at their usual instances. -/
partial def special (name : Name) (whole : Expr) (args : Array Expr) : M (Option Node) := do
  if let some (fn, proof, member) := eliminator? name then
    unless ← isProved args[proof]! do throwError "it is not proved that a function on a quotient respects it"
    let quotient ← whnf (← inferType args[member]!)
    return ← representative quotient args[member]! fun a => applied args[fn]! (#[a] ++ args.extract 6)
  match name with
  | ``Quot.mk =>
    let type ← typeNode (← inferType whole)
    if type.sealed then unsupported m!"{whole}"
    return some { kind := "construct", type, args := #[← term args[2]!] }
  | ``Membership.mem => (← membership? args[2]! args[3]! args[4]!).mapM term
  | ``True | ``False => return Node.bool (name == ``True)
  | ``Eq => equality args[0]! args[1]! args[2]!
  | ``Exists => quantifier "exists" (if args[1]!.isLambda then args[1]!.bindingName! else `x) args[0]! (args[1]!.beta #[.bvar 0])
  | ``ite | ``cond =>
    if name == ``ite then checkDecision args[2]!
    let first := if name == ``ite then 3 else 2
    let branch (i : Nat) := applied args[first + i]! (args.extract (first + 2))
    return some { kind := "if", args := #[← term args[1]!, ← branch 0, ← branch 1] }
  | ``dite =>
    checkDecision args[2]!
    let branch (i : Nat) (fact : Expr) := withLocalDeclD `h fact fun h => applied args[i]! (#[h] ++ args.extract 5)
    return some { kind := "if", args := #[← term args[1]!, ← branch 3 args[1]!, ← branch 4 (mkNot args[1]!)] }
  | ``panicWithPosWithDecl => panicked args[1]! (args.extract 7)
  | ``panicWithPos => panicked args[1]! (args.extract 6)
  | ``panic | ``panicCore => panicked args[1]! (args.extract 3)
  | ``outOfBounds => panicked args[1]! (args.extract 2) "outside"
  | ``List.Mem => if ← isLoose args[0]! then unsupported m!"membership among values of {args[0]!}" else return none
  | ``String.toSlice =>
    let type ← typeNode (.const ``String.Slice [])
    return some { kind := "construct", type, args := #[.string "", ← term args[0]!, .string ""] }
  | ``String.toUTF8 => term (mkApp (.const ``List.utf8Encode []) (mkApp (.const ``String.toList []) args[0]!))
  | ``String.Slice.copy | ``String.Slice.toString => return (← term args[0]!).field 1
  | ``String.Slice.beq => return Node.op "eq" #[(← term args[0]!).field 1, (← term args[1]!).field 1]
  | ``String.Slice.str => named `slice (.const ``String.Slice []) args[0]! fun slice => do
    let append (left right : Node) : Node := { kind := "library", name := "String.append", args := #[left, right] }
    let slice ← term slice
    return append (append (slice.field 0) (slice.field 1)) (slice.field 2)
  | ``sorryAx => throwError "it holds sorry, or does not compile"
  | ``BEq.beq => if ← isLawful args[0]! args[1]! then equality args[0]! args[2]! args[3]! else return none
  | ``Dvd.dvd =>
    let type ← headOf args[0]!
    unless (type == ``Nat || type == ``Int) && (← isUsual args[1]!) do return none
    return some { kind := "library", name := s!"{type}.dvd", args := #[← term args[2]!, ← term args[3]!] }
  | ``GetElem?.getElem! | ``GetElem?.getElem? =>
    let instances := [(``List.instGetElem?NatLtLength, ``List), (``Array.instGetElem?NatLtSize, ``Array)]
    let some type := instances.lookup args[4]!.getAppFn.constName | return none
    let count := if name == ``GetElem?.getElem! then 8 else 7
    unless args.size == count do return none
    let operands := #[← term args[count - 2]!, ← term args[count - 1]!]
    if count == 7 then return some { kind := "library", name := s!"{type}.getElem?", args := operands }
    return some { kind := "index", args := operands.push (← term (.proj ``Inhabited 0 args[5]!)) }
  | ``List.get!Internal | ``Array.get!Internal =>
    let read := { kind := "index", args := #[← term args[2]!, ← term args[3]!, ← term (.proj ``Inhabited 0 args[1]!)] }
    let further ← arguments (mkAppN whole.getAppFn (args.extract 0 4)) (args.extract 4)
    return some { kind := "apply", args := #[read] ++ (← values further) }
  | ``Min.min | ``Max.max =>
    unless [``Nat, ``Int].contains (← headOf args[0]!) && (← isUsual args[1]!) do return none
    return some { kind := "library", name := name.getString!, args := #[← term args[2]!, ← term args[3]!] }
  | ``UInt8.toFloat | ``UInt16.toFloat | ``UInt32.toFloat | ``UInt64.toFloat =>
    return some { kind := "library", name := "Nat.toFloat", args := #[← term args[0]!] }
  | ``Float.toUInt8 | ``Float.toUInt16 | ``Float.toUInt32 | ``Float.toUInt64 =>
    return some { kind := "library", name := s!"{name}.toNat", args := #[← term args[0]!] }
  | ``Float.ofNat | ``Float.ofScientific => return (floatLiteral? args).map ({ kind := "float", name := toString ·.toBits })
  | ``Array.forIn' => -- by `Array.forIn'_toList`
    applied (.const ``List.forIn' whole.getAppFn.constLevels!) (args.modify 4 (.proj ``Array 0))
  | ``ForIn.forIn | ``ForIn'.forIn' =>
    let arity := (← getConstInfo name).type.getForallArity
    (← rewrite? (whole.getBoundedAppFn (args.size - arity)) (loopEquations (← headOf args[1]!))).mapM (applied · (args.extract arity))
  | _ => return none

partial def constant (name : Name) (levels : List Level) (given : Array Expr) : M Node := do
  let head := Expr.const name levels
  let whole := mkAppN head given
  -- On a Lean that lacks one of these constants, the name is free for anyone's use.
  if ← isLeans name then
    if let some node ← special name whole given then return node
    if let some op := primitive? name then return .op op (← values (← arguments head given))
  let info ← getConstInfo name
  if ← isMapName name.getPrefix <&&> isLeans name <&&> pure (info matches .defnInfo _ | .inductInfo _) <&&> not <$> isPlumbing name then
    let call := mkAppN head (given.extract 0 info.type.getForallArity)
    let further := given.extract info.type.getForallArity
    match ← mapCall? term name call with
    | some (.node node) => return { kind := "apply", args := #[node] ++ (← values (← arguments call further)) }
    | some (.restated other) => return ← applied other further
    | none => pure ()
  if let .recInfo info := info then return ← recursor info whole given
  let user ← isUser name
  if ((← read).library.getObjVal? (libraryName name)).isOk && (← isLeans name) then
    if let some (linked, args) ← link? name whole (← arguments head given) then
      if let some kind := keptEnd? name then return { kind, name := linked, args := ← args.mapM term }
      let args ← args.mapM fun arg => do if ← takesText name arg then (·.field 1) <$> term arg else term arg
      return { kind := "library", name := linked, args }
  if ← isPlumbing name then
    let value ← instantiateValueLevelParams info levels
    if (← getEnv).isProjectionFn name then return ← applied (value.beta given) #[]
    return ← applied value given
  let args ← arguments head given
  if let .ctorInfo info := info then return ← construct info whole args
  if let some list ← rangeList? name args then return ← term list
  let call ← attempt (defined name levels args)
  let definitions := (← get).definitions
  -- Within the library, a theorem could lead back to the definition being read.
  if !user && !(← inLibrary) && call.toOption.all fun call => definitions[call.name]? matches some (some { body := none, .. }) then
    if let some other ← restated? name whole then
      if let .ok node ← attempt (term other) then return node
  ofExcept call

/-- A call of a definition or an inductive predicate. -/
partial def defined (name : Name) (levels : List Level) (args : Array Argument) : M Node := do
  let head := Expr.const name levels
  call name head #[] args fun formals => do
    if let .inductInfo info ← getConstInfo name then return ← inversion info (mkAppN head formals)
    let (value, wellFounded) ← equation name levels
    let body ← applied value formals
    unless wellFounded do return body
    -- Its termination may rest on what erasure forgets, so elsewhere it stops at once.
    let statics := (args.filter (·.role.static)).map (·.value)
    let needed ← conditions (← assumptions ((← captured statics) ++ formals.filter (·.isFVar)))
    -- An instance that is built from parameters has its laws only for some of their values.
    let built ← statics.filterM fun static =>
      return (← roleOf (← inferType static)) == .instance && !(← captured #[static]).isEmpty
    let lawful := (← built.flatMapM laws).map (·.holds)
    let otherwise ← unreachable (← inferType (mkAppN head formals))
    return { kind := "if", args := #[.all (needed ++ lawful), body, otherwise] }

/-- An inductive predicate holds when one of its rules gives it. -/
partial def inversion (info : InductiveVal) (claim : Expr) : M Node := do
  let indices := claim.getAppArgs.extract info.numParams
  let rules ← info.ctors.toArray.mapM fun ctor => withFields claim ctor fun fields => do
    if ← (fields ++ indices).anyM fun x => Role.static <$> roleOfVar x then unsupported m!"{info.name}"
    let built := mkAppN (.const ctor claim.getAppFn.constLevels!) (claim.getAppArgs.extract 0 info.numParams ++ fields)
    let patterns := (← whnf (← inferType built)).getAppArgs.extract info.numParams
    let mut args := #[Node.all (← conditions fields)]
    for index in indices, pattern in patterns do
      unless (← roleOfVar index) == .value do continue
      if ← isLoose (← inferType index) then unsupported m!"{info.name}"
      args := args ++ #[← term index, ← term pattern]
    return ({ kind := "rule", vars := ← (← valuesOf fields).mapM binder, args } : Node)
  return .op "or" rules

/-- A call of `head`, defined by `body` at the static ones among `args`. -/
partial def call (name : Name) (head : Expr) (statics : Array Expr) (args : Array Argument)
    (body : Array Expr → M Node) : M Node := do
  let statics := statics ++ (args.filter (·.role.static)).map (·.value)
  let lifted ← captured statics
  let key ← keyOf name statics lifted
  -- The definition serves every caller, so it may not use what this one assumes.
  define key name fun record => withoutAssumptions do
    let rec bind (type : Expr) (formals params : Array Expr) : M Definition := do
      let some arg := args[formals.size]?
        | annotated name (mkAppN head formals) statics params (← record params type (body formals))
      let .forallE name domain rest info ← whnf type | unsupported m!"the dependent type of {head}"
      if arg.role.static then return ← bind (rest.instantiate1 arg.value) (formals.push arg.value) params
      withLocalDecl name info domain fun x => bind (rest.instantiate1 x) (formals.push x) (params.push x)
    bind (← inferType head) #[] lifted
  return { kind := "call", name := key, args := (← valuesOf lifted).map use ++ (← values args) }

/-- `definition` with what its body does not tell. It is that of `name`, and `whole` calls it on `params`. -/
partial def annotated (name : Name) (whole : Expr) (statics params : Array Expr) (definition : Definition) :
    M Definition := do
  let leans ← isLeans name
  let foreign ← statics.anyM fun static => (return (← roleOf (← inferType static)) == .instance) <&&> bringsCode static
  let author : Author := if leans && !foreign then .lean else .user
  let mut definition := { definition with author, unproved := !(← endsProvably name statics) }
  if let (true, some divisor) := (leans && isDivision name, definition.params.back?) then
    definition := { definition with needs := nonzero? divisor.type.get! { divisor with type := none } }
  -- Any function of the user's may be made an unknown, whose type then binds it.
  let type ← mkForallFVars params (← inferType whole)
  if ← isUser name <&&> takesLoose type then
    let law ← withLocalDeclD `f type fun f => do
      return ({ kind := "fun", vars := #[← binder f], args := (← respects type f).toArray } : Node)
    definition := { definition with respects := law }
  unless definition.body.isNone && !leans && whole.getAppFn.isConst && (← isProved whole) do return definition
  let fact ← attempt do
    let some holds ← invariant (← inferType whole) whole | return none
    return some (Node.op "implies" #[.all (← conditions params), holds])
  let free ← pure (fact.isOk && statics.isEmpty && definition.respects.isNone) <&&> isUser name <&&> isFree name
  return { definition with fact := fact.toOption.join, free }

/--
Records a definition once. `describe` hands its parameters, its type and its body to the function
that it is given. Where the body fails the definition is opaque, and so is a library function that
needs it: the report then names what the user called, not its insides.
-/
partial def define (key : String) (name : Name)
    (describe : (Array Expr → Expr → M Node → M Definition) → M Definition) : M Unit := do
  let active := (← read).active
  unless (← get).definitions.contains key do
    if active.count name ≥ maxNesting then unsupported m!"the polymorphic recursion of {name}"
    let known := (← getEnv).find? name
    let user := known.isSome && (← isUser name)
    let definition ← describe fun params result body => do
      let .ok (binders, type) ← attempt do return (← (← valuesOf params).mapM binder, ← typeNode result)
        | unsupported m!"the type of {written name}"
      let signature : Definition := {
        name := written name, place := ← (if user then placeOf name else pure none)
        params := binders, result := type, prop := (← whnf result).isProp
        reaches := ← (if user then reachFrom #[name] else pure #[])
        inversion := known matches some (.inductInfo _) }
      modify fun s => { s with definitions := s.definitions.insert key none }
      match ← attempt (withReader ({ · with active := name :: active }) body) with
      | .ok body => return { signature with body }
      | .error reason => return { signature with reason, obstacle := ← obstacleOf name }
    modify fun s => { s with definitions := s.definitions.insert key definition }
  let some (some { body := none, reason, place := none, .. }) := (← get).definitions[key]? | return
  if (← inLibrary) && !(← getEnv).isProjectionFn name then throwError reason

end

end Tightspec.Read
