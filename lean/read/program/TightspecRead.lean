import TightspecAudit
import TightspecReadFaults
import TightspecReadTests
import TightspecReadStatements

/-! Reads the theorems of one file, and all that is under them. `wire.go` has the other end. -/
open Lean Meta

namespace Tightspec.Read

structure Request where
  library : Json
  /-- Functions to describe even if no theorem mentions them. -/
  functions : Array String
  /-- Predicates on functions, to be read as theorems about unknowns. -/
  specs : Array String
  settings : Json
  audit : Audit.Request
  /-- Whether to read the tests too, which takes a second pass over the file. -/
  tests : Bool
  deriving FromJson

structure Theorem where
  name : String
  place : Option Place
  text : String
  /-- The definitions that it names, looking through predicates; those that it is about; all under it. -/
  mentions : Array String
  subjects : Array String
  reaches : Array String
  /-- Its subjects are unknown together. -/
  joint : Bool
  restates : Bool
  general : Statement
  sample : Option Statement
  deriving ToJson

structure Function where
  id : String
  constant : Name
  name : String
  place : Option Place
  reaches : Array String
  /-- It rests on an `opaque` constant of the user's, of whose compiled code the logic knows nothing. -/
  abstract : Bool
  general : Statement
  sample : Option Statement
  deriving ToJson

def describeTheorem (info : ConstantInfo) (about : Option (Array Name) := none) : M Theorem := do
  let mentions ← about.elim (mentioned info.type true) pure
  let (subjects, joint) ← about.elim (subjects info.name info.type) fun unknowns => pure (unknowns, true)
  let (general, sample) ← readTheorem info subjects
  return {
    name := written info.name, place := ← placeOf info.name, text := ← text info.type, joint, general, sample
    mentions := ← mentions.mapM identify, subjects := ← subjects.mapM identify
    reaches := ← reachFrom (← userConstants info.type)
    restates := (← attempt <| bounded <| restates info.type fun name levels => Prod.fst <$> equation name levels) matches .ok true }

/-- A `partial` definition is opaque too, but its code is what the user wrote for it. -/
def isAbstract (name : Name) : M Bool := do
  let env ← getEnv
  return env.find? name matches some (.opaqueInfo _) && !env.contains (Compiler.mkUnsafeRecName name)

