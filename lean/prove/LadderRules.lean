import LadderFacts

/-!
The rungs that need no induction: evaluation, Lean's closing tactics, the same with added facts,
and a step that the shape of the goal suggests.
-/

open Lean Meta

namespace Ladder

/-- Lets the kernel compute a goal that has no variables. -/
def evaluate : Solver := look fun target =>
  -- `∀ i, a ≤ i → i < b → p i` is decidable only with its upper bound first.
  let boundFirst := step "simp only [@imp.swap (_ ≤ _) (_ < _)]" (step "decide +kernel")
  return if target.hasFVar then fail else firstOf [step "decide", step "decide +kernel", boundFirst]

/-- The lemmas proved so far that speak only of what the goal does. -/
def relevantLemmas (roots : List Expr) : SearchM (List Name) := do
  let reached ← definitions roots
  (← read).lemmas.filterM fun name => do
    let about ← definitions [(← getConstInfo name).type]
    return about.all reached.contains && (!about.isEmpty || mentions roots [``List.foldl])

/-- A lemma about a call, whose arguments are its first variables, stated at each such call in the goal. -/
def atCalls (roots : List Expr) (lemma : Name) : MetaM (List String) := withoutModifyingMCtx do
  let type := (← getConstInfo lemma).type
  let heads := ``List.foldl :: (← recursiveDefinitions [type])
  let (variables, _, body) ← forallMetaTelescope type
  let arguments (call : Expr) := call.getAppArgs.filter (·.hasExprMVar)
  let patterns := subterms [body] fun e => heads.any e.isAppOf && e.hasExprMVar && (arguments e).isPrefixOf variables
  let some pattern := patterns.maxOn? (arguments · |>.size) | return []
  (subterms roots (·.isAppOfArity pattern.getAppFn.constName! pattern.getAppNumArgs)).filterMapM fun call => withoutModifyingMCtx do
    unless ← withReducible (isDefEq pattern call) do return none
    let values ← (arguments pattern).toList.mapM fun argument => do source (← instantiateMVars argument)
    return " ".intercalate (toString (← unresolveNameGlobalAvoidingLocals lemma) :: values)

/-- What `simp` and `grind` may unfold. -/
def equations (roots : List Expr) : MetaM String := do
  let ranges := if mentions roots [``List.range] then [``List.range_succ] else []
  let sorts := subterms roots fun e => e.isAppOfArity ``List.mergeSort 3 && !e.hasFVar
  lemmaList ((← definitions roots) ++ ranges ++ if sorts.isEmpty then [] else [``List.mergeSort])

def grind : Solver := look fun target => do
  let roots ← formulas target
  let plain := step s!"grind{← equations roots}"
  let lemmas ← relevantLemmas roots
  let stated ← lemmas.flatMapM (atCalls roots ·)
  let whole ← lemmas.mapM fun name => toString <$> unresolveNameGlobalAvoidingLocals name
  return firstOf [if stated.isEmpty then plain else withFacts (stated.take factLimit) plain, withFacts whole plain]

/-- Arithmetic, congruence and cases on the facts as they stand, which is quick to fail. -/
def ground : Solver := step "grind +splitImp (ematch := 0)"

/-- Tries every value, where all of a goal's variables are numbers that its hypotheses keep small. -/
def exhaust : Solver := named <| look fun _ => do
  let variables ← locals fun d => return !(← isProp d.type)
  if variables.isEmpty || variables.length > 3 || !variables.all (·.type.isConstOf ``Nat) then return fail
  let premises := (← hypotheses).filter (·.type.hasFVar) |>.map (toString ·.userName)
  if premises.isEmpty then return fail
  let reverts := (" ".intercalate premises :: variables.reverse.map (toString ·.userName)).map ("revert " ++ ·)
  let bounded (v : LocalDecl) (next : Solver) : Solver :=
    let limits := [8, 32, 256].filter (· ^ variables.length ≤ 1024)
    let proofs := ["by grind (ematch := 2)", "Nat.lt_of_le_of_lt (Nat.le_of_dvd (by decide) ‹_›) (by decide)"]
    (limits.flatMap fun limit => proofs.map (s!"have : {v.userName} < {limit} := {·}")).foldr (step · next ·) fail
  return variables.foldr bounded (step ("\n".intercalate reverts) (step "decide +kernel"))

/-- Closes a goal without looking at its shape. -/
def finish : Solver := look fun target => do
  let last := [evaluate, step "omega", grind]
  let compute := if target.hasFVar then fail else step "decide_cbv"
  let simplify := step s!"simp_all{← equations (← formulas target)}" (firstOf last)
  return firstOf (step "assumption" :: last ++ [ground, simplify, compute])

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
    if wide == near then fail else withFacts (wide ++ known) (firstOf [ground, grind])]

