import TightspecReadTerms
import TightspecReadSubjects

/-!
Theorems, and the signatures of the functions that they mention. A polymorphic one is read twice:
with nothing known of its types, and as a sample: at `Int`, or else at a type that has the instances which it needs.
-/
open Lean Meta

namespace Tightspec.Read

/-- A hypothesis or a precondition. Without a term it did not translate, for `reason`. -/
structure Condition where
  name : String
  text : String
  /-- It comes from a type or a class: nobody wrote it as a condition. -/
  typing : Bool := false
  term : Option Node := none
  reason : String := ""
  /-- It is the same for two that are one proposition. Their text hides types and instances. -/
  identity : String := ""
  /-- The variables and the user's definitions on which it depends. -/
  needs : Array Nat := #[]
  reaches : Array String := #[]
  deriving ToJson

/-- `∀ vars, conditions → body`. For a function, `body` calls it on `vars`. -/
structure Statement where
  /-- The number of type and instance variables that it has, or had before it became a sample. -/
  statics : Nat := 0
  vars : Array Node := #[]
  conditions : Array Condition := #[]
  body : Option Node := none
  reason : String := ""
  /-- For a theorem whose variables translate: its conclusion. It has no term, since that is the `body`. -/
  conclusion : Option Condition := none
  /-- For a sample: the type that stands for each type variable. -/
  types : Array String := #[]
  /-- For a function: the type of its result, the invariant of that, and what the settings add. -/
  result : Option Node := none
  invariant : Option Node := none
  requires : Array Condition := #[]
  upTo : Option Condition := none
  /-- The further implementations of the settings, each a closed function. -/
  others : Array Condition := #[]
  deriving ToJson

/-- What `tightspec.toml` says of a function, in Lean source. -/
structure Settings where
  requires : Option (Array String) := none
  upTo : Option String := none
  implementations : Option (Array String) := none
  deriving FromJson

def text (e : Expr) : M String := withTransparency .default do
  let line := " ".intercalate (((← ppExpr e).pretty 100000).splitOn "\n" |>.map (·.trimAscii.copy))
  -- Read from outside its module, a private name is marked as out of reach.
  return (e.getUsedConstants.filter isPrivateName).foldl (init := line) fun line name =>
    let last := toString (name.eraseMacroScopes.components.getLastD name)
    line.replace (last ++ "✝") last

/-- `described`, which did not translate for `reason`, with all that its `claim` depends on. -/
def Condition.unread (described : Condition) (claim : Expr) (reason : String) : M Condition := do
  let lifted ← captured #[claim]
  return { described with
    reason, identity := ← keyOf `unread #[claim] lifted
    needs := (← valuesOf lifted).map idOf, reaches := ← reachFrom (← userConstants claim) }

def condition (name : String) (claim : Expr) (typing := false) : M Condition := do
  let described : Condition := { name, text := ← text claim, typing }
  match ← attempt (term claim) with
  | .ok node => return { described with term := node }
  | .error reason => described.unread claim reason

/-- Runs `k` with the static ones among `xs` named alike in every statement; those of `first` come first. -/
def withRigid (xs first : Array Expr) (k : Nat → M α) : M α := do
  let statics ← xs.filterM fun x => Role.static <$> roleOfVar x
  let types ← ((first.filter statics.contains) ++ statics).toList.eraseDups.filterM fun x => (· == .type) <$> roleOfVar x
  let mut rigid : FVarIdMap Expr := {}
  for x in types, i in [:types.length] do
    rigid := rigid.insert x.fvarId! (.const (.mkSimple (["α", "β", "γ", "δ"][i]?.getD s!"α{i}")) [])
  for x in statics.filter (!types.contains ·) do
    let stand := mkApp (.const `instance []) (canonical rigid (← inferType x))
    if rigid.values.contains stand then unsupported m!"a second instance of {← inferType x}"
    rigid := rigid.insert x.fvarId! stand
  withReader ({ · with rigid }) (k statics.size)