def describeFunction (request : Request) (name : Name) : M Function := do
  let settings := (request.settings.getObjValAs? Settings (written name)).toOption.getD {}
  let (general, sample) ← readFunction (← getConstInfo name) settings
  return { id := ← identify name, constant := name, name := written name, place := ← placeOf name, general, sample
           reaches := ← reachFrom #[name], abstract := ← (← reach #[name]).anyM isAbstract }

/-- A test that cannot be read has no statement. -/
def describeTest (module : Name) (test : Test) : M Json := do
  let info : ConstantInfo := .axiomInfo { name := `test, levelParams := [], type := test.claim, isUnsafe := false }
  let reaches ← reachFrom (← userConstants test.claim)
  let statement := (← attempt (readTheorem info #[])).toOption.map (·.1)
  return .mkObj [("place", toJson ({ module := module.toString, line := test.start.line, column := test.start.column } : Place)),
    ("text", test.text), ("trailer", test.trailer), ("reaches", toJson reaches), ("statement", toJson statement)]

/--
Whether somebody wrote the theorem. A command generated it if the source does not spell its name,
or if the command gives it along with a definition and in another form than that of a declaration.
-/
def isWritten (file : Elaborated) (placed : Array ConstantInfo) (name : Name) : M Bool := do
  let lies (command : Syntax) (name : Name) :=
    (file.position? name).any fun position => command.getRange?.any (·.contains (file.fileMap.ofPosition position))
  let some command := (commandsOf file).find? (lies · name) | return true
  let has (test : Syntax → Bool) := (command.find? test).isSome
  let spells (word : Syntax) :=
    word.isIdent && (word.getId.replacePrefix rootNamespace .anonymous).isSuffixOf (privateToUserName name)
  if has fun part => part.isOfKind ``Parser.Command.declId && spells part[0] then return true
  if has (·.isOfKind ``Parser.Command.instance) && (← isInstance name) then return true
  pure (has spells) <&&> not <$> (placed.filter (lies command ·.name)).anyM (isCandidate ·.name)

def readAll (file : Elaborated) (request : Request) (audited : Array String) : M Json := do
  let env ← getEnv
  let placed := file.declared.filter fun info => (declRangeExt.find? (level := .server) env info.name).isSome
  let mut (theorems, generated) := (#[], #[])
  for info in placed do
    if audited.contains (written info.name) && !isReservedName env info.name && (← isProp info.type) then
      unless ← (← reach (← userConstants info.type)).anyM isCandidate do continue
      if ← isWritten file placed info.name then theorems := theorems.push (← describeTheorem info, info.type)
      else generated := generated.push (Json.mkObj [("name", written info.name), ("place", toJson (← placeOf info.name))])
  let mut names ← theorems.flatMapM (mentioned ·.2 true)
  let candidates ← (placed.map (·.name)).filterM isCandidate
  names := names ++ candidates.filter (request.functions.contains <| written ·)
  let mut (specs, refused) := (#[], #[])
  for info in placed.filter (request.specs.contains <| written ·.name) do
    match ← attempt (assume info) with
    | .error reason => refused := refused.push (Json.mkObj [("place", toJson (← placeOf info.name)), ("reason", reason)])
    | .ok (claim, unknowns) => (specs, names) := (specs.push (← describeTheorem claim unknowns), names ++ unknowns)
  let tests ← (← if request.tests then (tests file : IO _) else pure #[]).mapM (describeTest file.setup.name)
  let functions ← names.toList.eraseDups.mapM (describeFunction request)
  let typed ← (← candidates.filterM fun name => return (← resultOf name).isAppOf ``Subtype).mapM fun name =>
    return Json.mkObj [("id", ← identify name), ("name", written name), ("place", toJson (← placeOf name))]
  let state ← get
  let datas ← state.datas.toList.filterMapM fun (name, data) => data.toOption.join.mapM fun data =>
    return (← identify name, toJson data)
  return .mkObj [
    ("theorems", toJson (theorems.map (·.1))), ("specs", toJson specs), ("refused", .arr refused),
    ("tests", .arr tests), ("functions", toJson functions), ("names", toJson (placed.map (written ·.name))),
    ("definitions", .mkObj (state.definitions.toList.filterMap fun (key, d) => d.map (key, toJson ·))),
    ("datas", .mkObj datas), ("typed", .arr typed), ("generated", .arr generated), ("sites", toJson (← sites file))]

/-- The file's last environment. Under the module system, it is imported anew with nothing hidden. -/
def inFull (file : Elaborated) : IO Environment := do
  unless file.env.header.isModule do return file.env
  IO.FS.withTempDir fun dir => do
    let olean := dir / "File.olean"
    writeModule file.env olean
    let parts := #[olean, olean.addExtension "server", olean.addExtension "private"]
    let own : ImportArtifacts := .ofArrays #[parts, #[dir / "File.ir.sig", dir / "File.ir"]]
    unsafe enableInitializersExecution
    importModules #[{ module := file.setup.name }] file.options (leakEnv := true) (loadExts := true)
      (arts := file.fullArtifacts.insert file.setup.name own)

/-- The names of the constants with a fault, among the leaves of the audit's theorems. -/
def rejectedIn (theorems : Array Json) : Except String (Array String) := theorems.flatMapM fun theorem_ => do
  let leaves ← theorem_.getObjValAs? (Array Json) "leaves"
  (leaves.filter fun leaf => (leaf.getObjValAs? String "fault").isOk).mapM (·.getObjValAs? String "name")

def answer (file : Elaborated) (request : Request) : IO Json := do
  let audit ← Audit.run file request.audit
  let theorems ← IO.ofExcept (audit.getObjValAs? (Array Json) "theorems")
  let audited ← IO.ofExcept (theorems.mapM (·.getObjValAs? String "name"))
  let rejected ← IO.ofExcept (rejectedIn theorems)
  let env ← if audited.isEmpty && request.functions.isEmpty && request.specs.isEmpty && !request.tests then pure file.env else inFull file
  let read ← { file with env }.runReader request.library rejected (readAll file request audited)
  return read.mergeObj <| .mkObj [("module", file.label), ("audit", audit), ("faults", toJson (← faults file)),
    ("brokenTests", toJson (← brokenTests file))]

end Tightspec.Read
