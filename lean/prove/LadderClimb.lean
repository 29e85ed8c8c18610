import LadderRules

/-! Induction, and the order in which the rungs are tried. -/

open Lean Meta

namespace Ladder

/-- Inductions along the user's recursive definitions, for their calls in the goal. -/
def alongDefinitions (target : Expr) : MetaM (List String) := do
  let roots ← formulas target
  let recursive ← recursiveDefinitions roots
  let calls := subterms roots fun e => e.hasFVar && recursive.any e.isAppOf
  let calls := calls.filter (·.occurs target) ++ calls.filter fun call =>
    !call.occurs target && call.getAppArgs.any fun arg => arg.isFVar && arg.occurs target
  (calls.take 3).mapM fun call => do
    -- What ties the arguments to other variables would only weaken the induction hypothesis.
    let outside (v : FVarId) := !call.containsFVar v && !target.containsFVar v
    let ties := (← hypotheses).filter fun h =>
      !call.occurs target && h.type.hasAnyFVar call.containsFVar && h.type.hasAnyFVar outside
    let clear := if ties.isEmpty then "" else s!"clear {" ".intercalate (ties.map (toString ·.userName))}\n"
    return s!"{clear}fun_induction {((← source call).drop 1).dropEnd 1}"

/-- Inductions on the goal's variables: the plain ones first. -/
def onVariables (target : Expr) : MetaM (List String) := do
  let roots ← formulas target
  let variables ← dataVariables
  let unknowns ← hasUnknowns
  let program := unknowns || !(← recursiveDefinitions roots).isEmpty || mentions roots [``List.foldl]
  let byIndex := variables.any fun v => v.type.isConstOf ``Nat && v.toExpr.occurs target
  let mut plain := []
  let mut further := []
  for v in variables.filter (·.toExpr.occurs target) do
    let others := (variables.filter fun w => w.fvarId != v.fvarId && w.toExpr.occurs target).map (toString ·.userName)
    -- An index runs over collections that stay as they are.
    let rest := if others.isEmpty || !program && v.type.isConstOf ``Nat then "" else " generalizing " ++ " ".intercalate others
    let by_ (principle : String) := s!"induction {v.userName} using {principle}{rest}"
    if !program && byIndex && !v.type.isConstOf ``Nat then continue
    if (← inductive? v.type).any (·.isRec) then plain := plain ++ [s!"induction {v.userName}{rest}"]
    if v.type.isAppOf ``List && mentions roots [``List.foldl] then plain := plain ++ [by_ "Ladder.snoc_induction"]
    unless unknowns do continue
    if v.type.isConstOf ``Int then plain := plain ++ [by_ "Ladder.int_induction"]
    if v.type.isConstOf ``Nat then
      let strong := by_ "Nat.strongRecOn"
      further := further ++ [s!"{strong} with | _ {v.userName} ih => ?_\nrcases {v.userName} with _ | _ | {v.userName}", strong]
    if v.type.isAppOf ``List then
      further := further ++ [by_ "Ladder.snoc_induction",
        s!"{by_ "Ladder.length_induction"} with | _ {v.userName} ih => ?_\nrcases {v.userName} with _ | ⟨_, _ | _⟩"]
  return plain ++ further

/-- Gives each solver half of what is left, and the last one all of it. -/
def inTurn : List Solver → Solver
  | [] => fail
  | [last] => last
  | first :: rest => firstOf [share 50 first, inTurn rest]

partial def conjuncts (e : Expr) : List Expr := if let some (first, rest) := e.and? then first :: conjuncts rest else [e]

/-- The tactic that leaves a goal for each conjunct. -/
def apart (e : Expr) : String := s!"refine ⟨{commas ((conjuncts e).map fun _ => "?_")}⟩"

def rewriteAll (rules : List String) : MetaM String :=
  return s!"simp only [{commas rules}]{if (← hypotheses).isEmpty then "" else " at *"}"

