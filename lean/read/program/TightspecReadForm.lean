import TightspecReadBasic

/-!
What the shape of a statement shows without any translation: that it is `True` in disguise, that it
repeats its hypotheses, that Lean bound a variable by itself. `form.go` has the other end.
-/
open Lean Meta Elab

namespace Tightspec.Read

structure Form.Binder where
  name : String
  text : String
  deriving ToJson

/-- `core.Form` says what the fields mean. -/
structure Form where
  hollow : Bool := false
  opened : Array String := #[]
  repeats : Array Form.Binder := #[]
  absurd : Bool := false
  dependent : Bool := false
  named : Bool := false
  autobound : Array Form.Binder := #[]
  /-- The names that the statement binds, if Lean bound one of them. -/
  binders : Array String := #[]
  deriving ToJson

namespace Form

/-- Writes out the user's definition at the head of `e`. A case split stays: one case may well be `True`. -/
def open? (e : Expr) : M (Option (Name × Expr)) := do
  let .const name levels := e.getAppFn | return none
  let env ← getEnv
  let some info@(.defnInfo _) := env.find? name | return none
  if !(← isUser name) || isMatcherCore env name || env.isProjectionFn name || (← isRecursiveDefinition name) then
    return none
  return some (name, (← instantiateValueLevelParams info levels).beta e.getAppArgs)

