import TightspecSample
import TightspecTactics

/-!
Judges a proposition at values, and finds values that meet conditions. Each needs the other: a
quantifier is judged by seeking values, and values are tested by judging their conditions.

Terms stay open, with their values in a `Scope`, so that the way to decide each is sought once.
-/
open Lean Meta

namespace Tightspec.Evaluate

/-- The types and the values of loose variables, outermost first. -/
structure Scope where
  types : Array Expr := #[]
  values : Array Expr := #[]

def Scope.close (scope : Scope) (e : Expr) : Expr := e.instantiateRev scope.values
def Scope.push (scope : Scope) (type value : Expr) : Scope := ⟨scope.types.push type, scope.values.push value⟩

structure Truth where
  value : Bool
  /-- Of the proposition, or of its negation. -/
  proof : Expr
  /-- The proof has no `hole`. -/
  sure : Bool := true
  /-- The values of quantified variables that show it. -/
  shownBy : Array (Name × Expr) := #[]

/-- Stands for a proof of what only samples speak for. The kernel accepts no theorem that has one. -/
def hole (claim : Expr) : Expr := .app (mkConst ``lcProof) claim

def hasHole (e : Expr) : Bool := (e.find? (·.isConstOf ``lcProof)).isSome

def Truth.giving (t : Truth) (value : Bool) (proof : Expr) : Truth := { t with value, proof }

def Truth.both (a b : Truth) (value : Bool) (proof : Expr) : Truth :=
  { value, proof, sure := a.sure && b.sure, shownBy := a.shownBy ++ b.shownBy }

private def rule (name : Name) (args : Array Expr) : Expr := mkAppN (mkConst name) args

/-- `fun h : type => body`, where `h` is variable 0. -/
private def assuming (type body : Expr) : Expr := .lam `h type body .default

/-- The instance that decides `p`, with the same loose variables. -/
private def decision? (scope : Scope) (p : Expr) : EvalM (Option Expr) := do
  let types := if p.hasLooseBVars then scope.types else #[]
  let key := types.foldr (.forallE `x · · .default) p
  if let some known := (← get).decisions[key]? then return known
  let found ← limited 500 <| forallBoundedTelescope key types.size fun xs p => do
    let inst ← instantiateMVars (← synthInstance (.app (mkConst ``Decidable) p))
    guard (!inst.hasMVar && !inst.getUsedConstants.contains ``Classical.propDecidable)
    return inst.abstract xs
  modify fun s => { s with decisions := s.decisions.insert key found }
  return found

