import TightspecFile

/-! Tells the errors that leave every statement standing from those that do not. -/
open Lean Meta

namespace Tightspec.Read

structure Fault where
  line : Nat
  column : Nat
  message : String
  /-- The declaration in whose proof or body it lies, or `example` in a test. Otherwise a statement is lost. -/
  within : Option String
  /-- The command around it, if that states a theorem. -/
  statement : Option String
  command : String
  /-- It lies in a `BrokenTest`. -/
  inTest : Bool
  deriving ToJson

/-- A `#guard`, a `#guard_msgs` or an `example` that has an error. -/
structure BrokenTest where
  line : Nat
  column : Nat
  text : String
  error : String
  deriving ToJson

/-- The file's commands as they were written. Only the elaborator's record keeps their syntax. -/
def commandsOf (file : Elaborated) : Array Syntax :=
  file.infoTrees.filterMap fun tree => (tree.findInfo? (· matches .ofCommandInfo _)).map (·.stx)

/-- The one of `commands` that declares `name`. -/
def commandOf? (file : Elaborated) (commands : Array Syntax) (name : Name) : Option Syntax := do
  let place := file.fileMap.ofPosition (← file.position? name)
  commands.find? (·.getRange?.any (·.contains place))

/-- The bytes of the source that give a function its value, and those of the `:=` with which they may start. -/
structure Body where
  whole : Nat × Nat
  assignment : Option (Nat × Nat)
  deriving ToJson, FromJson

def body? (file : Elaborated) (commands : Array Syntax) (function : Name) : Option Body := do
  guard !(file.env.isImportedConst function)
  let place := file.fileMap.ofPosition (← file.position? function)
  let declaration ← (← commandOf? file commands function).find? fun part =>
    part.isOfKind ``Parser.Command.definition && part.getRange?.any (·.contains place)
  let bytes (part : Syntax) := part.getRange?.map fun range => (range.start.byteIdx, range.stop.byteIdx)
  let value := declaration[3]
  return { whole := ← bytes value, assignment := if value.isOfKind ``Parser.Command.declValSimple then bytes value[0] else none }

/-- The tests among a command and those inside it. -/
private partial def testsIn (stx : Syntax) : Array Syntax :=
  -- `#guard_msgs` starts with its doc comment.
  let isGuard (word : Syntax) := word.isAtom && word.getAtomVal.trimAscii.startsWith "#guard"
  if stx.isOfKind ``Parser.Command.example || isGuard stx[0] || isGuard stx[1] then #[stx]
  else if stx[1].isOfKind ``Parser.Command.example then #[stx[1]]
  else if stx.isOfKind ``Parser.Command.in then testsIn stx[2]
  else #[]

private def isAbout (file : Elaborated) (stx : Syntax) (message : Message) : Bool :=
  stx.getRange?.any (·.contains (file.fileMap.ofPosition message.pos))

def brokenTests (file : Elaborated) : IO (Array BrokenTest) :=
  ((commandsOf file).flatMap testsIn).filterMapM fun test => do
    let some error := file.messages.find? fun message => message.severity == .error && isAbout file test message
      | return none
    let words := test.getArgs.filter fun part => !part[0].isOfKind ``Parser.Command.docComment
    let some source := (mkNullNode words).getSubstring? false false | return none
    let ⟨line, column⟩ := file.fileMap.toPosition source.startPos
    return some { line, column, text := source.toString, error := ← error.data.toString }

/-- Whether a part of `e` other than a proof failed to elaborate. -/
private def isDamaged (e : Expr) : MetaM Bool := do
  unless e.hasSyntheticSorry do return false
  let erased ← transform e (pre := fun part => return if ← isProof part then .done (mkConst ``True.intro) else .continue)
  return erased.hasSyntheticSorry

/-- Whether what the constant states is whole: its type and, for a predicate, its body. -/
private def stands (info : ConstantInfo) : MetaM Bool := do
  if ← isDamaged info.type then return false
  let some value := info.value? | return true
  not <$> (isPropFormerType info.type <&&> isDamaged value)

/-- The first and the last of the lines around `line` that belong together, going by indentation. -/
private def commandAround (lines : Array String) (line : Nat) : Nat × Nat := Id.run do
  let starts (i : Nat) := lines[i]!.toList.head?.any fun c => c.isAlpha || c == '@' || c == '#'
  let mut (first, last) := (min (line - 1) (lines.size - 1), line)
  while first > 0 && !starts first do first := first - 1
  while last < lines.size && !starts last do last := last + 1
  return (first + 1, last)

private def statesTheorem (text : String) : Bool := text.has "theorem " || text.has "lemma "

def faults (file : Elaborated) : IO (Array Fault) := do
  let errors := file.messages.filter (·.severity == .error)
  if errors.isEmpty then return #[]
  let lines := (file.fileMap.source.splitOn "\n").toArray
  let ranges := file.declared.filterMap fun info =>
    (declRangeExt.find? (level := .server) file.env info.name).map fun ranges => (info, ranges.range)
  let tests := (commandsOf file).flatMap testsIn
  errors.mapM fun error => do
    let test := tests.find? (isAbout file · error)
    let (first, last) := commandAround lines error.pos.line
    let command := "\n".intercalate (lines.extract (first - 1) last).toList
    let after (pos : Position) := ("\n".intercalate (lines.extract (pos.line - 1) last).toList).drop pos.column |>.copy
    -- After a syntax error in a proof, the declaration ends where the parser gave up.
    let around := ranges.filter fun (_, range) => !error.pos.lt range.pos &&
      (!range.endPos.lt error.pos || first ≤ range.endPos.line && !statesTheorem (after range.endPos))
    let within ← match around.qsort (fun a b => b.2.endPos.lt a.2.endPos) |>.toList with
      | (outer, _) :: _ =>
        let whole ← file.runMeta (stands outer)
        pure (if whole then some (privateToUserName outer.name).toString else none)
      | [] => pure (if command.startsWith "example" || command.startsWith "#" then some "example" else none)
    let declares := test.any fun test => (test.find? (·.isOfKind ``Parser.Command.declId)).isSome
    return { line := error.pos.line, column := error.pos.column, message := ← error.data.toString
             within := if test.isSome && !declares then some "example" else within, inTest := test.isSome
             command, statement := if statesTheorem command then some command else none }

end Tightspec.Read
