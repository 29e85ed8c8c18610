import TightspecCommands

/-!
Finds what a command uses that its terms do not show: syntax, the macros and elaborators behind it, and lemmas
that `simp` applies without a trace in the proof.
-/
open Lean Elab

namespace Tightspec.Survey

def infos (state : Command.State) : Array Info :=
  state.infoState.substituteLazy.get.trees.foldl (init := #[]) fun all tree =>
    tree.foldInfo (init := all) fun _ info all => all.push info

/-- The constants that the source names. -/
def named (infos : Array Info) : Array Name :=
  infos.filterMap fun | .ofTermInfo { expr, .. } => expr.getAppFn.constName? | _ => none

/-- The constants under what is written within `part`. -/
def namedIn (part : Syntax) (infos : Array Info) : Array Name :=
  infos.flatMap fun info => Id.run do
    let .ofTermInfo { expr, stx, .. } := info | return #[]
    let (some whole, some start) := (part.getRange?, stx.getPos?) | return #[]
    return if whole.contains start then expr.getUsedConstants else #[]

/-- The kinds of syntax in `stx`. Each is the name of the constant that declares it. -/
private def kinds (stx : Syntax) : NameSet := Id.run do
  let mut found := {}
  for part in stx.topDown do
    found := found.insert part.getKind
  return found

/-- The syntax that `stx` is written in or expands to, with its macros and elaborators. -/
def syntaxUsed (env : Environment) (isOwn : Name → Bool) (stx : Syntax) (infos : Array Info) : Array Name :=
  let written := (infos.foldl (·.insert ·.stx.getKind) (kinds stx)).toArray.filter isOwn
  let rules (kind : Name) :=
    (macroAttribute.getEntries env kind).map (·.declName)
      ++ (Term.termElabAttribute.getEntries env kind).map (·.declName)
      ++ (Tactic.tacticElabAttribute.getEntries env kind).map (·.declName)
      ++ (Command.commandElabAttribute.getEntries env kind).map (·.declName)
  -- Of the rules that extend Lean's own syntax, such as `trivial`, only those that ran count.
  let ran := infos.filterMap (·.toElabInfo?.map (·.elaborator))
  written ++ written.flatMap (rules · |>.toArray) ++ ran

/-- `state`, in which each call of `simp` does or does not say which lemmas it used. -/
def tracingSimp (state : Command.State) (on : Bool) : Command.State :=
  let set (scope : Command.Scope) := { scope with opts := scope.opts.setBool `tactic.simp.trace on }
  { state with scopes := state.scopes.modifyHead set }

/-- The lemmas that `simp` says it used, in the messages of a command that ran under `tracingSimp`. -/
def simpUsed (state : Command.State) : IO (Array Name) := do
  let scope := state.scopes.head!
  let mut found := #[]
  for message in state.messages.toArray.filter (·.severity matches .information) do
    let text ← message.data.toString
    for word in (text.map fun c => if c.isWhitespace || "[],←↓↑".contains c then ' ' else c).splitOn " " do
      found := found ++ (resolvedIn state.env scope word.toName).map (·.1)
  return found

end Tightspec.Survey