/-- `∀ xs, _` as far as its variables and their conditions go. -/
def header (xs : Array Expr) (statics : Nat) : M Statement := do
  let mut conditions := #[]
  for x in xs do
    let decl ← x.fvarId!.getDecl
    let name := if decl.userName.hasMacroScopes then "" else written decl.userName
    match ← roleOf decl.type with
    | .proof => conditions := conditions.push (← condition name decl.type decl.binderInfo.isInstImplicit)
    | .value =>
      if let some term ← invariant decl.type x then
        conditions := conditions.push { name, text := s!"{← text x} : {← text decl.type}", typing := true, term }
    | .instance =>
      for law in ← laws x do
        conditions := conditions.push { name := written law.name, text := ← text law.type, typing := true, term := law.holds }
    | _ => pure ()
  return { statics, conditions, vars := ← (← valuesOf xs).mapM binder }

/-- The types at which the user's classes in `type` have an instance that takes no argument. -/
def instanceTypes (type : Expr) : M (Array Expr) := do
  let env ← getEnv
  let classes ← type.getUsedConstants.filterM fun name => pure (isClass env name) <&&> isUser name
  if classes.isEmpty then return #[]
  let instances := (instanceExtension.getState env).instanceNames.toList.map (·.1) |>.toArray
  let own := (← instances.filterM isUser).qsort Name.lt
  own.flatMapM fun name => do
    let stated := (← getConstInfo name).type
    unless classes.contains stated.getAppFn.constName && !stated.hasLevelParam do return #[]
    stated.getAppArgs.filterM fun arg => do isDefEq (← inferType arg) (.sort 1)

/-- The first of `candidates` for each type variable of `type` with which Lean finds all its instances. -/
partial def fitting? (candidates : Array Expr) (reducing : Bool) (type : Expr) : M (Option (List Expr)) := do
  let type ← instantiateMVars (← (if reducing then whnf type else pure type.consumeMData))
  let .forallE name domain body info := type | return some []
  let next (x : Expr) := fitting? candidates reducing (body.instantiate1 x)
  match ← roleOf domain with
  | .type =>
    unless ← isDefEq domain (.sort 1) do return none
    candidates.findSomeM? fun chosen => return (← next chosen).map (chosen :: ·)
  | .instance => (← provedInstance? (← instantiateMVars domain)).elim (pure none) next
  | _ => withLocalDecl name info domain next