/-- The smaller and the larger side of a comparison, and whether it is strict. -/
def comparison? (e : Expr) : Option (Expr × Expr × Bool) :=
  [(``LE.le, false, false), (``LT.lt, false, true), (``GE.ge, true, false), (``GT.gt, true, true)].findSome? fun (name, flipped, strict) =>
    (operands? name e).map fun (a, b) => if flipped then (b, a, strict) else (a, b, strict)

/-- The order in which a formula says, by comparing two items, that a collection is sorted. -/
def orderByIndex (formula : Expr) : MetaM (Option String) := forallTelescope formula fun binders body => do
  let premises ← binders.toList.mapM inferType
  let index? (item : Expr) := (operands? ``GetElem?.getElem! item).map (·.2) <|>
    if item.isAppOf ``GetElem.getElem then some item.appFn!.appArg! else none
  return do
    let (small, large, strict) ← comparison? body
    let (i, j) := (← index? small, ← index? large)
    let falls := i.isAppOf ``HAdd.hAdd || j.isAppOf ``HSub.hSub ||
      premises.any fun premise => (premise.find? fun e => (comparison? e).any fun (a, b, _) => a == j && b == i).isSome
    return s!"(· {if falls then if strict then ">" else "≥" else if strict then "<" else "≤"} ·)"

/-- Tactics that reduce an equation between collections to facts about their items. -/
def extensionality (type a : Expr) (roots : List Expr) : MetaM (List String) := do
  if type.isConstOf ``String then return ["apply String.toList_inj.mp"]
  if type.isAppOf ``Array then
    return (if indexed roots then ["refine Ladder.array_ext ?_ ?_"] else []) ++ ["apply Array.toList_inj.mp"]
  unless type.isAppOf ``List do return []
  let mut orders := []
  if mentions roots [``List.Perm, ``Array.Perm, ``List.count, ``Array.count, ``Membership.mem] then
    orders ← (subterms roots fun e => (operands? ``List.Pairwise e).any (·.2 == a)).mapM (source ·.appFn!.appArg!)
    if orders.isEmpty then orders := (← roots.filterMapM orderByIndex).eraseDups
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
  let remainders := terms.filterMap (operands? ``HMod.hMod)
  let quotients ← (remainders.take 2).mapM fun (a, b) => return s!"{← source a} / {← source b}"
  return quotients ++ derived ++ sources ++ small

/-- Turns what is said of characters into arithmetic on their codes, which `grind` knows. -/
def byCodes (roots : List Expr) : MetaM (List String) := do
  let rules := [``Char.le_def, ``Char.lt_def, ``Char.isUpper, ``Char.isLower, ``Char.isDigit, ``Char.isAlpha,
    ``Char.isAlphanum, ``Char.isWhitespace, `Ladder.toNat_toLower, `Ladder.toNat_toUpper, ``ne_eq, ``ge_iff_le,
    ``UInt32.le_iff_toNat_le, ``UInt32.lt_iff_toNat_lt, ``Char.toNat_val, ``Char.reduceToNat, ``UInt32.reduceToNat]
  unless mentions roots (rules ++ [``Char.toNat, ``Char.toLower, ``Char.toUpper, ``Char.instLE, ``Char.instLT]) do return []
  return [s!"simp only [← Char.toNat_inj, apply_ite Char.toNat, {commas (rules.map toString)}] at *"]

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
    let byIndex := ["refine Ladder.pairwise_of_adjacent ?_ ?_", "refine Ladder.pairwise_iff_index.mpr ?_"]
    return weaker.map (s!"refine List.Pairwise.imp ?_ {·.userName}") ++
      if indexed roots then byIndex else []
  | _ => return []

def inductive? (type : Expr) : MetaM (Option InductiveVal) := do
  let some name := type.getAppFn.constName? | return none
  if [``Int, ``Char, ``String, ``Array, ``Float].contains name then return none
  let .inductInfo info ← getConstInfo name | return none
  return info

/-- Splits records, options and enumerations into their cases: the target's variables, or else the others. -/
def byCases (target : Expr) (next : Solver) : MetaM Solver := do
  let all ← (← dataVariables).filterM fun v => return (← inductive? v.type).any (!·.isRec)
  let (inside, outside) := all.partition (·.toExpr.occurs target)
  let variables := if inside.isEmpty then outside else inside
  if variables.isEmpty then return fail
  let tidy := "simp only [Option.some.injEq, reduceCtorEq, forall_eq', forall_const, false_implies, \
    true_implies, implies_true, true_iff, false_iff] at *"
  return step (" <;> ".intercalate ((variables.take 3).map (s!"cases {·.userName}"))) (attempt tidy next)

end Ladder
