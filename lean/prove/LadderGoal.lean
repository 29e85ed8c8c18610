import LadderSearch

/-! What the rules ask about the goal at hand. -/

open Lean Meta

namespace Ladder

/-- Returns a term as source that can stand as an argument. -/
def source (e : Expr) : MetaM String := do
  let options (o : Options) := (o.setBool `pp.coercions.types true).setBool `pp.funBinderTypes true
  let text := (← withOptions options (ppExpr e)).pretty 100000
  return if e.isFVar || text.all Char.isDigit then text else s!"({text})"

def commas (items : List String) : String := ", ".intercalate items

def locals (keep : LocalDecl → MetaM Bool) : MetaM (List LocalDecl) := do
  let decls := (← getLCtx).decls.toList.reduceOption.filter (!·.isImplementationDetail)
  let decls ← decls.mapM fun d => return d.setType (← instantiateMVars d.type).cleanupAnnotations
  decls.filterM keep

def hypotheses : MetaM (List LocalDecl) := locals (isProp ·.type)

/-- The local variables that hold data: no proofs, functions, types or instances. -/
def dataVariables : MetaM (List LocalDecl) := locals fun d =>
  return !(← isProp d.type) && !d.type.isForall && !d.type.isSort && (← isClass? d.type).isNone

/-- The target and the hypotheses. -/
def formulas (target : Expr) : MetaM (List Expr) := return target :: (← hypotheses).map (·.type)

/-- The distinct subterms that pass a test and mention no bound variable, inner ones first. -/
partial def subterms (roots : List Expr) (test : Expr → Bool) : List Expr :=
  (roots.foldl visit #[]).toList
where
  visit (found : Array Expr) (e : Expr) : Array Expr :=
    let found := match e with
      | .app .. => e.getAppArgs.foldl visit found
      | .forallE _ type body _ | .lam _ type body _ => visit (visit found type) body
      | .letE _ _ value body _ => visit (visit found value) body
      | .mdata _ inner | .proj _ _ inner => visit found inner
      | _ => found
    if test e && !e.hasLooseBVars && !found.contains e then found.push e else found

def mentions (roots : List Expr) (names : List Name) : Bool :=
  roots.any fun root => root.getUsedConstants.any names.contains

/-- The last two arguments of an application of `name`. -/
def operands? (name : Name) (e : Expr) : Option (Expr × Expr) :=
  if e.isAppOf name && e.getAppNumArgs ≥ 2 then some (e.appFn!.appArg!, e.appArg!) else none

def isLibrary (env : Environment) (name : Name) : Bool :=
  (env.getModuleIdxFor? name).any fun i =>
    [`Init, `Std, `Lean, `Batteries, `Mathlib].contains env.header.modules[i.toNat]!.module.getRoot

/-- The user's own definitions that the terms reach. -/
partial def definitions (roots : List Expr) : MetaM (List Name) := do
  let env ← getEnv
  let rec visit (seen : Array Name) (name : Name) : Array Name :=
    if seen.contains name || isLibrary env name then seen
    else if let some (.defnInfo info) := env.find? name then info.value.getUsedConstants.foldl visit (seen.push name)
    else seen
  let reached := roots.foldl (fun seen root => root.getUsedConstants.foldl visit seen) #[]
  reached.toList.filterM fun name => do
    let generated := (privateToUserName name).isInternalDetail || [name, name.getPrefix].any (isAuxRecursor env) ||
      name matches .str _ "ctorIdx" || isNoConfusion env name || env.isProjectionFn name || (← isMatcher name)
    let ofInstance := (← isInstance name) || (← isInstance name.getPrefix)
    if generated || ofInstance then return false
    -- `grind` refuses a list with a type in it.
    let isType ← forallTelescopeReducing (← getConstInfo name).type fun _ result => pure (result.isSort && !result.isProp)
    if isType then return false
    try return (← getUnfoldEqnFor? name (nonRec := true)).isSome catch _ => return false

def recursiveDefinitions (roots : List Expr) : MetaM (List Name) := do
  (← definitions roots).filterM (isRecursiveDefinition ·)

/-- Whether the goal speaks of a function that only its hypotheses describe. -/
def hasUnknowns : MetaM Bool := return !(← locals fun d => return d.type.isForall && !(← isProp d.type)).isEmpty

def indexed (roots : List Expr) : Bool := mentions roots [``GetElem?.getElem!, ``GetElem.getElem, ``GetElem?.getElem?]

/-- A list of lemmas for `simp` or `grind`, with its brackets; nothing for none. -/
def lemmaList (names : List Name) : MetaM String := do
  if names.isEmpty then return ""
  return s!" [{commas (← names.mapM fun name => toString <$> unresolveNameGlobalAvoidingLocals name)}]"

/-- Makes every local name one that a script can write. -/
def named (next : Solver) : Solver := look fun _ => do
  let names := (← locals fun _ => pure true).map (·.userName)
  return if names.any (·.hasMacroScopes) || names.eraseDups != names then step "expose_names" next else next

/-- An `rintro` pattern for a binder, which takes conjunctions and witnesses apart. -/
partial def pattern (name : Name) (type : Expr) : StateT (List Name) MetaM String := do
  let pair (first rest : String) := s!"⟨{first}, {if rest.startsWith "⟨" then ((rest.drop 1).dropEnd 1).copy else rest}⟩"
  let type := type.cleanupAnnotations
  if let some (p, q) := type.and? then return pair (← pattern name p) (← pattern name q)
  if let some (_, .lam x t body _) := type.app2? ``Exists then
    return pair (← pattern x t) (← withLocalDeclD x t fun v => pattern name (body.instantiate1 v))
  let base := if ← isProp type then `h else if name.hasMacroScopes then `x else name
  let taken ← get
  let candidates := base :: (List.range (taken.length + 1)).map fun i => base.appendAfter (toString (i + 1))
  let fresh := (candidates.find? (!taken.contains ·)).get!
  modify (fresh :: ·)
  return fresh.toString

def localNames : MetaM (List Name) := return (← locals fun _ => pure true).map (·.userName)

/-- The tactic that introduces all of the target's binders. -/
def introduction (target : Expr) : MetaM String := do
  let taken ← localNames
  forallTelescope target fun binders _ => do
    let each (binder : Expr) : StateT (List Name) MetaM String := do
      pattern (← binder.fvarId!.getUserName) (← inferType binder)
    let patterns ← (binders.toList.mapM each).run' taken
    return " ".intercalate ((if patterns.any (·.startsWith "⟨") then "rintro" else "intro") :: patterns)

/-- Takes apart the hypotheses that are conjunctions or have witnesses. -/
partial def flatten (next : Solver) : Solver := named <| look fun _ => do
  let some h := (← hypotheses).find? fun h => h.type.isAppOf ``And || h.type.isAppOf ``Exists | return next
  return step s!"obtain {← (pattern `h h.type).run' (← localNames)} := {h.userName}" (flatten next) next

end Ladder
