import TightspecFile

/-! Runs a file's commands again, one at a time. A test leaves nothing in the environment, so only this finds it. -/
open Lean Elab

namespace Tightspec

/-- The words and signs of `stx`, but for doc comments. -/
partial def tokens (stx : Syntax) : Array Syntax :=
  match stx with
  | .node _ kind args => if kind == ``Parser.Command.docComment then #[] else args.flatMap tokens
  | _ => if stx.getPos?.isSome then #[stx] else #[]

/-- What a `#guard`, or an `example` with no parameters, claims; and whether that is a `Bool`. -/
partial def test? (stx : Syntax) : Option (Syntax × Bool) :=
  if stx.isOfKind ``Parser.Command.in then test? stx[2]
  else if stx[0].isToken "#guard" then some (stx[1], true)
  else if stx[1].isOfKind ``Parser.Command.example && stx[1][1][0].getArgs.isEmpty then
    stx[1][1][1].getOptional?.map (·[1], false)
  else none

/-- The state after `action` has run in the place of `stx`. Its messages are that action's alone. -/
def runCommand (file : Elaborated) (stx : Syntax) (state : Command.State) (action : Command.CommandElabM Unit) : IO Command.State := do
  let context : Command.Context :=
    { fileName := file.path, fileMap := file.fileMap, cmdPos := stx.getPos?.getD 0, snap? := none, cancelTk? := none }
  let cell ← IO.mkRef { state with messages := {} }
  discard <| IO.FS.withIsolatedStreams (action context cell).toBaseIO
  cell.get

/-- Calls `step` on each command and the state before it, for the state after it. -/
def forCommands (file : Elaborated) (step : Syntax → Command.State → IO Command.State) : IO Unit := do
  let input := Parser.mkInputContext file.fileMap.source file.path
  let mut (_, position, _) ← Parser.parseHeader input
  let mut state := Command.mkState file.imported {} (internal.cmdlineSnapshots.set (Elab.async.set file.options false) false)
  repeat
    let scope := state.scopes.head!
    let context := { env := state.env, options := scope.opts, currNamespace := scope.currNamespace, openDecls := scope.openDecls }
    let (stx, next, _) := Parser.parseCommand input context position {}
    if Parser.isTerminalCommand stx then break
    (state, position) := (← step stx state, next)

end Tightspec
