import TightspecVersion

/-!
A module that Lake has built holds its proofs, so they are not elaborated again. The rest of the file is, for what
a compiled module lacks: its `example`s, and the places and the names that only the elaborator records.

A proof is taken with the by-products that it uses. The kernel does not check it here, since the audit does that.
-/
open Lean Elab Meta

namespace Tightspec

/-- The constants of a compiled module. -/
abbrev Compiled := Std.HashMap Name ConstantInfo

/-- A compiled module. -/
structure Built where
  files : ImportArtifacts
  compiled : Compiled
  /-- What it adds to each extension. -/
  entries : Array (Name × Array EnvExtensionEntry)

/-- The files that hold the declarations of a module, the fullest last. -/
def oleansOf (files : ImportArtifacts) : Array System.FilePath :=
  files.olean?.toArray ++ files.oleanServer?.toArray ++ files.oleanPrivate?.toArray

def Built.load (files : ImportArtifacts) : IO Built := do
  let parts ← readModuleDataParts (oleansOf files)
  let data := (parts.back?.map (·.1)).getD default
  return { files, compiled := data.constants.foldl (fun all info => all.insert info.name info) {}, entries := data.entries }

/-- Whether `name` is a by-product that is named after `owner`. -/
private def isOwn (owner name : Name) : Bool :=
  let (owner, written) := (privateToUserName owner, privateToUserName name)
  owner.isPrefixOf written && (written.replacePrefix owner .anonymous).getRoot.isInternalDetail

/--
The name for a by-product in the proof of `owner`. One that Lean makes on demand, such as an equation,
leaves its name free: Lean may make it again, and then records more of it than the constant.
No source can spell a name with a number in it.
-/
private def nameFor (owner name : Name) : Name := if isOwn owner name then name else .str (.num name 0) "_compiled"

/-- `e`, once the environment has the by-products that it uses. -/
private partial def supplied (compiled : Compiled) (owner : Name) (e : Expr) : CoreM Expr := do
  let has (name : Name) : CoreM Bool := return ((← getEnv).setExporting false).contains name
  let mut renamed : NameMap Name := {}
  for used in e.getUsedConstants do
    let some info := compiled[used]? | continue
    if ← has used then continue
    let name := nameFor owner used
    renamed := renamed.insert used name
    if ← has name then continue
    let type ← supplied compiled owner info.type
    let value ← supplied compiled owner ((info.value? (allowOpaque := true)).getD type)
    match info with
    | .thmInfo info => addDecl (.thmDecl { info with name, type, value, all := [name] })
    | .defnInfo info => addDecl (.defnDecl { info with name, type, value, all := [name] })
    | .axiomInfo info => if name == used then addDecl (.axiomDecl { info with type }) else failure
    | _ => failure
  if renamed.isEmpty then return e
  return e.replace fun | .const name levels => (renamed.find? name).map (.const · levels) | _ => none
where
  failure {α} : CoreM α := throwError "a by-product of {owner} cannot be declared"

/--
Supplies the by-products that a proof cannot declare for itself. Its own must wait for the statement,
whose matchers and proofs get the first of their names.
-/
private def supplyForeign (compiled : Compiled) (info : TheoremVal) : CoreM Unit := do
  let mut (pending, seen) := (info.value.getUsedConstants.toList, NameSet.empty)
  repeat
    let used :: rest := pending | break
    pending := rest
    let some part := compiled[used]? | continue
    if seen.contains used then continue
    seen := seen.insert used
    if isOwn info.name used then pending := part.getUsedConstantsAsSet.toList ++ pending
    else discard (supplied compiled info.name (mkConst used))

