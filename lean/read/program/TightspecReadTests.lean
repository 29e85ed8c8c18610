import TightspecCommands

/-! Finds what the `#guard`s and the closed `example`s of a file claim. -/
open Lean Elab

namespace Tightspec.Read

structure Test where
  start : Position
  /-- The source of the claim, and the rest of the line on which the command ends. -/
  text : String
  trailer : String
  claim : Expr

private def claimOf (term : Syntax) (isBool : Bool) : TermElabM Expr := Term.withoutErrToSorry do
  let e ← Term.elabTermEnsuringType term (some (if isBool then mkConst ``Bool else mkSort .zero))
  Term.synthesizeSyntheticMVarsNoPostponing
  instantiateMVars (← (if isBool then Meta.mkEq e (mkConst ``Bool.true) else pure e))

/-- Runs `action` under the `open … in` and `set_option … in` that `stx` starts with. -/
private partial def inScope (stx : Syntax) (action : Command.CommandElabM Unit) : Command.CommandElabM Unit := do
  if stx.isOfKind ``Parser.Command.in then Command.elabCommand stx[0]; inScope stx[2] action else action

def tests (file : Elaborated) : IO (Array Test) := do
  let source := file.fileMap.source
  unless source.has "#guard" || source.has "example" do return #[]
  let found ← IO.mkRef #[]
  forCommands file fun stx state => do
    let some (term, isBool) := test? stx | runCommand file stx state (Command.elabCommandTopLevel stx)
    discard <| runCommand file stx state <| inScope stx <| Command.liftTermElabM do
      -- A `match` declares helpers, which go with the test's environment.
      let claim ← Meta.deltaExpand (← claimOf term isBool) (!state.env.contains ·)
      let last := file.fileMap.toPosition (stx.getTailPos?.getD 0)
      unless claim.hasMVar || claim.hasSorry do
        found.modify (·.push {
          claim, start := file.fileMap.toPosition (((tokens stx)[0]?.bind (·.getPos?)).getD 0)
          text := ((term.getSubstring? false false).map (·.toString)).getD ""
          trailer := (((source.splitOn "\n").getD (last.line - 1) "").drop last.column).copy })
    return state
  found.get

end Tightspec.Read
