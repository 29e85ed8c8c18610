import TightspecCommands

/-!
Says of each command of a file how long it is, how long it takes, and what it declares and uses.
`survey.go` has the other end.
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
  after.toKernelEnv.constants.foldStage2
    (fun all name info => if before.toKernelEnv.constants.contains name then all else all.push info) #[]

def describe (map : FileMap) (stx : Syntax) (before after : Command.State) (nanoseconds : Array Nat) : Entry :=
  let all := tokens stx
  let isValue (part : Syntax) :=
    [``Parser.Command.declValSimple, ``Parser.Command.declValEqns, ``Parser.Command.whereStructInst].any part.isOfKind
  let value := ((stx.find? isValue).map tokens).getD #[]
  let proof := value.toList.dropWhile fun token => token.isToken ":=" || token.isToken "by"
  let declared := added before.env after.env
  let own (names : Array Name) := ((names.filter (isOwn after.env)).map written).toList.eraseDups.toArray
  let isTest := (test? stx).isSome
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
  let entries ← IO.mkRef #[]
  forCommands file fun stx state => do
    let mut (after, times) := (state, #[])
    for _ in [:repeats] do
      let start ← IO.monoNanosNow
      after ← runCommand file stx state (Command.elabCommandTopLevel stx)
      times := times.push ((← IO.monoNanosNow) - start)
    entries.modify (·.push (describe file.fileMap stx state after times))
    return after
  entries.get

end Tightspec.Survey

def main : IO Unit := Tightspec.serve Tightspec.Survey.survey
