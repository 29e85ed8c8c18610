import TightspecSubject
import TightspecReadValues

/-!
States findings as theorems about the user's own terms. `finding.go` has the other end.

A finding is made on the translation of a spec, and a proof of the translated claim would leave the
translation unchecked. So only the values of the witness come from there. Each theorem is cut into
a function, such as "allows this result on this input", which is declared and applied to them.
-/
open Lean Meta Tightspec.Read

namespace Tightspec.Claims

inductive Claim
  | unique | twoResults | twoSolutions | changedSolution | changedAnywhere | solution | noSolution | noResultAt | breaks | breaksAt
  | clash | forced | dead | division | read
  deriving FromJson

structure Theorem where
  name : String
  clean : Bool
  /-- It is read one input at a time. -/
  pointwise : Bool
  deriving FromJson

structure Solution where
  /-- One for each function, over the values that it takes. -/
  sources : Array String
  /-- They are the user's own functions. -/
  own : Bool
  /-- The user's constant whose fields they are. -/
  record : Option String
  /-- The same as changes to the first solution, whose functions are `old1`, `old2`, and so on. -/
  changes : Option (Array String)
  deriving FromJson, Inhabited

structure Binding where
  name : String
  value : Json
  deriving FromJson

structure Finding where
  claim : Claim
  /-- Those of this file that count. -/
  theorems : Array Theorem
  /-- A further precondition, as a function of the parameters. -/
  assumed : Option String
  /-- The theorem or the precondition that it is about. The theorem may be another file's. -/
  subject : Option Theorem
  precondition : Option String
  /-- The function that takes `input`. -/
  function : Nat
  input : Array Json
  results : Array Json
  solutions : Array Solution
  /-- The condition or the operation; for `forced`, a predicate on the one variable. -/
  site : String
  variables : Array Binding
  deriving FromJson

structure Request where
  target : Subject
  findings : Array Finding
  deriving FromJson

/-- A theorem that would confirm a finding. -/
structure Goal where
  statement : String
  /-- The declarations that it uses. -/
  abbrevs : Array String
  opening : String := ""
  /-- The condition or the operation that it speaks of. -/
  subterm : String := ""
  deriving ToJson

/-- Goals of which any one will do. With none, the reason may be empty. -/
structure Stated where
  goals : Array Goal := #[]
  /-- A digest of the witness as it was read here. Files that agree on it speak of the same one. -/
  witness : UInt64 := 0
  reason : String := ""
  deriving ToJson

structure Scene extends Finding where
  functions : Array Name
  settings : Settings
  /-- The target's theorems that the file has, by name. -/
  statements : Array (String × ConstantInfo)
  /-- The name and the declaration of each part so far, by its owner and its role. -/
  parts : IO.Ref (Std.HashMap (Name × String) (Name × String))
  /-- The declarations that the goal at hand uses. -/
  used : IO.Ref (Array String)

namespace Scene

variable (s : Scene)

def main : Name := s.functions[s.function]!

