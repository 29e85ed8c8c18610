import TightspecClaims

/-!
The findings that point at a condition or an operation, and the answer to the whole question.

Subterms do not come through the translation, so only its text ties one to a finding. If none reads
the same, each is a goal, in the order in which the check goes through them.
-/
open Lean Meta Tightspec.Read

namespace Tightspec.Claims

/-- What the subterms of a clause are functions of, before their own variables. -/
inductive Form | input | inputAndResult | functions (over : Array Name)

/-- The most subterms of one clause that are tried. -/
def maxSubterms := 24

namespace Scene

variable (s : Scene)

/-- The subterms of the finding's clause, with the owner of their declarations. -/
def subterms (kind : SubtermKind) : M (Name × Form × Array Closed) := do
  let find (known : Array Expr) (e : Expr) := if kind == .condition then conditionsOn known e else faultsIn e
  let some t := s.subject | withPreconditions s.main s.settings fun params named => do
    let some i := named.findIdx? (some ·.1 == s.precondition) | throwError ""
    let proofs := named.map (·.2)
    -- A condition may lean on all the other preconditions, and an operation on those before it.
    let assumed := if kind == .condition then proofs.eraseIdxIfInBounds i else proofs.extract 0 i
    let found ← wrapped (← find #[] (← inferType proofs[i]!)) (assumed.foldrM given ·)
    return (s.main.str s!"requires_{i + 1}", .input, ← closed params found)
  let info ← s.statementOf t
  let over ← s.over info
  let inside (args : Array Expr) (body : Expr) (known : Array Expr) : M _ := do closed args (← find known body)
  if (← attempt (s.allowedBy t)).isOk then return (t.name.toName, .inputAndResult, ← withAllows info over inside)
  return (t.name.toName, .functions over, ← withMeets info over inside)

/-- That a condition never holds where it stands. -/
def never (form : Form) (reached : Expr) : M Expr := do
  let count ← s.withParameters fun params _ => pure params.size
  forallTelescope (← inferType reached) fun xs _ => do
    let bounded := form matches .inputAndResult && s.subject.any (·.pointwise)
    let valid ← if bounded then s.valid (xs.extract 0 count) else pure #[]
    mkForallFVars xs (← mkArrowN valid (mkNot (mkAppN reached xs)))

/-- What the witness of a fault meets, apart from the clause itself. -/
def granted (form : Form) : M (Array Expr) := do
  let others := s.theorems.filter fun t => s.subject.all (·.name != t.name)
  let solved ← s.solutions.flatMapM fun solution => s.meet others (s.standIn solution true)
  match form with
  | .input => return #[]
  | .functions _ => return solved
  | .inputAndResult =>
    let (input, #[result]) ← s.witness | throwError ""
    let gives ← s.solutions.mapM fun solution => do mkEq (mkAppN (← s.standIn solution false s.main) input) result
    return (← s.valid input) ++ solved ++ gives ++ (← s.allowed (others.filter (·.pointwise)) input result)

/-- `reached` at the witness's value for each of `names` that has one, and at some value for the rest. -/
partial def atWitness (reached : Expr) : List String → M Expr
  | [] => pure reached
  | name :: rest => do
    let type := (← inferType reached).bindingDomain!
    -- A parameter of that name would come first.
    for binding in s.variables.reverse.filter (·.name == name) do
      if let .ok value ← attempt (termOf type binding.value) then return ← atWitness (.app reached value) rest
    withLocalDeclD (.mkSimple name) type fun x => do mkAppM ``Exists #[← mkLambdaFVars #[x] (← atWitness (.app reached x) rest)]

/-- That an operation is at fault on the witness. -/
def atFault (form : Form) (reached : Expr) (names : List String) : M Expr := do
  let .functions over := form | do
    let (input, results) ← s.witness
    s.atWitness (mkAppN reached (if form matches .input then input else input ++ results)) names
  if let some solution := s.solutions[0]? then
    return ← s.atWitness (mkAppN reached (← over.mapM (s.standIn solution true))) names
  withUnknowns over fun fs => do mkForallFVars fs (← s.atWitness (mkAppN reached fs) names)

def subtermGoals (kind : SubtermKind) : M (Array Goal) := do
  if let some t := s.subject.filter fun t => !s.theorems.any (·.name == t.name) then
    -- The clause is in another file, and this one has only to allow the witness.
    if kind == .condition then return #[]
    return #[← s.goal (s.granted (if t.pointwise then .inputAndResult else .functions #[]))]
  let (owner, form, found) ← bounded (s.subterms kind)
  let all := (found.filter (·.kind == kind)).zipIdx
  let named := all.filter (·.1.text == s.site)
  ((if named.isEmpty then all else named).extract 0 maxSubterms).filterMapM fun (subterm, i) =>
    Except.toOption <$> attempt (s.goal (subterm := subterm.text) do
      let reached ← s.part owner s!"{kind.name}_{i + 1}" (pure subterm.reached)
      if kind == .condition then return #[← s.never form reached]
      return (← s.granted form).push (← s.atFault form reached subterm.names))

def goals : M (Array Goal) :=
  match s.claim with
  | .dead => s.subtermGoals .condition
  | .division => s.subtermGoals .division
  | .read => s.subtermGoals .read
  | _ => return #[{ ← s.goal s.statement with opening := ← s.opening }]

end Scene

def answer (file : Elaborated) (request : Request) : IO (Array Stated) := file.runReader .null #[] do
  let found ← request.target.find file (← assertions file)
  let statements := (request.target.theorems.zip found.statements).filterMap fun (t, info) => info.map (t.name, ·)
  let (parts, used) := (← IO.mkRef {}, ← IO.mkRef #[])
  -- Names resolve as they will in text added to the file, whose namespaces may be left open.
  let scope := file.state.scopes.head!
  withTheReader Core.Context ({ · with currNamespace := scope.currNamespace, openDecls := scope.openDecls }) do
    request.findings.mapM fun finding => do
      let scene : Scene := { toFinding := finding, functions := found.functions, settings := found.settings, statements, parts, used }
      match ← attempt (Prod.mk <$> scene.goals <*> scene.witnessDigest) with
      | .ok (goals, witness) => return { goals, witness }
      | .error reason => return { reason }

end Tightspec.Claims
