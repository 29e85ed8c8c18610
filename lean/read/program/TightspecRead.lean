import TightspecAudit
import TightspecReadFaults
import TightspecReadTests
import TightspecReadWording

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
  /-- Whether to give the statements as source too, for `--certify`. -/
  wording : Bool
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
  wording : Option TheoremWording := none
  general : Statement
  sample : Option Statement
  deriving ToJson

structure Function where
  id : String
  name : String
  place : Option Place
  reaches : Array String
  /-- It rests on an `opaque` constant of the user's, of whose compiled code the logic knows nothing. -/
  abstract : Bool
  general : Statement
  sample : Option Statement
  wording : Option FunctionWording
  deriving ToJson

def describeTheorem (file : Elaborated) (request : Request) (info : ConstantInfo) (about : Option (Array Name) := none) : M Theorem := do
  let mentions ← about.elim (mentioned info.type true) pure
  let (subjects, joint) ← about.elim (subjects info.name info.type) fun unknowns => pure (unknowns, true)
  let (general, sample) ← readTheorem info subjects
  let described : Theorem := {
    name := written info.name, place := ← placeOf info.name, text := ← text info.type, joint, general, sample
    mentions := ← mentions.mapM identify, subjects := ← subjects.mapM identify
    reaches := ← reachFrom (← userConstants info.type)
    restates := (← attempt <| bounded <| restates info.type fun name levels => Prod.fst <$> equation name levels) matches .ok true }
  unless request.wording do return described
  return { described with wording := ← wordTheorem file info subjects joint }

/-- A `partial` definition is opaque too, but its code is what the user wrote for it. -/
def isAbstract (name : Name) : M Bool := do
  let env ← getEnv
  return env.find? name matches some (.opaqueInfo _) && !env.contains (Compiler.mkUnsafeRecName name)

def describeFunction (file : Elaborated) (request : Request) (name : Name) : M Function := do
  let settings := (request.settings.getObjValAs? Settings (written name)).toOption.getD {}
  let (general, sample) ← readFunction (← getConstInfo name) settings
  return { id := ← identify name, name := written name, place := ← placeOf name, general, sample
           reaches := ← reachFrom #[name], abstract := ← (← reach #[name]).anyM isAbstract
           wording := ← if request.wording then wordFunction file name settings else pure none }

/-- A test that cannot be read has no statement. -/
def describeTest (module : Name) (test : Test) : M Json := do
  let info : ConstantInfo := .axiomInfo { name := `test, levelParams := [], type := test.claim, isUnsafe := false }
  let reaches ← reachFrom (← userConstants test.claim)
  let statement := (← attempt (readTheorem info #[])).toOption.map (·.1)
  return .mkObj [("place", toJson ({ module := module.toString, line := test.start.line, column := test.start.column } : Place)),
    ("text", test.text), ("trailer", test.trailer), ("reaches", toJson reaches), ("statement", toJson statement)]

/-- Declares an unknown for each function that the predicate takes. Gives them, and the claim that they meet it. -/
def assume (predicate : ConstantInfo) : M (ConstantInfo × Array Name) :=
  forallTelescopeReducing predicate.type fun xs result => do
    let functions ← valuesOf xs
    unless result.isProp && !functions.isEmpty && (← functions.allM fun f => return (← whnf (← inferType f)).isForall) do
      throwError "found {predicate.name} : {predicate.type}, want a predicate on functions alone"
    let others := xs.filter (!functions.contains ·)
    let levels := predicate.levelParams.map .param
    let mut (names, unknowns) := (#[], #[])
    for f in functions do
      let name := predicate.name ++ (← f.fvarId!.getUserName).eraseMacroScopes
      let type ← mkForallFVars others (← inferType f)
      addDecl (.axiomDecl { name, levelParams := predicate.levelParams, type, isUnsafe := false })
      (names, unknowns) := (names.push name, unknowns.push (mkAppN (.const name levels) others))
    let type ← mkForallFVars others ((mkAppN (.const predicate.name levels) xs).replaceFVars functions unknowns)
    return (.axiomInfo { predicate.toConstantVal with type, isUnsafe := false }, names)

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
      if ← isWritten file placed info.name then theorems := theorems.push (← describeTheorem file request info, info.type)
      else generated := generated.push (Json.mkObj [("name", written info.name), ("place", toJson (← placeOf info.name))])
  let mut names ← theorems.flatMapM (mentioned ·.2 true)
  let candidates ← (placed.map (·.name)).filterM isCandidate
  names := names ++ candidates.filter (request.functions.contains <| written ·)
  let mut (specs, refused) := (#[], #[])
  for info in placed.filter (request.specs.contains <| written ·.name) do
    match ← attempt (assume info) with
    | .error reason => refused := refused.push (Json.mkObj [("place", toJson (← placeOf info.name)), ("reason", reason)])
    | .ok (claim, unknowns) => (specs, names) := (specs.push (← describeTheorem file request claim unknowns), names ++ unknowns)
  let tests ← (← if request.tests then (tests file : IO _) else pure #[]).mapM (describeTest file.setup.name)
  let functions ← names.toList.eraseDups.mapM (describeFunction file request)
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

/-- The modules that Lake built for the project itself, as opposed to its dependencies. -/
def projectModules (file : Elaborated) : NameSet :=
  file.setup.importArts.foldl (init := {}) fun all module artifacts =>
    let holds (dir : System.FilePath) := artifacts.olean?.any (·.toString.startsWith (dir / "").toString)
    if file.packages.any holds then all else all.insert module

/-- The names of the constants with a fault, among the leaves of the audit's theorems. -/
def rejectedIn (theorems : Array Json) : Except String (Array String) := theorems.flatMapM fun theorem_ => do
  let leaves ← theorem_.getObjValAs? (Array Json) "leaves"
  (leaves.filter fun leaf => (leaf.getObjValAs? String "fault").isOk).mapM (·.getObjValAs? String "name")

def answer (file : Elaborated) (request : Request) : IO Json := do
  let audit ← Audit.run file request.audit
  let theorems ← IO.ofExcept (audit.getObjValAs? (Array Json) "theorems")
  let audited ← IO.ofExcept (theorems.mapM (·.getObjValAs? String "name"))
  let rejected ← IO.ofExcept (rejectedIn theorems)
  let main := file.setup.name
  let label := if main.isInternal then file.path else main.toString
  let context : Context := { main, label, rejected, project := projectModules file, library := request.library }
  let reading := withTransparency .all (readAll file request audited |>.run context |>.run' {})
  let env ← if audited.isEmpty && request.functions.isEmpty && request.specs.isEmpty && !request.tests then pure file.env else inFull file
  let read ← { file with env, options := maxRecDepth.set file.options 4000 }.runMeta <|
    withTheReader Core.Context ({ · with maxRecDepth := 4000 }) reading
  return read.mergeObj <| .mkObj [("module", label), ("audit", audit), ("faults", toJson (← faults file)),
    ("brokenTests", toJson (← brokenTests file))]

end Tightspec.Read

def main : IO Unit := Tightspec.serve Tightspec.Read.answer