private def decided? (p inst : Expr) : EvalM (Option Truth) := do
  let some value ← truthOf? (rule ``Decidable.decide #[p, inst]) | return none
  let computes := mkApp2 (.const ``Eq.refl [1]) (mkConst ``Bool) (toExpr value)
  return some { value, proof := rule (if value then ``of_decide_eq_true else ``of_decide_eq_false) #[p, inst, computes] }

/-- A value that a search means to keep, with the type for which it was drawn. -/
structure Slot where
  value : Expr
  type : Option Expr := none

/-- By the number of a binder. -/
abbrev Draft := Std.HashMap Nat Slot

/-- How far one try at some binders came. -/
structure Try where
  draft : Draft
  /-- The outer scope, and the arguments so far. -/
  scope : Scope
  /-- The binder that was not met, if any, and whether it is the last. -/
  unmet : Option Expr := none
  last : Bool := false
  /-- The judgement of the last condition that was looked at. -/
  truth : Option Truth := none
  sure : Bool := true

/-- A search for arguments of all the leading binders of a type. -/
structure Search where
  scope : Scope := {}
  binders : Expr
  draft : Draft := {}
  tries : Nat
  /-- The values grow from the first size to the second, as the tries or the heartbeats are used up. -/
  sizes : Nat × Nat
  /-- The most heartbeats for one try. -/
  share : Nat := 1000000
  /-- Sees each try. The search ends with the first for which this gives true. -/
  accepts : Try → EvalM Bool := fun t => pure t.unmet.isNone

def Try.args (t : Try) (outer : Scope) : Array Expr := t.scope.values.extract outer.values.size

/-- The arguments that are data, under the names of their binders. -/
def Try.named (t : Try) (binders : Expr) : Array (Name × Expr) :=
  binders.getForallBinderNames.toArray.zipIdx.filterMap fun (name, i) => t.draft[i]?.map (name, ·.value)

/-- `∀ xs, c` as `∀ xs, ¬c → False`. -/
def denying : Expr → Expr
  | .forallE name domain body info => .forallE name domain (denying body) info
  | .mdata _ e => denying e
  | c => .forallE `conclusion (mkNot c) (mkConst ``False) .default

/-- `∃ xs, c` as `∀ xs, c → False`. -/
private partial def exhibiting (e : Expr) : Expr :=
  match e.consumeMData.app2? ``Exists with
  | some (_, .lam name domain body _) => .forallE name domain (exhibiting body) .default
  | _ => .forallE `condition e (mkConst ``False) .default

private def exhibited (claim : Expr) : List Expr → Expr
  | x :: rest@(_ :: _) =>
    let claim := claim.consumeMData
    mkAppN (.const ``Exists.intro claim.getAppFn.constLevels!)
      (claim.getAppArgs ++ #[x, exhibited (claim.appArg!.beta #[x]) rest])
  | last => last.headD claim

/-- The changes to the variables from `base` on that would make the open `pattern` give `value`. -/
private partial def solve (scope : Scope) (base : Nat) (draft : Draft) (pattern value : Expr) : EvalM Draft := do
  let pattern := pattern.consumeMData
  let .bvar index := pattern.getAppFn | do
    unless pattern.getAppFn == value.getAppFn && pattern.getAppNumArgs == value.getAppNumArgs do return draft
    (pattern.getAppArgs.zip value.getAppArgs).foldlM (fun draft (part, given) => solve scope base draft part given) draft
  let place := scope.values.size - 1 - index
  if place < base then return draft
  if ← isProof scope.values[place]! then return draft
  let rec at_ (f : Expr) : List Expr → EvalM Expr
    | [] => pure value
    | key :: rest => do updated f key (← at_ (f.beta #[key]) rest)
  let value ← at_ scope.values[place]! (← pattern.getAppArgs.toList.mapM (normal ∘ scope.close))
  return draft.insert (place - base) { value, type := draft[place - base]?.bind (·.type) }

/-- The definition at the head of `p`, opened with its variables still loose. -/
private def opened? (p : Expr) : EvalM (Option Expr) := do
  if let .letE _ _ value body _ := p then return body.instantiate1 value
  if p.isHeadBetaTarget then return p.headBeta
  let .const name levels := p.getAppFn | return none
  let some info@(.defnInfo _) := (← getEnv).find? name | return none
  if (← isRecursiveDefinition name) || (← isMatcher name) || (← isProjectionFn name) then return none
  if [``ite, ``dite].contains name || isAuxRecursor (← getEnv) name then return none
  return (info.instantiateValueLevelParams! levels).beta p.getAppArgs

/-- One step in the computation of a closed proposition. -/
private def stepped? (p : Expr) : EvalM (Option Expr) := limited 200 do
  let mut p := p
  if let some matcher ← matchMatcherApp? p then
    p := { matcher with discrs := ← matcher.discrs.mapM fun e => normal e <|> pure e }.toExpr
  let next ← withTransparency .all (whnfCore p)
  if next != p then return next
  if let some next ← withTransparency .all (unfoldDefinition? p) then return next
  let next ← compute p
  guard (next != p)
  return next

mutual

/-- Whether `p` holds, as far as evaluation and samples can tell. -/
partial def judge (scope : Scope) (p : Expr) : EvalM (Option Truth) := withIncRecDepth do
  if ← isExhausted then return none
  let p := p.cleanupAnnotations
  let inst? ← decision? scope p
  if let some inst := inst? then
    if let some truth ← decided? (scope.close p) (scope.close inst) then return truth
  match_expr p with
  | Not a =>
    let some t ← judge scope a | return none
    let proof := if t.value then rule ``not_not_intro #[scope.close a, t.proof] else t.proof
    return some (t.giving (!t.value) proof)
  | And a b => junction scope false a b
  | Or a b => junction scope true a b
  | Iff a b =>
    let (some s, some t) := (← judge scope a, ← judge scope b) | return none
    let (a, b) := (scope.close a, scope.close b)
    let across (way : Name) (x : Expr) := rule way #[a, b, .bvar 0, x]
    return some <| s.both t (s.value == t.value) <| match s.value, t.value with
      | true, true => rule ``iff_of_true #[a, b, s.proof, t.proof]
      | false, false => rule ``iff_of_false #[a, b, s.proof, t.proof]
      | true, false => assuming (mkIff a b) (.app t.proof (across ``Iff.mp s.proof))
      | false, true => assuming (mkIff a b) (.app s.proof (across ``Iff.mpr t.proof))
  | Exists domain predicate =>
    let predicate := if predicate.isLambda then predicate else .lam `x domain (.app (predicate.liftLooseBVars 0 1) (.bvar 0)) .default
    existential scope (.app p.appFn! predicate)
  | _ =>
    if let .forallE _ domain body _ := p then
      if ← isProp (scope.close domain) then return ← implication scope domain body
      return ← universal scope p
    -- Under a relation of Lean's that is stuck, there is nothing that is not.
    if inst?.isSome && Ladder.isLibrary (← getEnv) p.getAppFn.constName && !p.isAppOf ``ite then
      return ← byTactics (scope.close p)
    if (← isClass? (scope.close p)).isSome then
      if let some proof ← instance? (scope.close p) then return some { value := true, proof }
    if let some body ← opened? p then return ← judge scope body
    if p.hasLooseBVars then return ← judge {} (scope.close p)
    if let some (_, a, b) := p.eq? then return ← equality p a b
    if ← isInductivePredicate p.getAppFn.constName then return ← derivation p
    (← stepped? p).elim (byTactics p) (judge {})

/-- `a ∨ b` or `a ∧ b`: the one that a single part with the value `decisive` settles. -/
partial def junction (scope : Scope) (decisive : Bool) (a b : Expr) : EvalM (Option Truth) := do
  let settled (left : Bool) (t : Truth) : Truth :=
    let (a, b) := (scope.close a, scope.close b)
    t.giving decisive <| if decisive then rule (if left then ``Or.inl else ``Or.inr) #[a, b, t.proof]
      else assuming (mkAnd a b) (.app t.proof (rule (if left then ``And.left else ``And.right) #[a, b, .bvar 0]))
  let first ← judge scope a
  if let some s := first.filter fun s => s.value == decisive && s.sure then return settled true s
  let second ← judge scope b
  if let some t := second.filter (·.value == decisive) then return settled false t
  if let some s := first.filter (·.value == decisive) then return settled true s
  let (some s, some t) := (first, second) | return none
  return s.both t (!decisive) (rule (if decisive then ``not_or_intro else ``And.intro) #[scope.close a, scope.close b, s.proof, t.proof])

partial def implication (scope : Scope) (premise body : Expr) : EvalM (Option Truth) := do
  let whole := scope.close (.forallE `h premise body .default)
  let given := whole.bindingDomain!
  let first ← judge scope premise
  let idle (s : Truth) := s.giving true (assuming given (mkApp4 (.const ``absurd [0]) given whole.bindingBody! (.bvar 0) s.proof))
  let refuted := first.filter (!·.value)
  if let some s := refuted.filter (·.sure) then return idle s
  let proof := (first.filter (·.value)).elim (hole given) (·.proof)
  match first, ← judge (scope.push premise proof) body with
  | _, some t@{ value := true, .. } => return some { t with proof := assuming given t.proof, sure := !hasHole t.proof }
  | some s@{ value := true, .. }, some t => return s.both t false (assuming whole (.app t.proof (.app (.bvar 0) s.proof)))
  | _, _ => return refuted.map idle

/-- The best try for a quantifier: one that is sure, or else any. Fails if no try could be judged. -/
partial def instanceOf (scope : Scope) (binders : Expr) : OptionT EvalM (Option Try) := do
  let (best, judged) := (← IO.mkRef (none : Option Try), ← IO.mkRef false)
  let accepts (t : Try) : EvalM Bool := do
    if t.truth.isSome then judged.set true
    if t.unmet.isNone then best.modify fun known => if t.sure then some t else known <|> some t
    return t.unmet.isNone && t.sure
  let { tries, size, .. } ← read
  withReader ({ · with tries := max 4 (tries / 3) }) (seek { scope, binders, tries, sizes := (0, size + 3), accepts })
  let found ← best.get
  guard (found.isSome || (← judged.get) && !(← isExhausted))
  return found

partial def universal (scope : Scope) (p : Expr) : EvalM (Option Truth) := OptionT.run do
  let claim := scope.close p
  let some t ← instanceOf scope (denying p) | return { value := true, proof := hole claim, sure := false }
  let args := t.args scope
  return { value := false, proof := assuming claim (.app args.back! (mkAppN (.bvar 0) args.pop)), sure := t.sure
           shownBy := t.named p ++ t.truth.elim #[] (·.shownBy) }

partial def existential (scope : Scope) (p : Expr) : EvalM (Option Truth) := OptionT.run do
  let claim := scope.close p
  let some t ← instanceOf scope (exhibiting p) | do
    let .lam name domain body _ := claim.appArg! | failure
    let none_ := Expr.forallE name domain (mkNot body) .default
    let eliminated := mkAppN (.const ``Exists.elim claim.getAppFn.constLevels!)
      (claim.getAppArgs ++ #[mkConst ``False, .bvar 0, hole none_])
    return { value := false, proof := assuming claim eliminated, sure := false }
  return { value := true, proof := exhibited claim (t.args scope).toList, sure := t.sure, shownBy := t.named (exhibiting p) }

/-- `p`, which is `a = b` at a type with no instance. -/
partial def equality (p a b : Expr) : EvalM (Option Truth) := do
  let same (a b : Expr) : EvalM Bool := return Kernel.isDefEq (← getEnv) (← getLCtx) a b matches .ok true
  if a == b then return some { value := true, proof := ← mkEqRefl a }
  let type ← whnfD p.appFn!.appFn!.appArg!
  if type.isProp then return ← through (mkIff a b) (mkAppM ``propext #[·]) (mkAppM ``Iff.of_eq #[·])
  if let .forallE name domain _ _ := type then
    let pointwise ← withLocalDeclD name domain fun x => do mkForallFVars #[x] (← mkEq (a.beta #[x]) (b.beta #[x]))
    return ← through pointwise (mkAppOptM ``funext #[none, none, a, b, ·]) fun h =>
      withLocalDeclD name domain fun x => do mkLambdaFVars #[x] (← mkCongrFun h x)
  let (some x, some y) := (← attempt? (normal a), ← attempt? (normal b)) | byTactics p
  if ← same x y then return some { value := true, proof := ← mkEqRefl a }
  if let .app (.app (.const ``Quot levels) carrier) relation := type then
    unless relation.isAppOfArity ``Setoid.r 2 do return none
    let args := #[carrier, relation.appArg!, x.appArg!, y.appArg!]
    let law (name : Name) (h : Expr) := pure (mkAppN (.const name levels) (args.push h))
    return ← through (mkApp2 relation x.appArg! y.appArg!) (law ``Quotient.sound) (law ``Quotient.exact)
  for size in [:6] do
    let some test ← attempt? <| withLocalDeclD `x type fun other => do
      mkLambdaFVars #[other] (← sameAs (draw · size) x other) | return ← byTactics p
    if (← truthOf? (.app test y)) == some false then
      let differ ← mkEq (toExpr false) (toExpr true)
      let proof ← withLocalDeclD `h p fun h => do
        mkLambdaFVars #[h] (.app (mkConst ``Bool.false_ne_true) (mkExpectedPropHint (← mkCongrArg test (← mkEqSymm h)) differ))
      return some { value := false, proof }
  return some { value := true, proof := hole p, sure := false }
where
  through (q : Expr) (gives follows : Expr → MetaM Expr) : EvalM (Option Truth) := do
    let some t ← judge {} q | return none
    if t.value then return t.giving true (← gives (mkExpectedPropHint t.proof q))
    return t.giving false (← withLocalDeclD `h p fun h => do mkLambdaFVars #[h] (.app t.proof (← follows h)))

/-- Seeks a rule of an inductive relation that gives `p`, with values for its variables that meet its premises. -/
partial def derivation (p : Expr) : EvalM (Option Truth) := do
  let info ← getConstInfoInduct p.getAppFn.constName
  let { depth, tries, size, .. } ← read
  if depth == 0 then return none
  let indices ← (p.getAppArgs.extract info.numParams).mapM fun e => normal e <|> pure e
  let mut failed := none
  for ctor in info.ctors do
    let head := mkAppN (.const ctor p.getAppFn.constLevels!) (p.getAppArgs.extract 0 info.numParams)
    let (binders, places) ← forallTelescope (← inferType head) fun xs result => do
      let patterns := (result.getAppArgs.extract info.numParams).zip indices
      let equations ← patterns.mapM fun (pattern, index) => mkEqHEq pattern index
      -- The equations come before the premises that may recur, which they mostly rule out.
      let late ← xs.filterM fun x => isProof x <&&> return !result.containsFVar x.fvarId! && !(← xs.anyM fun y =>
        return (← inferType y).containsFVar x.fvarId!)
      let early := xs.filter (!late.contains ·)
      let binders ← mkForallFVars early (← mkArrowN equations (← mkForallFVars late (mkConst ``False)))
      return (binders, xs.map fun x => (early.idxOf? x).getD (early.size + equations.size + late.idxOf x))
    let (found, refuted) := (← IO.mkRef none, ← IO.mkRef none)
    let accepts (t : Try) : EvalM Bool := do
      if t.unmet.isNone then found.set (some t) else if t.truth.isSome then refuted.set t.truth
      return t.unmet.isNone
    withReader ({ · with depth := depth - 1, tries := max 4 (tries / 2) }) <|
      seek { binders, tries := tries + indices.size, sizes := (0, size + 2), accepts }
    if let some t ← found.get then
      return some { value := true, proof := mkAppN head (places.map (t.scope.values[·]!)), sure := t.sure }
    failed := failed <|> (← refuted.get)
  if (← isExhausted) || failed.isNone && !info.ctors.isEmpty then return none
  return some { value := false, proof := hole (mkNot p), sure := false, shownBy := failed.elim #[] (·.shownBy) }

/-- Asks `simp`, and then `grind`, about a closed proposition on which the kernel is stuck. -/
partial def byTactics (p : Expr) : EvalM (Option Truth) := do
  unless (← read).simplifies do return none
  let stuck ← modifyGet fun s => (s.stuck, { s with stuck := s.stuck + 1 })
  let lacksValue := !(← unvalued p).isEmpty
  if lacksValue && stuck > 8 then return none
  if let some (q, equal) ← simplified? p then
    if let some t ← withReader ({ · with simplifies := false }) (judge {} q) then
      let cast (way : Name) (h : Expr) := mkApp4 (.const way [0]) p q equal h
      return t.giving t.value (if t.value then cast ``Eq.mpr t.proof else assuming p (.app t.proof (cast ``Eq.mp (.bvar 0))))
  if lacksValue then return none
  let script := s!"grind{← unfolding p}"
  [true, false].findSomeM? fun value => do
    return (← byTactics? (if value then p else mkNot p) [script]).map ({ value, proof := · })

/-- A value of any type. -/
partial def draw (type : Expr) (size : Nat) : EvalM Expr := sample fill type size

partial def fill : Filler := fun binders size => do
  let found ← IO.mkRef none
  let accepts (t : Try) : EvalM Bool := do
    if t.unmet.isNone then found.set (some t.scope.values)
    return t.unmet.isNone
  seek { binders, tries := 12, sizes := (size, size), accepts }
  (← found.get).getM

/-- Goes through the binders once. It keeps what it can of the draft, draws the rest, and judges each condition. -/
partial def tryOnce (outer : Scope) (binders : Expr) (draft : Draft) (size : Nat) : EvalM Try := do
  let mut t : Try := { draft, scope := outer }
  let mut rest := binders
  while true do
    let .forallE _ domain body _ := rest | break
    let (type, index) := (t.scope.close domain, t.scope.values.size - outer.values.size)
    let mut value := none
    if ← isProp type then
      let truth := (← attempt? (withReader ({ · with size }) (judge t.scope domain))).join
      value := (truth.filter (·.value)).map (·.proof)
      t := { t with truth, sure := t.sure && truth.all (·.sure), draft := t.draft.erase index }
    else
      value := (t.draft[index]?.filter (·.type.all (· == type))).map (·.value)
      if value.isNone then value ← attempt? (draw type size)
      if let some drawn := value then
        t := { t with draft := t.draft.insert index { value := drawn, type }, sure := t.sure && !hasHole drawn }
      else t := { t with truth := none }
    let some argument := value | return { t with unmet := domain, last := !body.isForall }
    -- Instances are found by what a type is, so types and their instances are put into the term itself.
    let static := !domain.hasLooseBVars && (domain.getForallBody.isSort && !domain.getForallBody.isProp || (← isClass? domain).isSome)
    if static then (t, rest) := ({ t with scope := t.scope.push (mkConst ``True) argument }, (body.instantiate1 argument).liftLooseBVars 0 1)
    else (t, rest) := ({ t with scope := t.scope.push domain argument }, body)
  return t

/-- A draft that may meet the condition at which `t` stopped. -/
partial def repair (base : Nat) (t : Try) (condition : Expr) (solving : Bool) : EvalM Draft := do
  let (scope, condition) := (t.scope, condition.cleanupAnnotations)
  if let some (a, b) := condition.and? then
    return ← repair base t (if (← judge scope a).any (·.value) then b else a) solving
  if let some (_, a, b) := condition.eq? then
    for (pattern, other) in if ← oneIn 2 then [(a, b), (b, a)] else [(b, a), (a, b)] do
      unless solving && pattern.hasLooseBVars do continue
      let other := scope.close other
      let some draft ← attempt? do solve scope base t.draft pattern (← normal other) | continue
      if draft.fold (fun changed i slot => changed || t.draft[i]?.all (·.value != slot.value)) false then return draft
  let variables := (Array.range (scope.values.size - base)).filter fun i =>
    t.draft.contains i && condition.hasLooseBVar (scope.values.size - 1 - base - i)
  if variables.isEmpty then return {}
  -- A number that the condition compares with is worth trying, and so are its neighbours.
  for side in (condition.not?.getD condition).getAppArgs.reverse.extract 0 2 do
    discard <| attempt? do
      let side := scope.close side
      let type ← inferType side
      if type.isConstOf ``Nat then remember type (toExpr ((← natOf side) + (← below 3) - 1))
      if type.isConstOf ``Int then
        remember type (← normal (mkIntAdd side (toExpr ((← below 3) - 1 : Int))))
  return t.draft.erase (← pick variables)

/-- A local search: after a try that fails it mostly changes a variable of the condition at fault, and else starts anew. -/
partial def seek (search : Search) : EvalM Unit := do
  let (base, drawn) := (search.scope.values.size, (← get).drawn)
  let mut draft := search.draft
  let start ← IO.getNumHeartbeats
  for step in [:search.tries] do
    if ← isExhausted then break
    let growth := search.sizes.2 + 1 - search.sizes.1
    let spent := growth * ((← IO.getNumHeartbeats) - start) / ((← read).deadline + 1 - start)
    let size := search.sizes.1 + max (growth * step / search.tries) spent
    let t ← withShare search.share (tryOnce search.scope search.binders draft size)
    if ← search.accepts t then return
    -- With nothing to draw, another try would go the same way.
    if t.draft.isEmpty && t.truth.any (·.sure) then break
    draft := search.draft
    if let some condition := t.unmet.filter fun _ => t.truth.isSome then
      let isEquation := condition.cleanupAnnotations.isEq
      unless ← oneIn (if isEquation then 16 else if t.last then 2 else 8) do
        draft := (← attempt? (withShare search.share (repair base t condition (!(← oneIn 8))))).getD {}
    if draft.size ≤ search.draft.size then modify ({ · with drawn })

end

end Tightspec.Evaluate