/-- Replaces the user's definitions that are not recursive by their bodies, and strings by their characters. -/
def unfold (next : Solver) : Solver := look fun target => do
  let roots ← formulas target
  let plain ← (← definitions roots).filterM fun name => return !(← isRecursiveDefinition name)
  let strings := look fun target => do
    let roots ← formulas target
    unless mentions roots [``String.toList] && roots.any (·.hasFVar) do return next
    return attempt (← rewriteAll ["← String.length_toList", "String.toList_ofList", "String.toList_append",
      "String.toList_push", "String.toLower", "String.toUpper", "String.toList_map"]) next
  if plain.isEmpty then return strings
  return attempt (← rewriteAll (← plain.mapM fun name => toString <$> unresolveNameGlobalAvoidingLocals name)) strings

/-- Replaces recursive definitions by what lemmas say that they are. -/
def replace (next : Solver) : Solver := look fun target => do
  let mut replaced := []
  let mut rules := []
  for name in ← relevantLemmas (← formulas target) do
    let body := (← getConstInfo name).type.getForallBody
    let some (left, right) := body.iff? <|> body.eq?.map (·.2) | continue
    let some head := left.getAppFn.constName? | continue
    let used ← definitions [right]
    if left.getAppArgs.all (·.isBVar) && !isLibrary (← getEnv) head && !(head :: replaced).any used.contains then
      replaced := head :: replaced
      rules := rules ++ [toString (← unresolveNameGlobalAvoidingLocals name)]
  if rules.isEmpty then return fail
  return step (← rewriteAll rules) next

/-- Uses an earlier theorem that is the goal itself. -/
def recall : Solver := look fun target => do
  let some name ← (← read).earlier.findM? fun name => return (← getConstInfo name).type == target | return fail
  return step s!"exact {← unresolveNameGlobalAvoidingLocals name}"

/-- Solves a goal with at most `depth` steps by shape and `inductions` inductions on any branch. -/
partial def solve (depth inductions : Nat) : Solver := look fun target => do
  let same := solve depth inductions
  if target.isForall then return firstOf [evaluate, step (← introduction target) same]
  let induct := if inductions == 0 then fail else look fun target => do
    let tactics := (← alongDefinitions target) ++ (← onVariables target)
    return inTurn (tactics.map (step · (solve (min depth 1) (inductions - 1))))
  let program := inductions > 0 && !(← recursiveDefinitions [target]).isEmpty
  if target.isAppOf ``And then
    let split := step (apart target) same
    return firstOf [evaluate, grind, if inductions == 0 then split else share 65 split, flatten induct]
  if let some inner := target.not? then
    if inner.isArrow then return firstOf [evaluate, step "refine Classical.not_imp.mpr ⟨?_, ?_⟩" same]
    return firstOf [finish, step (← introduction (← mkArrow inner (mkConst ``False))) same]
  let shaped := if depth == 0 then fail else look fun target => do
    let next := solve (depth - 1) inductions
    let split := if (target.find? (isMatcherAppCore (← getEnv))).isSome then ["split"] else []
    return firstOf (share 80 (← byCases target next) :: (split ++ (← byShape target) ++ (← byCodes (← formulas target))).map fun tactic => share 80 (step tactic next))
  return firstOf [finish, flatten <| look fun target => do
    if program then return firstOf [share 80 induct, withLibrary, withInstances, shaped]
    -- Instances seldom settle an equation between collections.
    let collection := target.eq?.any fun (type, _) => [``List, ``Array, ``String].any type.isAppOf
    if collection && !(← hasUnknowns) then return firstOf [withLibrary, shaped, withInstances, induct]
    return firstOf [withLibrary, exhaust, withInstances, shaped, induct]]

/-- Goes over the rungs in haste, and then with patience. -/
def passes : Solver := look fun target => do
  let roots ← formulas target
  let program := (← hasUnknowns) || !(← recursiveDefinitions roots).isEmpty || mentions roots [``List.foldl]
  return firstOf [if program then fail else share 35 (hasty (solve 4 0)), share 65 (hasty (solve 4 1)), solve 4 (if program then 1 else 0)]

/-- The whole ladder. A closed goal is first cut into the claims that it is made of. -/
partial def climb : Solver := look fun target => do
  let parts := if target.hasFVar || !target.not?.any (·.isArrow) then unfold (firstOf [share 50 (replace passes), passes])
    else firstOf [unfold evaluate, step "refine Classical.not_imp.mpr ⟨?_, ?_⟩" climb]
  return firstOf [recall, evaluate, parts]

end Ladder
