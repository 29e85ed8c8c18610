import LadderFacts

/-!
The ladder itself, cheapest rung first: evaluation, Lean's closing tactics, the same with added
facts, a step that the shape of the goal suggests, and induction.
-/

open Lean Meta

namespace Ladder

/-- Lets the kernel compute a goal that has no variables. -/
def evaluate : Solver := look fun target =>
  return if target.hasFVar then fail else firstOf [step "decide", step "decide +kernel"]

def grind : Solver := look fun target => do
  let reached ← definitions (← formulas target)
  let plain := step s!"grind{← lemmaList reached}"
  let lemmas ← (← read).lemmas.filterM fun name => do
    let about ← definitions [(← getConstInfo name).type]
    return about.all reached.contains && (!about.isEmpty || mentions (← formulas target) [``List.foldl])
  if lemmas.isEmpty then return plain
  return withFacts (← lemmas.mapM fun name => toString <$> unresolveNameGlobalAvoidingLocals name) plain

/-- Closes a goal without looking at its shape. -/
def finish : Solver := look fun target => do
  let simplify := s!"simp_all{← lemmaList (← definitions (← formulas target))}"
  let last := [evaluate, step "omega", grind]
  return firstOf (step "assumption" :: last ++ [step simplify (firstOf last)])

/-- Closes a goal with the help of facts about its terms. -/
def finishWithFacts : Solver := look fun target => do
  let known := (← monotonicity target) ++ (← libraryFacts target)
  let near ← instances target false
  let wide ← instances target true
  -- Instances bring terms of their own, about which more is known.
  let further := look fun target => do
    let more := ((← monotonicity target) ++ (← libraryFacts target)).filter (!known.contains ·)
    return firstOf [grind, withFacts more grind]
  return firstOf [withFacts known grind,
    if near.isEmpty then fail else withFacts (near ++ known) further,
    if wide == near then fail else withFacts wide grind]

/-- Tactics that reduce an equation between collections to facts about their items. -/
def extensionality (type a : Expr) (roots : List Expr) : MetaM (List String) := do
  if type.isConstOf ``String then return ["apply String.toList_inj.mp"]
  let indexed := mentions roots [``GetElem?.getElem!, ``GetElem.getElem, ``GetElem?.getElem?]
  if type.isAppOf ``Array then
    return (if indexed then ["refine Ladder.array_ext ?_ ?_"] else []) ++ ["apply Array.toList_inj.mp"]
  unless type.isAppOf ``List do return []
  let mut orders := []
  if mentions roots [``List.Perm, ``Array.Perm, ``List.count, ``Array.count, ``Membership.mem] then
    orders ← (subterms roots fun e => (operands? ``List.Pairwise e).any (·.2 == a)).mapM (source ·.appFn!.appArg!)
    if orders.isEmpty then orders := ["(· ≤ ·)", "(· ≥ ·)"]
  let sorted := orders.map fun le => s!"refine List.Perm.eq_of_pairwise (le := {le}) ?_ ?_ ?_ ?_"
  let byIndex := if indexed then ["refine Ladder.list_ext ?_ ?_"] else []
  return if mentions roots [``List.Perm, ``List.count] then sorted ++ byIndex else byIndex ++ sorted

/-- Values to try for an existential quantifier. -/
def witnesses (type : Expr) (roots : List Expr) : MetaM (List String) := do
  let terms ← (subterms roots fun e => e.isFVar || e.isApp && e.hasFVar).filterM fun e =>
    return (← inferType e) == type
  let small := if type.isConstOf ``Nat || type.isConstOf ``Int then ["0", "1"] else ["default"]
  return (← (terms.take 6).mapM source) ++ small

/-- Tactics that the outermost form of the target suggests. -/
def byShape (target : Expr) : MetaM (List String) := do
  let roots ← formulas target
  if let some (type, a, b) := target.eq? then
    if let some ctor ← isConstructorApp? a then
      if b.isAppOf ctor.name then return [s!"rw{← lemmaList [ctor.name ++ `injEq]}"]
    return ← extensionality type a roots
  match target.getAppFn.constName? with
  | ``Iff => return ["constructor"]
  | ``Exists => return (← witnesses target.appFn!.appArg! roots).map (s!"refine ⟨{·}, ?_⟩")
  | ``List.Perm =>
    return ["refine (List.perm_ext_iff_of_nodup ?_ ?_).mpr ?_", "refine List.perm_iff_count.mpr ?_"]
  | ``List.Pairwise | ``List.Nodup =>
    let weaker := (← hypotheses).filter fun h => (operands? ``List.Pairwise h.type).any (·.2 == target.appArg!)
    let byIndex := ["refine Ladder.pairwise_iff_index.mpr ?_", "refine Ladder.pairwise_of_adjacent ?_ ?_"]
    return weaker.map (s!"refine List.Pairwise.imp ?_ {·.userName}") ++
      if mentions roots [``GetElem?.getElem!, ``GetElem.getElem] then byIndex else []
  | _ => return []

def inductive? (type : Expr) : MetaM (Option InductiveVal) := do
  let some name := type.getAppFn.constName? | return none
  if [``Int, ``Char, ``String, ``Array, ``Float].contains name then return none
  let .inductInfo info ← getConstInfo name | return none
  return info

