import TightspecElab

/-!
Runs a file's commands again, one at a time, and says of each how long it is, how long it takes,
and what it declares and uses. `survey.go` has the other end.
-/
open Lean Elab

namespace Tightspec.Survey

structure Entry where
  line : Nat
  lastLine : Nat
  isTest : Bool
  failed : Bool
  /-- The lines that hold code: in all, before the proof or body, and in it. -/
  lines : Nat
  statementLines : Nat
  proofLines : Nat
  declares : Array String
  /-- The constants from outside Lean's own library that it rests on directly, and those that its statement names. -/
  uses : Array String
  states : Array String
  /-- Whether it defines data or a function, and no proposition, type or instance. -/
  computes : Bool
  nanoseconds : Array Nat
  deriving ToJson

partial def tokens (stx : Syntax) : Array Syntax :=
  match stx with
  | .node _ kind args => if kind == ``Parser.Command.docComment then #[] else args.flatMap tokens
  | _ => if stx.getPos?.isSome then #[stx] else #[]

def countLines (map : FileMap) (parts : Array Syntax) : Nat :=
  (parts.toList.filterMap (·.getPos?.map (map.toPosition · |>.line))).eraseDups.length

def written (name : Name) : String := (privateToUserName name).toString

def isOwn (env : Environment) (name : Name) : Bool :=
  (env.getModuleIdxFor? name).all fun i => ![`Init, `Std, `Lean].contains env.header.moduleNames[i.toNat]!.getRoot

/-- The constants that the source names. A test declares nothing, so only this tells what it is about. -/
def named (trees : PersistentArray InfoTree) : Array Name :=
  trees.foldl (init := #[]) fun all tree => tree.foldInfo (init := all) fun _ info all =>
    if let .ofTermInfo { expr, .. } := info then all ++ expr.getUsedConstants else all

def added (before after : Environment) : Array ConstantInfo :=
  after.toKernelEnv.constants.foldStage2 (init := #[]) fun all name info =>
    if before.toKernelEnv.constants.contains name then all else all.push info

def runCommand (input : Parser.InputContext) (stx : Syntax) (state : Command.State) : IO (Command.State × Nat) := do
  let context : Command.Context :=
    { fileName := input.fileName, fileMap := input.fileMap, cmdPos := stx.getPos?.getD 0, snap? := none, cancelTk? := none }
  let cell ← IO.mkRef { state with messages := {} }
  let start ← IO.monoNanosNow
  discard <| IO.FS.withIsolatedStreams (Command.elabCommandTopLevel stx #[] context cell).toBaseIO
  return (← cell.get, (← IO.monoNanosNow) - start)

def describe (map : FileMap) (stx : Syntax) (before after : Command.State) (nanoseconds : Array Nat) : Entry :=
  let all := tokens stx
  let isValue (part : Syntax) :=
    [``Parser.Command.declValSimple, ``Parser.Command.declValEqns, ``Parser.Command.whereStructInst].any part.isOfKind
  let value := ((stx.find? isValue).map tokens).getD #[]
  let proof := value.toList.dropWhile fun token => token.isToken ":=" || token.isToken "by"
  let declared := added before.env after.env
  let own (names : Array Name) := ((names.filter (isOwn after.env)).map written).toList.eraseDups.toArray
  let isTest := (stx.find? fun part => part.isOfKind ``Parser.Command.example || part.isToken "#guard").isSome
  let mentioned := if isTest then named after.infoState.trees else #[]
  let lineOf (part : Option Syntax) := (map.toPosition ((part.bind (·.getPos?)).getD 0)).line
  { line := lineOf all[0]?, lastLine := lineOf all.back?, isTest, failed := after.messages.hasErrors, nanoseconds
    lines := countLines map all, proofLines := countLines map proof.toArray
    statementLines := countLines map (all.extract 0 (all.size - value.size))
    declares := declared.map (written ·.name)
    uses := own (mentioned ++ declared.flatMap (·.getUsedConstantsAsSet.toArray))
    states := own (declared.flatMap fun info => if info.isTheorem && !info.name.isInternalDetail then info.type.getUsedConstants else #[])
    computes := (stx.find? (·.isOfKind ``Parser.Command.definition)).isSome &&
      declared.all fun info => info.name.isInternalDetail || !info.type.getForallBody.isSort }

def survey (file : Elaborated) (repeats : Nat) : IO (Array Entry) := do
  let input := Parser.mkInputContext file.fileMap.source file.path
  let mut (_, position, _) ← Parser.parseHeader input
  let mut state := Command.mkState file.imported {} (internal.cmdlineSnapshots.set (Elab.async.set file.options false) false)
  let mut entries := #[]
  repeat
    let scope := state.scopes.head!
    let context := { env := state.env, options := scope.opts, currNamespace := scope.currNamespace, openDecls := scope.openDecls }
    let (stx, next, _) := Parser.parseCommand input context position {}
    if Parser.isTerminalCommand stx then break
    let mut (after, times) := (state, #[])
    for _ in [:repeats] do
      let (outcome, time) ← runCommand input stx state
      (after, times) := (outcome, times.push time)
    entries := entries.push (describe file.fileMap stx state after times)
    (state, position) := (after, next)
  return entries

end Tightspec.Survey

def main : IO Unit := Tightspec.serve Tightspec.Survey.survey