/-- Whether it is news that `type` has a value: it is a proof, or holds one, and no instance gives a value. -/
def isClaim (type : Expr) : M Bool := do
  if ← isProp type then return true
  if (← trySynthInstance (← mkAppM ``Nonempty #[type])) matches .some _ then return false
  let type ← whnf type
  if type.getAppFn.isFVar then return true
  let some (.inductInfo info) := (← getEnv).find? type.getAppFn.constName | return false
  if info.numIndices > 0 then return true
  info.ctors.allM fun ctor => do
    forallTelescope (← getConstInfo ctor).type fun fields _ => (fields.extract info.numParams).anyM (isProof ·)

/-- The definitions through which `claim` is `True`, if it is. -/
partial def hollow? (claim : Expr) : OptionT M (Array Name) := do
  let claim := claim.consumeMData.headBeta
  match claim with
  | .forallE name type body info => withLocalDecl name info type fun x => hollow? (body.instantiate1 x)
  | .letE _ _ value body _ => hollow? (body.instantiate1 value)
  | _ =>
    match_expr claim with
    | True => return #[]
    | And a b => return (← hollow? a) ++ (← hollow? b)
    | Iff a b => return (← hollow? a) ++ (← hollow? b)
    | Or a b => hollow? a <|> hollow? b
    | Exists type predicate =>
      let inner ← withLocalDeclD `x type fun x => hollow? (.app predicate x)
      if ← (isClaim type : M _) then return inner ++ (← hollow? type)
      return inner
    | _ =>
      let (name, body) ← OptionT.mk (open? claim)
      return #[name] ++ (← hollow? body)

/-- What `∧`, the user's definitions and the user's structures of proofs join in `claim`. -/
partial def conjuncts (claim : Expr) : M (Array Expr) := do
  let claim := claim.consumeMData.headBeta
  if let some (a, b) := claim.and? then return (← conjuncts a) ++ (← conjuncts b)
  if let some (_, body) ← open? claim then return ← conjuncts body
  let name := claim.getAppFn.constName
  let env ← getEnv
  unless isNonRecStructure env name && (← isUser name) do return #[claim]
  withLocalDeclD `h claim fun h => do
    let fields ← (getStructureFields env name).mapM fun field => do inferType (← mkProjection h field)
    if fields.any (·.containsFVar h.fvarId!) then return #[claim]
    fields.flatMapM conjuncts

/-- Whether the theorem stands in the namespace of the predicate, as one that takes it apart or builds it does. -/
def isAccessor (name : Name) (claim : Expr) : Bool :=
  claim.consumeMData.getAppFn.constName?.any (privateToUserName · == (privateToUserName name).getPrefix)

/-- The hypotheses that have each conjunct of the conclusion among theirs, or none. -/
def repeated (name : Name) (hypotheses : Array Expr) (conclusion : Expr) : M (Array Expr) := do
  let claims ← hypotheses.mapM (inferType ·)
  if claims.isEmpty || (claims.push conclusion).any (isAccessor name) then return #[]
  let given := hypotheses.zip (← claims.mapM conjuncts)
  let mut used := #[]
  for part in ← conjuncts conclusion do
    let some (h, _) := given.find? (·.2.contains part) | return #[]
    used := used.push h
  return hypotheses.filter used.contains

def isEmptyOutright (type : Expr) : M Bool := do
  if (← isProp type) || !(← userConstants type).isEmpty then return false
  if type.isAppOfArity ``Fin 1 then return ← withDefault (isDefEq type.appArg! (mkNatLit 0))
  return (← getEnv).find? type.getAppFn.constName matches some (.inductInfo { ctors := [], .. })

def isAbsurd (xs : Array Expr) (conclusion : Expr) : M Bool := do
  let types ← xs.mapM fun x => return (← inferType x).consumeMData
  let claims ← types.filterM (isProp ·)
  let arbitrary := conclusion.getAppFn.fvarId?.any fun p => !claims.any (·.containsFVar p)
  pure (conclusion.isFalse || arbitrary) <||> types.anyM isEmptyOutright

def isNamed (conclusion : Expr) : M Bool := do
  let args := (← valuesOf conclusion.getAppArgs).toList
  return (← open? conclusion).isSome && args.all (·.isFVar) && args.eraseDups.length == args.length

def describe (x : Expr) : M Binder := do
  let name ← x.fvarId!.getUserName
  let text := (← withDefault do ppExpr (← inferType x)).pretty 100000
  return { name := if name.hasMacroScopes then "" else name.toString, text }

partial def boundIn : Expr → Array Name
  | .forallE name type body _ | .lam name type body _ => #[name] ++ boundIn type ++ boundIn body
  | .app fn arg => boundIn fn ++ boundIn arg
  | .mdata _ inner => boundIn inner
  | _ => #[]

private partial def hintsUnder (context? : Option ContextInfo) : InfoTree → StateM (NameMap (Array String)) Unit
  | .context outer tree => hintsUnder (outer.mergeIntoOuter? context?) tree
  | .hole _ | .node (.ofTacticInfo _) _ | .node (.ofTermInfo _) _ => pure ()
  | .node (.ofCustomInfo info) children => do
    if let (some { label := .name label, .. }, some owner) := (InlayHint.ofCustomInfo? info, context?.bind (·.parentDecl?)) then
      modify (·.insert owner ((label.drop 2 |>.dropEnd 1 |>.copy).splitOn " ").toArray)
    children.forM (hintsUnder context?)
  | .node _ children => children.forM (hintsUnder context?)

end Form

/-- The variables that Lean bound by itself, by declaration. It keeps them only as a hint for the editor, ` {a b}`. -/
def autobound (file : Elaborated) : NameMap (Array String) := (file.infoTrees.forM (Form.hintsUnder none)).run {} |>.2

open Form in
/-- The form of the statement `type` of the declaration `name`, in which Lean bound the names `unasked`. -/
def formOf (name : Name) (type : Expr) (unasked : Array String) : M Form := do
  let form ← attempt <| bounded <| forallTelescope type fun xs conclusion => do
    let conclusion := conclusion.consumeMData
    let hypotheses ← xs.filterM (isProof ·)
    let opened? ← (hollow? conclusion).run
    let implicit ← (← valuesOf xs).filterM fun x => do
      let decl ← x.fvarId!.getDecl
      return decl.binderInfo.isImplicit && unasked.contains decl.userName.toString
    return {
      hollow := opened?.isSome, opened := (opened?.getD #[]).toList.eraseDups.toArray.map written
      repeats := ← (← repeated name hypotheses conclusion).mapM describe
      absurd := ← isAbsurd xs conclusion
      dependent := hypotheses.any (conclusion.containsFVar ·.fvarId!)
      named := ← isNamed conclusion
      autobound := ← implicit.mapM describe
      binders := if implicit.isEmpty then #[] else ((boundIn type).filter (!·.hasMacroScopes)).map toString : Form }
  return form.toOption.getD {}

end Tightspec.Read
