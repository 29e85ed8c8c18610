import TightspecReadTerms
import TightspecReadSubjects

/-!
Theorems, and the signatures of the functions that they mention. A polymorphic one is read twice:
with nothing known of its types, and as a sample at `Int`.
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
  /-- For a function: the type of its result, the invariant of that, and what the settings add. -/
  result : Option Node := none
  invariant : Option Node := none
  requires : Array Condition := #[]
  upTo : Option Condition := none
  deriving ToJson

/-- What `tightspec.toml` says of a function, in Lean source. -/
structure Settings where
  requires : Option (Array String) := none
  upTo : Option String := none
  deriving FromJson

def text (e : Expr) : M String := withTransparency .default do
  let line := " ".intercalate (((← ppExpr e).pretty 100000).splitOn "\n" |>.map (·.trimAscii.copy))
  -- Read from outside its module, a private name is marked as out of reach.
  return (e.getUsedConstants.filter isPrivateName).foldl (init := line) fun line name =>
    let last := toString (name.components.getLastD name)
    line.replace (last ++ "✝") last

def condition (name : String) (claim : Expr) (typing := false) : M Condition := do
  let described : Condition := { name, text := ← text claim, typing }
  match ← attempt (term claim) with
  | .ok node => return { described with term := node }
  | .error reason => return { described with
      reason, needs := (← valuesOf (← captured #[claim])).map idOf
      reaches := ← reachFrom (← userConstants claim) }

/-- Runs `k` with the static ones among `xs` named alike in every statement; those of `first` come first. -/
def withRigid (xs first : Array Expr) (k : Nat → M α) : M α := do
  let statics ← xs.filterM fun x => Role.static <$> roleOfVar x
  let types ← ((first.filter statics.contains) ++ statics).toList.eraseDups.filterM fun x => (· == .type) <$> roleOfVar x
  let mut rigid : FVarIdMap Expr := {}
  for x in types, i in 0...types.length do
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

/-- Applies `fn` to `Int` for each type variable, to the proved instances that Lean finds, and to new variables. -/
partial def withSample (fn type : Expr) (reducing : Bool) (k : Array Expr → Expr → Expr → Nat → M α)
    (xs : Array Expr := #[]) (statics := 0) : M α := do
  let type ← instantiateMVars (← if reducing then whnf type else pure type.consumeMData)
  let .forallE name domain body info := type | k xs (← instantiateMVars fn) type statics
  let next (x : Expr) (xs : Array Expr) (statics : Nat) := withSample (.app fn x) (body.instantiate1 x) reducing k xs statics
  let role ← roleOf domain
  if role == .type then
    unless ← isDefEq domain (.sort 1) do unsupported m!"a variable of type {domain}"
    return ← next (.const ``Int []) xs (statics + 1)
  if role == .instance || role == .decision || info.isInstImplicit then
    if let some found ← provedInstance? (← instantiateMVars domain) then return ← next found xs (statics + role.static.toNat)
    if role == .instance then throwError "Int has no instance {domain}"
  withLocalDecl name info domain fun x => next x (xs.push x) statics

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
  let fn ← mkConstWithFreshMVarLevels info.name
  return (general, some (← refuelled (withSample fn (info.instantiateTypeLevelParams fn.constLevels!) reducing read)))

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

/-- The statement with a Hoare triple at its end spelt out: its states are variables, and its precondition a hypothesis. -/
def withoutTriple (statement : Expr) : M Expr := forallTelescope statement fun xs conclusion => do
  let triple := conclusion.consumeMData
  unless triple.isAppOfArity `Std.Do.Triple 7 do return statement
  let assertion := triple.appFn!.appArg!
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

def readTheorem (info : ConstantInfo) (subjects : Array Name) : M (Statement × Option Statement) := do
  let info := .axiomInfo { info.toConstantVal with type := ← withArguments (← withoutTriple info.type), isUnsafe := false }
  let order (conclusion : Expr) := (conclusion.find? fun e => subjects.any e.isAppOf).elim #[] (·.getAppArgs)
  readings info false order fun xs _ conclusion statics => do
    let implied ← presupposed subjects conclusion
    return { ← header xs statics with body := some (.all (← (implied.push conclusion).mapM term)) }

/-- Elaborates a term in the namespace of `owner`, with the present variables in scope. -/
def elaborate (owner : Name) (source : String) (type : Option Expr) : M Expr := withTransparency .default do
  let stx ← ofExcept (Parser.runParserCategory (← getEnv) `term source "")
  withTheReader Core.Context ({ · with currNamespace := (privateToUserName owner).getPrefix }) <|
    liftM <| Elab.Term.TermElabM.run' <| Elab.Term.withoutErrToSorry do
      let e ← Elab.Term.elabTermEnsuringType stx type
      Elab.Term.synthesizeSyntheticMVarsNoPostponing
      let e ← instantiateMVars e
      if e.hasExprMVar || e.hasSyntheticSorry then throwError "Lean cannot work out all of {e}"
      return e

def setting (owner : Name) (name source : String) (type : Expr) : M Condition := do
  match ← attempt do term (← elaborate owner source type) with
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
    return { ← header xs statics with
      upTo, body, invariant, result := ← typeNode result
      requires := ← (settings.requires.getD #[]).mapM (setting info.name "requires" · (.sort 0)) }

/-- Declares an unknown for each function that the predicate takes. Gives them, and the claim that they meet it. -/
def assume (predicate : ConstantInfo) : M (ConstantInfo × Array Name) :=
  forallTelescopeReducing predicate.type fun xs result => do
    let functions ← valuesOf xs
    unless result.isProp && !functions.isEmpty && (← functions.allM fun f => return (← whnf (← inferType f)).isForall) do
      throwError "found {predicate.name} : {predicate.type}, want a predicate on functions alone"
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