/-- Splits the target's variables that are records, options or enumerations into their cases. -/
def byCases (target : Expr) (next : Solver) : MetaM Solver := do
  let variables ← (← dataVariables).filterM fun v =>
    return v.toExpr.occurs target && (← inductive? v.type).any (!·.isRec)
  if variables.isEmpty then return fail
  let tidy := "simp only [Option.some.injEq, reduceCtorEq, forall_eq', forall_const, false_implies, \
    true_implies, implies_true, true_iff, false_iff] at *"
  return step (" <;> ".intercalate ((variables.take 3).map (s!"cases {·.userName}"))) (attempt tidy next)

/-- Inductions along the user's recursive definitions, for their calls in the goal. -/
def alongDefinitions (target : Expr) : MetaM (List String) := do
  let roots ← formulas target
  let recursive ← (← definitions roots).filterM (isRecursiveDefinition ·)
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
  let unknowns := !(← locals fun d => return d.type.isForall && !(← isProp d.type)).isEmpty
  let mut plain := []
  let mut further := []
  for v in variables.filter (·.toExpr.occurs target) do
    let others := (variables.filter (·.fvarId != v.fvarId)).map (toString ·.userName)
    let rest := if others.isEmpty then "" else " generalizing " ++ " ".intercalate others
    let by_ (principle : String) := s!"induction {v.userName} using {principle}{rest}"
    if (← inductive? v.type).any (·.isRec) then plain := plain ++ [s!"induction {v.userName}{rest}"]
    if v.type.isAppOf ``List && mentions roots [``List.foldl] then plain := by_ "Ladder.snoc_induction" :: plain
    unless unknowns do continue
    if v.type.isConstOf ``Int then plain := plain ++ [by_ "Ladder.int_induction"]
    if v.type.isConstOf ``Nat then
      let strong := by_ "Nat.strongRecOn"
      further := further ++ [strong, s!"{strong} with | _ {v.userName} ih => ?_\nrcases {v.userName} with _ | _ | {v.userName}"]
    if v.type.isAppOf ``List then
      further := further ++ [by_ "Ladder.snoc_induction",
        s!"{by_ "Ladder.length_induction"} with | _ {v.userName} ih => ?_\nrcases {v.userName} with _ | ⟨_, _ | _⟩"]
  return plain ++ further

partial def conjuncts (e : Expr) : Nat := if let some (_, rest) := e.and? then conjuncts rest + 1 else 1

/-- Replaces the user's definitions that are not recursive by their bodies. -/
def unfold (next : Solver) : Solver := look fun target => do
  let plain ← (← definitions (← formulas target)).filterM fun name => return !(← isRecursiveDefinition name)
  if plain.isEmpty then return next
  return attempt s!"simp only{← lemmaList plain}{if (← hypotheses).isEmpty then "" else " at *"}" next

/-- Uses an earlier theorem that is the goal itself. -/
def recall : Solver := look fun target => do
  let some name ← (← read).earlier.findM? fun name => return (← getConstInfo name).type.eta == target.eta | return fail
  return step s!"exact {← unresolveNameGlobalAvoidingLocals name}"

/-- Solves a goal with at most `depth` steps by shape and `inductions` inductions on any branch. -/
partial def solve (depth inductions : Nat) : Solver := look fun target => do
  let same := solve depth inductions
  if target.isForall then return firstOf [evaluate, step (← introduction target) same]
  let induct := if inductions == 0 then fail else look fun target => do
    let tactics := (← alongDefinitions target) ++ (← onVariables target)
    return firstOf (tactics.map fun tactic => share 60 (step tactic (solve (min depth 1) (inductions - 1))))
  if target.isAppOf ``And then
    let split := step s!"refine ⟨{commas (List.replicate (conjuncts target) "?_")}⟩" same
    return firstOf [evaluate, grind, share 80 split, flatten induct]
  if let some inner := target.not? then
    if inner.isArrow then return firstOf [evaluate, step "refine Classical.not_imp.mpr ⟨?_, ?_⟩" same]
    return firstOf [finish, step (← introduction (← mkArrow inner (mkConst ``False))) same]
  let shaped := if depth == 0 then fail else look fun target => do
    let next := solve (depth - 1) inductions
    return firstOf (share 80 (← byCases target next) :: (← byShape target).map fun tactic => share 80 (step tactic next))
  return firstOf [finish, flatten <| look fun target => do
    -- Added facts seldom settle an equation between collections.
    let collection := target.eq?.any fun (type, _) => [``List, ``Array, ``String].any type.isAppOf
    return firstOf (if collection then [shaped, finishWithFacts, induct] else [finishWithFacts, shaped, induct])]

/-- The whole ladder. A closed goal is first cut into the claims that it is made of. -/
partial def climb : Solver := look fun target => do
  let parts := if target.hasFVar || !target.not?.any (·.isArrow) then unfold (solve 4 1)
    else firstOf [unfold evaluate, step "refine Classical.not_imp.mpr ⟨?_, ?_⟩" climb]
  return firstOf [recall, evaluate, parts]

end Ladder
