import TightspecReadRestate

/-!
Lean's hash maps and tree maps are not unfolded. Core knows them by their entries, and `maps.go` has
what each operation does to those. That holds only where keys are compared lawfully. Any other map,
and any operation that core lacks, is opaque.
-/
open Lean Meta

namespace Tightspec.Read

/-- The comparison of the keys of a tree map. -/
def comparison? (type : Expr) : Option Expr :=
  if treeMaps.contains type.getAppFn.constName then type.getAppArgs[2]? else none

def entryType (type : Expr) : M Expr := mkAppM ``Prod (type.getAppArgs.extract 0 2)

/--
Has Lean prove that the derived `==` of the user's types under `key` is equality. Few who write
`deriving BEq, Hashable` ask for that too. Where it fails, there is no instance and no harm.
-/
private def deriveLawful (key : Expr) : M Unit := do
  for name in (← reach (← userConstants key)).reverse do
    unless ← isInductive name do continue
    let before ← getEnv
    let derived ← attempt <| withOptions (Elab.async.set · false) <| liftM (m := CoreM) <| liftCommandElabM do
      [``ReflBEq, ``LawfulBEq].forM (Elab.applyDerivingHandlers · #[name])
    unless derived.isOk do setEnv before
  resetSynthInstanceCache

private def comparesLawfully (type : Expr) : M Bool := do
  let args := type.getAppArgs
  let some comparison := comparison? type
    | isLawful args[0]! args[2]! <||> (deriveLawful args[0]! *> isLawful args[0]! args[2]!)
  [``Std.TransCmp, ``Std.LawfulEqCmp].allM fun law => do
    let .ok claim ← attempt (mkAppM law #[comparison]) | return false
    return (← provedInstance? claim).isSome

/-- Whether a map of this type is proved to take two keys for the same only when they are equal. -/
def isLawfulMap (type : Expr) : M Bool := do
  if let some known := (← get).lawful[type]? then return known
  let lawful ← not <$> (type.getAppArgs.extract 0 2).anyM isLoose <&&> withoutAssumptions (comparesLawfully type)
  modify fun s => { s with lawful := s.lawful.insert type lawful }
  return lawful

/-- A type of map, with the reader's own function from terms to nodes. -/
structure MapReader where
  type : Expr
  term : Expr → M Node

namespace MapReader

/-- One of the operations that core has. The first two arguments tell the map's instances, and the order of a tree's keys. -/
def node (r : MapReader) (operation : String) (result : Node) (operands : Array Node) : M Node := do
  let order ← (comparison? r.type).elim (pure (.bool false)) fun comparison =>
    withLocalDeclD `a r.type.getAppArgs[0]! fun a => withLocalDeclD `b r.type.getAppArgs[0]! fun b => do
      r.term (← mkLambdaFVars #[a, b] (← mkEq (comparison.beta #[a, b]) (.const ``Ordering.lt [])))
  let instances ← keyOf `map #[r.type] (← captured #[r.type])
  return { kind := "map", name := s!"{r.type.getAppFn.constName}.{operation}", type := result
           args := #[.string instances, order] ++ operands }

/-- That the entries of `value` are those of some map. -/
def valid (r : MapReader) (value : Expr) : M Node := do
  unless ← isLawfulMap r.type do throwError "the keys of a {r.type} are not known to be compared lawfully"
  r.node "valid" { kind := "data", name := "Bool" } #[← r.term value]

end MapReader

private def isModelled (operation : String) : M Bool :=
  return ["empty", "emptyWithCapacity"].contains operation || ((← read).library.getObjVal? s!"Entries.{operation}").isOk

private def classOf (inst : Argument) : M Name := headOf inst.domain

/-- Whether core's operations mean what Lean's do at this instance. -/
private def suitsModel (inst : Argument) : M Bool := do
  let cls ← whnf inst.domain
  match ← classOf inst with
  | ``Hashable | ``Inhabited => return true
  | ``BEq => withoutAssumptions (isLawful cls.appArg! inst.value)
  | ``Monad => return (← provedInstance? (← mkAppOptM ``LawfulMonad #[cls.appArg!, inst.value])).isSome
  | ``ForIn =>
    let collection ← whnf cls.getAppArgs[1]!
    (pure (collection.isAppOf ``List || collection.isAppOf ``Array) <||> (isMap collection <&&> isLawfulMap collection)) <&&>
      isInstance inst.value.getAppFn.constName <&&> not <$> (bringsCode inst.value <||> hasInstanceVariable inst.value)
  | _ => return false

/-- A loop over a map in some monad, as the same loop over its list. -/
private def overList? (type : Expr) (operation : String) (args : Array Argument) (operands : Array Expr) : M (Option Expr) := do
  let some inst ← args.findM? fun arg => return arg.role == .instance && (← classOf arg) == ``Monad | return none
  let (monad, step) := ((← whnf inst.domain).appArg!, operands[0]!)
  let list ← mkAppM (type.getAppFn.constName ++ `toList) #[operands.back!]
  let pair ← entryType type
  withLocalDeclD `entry pair fun entry => do
    let parts := #[Expr.proj ``Prod 0 entry, .proj ``Prod 1 entry]
    if operation == "forM" then
      return ← mkAppOptM ``List.forM #[monad, inst.value, pair, list, ← mkLambdaFVars #[entry] (step.beta parts)]
    let start := operands[1]!
    withLocalDeclD `state (← inferType start) fun state => do
      match operation with
      | "foldM" | "foldlM" =>
        let step ← mkLambdaFVars #[state, entry] (step.beta (#[state] ++ parts))
        mkAppOptM ``List.foldlM #[monad, inst.value, ← inferType start, pair, step, start, list]
      | "forIn" => withLocalDeclD `member (← mkAppM ``List.Mem #[entry, list]) fun member => do
        let step ← mkLambdaFVars #[entry, member, state] (step.beta (parts.push state))
        mkAppOptM ``List.forIn' #[pair, ← inferType start, monad, inst.value, list, start, step]
      | _ => return none

/-- `get`, `getD`, `get!` and their like, by way of the lookup that gives an option. -/
private def lookup? (r : MapReader) (operation : String) (result : Expr) (args : Array Argument) (operands : Array Node) :
    M (Option Node) := do
  let hasFallback := operation.endsWith "D"
  let stem := if hasFallback || operation.endsWith "!" then (operation.dropEnd 1).copy else operation
  unless ← isModelled (stem ++ "?") do return none
  let type ← typeNode result
  let found ← r.node (stem ++ "?") { kind := "data", name := "Option", args := #[type] } (if hasFallback then operands.pop else operands)
  if hasFallback then return some { kind := "library", name := "Option.getD", args := #[found, operands.back!] }
  let inhabited? ← args.findM? fun arg => return arg.role == .instance && (← classOf arg) == ``Inhabited
  let missing : Node ← match inhabited? with
    | some inst => do pure { kind := "panic", args := #[← r.term (.proj ``Inhabited 0 inst.value)] }
    | none => pure { kind := "default", type }
  withLocalDeclD `found result fun x => do
    let cases : Array Node := #[{ kind := "case", args := #[missing] }, { kind := "case", vars := #[← binder x], args := #[use x] }]
    return some { kind := "match", args := #[found] ++ cases }

/-- What a call of a function of the maps is read as. -/
inductive MapCall
  | node (node : Node)
  | restated (other : Expr)

/-- The reading of `call`, which gives `name` all the arguments that it is declared with. -/
def mapCall? (term : Expr → M Node) (name : Name) (call : Expr) : M (Option MapCall) := do
  let .str owner operation := name | return none
  let args ← arguments call.getAppFn call.getAppArgs
  let result ← inferType call
  let types ← ((args.map (·.domain)).push result).mapM (whnf ·)
  -- The state of a fold may be a map too, so the one that it is about goes by the declared types.
  let declared ← forallTelescope (← getConstInfo name).type fun xs last => return (← xs.mapM (inferType ·)).push last
  let some type := (declared.findIdx? (·.isAppOf owner)).bind (types[·]?) | return none
  unless ← (← types.filterM isMap).allM isLawfulMap <&&> (args.filter (·.role == .instance)).allM suitsModel do return none
  let r : MapReader := { type, term }
  -- The comparison is an explicit argument of `ofList` and its like.
  let operands := (args.filter fun arg => arg.role == .value && arg.explicit && !arg.domain.isAutoParam).map (·.value)
  if let some other ← overList? type operation args operands then return some (.restated other)
  if ← isModelled operation then return some (.node (← r.node operation (← typeNode result) (← operands.mapM term)))
  return (← lookup? r operation result args (← operands.mapM term)).map .node

/-- `key ∈ map` as a call of `contains`, where the instance is the map's own. -/
def membership? (inst map key : Expr) : M (Option Expr) := do
  let type ← whnf (← inferType map)
  let owner := type.getAppFn.constName
  let given := inst.getAppFn.constName
  unless ← isMap type <&&> pure (given.getPrefix == owner) <&&> isLeans given do return none
  mkAppM (owner ++ `contains) #[map, key]

end Tightspec.Read
