import TightspecAudit
import TightspecReadFaults
import TightspecReadForm
import TightspecReadTests
import TightspecReadInterfaces

/-! Reads the theorems of one file, and all that is under them. `wire.go` has the other end. -/
open Lean Meta

namespace Tightspec.Read

structure Request where
  library : Json
  /-- Functions to describe even if no theorem mentions them. -/
  functions : Array String
  /-- Names and patterns of predicates on functions and of interfaces, to be read as theorems about unknowns. -/
  specs : Array String
  settings : Json
  audit : Audit.Request
  /-- Whether to read the tests too, which takes a second pass over the file. -/
  tests : Bool
  deriving FromJson

/-- A theorem, an axiom, a proof field, or a predicate that is read as one. -/
structure Theorem where
  id : String
  name : String
  kind : AssertionKind
  /-- The name of the constant that it is, or is a field of. -/
  owner : String
  place : Option Place
  text : String
  isPrivate : Bool := false
  generated : Bool := false
  /-- The definitions that it names, looking through predicates; those that it is about; all under it. -/
  mentions : Array String
  subjects : Array String
  reaches : Array String
  /-- Its subjects are unknown together. -/
  joint : Bool
  restates : Bool
  /-- Where it just says that a constant meets a predicate: those two. -/
  applies : Array String
  meaning : UInt64
  form : Form := {}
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
  isPrivate : Bool
  /-- The definition in whose `where` or `let rec` it is declared. -/
  within : Option String
  meaning : UInt64
  general : Statement
  sample : Option Statement
  deriving ToJson

/-- A constant of the user's that has no body. -/
structure Unknown where
  id : String
  name : String
  place : Option Place
  /-- Its body is `sorry`. Otherwise it is `opaque` or an axiom. -/
  unwritten : Bool
  deriving ToJson

/-- Whether the user hid the name. In a `module` that makes nothing public, no name is more hidden than another. -/
def isHidden (file : Elaborated) : Name → Bool :=
  let hides := !file.env.header.isModule || file.declared.any fun info =>
    !isPrivateName info.name && (file.position? info.name).isSome
  fun name => hides && isPrivateName name

