import TightspecSteps
import TightspecDigest

/-! Says what each declaration of a file rests on. `audit.go` reads the answer, and judges it. -/
open Lean Meta Compiler

namespace Tightspec.Audit

/-- An axiom, or a constant with a fault. -/
structure Leaf where
  name : String
  /-- It is one of Lean's three standard axioms, and no namesake. -/
  standard : Bool
  fault : Option String
  /-- Why the compiled code that the axiom stands for cannot be believed. -/
  doubt : Option String
  digest : String
  chain : Array String
  deriving ToJson

structure Audited where
  name : String
  pos : Option Position := none
  leaves : Array Leaf
  isUnsafe : Bool := false
  deriving ToJson

structure Replaced where
  name : String
  pos : Option Position
  module : Name
  kind : String
  function : Name
  code : Option Name
  codeName : Option String
  isOpaque : Bool
  isSame : Bool
  equations : Array Audited
  /-- The other replaced functions that its code calls. -/
  below : Array String
  deriving ToJson

private structure Context where
  request : Request
  compilation : Compilation
  digests : IO.Ref Digests
  /-- What `Compilation.nativeDoubt?` said of each axiom. -/
  doubts : IO.Ref (NameMap (Option String))

private abbrev M := ReaderT Context WalkM

private def getFile : M Elaborated := return (← read).compilation.file

private def digesting (action : DigestM α) : M α := do action (← readThe World) (← read).digests

/-- Whether people would call `info` a theorem of theirs. Lean's own by-products are not. -/
private def isTheorem (info : ConstantInfo) : M Bool := do
  let file ← getFile
  let env := file.env
  let written := (file.position? info.name).isSome
  match info with
  | .thmInfo _ =>
    if written then return !env.isProjectionFn info.name
    -- A macro or a command of the user's may add a theorem with no position.
    return !(privateToUserName info.name).isInternalDetail && !isReservedName env info.name
      && !(← readThe World).own.contains info.name.getPrefix
  | .axiomInfo _ => return wasOriginallyTheorem env info.name -- what Lean keeps when the kernel refuses one
  | .defnInfo _ | .opaqueInfo _ =>
    unless written && !env.isProjectionFn info.name do return false
    try file.runMeta (isProp info.type) catch _ => pure true
  | _ => return false

private def hasProofField (type : InductiveVal) : MetaM Bool := type.ctors.anyM fun ctor => do
  forallTelescope (← getConstInfo ctor).type fun xs _ => (xs.extract type.numParams).anyM isProof

/-- Whether `type` names a subtype or a type with a proof field, also inside the user's own types. -/
private partial def carriesProof (world : World) (type : Expr) : StateT NameSet MetaM Bool :=
  type.getUsedConstants.anyM fun name => do
    if world.origin name == .toolchain then return name == ``Subtype || name == ``PSigma
    if ← modifyGet fun seen => (seen.contains name, seen.insert name) then return false
    let inside (part : Expr) := pure (world.origin name == .project) <&&> carriesProof world part
    match world.find? name with
    | some (.inductInfo info) =>
      if ← hasProofField info then return true
      info.ctors.anyM fun ctor => do inside (← getConstInfo ctor).type
    | some (.defnInfo info) => if ← isTypeFormerType info.type then inside info.value else return false
    | _ => return false

/-- Whether a definition's type promises something: it gives a proof, or a value that carries one. -/
private def promises (info : ConstantInfo) : M Bool := do
  let world ← readThe World
  (← read).compilation.test #[info.name] <| forallTelescopeReducing info.type (whnfType := true) fun _ result =>
    isProp result <||> (carriesProof world result).run' {}