/-- The types of the sample of a constant of this type, in order. `Int` stands for any that the list lacks. -/
def sampleTypes (type : Expr) (reducing : Bool) : M (List Expr) := do
  let others ← instanceTypes type
  if others.isEmpty then return []
  let candidates := (#[mkConst ``Int] ++ others).toList.eraseDups.take 6
  return (← withoutModifyingMCtx (fitting? candidates.toArray reducing type)).getD []

private partial def sampled (types : List Expr) (fn type : Expr) (reducing : Bool)
    (k : Array Expr → Expr → Expr → Nat → M α) (xs : Array Expr) (statics : Nat) : M α := do
  let type ← instantiateMVars (← (if reducing then whnf type else pure type.consumeMData))
  let .forallE name domain body info := type | k xs (← instantiateMVars fn) type statics
  let next (types : List Expr) (x : Expr) := sampled types (.app fn x) (body.instantiate1 x) reducing k
  let role ← roleOf domain
  if role == .type then
    unless ← isDefEq domain (.sort 1) do unsupported m!"a variable of type {domain}"
    return ← next types.tail (types.headD (.const ``Int [])) xs (statics + 1)
  if role == .instance || role == .decision || info.isInstImplicit then
    if let some found ← provedInstance? (← instantiateMVars domain) then
      return ← next types found xs (statics + role.static.toNat)
    if role == .instance then throwError "Int has no instance {domain}"
  withLocalDecl name info domain fun x => next types x (xs.push x) statics

/-- Applies `fn` to its `sampleTypes`, to the proved instances that Lean finds, and to new variables. -/
def withSample (fn type : Expr) (reducing : Bool) (k : Array Expr → Expr → Expr → Nat → M α) : M α := do
  sampled (← sampleTypes type reducing) fn type reducing k #[] 0

def refuelled (read : M Statement) : M Statement := do
  modify ({ · with fuel := fuelPerStatement })
  match ← attempt (bounded read) with
  | .ok statement => return statement
  | .error reason => return { reason }

/-- Reads the constant's type in general and, if it is polymorphic, as a sample. -/
def readings (info : ConstantInfo) (reducing : Bool) (order : Expr → Array Expr)
    (read : Array Expr → Expr → Expr → Nat → M Statement) : M (Statement × Option Statement) := do
  let telescope {α} (k : Array Expr → Expr → M α) : M α :=
    if reducing then forallTelescopeReducing info.type k else forallTelescope info.type k
  let general ← refuelled <| telescope fun xs body =>
    withRigid xs (order body) (read xs (mkAppN (.const info.name (info.levelParams.map .param)) xs) body)
  unless ← telescope fun xs _ => xs.anyM fun x => Role.static <$> roleOfVar x do return (general, none)
  let fn := Expr.const info.name (← mkFreshLevelMVarsFor info)
  let type := info.type.instantiateLevelParams info.levelParams fn.constLevels!
  return (general, some (← refuelled do
    let types ← (← sampleTypes type reducing).toArray.mapM text
    return { ← withSample fn type reducing read with types }))

/--
What the proofs inside `e` show of the subjects, as that of `(f xs)[0]'h` shows that `f xs` is not
empty. A statement makes sense only of functions of which these hold, so it says them too.
-/
def presupposed (subjects : Array Name) (e : Expr) : M (Array Expr) := do
  let outer := (← getLCtx).numIndices
  let found ← IO.mkRef #[]
  forEachExpr' e fun part => do
    if ← isProof part then return false
    let .app fn proof := part | return true
    unless ← isProof proof do return true
    -- What the function asks for: the proof's own type may be that with the subject unfolded.
    let .forallE _ claim _ _ ← whnf (← inferType fn) | return true
    if !proof.isFVar && subjects.any claim.getUsedConstants.contains then
      let binders := (← getLCtx).foldl (start := outer) (fun all decl => all.push decl.toExpr) #[]
      let claim ← mkForallFVars binders claim
      found.modify fun all => if all.contains claim then all else all.push claim
    return true
  found.get

/-- What a Hoare triple says, and its precondition. One of `Std.WP` is a structure with that for its field. -/
private def entailment? (triple : Expr) : M (Option (Expr × Expr)) := do
  if triple.isAppOfArity `Std.Do.Triple 7 then return some (triple, triple.appFn!.appArg!)
  let name := triple.getAppFn.constName
  unless [`Std.WP.Triple, `Std.Internal.Do.Triple].contains name && (← isLeans name) do return none
  withFields triple (getStructureCtor (← getEnv) name).name fun fields => do
    let #[field] := fields | return none
    let says ← inferType field
    return if says.isAppOfArity `Lean.Order.PartialOrder.rel 4 then some (says, says.appFn!.appArg!) else none

/-- The statement with what a Hoare triple at its end says. The two are equivalent, but need not unfold to each other. -/
def withEntailment (statement : Expr) : M Expr := forallTelescope statement fun xs conclusion => do
  (← entailment? conclusion.consumeMData).elim (pure statement) (mkForallFVars xs ·.1)

/-- The statement with a Hoare triple at its end spelt out: its states are variables, and its precondition a hypothesis. -/
def withoutTriple (statement : Expr) : M Expr := forallTelescope statement fun xs conclusion => do
  let some (triple, assertion) ← entailment? conclusion.consumeMData | return statement
  let count ← forallTelescopeReducing (← inferType assertion) fun states _ => pure states.size
  forallBoundedTelescope triple count fun states entailment => do
    let .forallE _ pre post _ ← whnf entailment | return statement
    let written := (assertion.beta states).consumeMData
    let pre := if written.isAppOf `Std.Do.SPred.pure then written.getArg! 1 else pre
    mkForallFVars (xs ++ states) (.forallE `precondition pre post .default)