/-- The constant that is declared for what `build` gives. -/
def part (owner : Name) (role : String) (build : M Expr) : M Expr := do
  let (name, declaration) ← ((← s.parts.get)[(owner, role)]?).getDM do
    let .ok declared ← attempt do declareAbbrev ((`Tightspec ++ (written owner).toName).str role) (← bounded build)
      | throwError "{written owner} cannot be restated without the function"
    s.parts.modify (·.insert (owner, role) declared)
    return declared
  s.used.modify fun used => if used.contains declaration then used else used.push declaration
  elaborateInFile ((← getCurrNamespace) ++ `text) s!"@{name}" none

def goal (parts : M (Array Expr)) (subterm := "") : M Goal := do
  s.used.set #[]
  let parts ← parts
  parts.forM (check ·)
  return { statement := ← conjunction parts, abbrevs := ← s.used.get, subterm }

def statementOf (t : Theorem) : M ConstantInfo := do
  let #[(_, info)] := s.statements.filter (·.1 == t.name) | throwError ""
  return info

/-- The target's functions on which a statement depends. -/
def over (info : ConstantInfo) : M (Array Name) := return s.functions.filter (← reach (← userConstants info.type)).contains

def withParameters (k : Array Expr → Expr → M α) : M α := withCall s.main fun xs _ result => do k (← valuesOf xs) result

/-- The witness's input, and its results there. -/
def witness : M (Array Expr × Array Expr) := s.withParameters fun params result => do
  let input ← termsOf params s.input
  return (input, ← s.results.mapM (termOf (result.replaceFVars params input)))

def valid (input : Array Expr) : M (Array Expr) := withPreconditions s.main s.settings fun params proofs => do
  let mut conditions := #[]
  unless proofs.isEmpty do
    conditions := #[mkAppN (← s.part s.main "requires" (allOf params (proofs.map (·.2)))) input]
  if let some source := s.assumed then
    conditions := conditions.push ((← elaborate s.main source (explicitly (← mkForallFVars params (.sort 0)))).beta input)
  return conditions

def same (input : Array Expr) (a b : Expr) : M Expr := do
  let some source := s.settings.upTo | mkEq a b
  let relation := s.withParameters fun params result => do
    mkLambdaFVars params (← etaExpand (← elaborateInFile s.main source (← mkArrow result (← mkArrow result (.sort 0)))))
  return mkAppN (← s.part s.main "same" relation) (input ++ #[a, b])

def allowedBy (t : Theorem) : M Expr := do
  let info ← s.statementOf t
  s.part t.name.toName "allows" (withAllows info (← s.over info) fun args body _ => mkLambdaFVars args body)

def allowed (theorems : Array Theorem) (input : Array Expr) (result : Expr) : M (Array Expr) :=
  theorems.mapM fun t => return mkAppN (← s.allowedBy t) (input.push result)

/-- That the functions which `standIn` gives meet the theorems. -/
def meet (theorems : Array Theorem) (standIn : Name → M Expr) : M (Array Expr) := theorems.mapM fun t => do
  let info ← s.statementOf t
  let over ← s.over info
  return mkAppN (← s.part t.name.toName "holds_of" (withMeets info over fun fs body _ => mkLambdaFVars fs body)) (← over.mapM standIn)

/-- Whether the solution is the user's functions, and their names can stand for it. -/
def isOwn (solution : Solution) : M Bool := pure solution.own <&&> s.functions.allM fun function => do
  forallTelescopeReducing (← getConstInfo function).type fun xs _ => return (← valuesOf xs).size == xs.size

/-- The user's own term for what a solution has for `function`, if there is one. -/
def own? (solution : Solution) (function : Name) : M (Option Expr) := do
  if ← s.isOwn solution then return ← mkConstWithFreshMVarLevels function
  solution.record.mapM fun name => do
    let some (_, _, part) := (← fieldsOf (← getConstInfo name.toName)).find? (·.1 == function) | throwError ""
    return part

/-- Reads a function of a witness. The translation decides any equation, and has `Nat` for a `Fin` or a `UInt8`. -/
def witnessFunction (owner : Name) (source : String) (type : Expr) : M Expr := do
  for text in [source, source.replace " : Nat)" ")"].eraseDups do
    for opening in ["", classically] do
      if let .ok fn ← attempt (elaborate owner (opening ++ text) type) then return fn
  elaborate owner source type

/-- What a solution has for `function`. With `proofs` it takes those that the function takes, and ignores them. -/
def standIn (solution : Solution) (proofs : Bool) (function : Name) : M Expr := do
  if let some own ← s.own? solution function then return own
  let index := s.functions.idxOf function
  let read (source : String) := withCall function fun xs _ result => do
    let values ← valuesOf xs
    let fn ← witnessFunction function source (explicitly (← mkForallFVars values result))
    if proofs then mkLambdaFVars xs (fn.beta values) else return fn
  let some changes := solution.changes | read solution.sources[index]!
  let some olds := (← s.functions.mapM (s.own? s.solutions[0]!)).mapM id | read solution.sources[index]!
  if changes[index]!.isEmpty then return olds[index]!
  let declarations ← olds.mapIdxM fun i old => return (Name.mkSimple s!"old{i + 1}", ← inferType old)
  withLocalDeclsDND declarations fun xs => do
    return (← Core.betaReduce ((← read changes[index]!).replaceFVars xs olds)).eta

/-- A digest of the witness's functions and values. The proofs in them, and the names of their matchers, do not count. -/
def witnessDigest : M UInt64 := do
  let functions ← s.solutions.flatMapM fun solution => s.functions.mapM (s.standIn solution false)
  let (input, results) ← if s.input.isEmpty && s.results.isEmpty then pure (#[], #[]) else s.witness
  let terms ← (functions ++ input ++ results).mapM fun term => do
    let bare ← Meta.transform (← instantiateMVars term) (skipConstInApp := true) (pre := fun e => do
      return if ← isProof e <||> (return (← roleOf (← inferType e)) == .decision) then .done (.const .anonymous []) else .continue)
    Core.transform bare (post := fun
      | .const name _ => do
        let id ← identify name
        return .done (.lit (.strVal (if isMatcherCore (← getEnv) name then "" else id)))
      | .sort _ => return .done (.sort 0)
      | e => return .done e.consumeMData)
  return hash terms

/-- Runs `k` on the premises: the subject's hypotheses, or else the preconditions. It gets their variables, each with its name. -/
def withPremises (k : Array (String × Expr) → Array Expr → M α) : M α := do
  let names (xs : Array Expr) : M (Array String) := xs.mapM fun x => written <$> x.fvarId!.getUserName
  let some t := s.subject | s.withParameters fun params _ => do k ((← names params).zip params) (← s.valid params)
  let info ← s.statementOf t
  let (original, hypotheses) ← withHypotheses info fun vars proofs => return (← names vars, ← allOf vars proofs)
  let hold ← s.part t.name.toName "hypotheses" (pure hypotheses)
  forallTelescope (← inferType hold) fun xs _ => k (original.zip xs) #[mkAppN hold xs]

/-- That the witness's predicate holds of its one variable, or of the number in that, if it is a `Fin` or the like. -/
def forcedFact (vars : Array (String × Expr)) : M Expr := do
  let #[(_, x)] := vars.filter fun (name, _) => s.variables.any (·.name == name) | throwError ""
  let type ← whnf (← inferType x)
  let field? ← (← inductiveOf? type).bindM (wrapped? type)
  let value ← field?.elim (pure x) fun i => do mkProjection x (getStructureFields (← getEnv) type.getAppFn.constName)[i]!
  return (← elaborate s.main s.site (← mkArrow (← inferType value) (.sort 0))).beta #[value]

/-- `f`, which stands for the main function, with `result` on `input`. -/
def changedAt (f : Expr) (input : Array Expr) (result : Expr) : M Expr := withCall s.main fun xs _ _ => do
  let tests ← ((← valuesOf xs).zip input).mapM fun (x, value) => mkEq x value
  mkLambdaFVars xs (← mkAppOptM ``ite #[none, mkAndN tests.toList, none, result, mkAppN f xs])

/-- The statement, in conjuncts, of a claim that points at no subterm. -/
def statement : M (Array Expr) := do
  let all (parts : Array Expr) := mkAndN parts.toList
  let forEachResult (input : Array Expr) (k : Expr → M Expr) := s.withParameters fun params type =>
    withLocalDeclD `result (type.replaceFVars params input) fun result => do mkForallFVars #[result] (← k result)
  match s.claim with
  | .unique => s.withParameters fun params type => withLocalDeclD `first type fun a => withLocalDeclD `second type fun b => do
    let premises := (← s.valid params) ++ (← s.allowed s.theorems params a) ++ (← s.allowed s.theorems params b)
    return #[← mkForallFVars (params ++ #[a, b]) (← mkArrow (all premises) (← s.same params a b))]
  | .twoResults =>
    let (input, #[a, b]) ← s.witness | throwError ""
    return (← s.valid input) ++ (← s.allowed s.theorems input a) ++ (← s.allowed s.theorems input b) ++ #[mkNot (← s.same input a b)]
  | .twoSolutions | .changedSolution =>
    let (input, _) ← s.witness
    let #[a, b] ← s.solutions.mapM fun solution => return mkAppN (← s.standIn solution false s.main) input | throwError ""
    let #[first, second] ← s.solutions.mapM fun solution => s.meet s.theorems (s.standIn solution true) | throwError ""
    let (before, changed) := ((first.zip second).filter fun (old, new) => old != new).unzip
    let follows ← if changed.isEmpty then pure #[] else pure #[← mkArrowN before (all changed)]
    let meeting := if s.claim matches .changedSolution then follows
      else first ++ if s.solutions[1]!.changes.isSome then follows else changed
    return meeting ++ (← s.valid input) ++ #[mkNot (← s.same input a b)]
  | .changedAnywhere =>
    let (input, #[a, b]) ← s.witness | throwError ""
    let meeting ← withUnknowns s.functions fun fs => #[a, b].mapM fun result => do
      let meet (fs : Array Expr) := s.meet s.theorems fun f => pure fs[s.functions.idxOf f]!
      let changed := fs.set! s.function (← s.changedAt fs[s.function]! input result)
      mkForallFVars fs (← mkArrowN (← meet fs) (all (← meet changed)))
    return meeting ++ (← s.valid input) ++ #[mkNot (← s.same input a b)]
  | .solution => s.meet s.theorems (s.standIn s.solutions[0]! true)
  | .noSolution => withUnknowns s.functions fun fs =>
    return #[← mkForallFVars fs (mkNot (all (← s.meet s.theorems fun f => pure fs[s.functions.idxOf f]!)))]
  | .breaks =>
    let implementation : Name → M Expr := s.solutions[0]?.elim (mkConstWithFreshMVarLevels ·) (s.standIn · true)
    return #[mkNot (all (← s.meet s.theorems implementation))]
  | .noResultAt =>
    let (input, _) ← s.witness
    return (← s.valid input).push (← forEachResult input fun result => return mkNot (all (← s.allowed s.theorems input result)))
  | .breaksAt =>
    let (input, _) ← s.witness
    let gives ← s.part s.main "gives" (givesOf s.main)
    return (← s.valid input).push <| ← forEachResult input fun result => do
      mkArrow (mkAppN gives (input.push result)) (mkNot (all (← s.allowed s.theorems input result)))
  | .clash => s.withPremises fun vars premises => return #[← mkForallFVars (vars.map (·.2)) (mkNot (all premises))]
  | .forced => s.withPremises fun vars premises =>
    return #[← mkForallFVars (vars.map (·.2)) (← mkArrow (all premises) (← s.forcedFact vars))]
  | .dead | .division | .read => throwError ""

/-- A tactic that takes the claim apart and closes what the user has proved, if a solution is the user's own. -/
def opening : M String := do
  unless ← s.solutions.anyM s.isOwn <||> pure (s.solutions.any (·.changes.isSome)) do return ""
  let exact := (s.theorems.filter (·.clean)).toList.map fun t => s!" | exact @{t.name}"
  return s!"repeat' first{String.join exact} | apply And.intro"

end Scene

end Tightspec.Claims