private def proofKind := `Tightspec.compiledProof

private def elabProof (compiled : Compiled) : Term.TermElab := fun _ expected => do
  let (some (.thmInfo info), some claim) := ((← Term.getDeclName?).bind compiled.get?, expected) | throwUnsupportedSyntax
  let xs := (← getLCtx).foldl (fun xs decl => if decl.isAuxDecl then xs else xs.push decl.toExpr) #[]
  unless ← isDefEq (← mkForallFVars xs claim) info.type do throwError "{info.name} was compiled with another statement"
  mkExpectedTypeHint ((← supplied compiled info.name info.value).beta xs) claim

/-- Whether Lean takes more from the source of a proof than the proof: that it is `rfl`, or a helper with a name. -/
private def saysMore (proof : Syntax) : Bool :=
  proof[1].isIdent || (proof.find? (·.isOfKind ``Parser.Term.letRecDecl)).isSome

private def elabTheorem (compiled : Compiled) : Command.CommandElab := fun stx => do
  let declaration := stx[1]
  unless declaration.isOfKind ``Parser.Command.theorem && !saysMore declaration[3] do throwUnsupportedSyntax
  let (env, id) := ((← getEnv).setExporting false, (expandDeclIdCore declaration[1]).1)
  let outer ← getCurrNamespace
  let full := if rootNamespace.isPrefixOf id then id.replacePrefix rootNamespace .anonymous else outer ++ id
  let isNext (name : Name) := compiled.contains name && !env.contains name
  let [some (.thmInfo info)] := ([full, mkPrivateName env full].filter isNext).map compiled.get? | throwUnsupportedSyntax
  Command.withScope (fun scope => { scope with opts := debug.skipKernelTC.set scope.opts true }) do
    Command.liftCoreM (supplyForeign compiled info)
    let proof : Term := ⟨.node (.fromRef declaration[3]) proofKind #[]⟩
    let value ← withRef declaration[3] `(Parser.Command.declValSimple| := $proof)
    Command.elabDeclaration (stx.setArg 1 (declaration.setArg 3 value))

/-- The constants of Lean's own that make a proof unclean. -/
private def trusting : List Name :=
  [``sorryAx, `Lean.trustCompiler, `Lean.ofReduceBool, `Lean.ofReduceNat, `Lean.reduceBool, `Lean.reduceNat]

/-- Whether Lean's own tactics, with these constants at hand, can only make proofs that the audit would pass. -/
private def areHarmless (constants : Array ConstantInfo) : Bool :=
  constants.all fun info => !info.isAxiom && !info.isUnsafe &&
    info.getUsedConstantsAsSet.toList.all fun used => !trusting.contains used && (info.isTheorem || used.getRoot != `Lean)

/-- Whether a proof is just a call of such a tactic, or `rfl`. -/
private def isRoutine (value : Syntax) : Bool :=
  let routine := [":=", "by", "cbv", "decide", "grind", "omega", "rfl", "simp"]
  (value.find? fun part => part.isIdent && part.getId != `rfl || part.isAtom && !routine.contains part.getAtomVal).isNone

/-- The build has checked an `example`, so only the audit needs its proof, and not one that is sure to pass. -/
private def elabExample (harmless : Thunk Bool) : Command.CommandElab := fun stx => do
  let `(command| example : $claim:term := $_) := stx | throwUnsupportedSyntax
  let options ← getOptions
  let debugs := [`debug.skipKernelTC, `debug.byAsSorry, `debug.proofAsSorry].any (options.getBool ·)
  -- No constant records a hidden error, a section variable, or an attribute or a new name that is given to an axiom.
  let suspect := (["#guard_msgs", "#guard_panic"] ++ trusting.map (·.getString!)).any (← getFileMap).source.has
  let isPlain := !debugs && !suspect && (← Command.getScope).varDecls.isEmpty
  unless isRoutine stx[1][2] && isPlain && harmless.get do throwUnsupportedSyntax
  Command.elabDeclaration (← `(command| example : Sort _ := $claim))

private def withElaborator (env : Environment) (kinds : KeyedDeclsAttribute γ) (key : Name) (value : γ) : Environment :=
  either% (kinds.ext.addLocalEntry env { key, value, declName := ``Command.elabDeclaration, isBuiltin := true }) env

/-- The state in which theorems get their compiled proofs. The build has run the linters. A `foreign` module is not Lean's own. -/
def Compiled.start (compiled : Compiled) (env : Environment) (options : Options) (foreign : Name → Bool) : Command.State :=
  let imported := (env.header.moduleNames.zip env.header.moduleData).filter (foreign ·.1)
  let harmless := Thunk.mk fun _ => areHarmless compiled.valuesArray && imported.all (areHarmless ·.2.constants)
  let env := withElaborator env Command.commandElabAttribute ``Parser.Command.declaration (elabExample harmless)
  let env := withElaborator env Term.termElabAttribute proofKind (elabProof compiled)
  let env := withElaborator env Command.commandElabAttribute ``Parser.Command.declaration (elabTheorem compiled)
  Command.mkState env {} (options.setBool `linter.all false)

end Tightspec
