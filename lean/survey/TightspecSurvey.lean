import TightspecTests
import TightspecUses

/-!
Says of each command of a file how long it is, how long it takes, and what it declares and uses.
`survey.go` has the other end.
-/
open Lean Elab

namespace Tightspec.Survey

structure Entry where
  line : Nat
  lastLine : Nat
  isTest : Bool := false
  failed : Bool := false
  /-- Why a test neither passed nor failed. -/
  idle : String := ""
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
  nanoseconds : Array Nat := #[]
  deriving ToJson

/-- Counts the lines that the tokens `parts` take. A string may take several. -/
def countLines (map : FileMap) (parts : Array Syntax) : Nat := Id.run do
  let mut lines : Std.HashSet Nat := {}
  for range in parts.filterMap (·.getRange?) do
    if range.start < range.stop then
      for line in [(map.toPosition range.start).line : (map.toPosition range.stop).line + 1] do
        lines := lines.insert line
  return lines.size

/-- The proofs and bodies in `stx`. A `mutual` block has several. -/
partial def values (stx : Syntax) : Array Syntax :=
  let kinds := [``Parser.Command.declValSimple, ``Parser.Command.declValEqns, ``Parser.Command.whereStructInst]
  if kinds.any stx.isOfKind then #[stx] else stx.getArgs.flatMap values

def written (name : Name) : String := (privateToUserName name).toString

def isLeans (module : Name) : Bool := [`Init, `Std, `Lean].contains module.getRoot

def isOwn (env : Environment) (name : Name) : Bool :=
  env.contains name && (env.getModuleIdxFor? name).all fun i => !isLeans env.header.moduleNames[i.toNat]!

/-- An `attribute` command declares no constant. It goes by this name, which a proof uses along with the lemma. -/
def tagOf (name : Name) : String := s!"attribute {written name}"

/-- Describes a command. `tags` are those that earlier commands declare. -/
def describe (map : FileMap) (stx : Syntax) (before after : Command.State) (tags : Array String) : IO Entry := do
  let (all, infos, declared) := (tokens stx, infos after, added before.env after.env)
  let bodies := (values stx).map tokens
  let inBody := Std.HashSet.ofArray (bodies.flatten.map (·.getPos?))
  let proof := bodies.flatMap (·.toList.dropWhile (fun token => token.isToken ":=" || token.isToken "by") |>.toArray)
  let own (names : Array Name) := ((NameSet.ofArray names).toArray.filter (isOwn after.env)).map written
  let theorems := declared.filter fun info => info.isTheorem && !info.name.isInternalDetail
  let stated := match test? stx with
    | some (claim, _) => namedIn claim infos
    | none => theorems.flatMap (·.type.getUsedConstants)
  let used := stated ++ named infos ++ declared.flatMap (·.getUsedConstantsAsSet.toArray)
    ++ syntaxUsed before.env (isOwn before.env) stx infos ++ (← simpUsed after)
  let tagged := if (bare stx).isOfKind ``Parser.Command.attribute then namedIn (bare stx)[4] infos else #[]
  let usedTags := if theorems.isEmpty then #[] else tags.filter ((NameSet.ofArray used).toArray.map tagOf).contains
  let lineOf (part : Option Syntax) := (map.toPosition ((part.bind (·.getPos?)).getD 0)).line
  return {
    line := lineOf all[0]?, lastLine := lineOf all.back?
    lines := countLines map all, proofLines := countLines map proof
    statementLines := countLines map (all.filter (!inBody.contains ·.getPos?))
    declares := declared.map (written ·.name) ++ tagged.map tagOf
    -- A command that tags several lemmas does not bring them all into a proof that uses one.
    uses := if tagged.isEmpty then own used ++ usedTags else #[], states := own stated
    computes := (stx.find? (·.isOfKind ``Parser.Command.definition)).isSome &&
      declared.all fun info => info.name.isInternalDetail || !info.type.getForallBody.isSort }

def Entry.judged (entry : Entry) : Verdict → Entry
  | .passed => { entry with isTest := true }
  | .failed => { entry with isTest := true, failed := true }
  | .idle reason => { entry with isTest := true, idle := reason }
  | .noClaim => entry

structure Reply where
  module : String
  /-- The modules that the file sees, at any depth, but for Lean's own. -/
  imports : Array String
  commands : Array Entry
  deriving ToJson

/-- Runs each command once to see what it does, and then `repeats` times by the clock. -/
def survey (file : Elaborated) (repeats : Nat) : IO Reply := do
  let entries ← IO.mkRef (#[] : Array Entry)
  let tags ← IO.mkRef #[]
  forCommands file fun stx state => do
    let run (trace : Bool) := runCommand file stx (tracingSimp state trace) (Command.elabCommandTopLevel stx)
    let after ← run true
    let mut entry ← describe file.fileMap stx state after (← tags.get)
    if (bare stx).isOfKind ``Parser.Command.attribute then
      tags.modify (· ++ entry.declares)
    if let some (claim, isGuard) := test? stx then
      entry := entry.judged (← judge file stx state ⟨claim⟩ isGuard after.messages.hasErrors)
    for _ in [:repeats] do
      let start ← IO.monoNanosNow
      discard (run false)
      entry := { entry with nanoseconds := entry.nanoseconds.push ((← IO.monoNanosNow) - start) }
    entries.modify (·.push entry)
    return after
  let imports := file.env.header.moduleNames.filter (!isLeans ·)
  return { module := file.setup.name.toString, imports := imports.map toString, commands := ← entries.get }

end Tightspec.Survey
