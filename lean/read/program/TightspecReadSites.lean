import TightspecReadBasic

/-!
Where the source divides, panics, or reads what may not be there. A term has no positions, so the translation
gives each such operation a key, and the elaborator's record says where a declaration has that key.
-/
open Lean Elab

namespace Tightspec.Read

/-- The operation, and then the variables of its operands. -/
def siteKey? (context : LocalContext) (name : Name) (args : Array Expr) : Option String := do
  guard ([``HDiv.hDiv, ``HMod.hMod, ``Inv.inv, ``panicWithPosWithDecl].contains name ||
    name.isStr && name.getString!.endsWith "!")
  guard (args.size > 1)
  let variables := ((args.extract (args.size - 2)).foldl collectFVars {}).fvarIds.filterMap context.find?
  return " ".intercalate (name.toString :: (variables.filter (!·.isAuxDecl)).toList.map (written ·.userName))

structure Site where
  key : String
  /-- The declaration, and the operation within it. -/
  within : Place
  line : Nat
  column : Nat
  deriving ToJson

/-- The sites under `tree`, outermost first. Those in tactic blocks are left out. -/
private partial def sitesUnder (context? : Option ContextInfo) : InfoTree → StateT (Array Site) M Unit
  | .context outer tree => sitesUnder (outer.mergeIntoOuter? context?) tree
  | .hole _ | .node (.ofTacticInfo _) _ => pure ()
  | .node info children => do
    if let (.ofTermInfo term, some context) := (info, context?) then record context term
    children.forM (sitesUnder (info.updateContext? context?))
where record (context : ContextInfo) (term : TermInfo) : StateT (Array Site) M Unit := do
  let e := term.expr.consumeMData
  unless e.isMVar || (e.getAppFn.constName?.bind (siteKey? {} · e.getAppArgs)).isSome do return
  let e := (instantiateMVarsCore context.mctx e).1.consumeMData
  let some key := e.getAppFn.constName?.bind (siteKey? term.lctx · e.getAppArgs) | return
  let (some declaration, some start) := (context.parentDecl?, term.stx.getPos?) | return
  let some within ← (placeOf declaration : M _) | return
  let ⟨line, column⟩ := context.fileMap.toPosition start
  modify (·.push { key, within, line, column })

def sites (file : Elaborated) : M (Array Site) := Prod.snd <$> (file.infoTrees.forM (sitesUnder none)).run #[]

end Tightspec.Read