/-- The statement with `@f = @g` at its end said of all arguments, types among them. -/
def withArguments (statement : Expr) : M Expr := forallTelescope statement fun xs conclusion => do
  let some (type, left, right) := conclusion.consumeMData.eq? | return statement
  unless (← roleOf type) == .instance do return statement
  forallTelescopeReducing type fun ys _ => do mkForallFVars (xs ++ ys) (← mkEq (left.beta ys) (right.beta ys))

/-- Whether a class has an instance at any types: it has no law, and each method has something to return. -/
partial def isAlwaysInhabited (type : Expr) : M Bool := do
  let type ← whnf type
  let env ← getEnv
  unless isStructure env type.getAppFn.constName do return false
  withFields type (getStructureCtor env type.getAppFn.constName).name <| Array.allM fun field => do
    let method ← inferType field
    match ← roleOf method with
    | .decision => return true
    | .instance => withIncRecDepth (isAlwaysInhabited method)
    | .proof | .type => return false
    | .value => forallTelescopeReducing method fun xs result => do
      let isGiven ← xs.anyM fun x => do isDefEq (← inferType x) result
      pure isGiven <||> isNonempty result

/-- The statement without the types and instances that it takes and does not use, where there always is one. -/
def withoutStrays (statement : Expr) : M Expr := forallTelescope statement fun xs conclusion =>
  xs.foldrM (init := conclusion) fun x rest => do
    let type ← inferType x
    let exists_ : M Bool := do
      match ← roleOf type with
      | .decision | .type => return true
      | .instance => return (← attempt (isAlwaysInhabited type)).toOption.getD false
      | .value | .proof => return false
    if ← pure !(rest.containsFVar x.fvarId!) <&&> exists_ then return rest else mkForallFVars #[x] rest

def readTheorem (info : ConstantInfo) (subjects : Array Name) : M (Statement × Option Statement) := do
  let type ← withoutStrays (← withArguments (← withoutTriple info.type))
  let info := .axiomInfo { info.toConstantVal with type, isUnsafe := false }
  let order (conclusion : Expr) := (conclusion.find? fun e => subjects.any e.isAppOf).elim #[] (·.getAppArgs)
  readings info false order fun xs _ claim statics => do
    let statement ← header xs statics
    let conclusion : Condition := { name := "", text := ← text claim }
    match ← attempt do ((← presupposed subjects claim).push claim).mapM term with
    | .ok parts => return { statement with conclusion, body := some (.all parts) }
    | .error reason => return { statement with reason, conclusion := ← conclusion.unread claim reason }