def describeTheorem (assertion : Assertion) (about : Option (Array Name) := none) : M Theorem := do
  let { id, name, kind, owner, type, .. } := assertion
  let mentions ← about.elim (mentioned type true) pure
  let (subjects, joint) ← match about with
    | some unknowns => pure (unknowns, true)
    | none => if mentions.isEmpty then pure (#[], false) else subjects owner type
  let (general, sample) ← match ← attempt (readTheorem assertion.info subjects) with
    | .ok both => pure both
    | .error reason => pure ({ reason }, none)
  let applied : Array Name := match type.consumeMData with
    | .app (.const predicate _) (.const record _) => #[predicate, record]
    | _ => #[]
  let repeats := bounded <| restates type fun name levels => Prod.fst <$> equation name levels
  return {
    id, name, kind, owner := written owner, place := ← placeOf owner, text := ← text type, joint, general, sample
    mentions := ← mentions.mapM identify, subjects := ← subjects.mapM identify
    reaches := ← reachFrom (← userConstants type)
    applies := ← applied.mapM identify, meaning := ← (← read).meaningOf owner
    restates := !mentions.isEmpty && (← attempt repeats) matches .ok true }

/-- A `partial` definition is opaque too, but its code is what the user wrote for it. -/
def isAbstract (name : Name) : M Bool := do
  let env ← getEnv
  return env.find? name matches some (.opaqueInfo _) && !env.contains (Compiler.mkUnsafeRecName name)

def describeUnknown? (name : Name) : M (Option Unknown) := do
  let info ← getConstInfo name
  let unwritten := info matches .defnInfo _ && info.value!.consumeMData.getLambdaBody.consumeMData.isAppOf ``sorryAx
  unless unwritten || info.isAxiom || (← isAbstract name) do return none
  unless (← roleOf info.type) != .proof && (declRangeExt.find? (level := .server) (← getEnv) name).isSome do return none
  let gives ← forallTelescopeReducing info.type fun _ result => roleOf result
  unless gives == .value do return none
  return some { id := ← identify name, name := written name, place := ← placeOf name, unwritten }

/-- The definition whose source holds that of `name`. -/
def enclosing? (name : Name) : M (Option Name) := do
  let env ← getEnv
  let range (name : Name) := (declRangeExt.find? (level := .server) env name).map (·.range)
  return [name.getPrefix, (privateToUserName name).getPrefix].find? fun outer =>
    env.find? outer matches some (.defnInfo _) | some (.opaqueInfo _) &&
      env.getModuleIdxFor? outer == env.getModuleIdxFor? name &&
      (range outer).any fun whole => (range name).any fun part => whole.pos.lt part.pos && part.pos.lt whole.endPos

def describeFunction (request : Request) (hidden : Name → Bool) (name : Name) : M Function := do
  let settings := (request.settings.getObjValAs? Settings (written name)).toOption.getD {}
  let (general, sample) ← readFunction (← getConstInfo name) settings
  return { id := ← identify name, constant := name, name := written name, place := ← placeOf name, general, sample
           reaches := ← reachFrom #[name], abstract := ← (← reach #[name]).anyM isAbstract
           isPrivate := hidden name, within := (← enclosing? name).map written, meaning := ← (← read).meaningOf name }

/-- Whether each proof that is given in `value` is a field of a structure of the user's, and so an assertion. -/
partial def provesOnlyFields (value : Expr) : M Bool := do
  if let some ctor ← isConstructorApp? value.consumeMData then
    if isStructure (← getEnv) ctor.induct && !(← isLeans ctor.induct) then
      return ← (value.consumeMData.getAppArgs.extract ctor.numParams).allM fun part => isProof part <||> provesOnlyFields part
  let proves ← IO.mkRef false
  forEachExpr value fun part => do if !part.isFVar && (← isProof part) then proves.set true
  return !(← proves.get)

/-- `found`, `name`, and the constants under it that nobody wrote: proofs, the code of a `partial def`, defaults of fields. -/
partial def withByProducts (found : Array ConstantInfo) (name : Name) : M (Array ConstantInfo) := do
  let env ← getEnv
  let some info := env.find? name | return found
  let isWritten := (declRangeExt.find? (level := .server) env name).isSome && !(privateToUserName name).isInternalDetail
  if found.any (·.name == name) || !found.isEmpty && (isWritten || !(← isUser name)) then return found
  let defaults := if isStructure env name then (getStructureFields env name).map (mkDefaultFnOfProjFn <| name ++ ·) else #[]
  let code := if info matches .opaqueInfo _ then #[Compiler.mkUnsafeRecName name] else #[]
  (Audit.uses info ++ defaults ++ code).foldlM withByProducts (found.push info)

/-- The claims in `info` for which the kernel has no proof. With `sorry` in a definition, that may be any. -/
def unproved (parts : Array ConstantInfo) (info : ConstantInfo) : M (Array Expr) := do
  let some value := info.value? (allowOpaque := true) | return if ← isProp info.type then #[info.type] else #[]
  if value.hasSorry then return if info.isTheorem then #[info.type] else #[info.type, value]
  let claims ← IO.mkRef #[]
  if info.isUnsafe || info.isPartial then
    forEachExpr' value fun part => do
      unless ← isProof part do return true
      unless part.isFVar || parts.any (part.isAppOf ·.name) do claims.modify (·.push (← inferType part))
      return false
  claims.get

/-- A definition or a type, for the proofs that may lie in it. `obligations.go` has the other end. -/
def describeDependent? (assertions : Array Assertion) (info : ConstantInfo) : M (Option Json) := do
  if (← getEnv).isProjectionFn info.name || (← isProp info.type) then return none
  let value := (info.value? (allowOpaque := true)).getD info.type
  let asserted ← pure (assertions.any (·.owner == info.name)) <&&> do
    return (← attempt (bounded (lambdaTelescope value fun _ body => provesOnlyFields body))) matches .ok true
  let parts ← withByProducts #[] info.name
  let under (terms : Array Expr) := do reachFrom (← terms.flatMapM userConstants)
  let whole := parts.flatMap fun part => #[part.type] ++ (part.value? (allowOpaque := true)).toArray
  let claims := (← attempt (bounded (parts.flatMapM (unproved parts)))).toOption.getD whole
  return some <| .mkObj [("id", ← identify info.name), ("name", written info.name), ("place", toJson (← placeOf info.name)),
    ("reaches", toJson (← under (whole.push (mkConst info.name)))), ("assumes", toJson (← under claims)),
    ("parts", toJson (← parts.mapM (identify ·.name))), ("asserted", asserted)]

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
def isWritten (file : Elaborated) (commands : Array Syntax) (placed : Array ConstantInfo) (name : Name) : M Bool := do
  let lies (command : Syntax) (name : Name) :=
    (file.position? name).any fun position => command.getRange?.any (·.contains (file.fileMap.ofPosition position))
  let some command := commandOf? file commands name | return true
  let has (test : Syntax → Bool) := (command.find? test).isSome
  let spells (word : Syntax) :=
    word.isIdent && (word.getId.replacePrefix rootNamespace .anonymous).isSuffixOf (privateToUserName name)
  if has fun part => part.isOfKind ``Parser.Command.declId && spells part[0] then return true
  if has (·.isOfKind ``Parser.Command.instance) && (← isInstance name) then return true
  pure (has spells) <&&> not <$> (placed.filter (lies command ·.name)).anyM (isCandidate ·.name)

/-- A constant that is a record, with its function at each field. -/
def describeRecord? (info : ConstantInfo) : M (Option Json) := do
  let .ok parts ← attempt (bounded (partsOf info)) | return none
  if parts.isEmpty then return none
  let parts ← parts.mapM fun (unknown, part) => do
    let (general, sample) ← readFunction (← getConstInfo part) {}
    return (← identify unknown, Json.mkObj [("general", toJson general), ("sample", toJson sample)])
  let structures ← forallTelescopeReducing info.type fun _ type => withLeaves type fun _ leaves =>
    (leaves.toList.flatMap (·.path.map (·.1))).eraseDups.mapM identify
  return some <| .mkObj [("id", ← identify info.name), ("name", written info.name), ("place", toJson (← placeOf info.name)),
    ("structures", toJson structures), ("parts", .mkObj parts.toList)]

/-- An interface, as one predicate or structure gives it. -/
structure Described where
  name : String
  types : Nat
  /-- The record's own structure, and then those within it. -/
  structures : Array String
  fields : Array String
  /-- The laws that every value of the record's type has, and those of the predicate. -/
  own : Array String
  laws : Array Theorem
  deriving ToJson

/-- What `Request.specs` chose in the file. -/
structure Specified where
  specs : Array Theorem := #[]
  interfaces : Array Described := #[]
  /-- The unknowns of those. -/
  parameters : Array Function := #[]
  /-- The patterns that matched something, and the names that are no specs. -/
  matched : Array String := #[]
  refused : Array Json := #[]
  /-- The interfaces that were not asked for, by name and place. -/
  offered : Array Json := #[]
  deriving ToJson

/-- Records that an opaque definition which is specialised to a record depends on its unknowns. -/
def traceRecords : M Unit := do
  for (shape, key) in (← get).keys do
    let some (some definition@{ body := none, .. }) := (← get).definitions[key]? | continue
    let reached ← reachFrom (shape.getUsedConstants.filter (`_private._field).isPrefixOf)
    modify fun s => { s with definitions := s.definitions.insert key (some { definition with reaches := definition.reaches ++ reached }) }

/-- `law` with its texts as they print in `plain`, where the record is no class, and `impl.f` is written so. -/
def asWritten (plain : Environment) (claim : Expr) (law : Theorem) : M Theorem := forallTelescope claim fun xs conclusion => do
  let parts := (← xs.mapM (inferType ·)) ++ #[conclusion, claim]
  let spellings ← parts.toList.mapM fun part => return (← text part, ← withEnv plain (text part))
  let respelt (text : String) := (spellings.lookup text).getD text
  let inCondition (c : Condition) := { c with text := respelt c.text }
  let inStatement (s : Statement) := { s with conditions := s.conditions.map inCondition, conclusion := s.conclusion.map inCondition }
  return { law with text := respelt law.text, general := inStatement law.general, sample := law.sample.map inStatement }

def describeInterfaces (request : Request) (interfaces : Array Interface) : M (Array Described × Array Function) := do
  let plain ← getEnv
  interfaces.forM (·.makeStatic)
  let fields ← (interfaces.flatMap (·.fields)).toList.eraseDups.toArray.mapM fun (unknown, projection) =>
    return { ← describeFunction request (fun _ => false) unknown with place := ← placeOf projection }
  let described ← interfaces.mapM fun interface => do
    let unknowns := interface.fields.map (·.1)
    let laws ← interface.claims.mapM fun claim => do
      asWritten plain claim.type { ← describeTheorem claim unknowns with mentions := ← (← interface.reachedBy claim.type).mapM identify }
    return { name := written interface.structures[0]!, types := interface.types, fields := ← unknowns.mapM identify
             structures := ← interface.structures.mapM identify
             own := (interface.claims.extract 0 interface.own).map (·.id), laws }
  traceRecords
  return (described, fields)

/-- Reads the specs that the request names. It marks records as static, so nothing else may be read after it. -/
def readSpecs (request : Request) (placed : Array ConstantInfo) : M Specified := do
  let mut (found, opened) := (({} : Specified), #[])
  for info in placed do
    let name := written info.name
    let named := request.specs.contains name
    let patterns := request.specs.filter fun pattern => pattern.contains '*' && matchesPattern pattern name
    let refusal (reason : String) := do return Json.mkObj [("place", toJson (← placeOf info.name)), ("reason", reason)]
    if (← attempt (bounded (isInterface info))) matches .ok true then
      if !named && patterns.isEmpty then
        found := { found with offered := found.offered.push (.mkObj [
          ("id", ← identify info.name), ("name", name), ("place", toJson (← placeOf info.name))]) }
        continue
      match ← attempt (interfaceOf info) with
      | .ok interface => opened := opened.push (interface, named, patterns)
      | .error reason => found := { found with refused := found.refused.push (← refusal s!"{name} cannot be read: {reason}") }
    else if named || !patterns.isEmpty && info matches .defnInfo _ | .inductInfo _ then
      match ← attempt (assume info) with
      | .error reason => if named then found := { found with refused := found.refused.push (← refusal reason) }
      | .ok (claim, unknowns) =>
        let assertion : Assertion := {
          id := ← identify info.name, name, kind := .theorem, owner := info.name
          levelParams := claim.levelParams, type := claim.type }
        found := { found with
          specs := found.specs.push (← describeTheorem assertion unknowns), matched := found.matched ++ patterns
          parameters := found.parameters ++ (← unknowns.mapM (describeFunction request fun _ => false)) }
  -- A record that the functions of another take or give is their data, and a predicate on it only a helper.
  let kept := opened.filter fun (interface, named, _) =>
    named || !opened.any (·.1.signature.contains interface.structures[0]!)
  let (interfaces, fields) ← describeInterfaces request (kept.map (·.1))
  return { found with interfaces, parameters := found.parameters ++ fields, matched := found.matched ++ kept.flatMap (·.2.2) }

/-- Runs `action` with the modules that define `names` counted as the user's, so that those of a dependency can be judged. -/
def adopting (names : Array Name) (action : M α) : M α := do
  let modules ← names.mapM moduleOf
  withReader (fun context => { context with project := modules.foldl (·.insert ·) context.project }) action

/-- The functions that the request names among the imports, but for Lean's own. -/
def importedFunctions (request : Request) : M (Array Name) := do
  let env ← getEnv
  (request.functions.map String.toName).filterM fun name => pure (env.getModuleIdxFor? name).isSome <&&> not <$> isLeans name

def readAll (file : Elaborated) (request : Request) (imported : Array Name) : M Json := do
  let env ← getEnv
  let hidden := isHidden file
  let placed := file.declared.filter fun info => (declRangeExt.find? (level := .server) env info.name).isSome
  let assertions : Array Assertion ← (assertions file : MetaM _)
  let (unasked, commands) := (autobound file, commandsOf file)
  let theorems : Array Theorem ← assertions.mapM fun (assertion : Assertion) => do
    let generated ← pure (assertion.kind == AssertionKind.theorem) <&&> not <$> isWritten file commands placed assertion.owner
    let form ← formOf assertion.owner assertion.type (if assertion.kind == .field then #[] else unasked.getD assertion.owner #[])
    return { ← describeTheorem assertion with isPrivate := hidden assertion.owner, generated, form }
  let candidates ← (placed.map (·.name)).filterM isCandidate
  let under ← reach (← assertions.flatMapM (userConstants ·.type))
  let unknowns ← (under ++ candidates).toList.eraseDups.filterMapM fun name => return (← describeUnknown? name).map (name, ·)
  let mut names ← (assertions.zip theorems).flatMapM fun (assertion, described) =>
    if assertion.kind == AssertionKind.field || described.generated then pure #[] else mentioned assertion.type true
  names := names ++ (← (unknowns.map (·.1)).toArray.filterM fun name => pure (under.contains name) <&&> isCandidate name)
  names := names ++ candidates.filter (request.functions.contains <| written ·) ++ (← imported.filterM isCandidate)
  let tests ← if request.tests then (tests file : IO _) else pure #[]
  let tests ← tests.mapM (describeTest file.setup.name)
  let functions ← names.toList.eraseDups.mapM (describeFunction request hidden)
  let callers ← (← candidates.filterM fun name => return (← usesOf name).any fun used => used != name && names.contains used).mapM
    fun name => (functions.find? (·.constant == name)).elim (describeFunction request hidden name) pure
  let dependents ← placed.filterMapM (describeDependent? assertions)
  let records ← if request.specs.isEmpty then pure #[] else placed.filterMapM describeRecord?
  let specified ← readSpecs request placed
  let typed ← (← candidates.filterM fun name => return (← resultOf name).isAppOf ``Subtype).mapM fun name =>
    return Json.mkObj [("id", ← identify name), ("name", written name), ("place", toJson (← placeOf name))]
  let state ← get
  let datas ← state.datas.toList.filterMapM fun (name, data) => data.toOption.join.mapM fun data =>
    return (← identify name, toJson data)
  return (toJson specified).mergeObj <| .mkObj [
    ("theorems", toJson theorems), ("records", .arr records), ("dependents", .arr dependents),
    ("tests", .arr tests), ("functions", toJson functions), ("names", toJson (placed.map (written ·.name))),
    ("definitions", .mkObj (state.definitions.toList.filterMap fun (key, d) => d.map (key, toJson ·))),
    ("datas", .mkObj datas), ("typed", .arr typed), ("callers", toJson callers), ("unknowns", toJson (unknowns.map (·.2))),
    ("bodies", .mkObj (names.toList.filterMap fun name => (body? file commands name).map (name.toString, toJson ·))),
    ("sites", toJson (← sites file)), ("imports", toJson (env.header.moduleNames.filter (← read).project.contains))]

/-- The names of the constants with a fault, among the leaves of the audit's theorems. -/
def rejectedIn (theorems : Array Json) : Except String (Array String) := theorems.flatMapM fun theorem_ => do
  let leaves ← theorem_.getObjValAs? (Array Json) "leaves"
  (leaves.filter fun leaf => (leaf.getObjValAs? String "fault").isOk).mapM (·.getObjValAs? String "name")

def answer (file : Elaborated) (request : Request) : IO Json := do
  let audit ← Audit.runAs file.label file request.audit
  let theorems ← IO.ofExcept (audit.getObjValAs? (Array Json) "theorems")
  let rejected ← IO.ofExcept (rejectedIn theorems)
  let env ← if file.declared.isEmpty && request.functions.isEmpty && !request.tests then pure file.env else file.inFull
  let (world, digests) := (← Audit.World.load file request.audit, ← IO.mkRef ({} : Audit.Digests))
  let read ← { file with env }.runReader request.library rejected do
    let imported ← importedFunctions request
    let meaningOf (name : Name) : IO UInt64 := Audit.meaningOf name world digests
    withTheReader Context ({ · with meaningOf }) (adopting imported (readAll file request imported))
  return read.mergeObj <| .mkObj [("module", file.label), ("audit", audit), ("faults", toJson (← faults file)),
    ("brokenTests", toJson (← brokenTests file))]

end Tightspec.Read
