import LadderClimb

/-!
Goals that say: what holds of a function still holds once it is changed. The changed statement is the old one
with an `if` at each call. Where no condition holds, the old one proves it. Where one does, the input is known.
-/

open Lean Meta

namespace Ladder

/-- The name of the hypothesis that has the statement before the change. -/
private def old := `before

/-- An `if` of `one` that `other` lacks, and that passes a test. -/
private def ownIf? (one other : Expr) (test : Expr → Bool := fun _ => true) : Option Expr :=
  one.find? fun e => e.isAppOfArity ``ite 5 && test e && (other.find? (· == e)).isNone

/-- The condition of such an `if`, with no bound variable and no other such `if` in it. -/
private def ownCondition? (one other : Expr) : Option Expr :=
  let condition (e : Expr) := e.getArg! 1
  condition <$> ownIf? one other fun e => !(condition e).hasLooseBVars && (ownIf? (condition e) other).isNone

/-- Computes the closed calls of the user's functions, which tactics would otherwise unfold step by step. -/
private def computed (next : Solver) : Solver := look fun target => do
  let roots ← formulas target
  let users ← definitions roots
  let calls ← (subterms roots fun e => !e.hasFVar && users.any e.isAppOf).filterM fun call => do
    let type ← whnfD (← inferType call)
    return !type.isForall && !type.isSort && !(← isProp type)
  let outermost := calls.filter fun call => !calls.any fun other => other != call && call.occurs other
  let facts ← (outermost.take 8).mapM fun call => return s!"conv in {← source call} => cbv"
  return facts.foldr attempt next

/-- Finds a hypothesis with no variable that is false. -/
private def absurdity : Solver := named <| look fun _ => do
  let closed := (← hypotheses).filter (!·.type.hasFVar)
  return firstOf (closed.map fun h => step s!"exact absurd {h.userName} (by decide +kernel)")

/-- Puts the known input in the place of its variables. -/
private def substituted (next : Solver) : Solver := flatten <| attempt "injections" <| attempt "subst_vars" next

/-- Shows that the hypotheses rule out the inputs that were changed, which is the usual case. -/
private def outside : Solver :=
  step s!"clear {old}\nexfalso" <| substituted <| firstOf [absurdity, computed (hasty finish)]

/-- Settles what is left where the change applies. -/
private def atChange : Solver := attempt "injections" <| attempt "subst_vars" <| named <| look fun _ => do
  let names := (← hypotheses).map (toString ·.userName)
  let closed := (← locals fun d => not <$> isProp d.type).isEmpty
  let whole := if names.isEmpty then evaluate else step s!"revert {" ".intercalate names}" evaluate
  return firstOf [evaluate, if closed then whole else fail, absurdity, share 40 (hasty finish), computed climb]

private def freshName (base : Name) : MetaM String := do (pattern base (mkConst ``Nat)).run' (← localNames)

/-- Tactics that leave implications between the parts of two statements of one form. -/
private def partwise (before target : Expr) : MetaM (List String) := do
  let x ← freshName `x
  let rules := [(``And, "And.imp ?_ ?_"), (``Or, "Or.imp ?_ ?_"), (``Not, "mt ?_"), (``Exists, s!"Exists.imp (fun {x} => ?_)")]
  if target.isArrow && before.isArrow then return [s!"intro {x}\nrefine imp_imp_imp ?_ ?_ {old} {x}"]
  return rules.filterMap fun (form, rule) =>
    if target.isAppOf form && before.isAppOf form then s!"refine {rule} {old}" else none

/-- Proves the target from the hypothesis `old`, by following the form that they share. -/
partial def carried (depth : Nat) : Solver := named <| look fun target => do
  let some before := (← hypotheses).find? (·.userName == old) |>.map (·.type) | return atChange
  if before == target then return step s!"exact {old}"
  let last := firstOf [share 5 (step s!"exact {old}"), atChange]
  if depth == 0 then return last
  let next := carried (depth - 1)
  if target.isForall && before.isForall && before.bindingDomain! == target.bindingDomain! then
    let isPremise ← isProp target.bindingDomain!
    let x ← freshName (if isPremise then `h else target.bindingName!)
    return step s!"intro {x}\nspecialize {old} {x}" next last
  if let some condition := ownCondition? target before <|> ownCondition? before target then
    let h ← freshName `h
    -- `rw` reaches into instances and proofs, and `simp` under binders.
    let rewritten (rule : String) (next : Solver) :=
      let everywhere := s!"simp only [{rule} {h}] at {old} ⊢"
      step s!"rw [{rule} {h}]" (attempt everywhere next) (step everywhere next)
    let inside := firstOf [share 30 outside, rewritten "if_pos" (substituted (firstOf [share 30 evaluate, next]))]
    return step s!"by_cases {h} : {← source condition}" <| look fun _ => do
      let isMet ← (← hypotheses).anyM fun given => pure (given.userName.toString == h) <&&> isDefEq given.type condition
      return if isMet then inside else rewritten "if_neg" next
  let some bound := ownIf? target before <|> ownIf? before target | return last
  if target.isAppOf ``Iff then return step s!"rw [iff_def] at {old} ⊢" next last
  let parts := (← partwise before target).map fun tactic => share 70 (step tactic (step s!"clear {old}\nintro {old}" next))
  let refuting := s!"grind{← lemmaList (← definitions [bound.getArg! 1])}"
  let underBinders := share 30 (step s!"simp (disch := {refuting}) only [if_neg]\nexact {old}")
  return firstOf (underBinders :: parts ++ [last])

/-- For a goal `P f → Q f → .. → P g ∧ ..`: each conjunct from its own hypothesis, or else from all of them. -/
def change : Solver := look fun target => forallTelescope target fun premises conclusion => do
  let heads ← premises.toList.mapM fun premise => return (← inferType premise).getAppFn.constName?
  let claims := conjuncts conclusion
  let env ← getEnv
  let twin? (claim : Expr) := (claim.getAppFn.constName?.filter (!isLibrary env ·)).bind (heads.idxOf? <| some ·)
  unless !target.hasFVar && (← premises.allM (isProof ·)) && claims.all (twin? · |>.isSome) do return fail
  let names := (List.range premises.size).map (s!"h{· + 1}")
  let one : Solver := look fun claim => do
    let some i := twin? claim | return fail
    let predicate ← unresolveNameGlobalAvoidingLocals claim.getAppFn.constName!
    let open_ := s!"have {old} := {names[i]!}\nclear {" ".intercalate names}\ndsimp only [{predicate}] at {old} ⊢"
    return firstOf [share 70 (step open_ (carried 24)), share 30 climb]
  let split := if claims.length == 1 then one else step (apart conclusion) one
  return step s!"intro {" ".intercalate names}" split

/-- All that the prover knows. -/
def start : Solver := firstOf [change, climb]

end Ladder