/-- The constants that the kernel runs as compiled code under `name`, as it does for `Lean.ofReduceBool`. -/
private def reducedUnder (name : Name) : M (Array Name) := do
  let world ← readThe World
  let mut (roots, seen, stack) := (#[], NameSet.empty, #[name])
  while !stack.isEmpty do
    let next := stack.back!
    stack := stack.pop
    if seen.contains next || !(← linksOf next).any (·.leaf == `Lean.trustCompiler) then continue
    seen := seen.insert next
    let used := (world.find? next).elim #[] uses
    (roots, stack) := (roots ++ used, stack ++ used)
  return roots

private def doubtOf (root leaf : Name) : M (Option String) := do
  let context ← read
  unless context.request.allows do return none
  if leaf == `Lean.trustCompiler then return ← context.compilation.doubt? (← reducedUnder root)
  let some info := (← readThe World).find? leaf | return none
  unless s!".{display leaf}".has "._native." do return none
  if let some known := (← context.doubts.get).find? leaf then return known
  let doubt ← context.compilation.nativeDoubt? info
  context.doubts.modify (·.insert leaf doubt)
  return doubt

/-- The leaves under `name` and under its `parts`. What is `unsafe` itself may rest on more that is. -/
private def leavesOf (name : Name) (parts : Array Name := #[]) (strict := true) : M (Array Leaf) := do
  let world ← readThe World
  let mut (leaves, seen) := (#[], NameSet.empty)
  for root in #[name] ++ parts do
    visit root
    let isUnsafe := (world.find? root).any fun info => info.isUnsafe || info.isPartial
    for { leaf, .. } in ← linksOf root do
      let fault := (← getThe Walk).faults.find? leaf
      if seen.contains leaf || fault == "unsafe" && isUnsafe && !(strict && root == name) then continue
      seen := seen.insert leaf
      let standard := world.isStandard leaf
      let chain ← if standard then pure #[] else chainFrom root leaf
      leaves := leaves.push {
        name := display leaf, standard, fault, chain := chain.map display
        doubt := ← (if fault.isSome then pure none else doubtOf root leaf)
        digest := toString (← digesting (digestOf leaf)) : Leaf }
  return leaves.qsort (·.name < ·.name)
where
  chainFrom (root leaf : Name) : M (Array Name) :=
    return (if root == name then #[] else #[name]) ++ (← chain root leaf)

/-- The declaration in the source that Lean made `name` for, which may be `name` itself. -/
private def ownerOf? (file : Elaborated) (world : World) : Name → Option Name
  | .anonymous => none
  | name@(.str outer _) | name@(.num outer _) =>
    let isPart := file.env.isProjectionFn name || world.find? name matches some (.ctorInfo _) | some (.recInfo _)
    let written (name : Name) := world.own.contains name && (file.position? name).isSome
    if isPart then ownerOf? file world outer
    else [name, privateToUserName name].find? written <|> ownerOf? file world outer

/-- Whether the body of a definition has a proof in it. An instance that Lean found or derived does not count. -/
private def holdsProof (info : ConstantInfo) : M Bool := do
  let (file, world) := (← getFile, ← readThe World)
  let some value := info.value? (allowOpaque := true) | return false
  let rangeOf (name : Name) := (declRangeExt.find? (level := .server) file.env name).map (·.range)
  let within (outer inner : DeclarationRange) := !inner.pos.lt outer.pos && inner.pos.lt outer.endPos
  let isDerived := info.type.getUsedConstants.any fun name =>
    (world.own.find? name).any (·.isInductive) && (within <$> rangeOf name <*> rangeOf info.name) == some true
  if isDerived || info.isUnsafe then return false
  let unwritten (name : Name) := (world.own.find? name).filter fun c => !c.isTheorem && (file.position? name).isNone
  let used := value.getUsedConstants
  let named := used ++ (used.filterMap unwritten).flatMap uses
  if named.any fun name => (world.own.find? name).any (·.isTheorem) && !file.env.isProjectionFn name then return true
  promises info <&&> (← read).compilation.test #[info.name] do
    named.anyM fun name => return !(← isInstance name) && (← isProp (← getConstInfo name).type)

private def isUnclean (audited : Audited) : Bool := audited.leaves.any (!·.standard)

/-- The definitions and the types that hold a proof or are unclean, each with what Lean made for it. -/
private def definitions (theorems : Array ConstantInfo) : M (Array Audited) := do
  let (file, world) := (← getFile, ← readThe World)
  let listed := NameSet.ofArray (theorems.map (·.name))
  let mut (owned, strays) := (({} : NameMap (Array Name)), #[])
  for c in file.declared do
    if listed.contains c.name || c.isAxiom && !(← getThe Walk).faults.contains c.name then continue
    match (ownerOf? file world c.name).filter (!listed.contains ·) with
    | some owner => owned := owned.insert owner ((owned.getD owner #[]).push c.name)
    | none => strays := strays.push c
  let mut (found, roots) := (#[], theorems.map (·.name))
  for (name, parts) in owned do
    let some info := world.find? name | continue
    let strict ← pure (info.isUnsafe && !info.isAxiom) <&&> promises info
    let leaves ← leavesOf name (parts.filter (· != name)) strict
    let audited : Audited := { name := display name, pos := file.position? name, leaves, isUnsafe := info.isUnsafe }
    roots := roots ++ parts
    if ← pure (isUnclean audited) <||> holdsProof info then
      found := found.push audited
  -- A by-product is listed only where nothing else leads to its leaves.
  let mut reached := NameSet.ofArray (← roots.flatMapM fun root => return (← linksOf root).map (·.leaf))
  for c in strays.qsort (·.name.lt ·.name) do
    let leaves := (← linksOf c.name).map (·.leaf)
    let isByProduct := (privateToUserName c.name).isInternalDetail || (ownerOf? file world c.name).isSome
    if isByProduct && leaves.all reached.contains then continue
    let audited : Audited := { name := display c.name, leaves := ← leavesOf c.name (strict := false) }
    if isUnclean audited then
      found := found.push audited
      reached := leaves.foldl (·.insert ·) reached
  return found

/-- The unclean `example`s. One leaves no constant behind, but its info tree has the environment that held it. -/
private def examples : M (Array Audited) := do
  let (context, world) := (← read, ← readThe World)
  let file := context.compilation.file
  let mut found := #[]
  for tree in file.infoTrees do
    let declared := tree.foldInfo (init := #[]) fun place info declared =>
      match info with
      | .ofTermInfo { expr := .const name@(.str _ "_example") _, isBinder := true, stx, .. } =>
        declared.push (name, place.env, stx)
      | _ => declared
    for (name, env, stx) in declared do
      let inner := ({ world with own := {}, refused := {} } : World).including env
      let compilation := { context.compilation with file := { file with env }, world := inner }
      let context : Context := { context with compilation, digests := ← IO.mkRef {}, doubts := ← IO.mkRef {} }
      let leaves : Array Leaf ← ((leavesOf name (strict := false)).run context |>.run inner).run' (← getThe Walk)
      let rename (name : String) := name.replace "_example" "example"
      let audited : Audited := {
        name := "example", pos := stx.getPos?.map file.fileMap.toPosition
        leaves := leaves.map fun leaf => { leaf with name := rename leaf.name, chain := leaf.chain.map rename } }
      if isUnclean audited && !found.any (·.pos == audited.pos) then found := found.push audited
  return found

/-- The user's replacements under the statements of the file, each placed at itself or at the first such statement. -/
private def replacements (theorems : Array ConstantInfo) : M (Array Replaced) := do
  let (compilation, world) := ((← read).compilation, ← readThe World)
  let file := compilation.file
  let others ← file.declared.filterM fun c => pure ((file.position? c.name).isSome && !c.isTheorem) <&&>
    (pure c.isAxiom <||> pure (c matches .defnInfo _ | .opaqueInfo _ && !c.isUnsafe) <&&> promises c)
  let line (c : ConstantInfo) := ((file.position? c.name).map (·.line)).getD 0
  let stated := ((theorems ++ others).qsort (line · < line ·)).map fun c =>
    (c.name, c.type.getUsedConstants.push c.name)
  -- A proof inside a definition, such as that of a `Fin` or of an index, is a statement too. Lean gives it a name.
  let inner := (file.declared.filter (· matches .defnInfo _ | .opaqueInfo _)).map fun c =>
    let proofs := ((uses c).filterMap world.own.find?).filter fun proof =>
      proof.isTheorem && proof.name.isStr && proof.name.getString!.startsWith "_proof_"
    (c.name, proofs.flatMap (·.type.getUsedConstants))
  -- A `csimp` here changes what runs for the theorems of other files.
  let added := (compilation.elsewhere.filter (·.isAddedHere)).map fun r => (r.function, #[r.function])
  let mut (found, seen) := (#[], NameSet.empty)
  for (statement, roots) in stated ++ inner ++ added do
    let (fresh, now) := (compilation.under roots).run seen
    seen := now
    for r in fresh.filter (·.origin == .project) do
      let place := r.equation.getD r.function
      let below := (compilation.under r.code.toArray).run' {} |>.run.filter (·.function != r.function)
      found := found.push {
        name := display r.function, kind := r.kind, function := r.function, code := r.code
        codeName := r.code.map display
        pos := (#[place, statement].filter world.own.contains).findSome? file.position?
        module := (world.imports.getModuleIdxFor? place).elim file.setup.name
          (world.imports.header.modules[·.toNat]!.module)
        isOpaque := !(world.find? r.function).any (· matches .defnInfo _), isSame := ← compilation.isSame r
        equations := ← (← compilation.equations r).mapM fun name =>
          return { name := display name, leaves := ← leavesOf name }
        below := below.map (display ·.function) : Replaced }
  return found

private def answer : M Json := do
  let (file, world) := (← getFile, ← readThe World)
  file.declared.forM (visit ·.name)
  let theorems ← file.declared.filterM isTheorem
  let audited ← theorems.mapM fun c => return {
    name := display c.name, pos := file.position? c.name, isUnsafe := c.isUnsafe
    leaves := ← leavesOf c.name : Audited }
  return .mkObj [
    ("theorems", toJson audited), ("others", toJson ((← definitions theorems) ++ (← examples))),
    ("replaced", toJson (← replacements theorems)), ("inModule", file.imported.header.isModule),
    ("trustsPackages", world.trustPackages && world.origins.contains .package)]

/-- Audits every declaration of the file. With a name for its module, the answer has the kernel's steps too. -/
def runAs (module : Option String) (file : Elaborated) (request : Request) : IO Json := do
  let world ← World.load file request
  let context := { request, compilation := .load file world, digests := ← IO.mkRef {}, doubts := ← IO.mkRef {} }
  let work : WalkM Json := do
    let found ← answer context
    let { kernel, faults, .. } ← get
    let isAccepted (c : ConstantInfo) := kernel.toKernelEnv.constants.contains c.name && !faults.contains c.name
    world.records.forM (·.addOwn file (file.declared.filter isAccepted))
    return found.setObjVal! "steps" (toJson (← module.mapM (kernelSteps context.compilation)))
  (work world).run' { kernel := .ofKernelEnv (world.trusted.toKernelEnv.enableDiag module.isSome) }

/-- The answer is an `audit.File` in Go. -/
def run := runAs none

end Tightspec.Audit