/-- Elaborates a term as the file would: in the namespace of `owner`, with the present variables in scope. -/
def elaborateInFile (owner : Name) (source : String) (type : Option Expr) : M Expr := withTransparency .default do
  let stx ← ofExcept (Parser.runParserCategory (← getEnv) `term source "")
  withTheReader Core.Context ({ · with currNamespace := (privateToUserName owner).eraseMacroScopes.getPrefix }) <|
    liftM <| Elab.Term.TermElabM.run' <| Elab.Term.withoutErrToSorry do
      let e ← Elab.Term.elabTermEnsuringType stx type
      Elab.Term.synthesizeSyntheticMVarsNoPostponing
      let e ← instantiateMVars e
      if e.hasExprMVar || e.hasSyntheticSorry then throwError "Lean cannot work out all of {e}"
      return e

/-- The instances in `e` that give one of Lean's operations on Lean's types a meaning of their own, as for `Add Nat`. -/
private def rivalInstances (e : Expr) : M (Array Name) := do
  let rivals ← IO.mkRef #[]
  forEachExpr e fun part => do
    let some name := part.getAppFn.constName? | return
    unless ← isInstance name <&&> not <$> isLeans name do return
    let type ← whnfR (← inferType part)
    if !type.isForall && (← roleOf type) == .instance && (← type.getUsedConstants.allM isLeans) then rivals.modify (·.push name)
  rivals.get

/-- Elaborates a term that tightspec printed. Its operations on Lean's types are Lean's own, whatever the file has. -/
partial def elaborate (owner : Name) (source : String) (type : Option Expr) : M Expr := do
  let e ← elaborateInFile owner source type
  -- One that the type has, or that of a variable, is there by right.
  let types := (← getLCtx).foldl (·.push ·.type) type.toArray
  let expected ← types.mapM instantiateMVars
  let rivals := (← rivalInstances e).filter fun name => !expected.any (·.getUsedConstants.contains name)
  let setInstances (state : Instances) : M Unit := modifyEnv (instanceExtension.modifyState · fun _ => state)
  let before := instanceExtension.getState (← getEnv)
  if rivals.isEmpty then return e
  try
    setInstances (rivals.foldl (·.eraseCore ·) before)
    elaborate owner source type
  finally setInstances before

def setting (owner : Name) (name source : String) (type : Expr) : M Condition := do
  match ← attempt do term (← elaborateInFile owner source type) with
  | .ok node => return { name, text := source, term := node }
  | .error reason => return { name, text := source, reason }

/-- Equality on results of this type, where core's would tell equal ones apart. -/
def sameness? (type : Expr) : M (Option Condition) := do
  unless ← isLoose type do return none
  withLocalDeclD `a type fun a => withLocalDeclD `b type fun b => do
    return some { name := "up_to", text := "equality", term := ← term (← mkLambdaFVars #[a, b] (← mkEq a b)) }

def readFunction (info : ConstantInfo) (settings : Settings) : M (Statement × Option Statement) :=
  readings info true (fun _ => #[]) fun xs call result statics => do
    let args ← arguments call.getAppFn call.getAppArgs
    let body ← defined info.name call.getAppFn.constLevels! args
    let invariant ← withLocalDeclD `result result fun r => do
      (← invariant result r).mapM fun holds => return ({ kind := "fun", vars := #[← binder r], args := #[holds] } : Node)
    let upTo ← match settings.upTo with
      | some source => some <$> setting info.name "up_to" source (← mkArrow result (← mkArrow result (.sort 0)))
      | none => sameness? result
    let params ← xs.filterM fun x => return !(← roleOfVar x).static
    let others ← (settings.implementations.getD #[]).mapM fun source => do
      setting info.name "implementations" source (← mkForallFVars params result)
    return { ← header xs statics with
      upTo, others, body, invariant, result := ← typeNode result
      requires := ← (settings.requires.getD #[]).mapM (setting info.name "requires" · (.sort 0)) }

/-- Declares an unknown for each function that the predicate takes. Gives them, and the claim that they meet it. -/
def assume (predicate : ConstantInfo) : M (ConstantInfo × Array Name) :=
  forallTelescopeReducing predicate.type fun xs result => do
    let functions ← valuesOf xs
    unless result.isProp && !functions.isEmpty && (← functions.allM fun f => return (← whnf (← inferType f)).isForall) do
      throwError "found {written predicate.name} : {← text predicate.type}, \
        want a predicate on functions alone or on a record of functions, or a structure with laws"
    let others := xs.filter (!functions.contains ·)
    let levels := predicate.levelParams.map .param
    let mut (names, unknowns) := (#[], #[])
    for f in functions do
      let name := predicate.name ++ (← f.fvarId!.getUserName).eraseMacroScopes
      let type ← mkForallFVars others (← inferType f)
      addDecl (.axiomDecl { name, levelParams := predicate.levelParams, type, isUnsafe := false })
      (names, unknowns) := (names.push name, unknowns.push (mkAppN (.const name levels) others))
    let type ← mkForallFVars others ((mkAppN (.const predicate.name levels) xs).replaceFVars functions unknowns)
    return (.axiomInfo { predicate.toConstantVal with type, isUnsafe := false }, names)

end Tightspec.Read
