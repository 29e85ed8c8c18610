import LadderFacts

/-!
The rungs that need no induction: evaluation, Lean's closing tactics, the same with added facts,
and a step that the shape of the goal suggests.
-/

open Lean Meta

namespace Ladder

/-- Lets the kernel compute a goal that has no variables. -/
def evaluate : Solver := look fun target =>
  return if target.hasFVar then fail else firstOf [step "decide", step "decide +kernel"]

/-- The lemmas proved so far that speak only of what the goal does. -/
def relevantLemmas (roots : List Expr) : SearchM (List Name) := do
  let reached ← definitions roots
  (← read).lemmas.filterM fun name => do
    let about ← definitions [(← getConstInfo name).type]
    return about.all reached.contains && (!about.isEmpty || mentions roots [``List.foldl])

/-- What `simp` and `grind` may unfold. -/
def equations (roots : List Expr) : MetaM String := do
  lemmaList ((← definitions roots) ++ if mentions roots [``List.range] then [``List.range_succ] else [])

def grind : Solver := look fun target => do
  let roots ← formulas target
  let plain := step s!"grind{← equations roots}"
  let lemmas ← (← relevantLemmas roots).mapM fun name => toString <$> unresolveNameGlobalAvoidingLocals name
  return if lemmas.isEmpty then plain else firstOf [withFacts lemmas (firstOf [plain, step "grind"]), plain]

/-- Arithmetic, congruence and cases on the facts as they stand, which is quick to fail. -/
def ground : Solver := step "grind (ematch := 0)"

/-- Closes a goal without looking at its shape. -/
def finish : Solver := look fun target => do
  let last := [evaluate, step "omega", grind]
  let compute := if target.hasFVar then fail else step "cbv" evaluate
  let simplify := step s!"simp_all{← equations (← formulas target)}" (firstOf last)
  return firstOf (step "assumption" :: last ++ [simplify, compute])

def knownFacts (target : Expr) : MetaM (List String) := return (← monotonicity target) ++ (← libraryFacts target)

/-- Closes a goal with the help of what the library says of its terms. -/
def withLibrary : Solver := look fun target => return withFacts (← knownFacts target) (firstOf [ground, grind])

/-- Closes a goal with the help of its hypotheses, stated at its terms. -/
def withInstances : Solver := look fun target => do
  let known ← knownFacts target
  let near ← instances target false
  let wide ← instances target true
  -- Instances bring terms of their own, about which more is known.
  let further := look fun target => do
    return firstOf [ground, grind, withFacts ((← knownFacts target).filter (!known.contains ·)) grind]
  return firstOf [if near.isEmpty then fail else withFacts (near ++ known) further,
    if wide == near then fail else withFacts wide (firstOf [ground, grind])]

/-- Tactics that reduce an equation between collections to facts about their items. -/
def extensionality (type a : Expr) (roots : List Expr) : MetaM (List String) := do
  if type.isConstOf ``String then return ["apply String.toList_inj.mp"]
  if type.isAppOf ``Array then
    return (if indexed roots then ["refine Ladder.array_ext ?_ ?_"] else []) ++ ["apply Array.toList_inj.mp"]
  unless type.isAppOf ``List do return []
  let mut orders := []
  if mentions roots [``List.Perm, ``Array.Perm, ``List.count, ``Array.count, ``Membership.mem] then
    orders ← (subterms roots fun e => (operands? ``List.Pairwise e).any (·.2 == a)).mapM (source ·.appFn!.appArg!)
    if orders.isEmpty && indexed roots then orders := ["(· ≤ ·)", "(· ≥ ·)", "(· < ·)"]
  let sorted := orders.map fun le => s!"refine List.Perm.eq_of_pairwise (le := {le}) ?_ ?_ ?_ ?_"
  let byIndex := if indexed roots then ["refine Ladder.list_ext ?_ ?_"] else []
  if mentions roots [``List.IsPrefix] then return "refine Ladder.list_ext ?_ ?_" :: sorted
  return if mentions roots [``List.Perm, ``List.count] then sorted ++ byIndex else byIndex ++ sorted

/-- Values to try for an existential quantifier. -/
def witnesses (type : Expr) (roots : List Expr) : MetaM (List String) := do
  let terms ← (subterms roots fun e => e.isFVar || e.isApp && e.hasFVar).filterM fun e =>
    return (← inferType e) == type
  let small := if type.isConstOf ``Nat || type.isConstOf ``Int then ["0", "1"] else ["default"]
  let sources ← (terms.take 6).mapM source
  let derived := [(``List.Pairwise, "mergeSort"), (``List.Nodup, "eraseDups"), (``HMul.hMul, "sqrt"), (``HPow.hPow, "log2")]
    |>.filter (mentions roots [·.1]) |>.flatMap fun (_, function) => (sources.take 2).map (s!"{·}.{function}")
  return derived ++ sources ++ small

/-- Tactics that the outermost form of the target suggests. -/
def byShape (target : Expr) : MetaM (List String) := do
  let roots ← formulas target
  if let some (type, a, b) := target.eq? then
    if let some ctor ← isConstructorApp? a then
      if b.isAppOf ctor.name then return [s!"rw{← lemmaList [ctor.name ++ `injEq]}"]
    return ← extensionality type a roots
  match target.getAppFn.constName? with
  | ``Iff => return ["constructor"]
  | ``Array.Perm => return ["refine Array.perm_iff_toList_perm.mpr ?_"]
  | ``Exists => return (← witnesses target.appFn!.appArg! roots).map (s!"refine ⟨{·}, ?_⟩")
  | ``List.Perm =>
    return ["refine (List.perm_ext_iff_of_nodup ?_ ?_).mpr ?_", "refine List.perm_iff_count.mpr ?_"]
  | ``List.Pairwise | ``List.Nodup =>
    let weaker := (← hypotheses).filter fun h => (operands? ``List.Pairwise h.type).any (·.2 == target.appArg!)
    let byIndex := ["refine Ladder.pairwise_iff_index.mpr ?_", "refine Ladder.pairwise_of_adjacent ?_ ?_"]
    return weaker.map (s!"refine List.Pairwise.imp ?_ {·.userName}") ++
      if indexed roots then byIndex else []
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

end Ladder
