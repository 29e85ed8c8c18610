import TightspecReplay

/-! Says what each theorem of a file rests on. `audit.go` reads the answer, and judges it. -/
open Lean

namespace Tightspec.Audit

/-- An axiom, or a constant with a fault. -/
structure Leaf where
  name : String
  /-- It is one of Lean's three standard axioms, and no namesake. -/
  standard : Bool
  fault : Option String
  chain : Array String
  deriving ToJson

/-- A constant under a statement whose compiled code need not match its definition. -/
structure Escape where
  name : String
  kind : String
  deriving ToJson

structure Theorem where
  name : String
  pos : Option Position
  leaves : Array Leaf
  escapes : Array Escape
  inModule : Bool
  deriving ToJson

private def display (name : Name) : String := (privateToUserName name).eraseMacroScopes.toString

/-- Whether people would call `info` a theorem of theirs. Lean's own by-products are not. -/
private def isTheorem (file : Elaborated) (world : World) (info : ConstantInfo) : IO Bool := do
  let env := file.env
  let written := (file.position? info.name).isSome
  match info with
  | .thmInfo _ =>
    if written then return !env.isProjectionFn info.name
    -- A macro or a command of the user's may add a theorem with no position.
    return !(privateToUserName info.name).isInternalDetail && !isReservedName env info.name
      && !world.own.contains info.name.getPrefix
  | .axiomInfo _ => return wasOriginallyTheorem env info.name -- what Lean keeps when the kernel refuses one
  | .defnInfo _ | .opaqueInfo _ =>
    unless written && !env.isProjectionFn info.name do return false
    try file.runMeta (Meta.isProp info.type) catch _ => pure true
  | _ => return false

private def escape? (file : Elaborated) (world : World) (info : ConstantInfo) : Option Escape := do
  guard (!(info.name matches .str _ "_unary")) -- a copy that Lean made, with the same attributes
  let env := if world.own.contains info.name then file.env else world.imports
  let other? := Compiler.getImplementedBy? env info.name
  let kind ←
    if info.isUnsafe then "unsafe"
    else if isExtern env info.name then "extern"
    else if info matches .opaqueInfo _ && (world.find? (Compiler.mkUnsafeRecName info.name)).isSome then "partial"
    else other?.map fun other =>
      s!"implemented_by {if (world.find? other).any (·.isUnsafe) then "the unsafe " else ""}{display other}"
  return { name := display info.name, kind }

/-- The escapes under a statement, through definitions and not through proofs. -/
private def escapesUnder (world : World) (escapes : NameMap Escape) (statement : Expr) : Array Escape := Id.run do
  if escapes.isEmpty then return #[]
  let mut (found, seen, stack) := (#[], NameSet.empty, statement.getUsedConstants)
  while !stack.isEmpty do
    let name := stack.back!
    stack := stack.pop
    if seen.contains name || world.origin name == .toolchain then continue
    seen := seen.insert name
    found := found ++ (escapes.find? name).toArray
    match world.find? name with
    | none | some (.thmInfo _) => pure ()
    | some info => stack := stack ++ (world.block info).flatMap uses
  return found.qsort (·.name < ·.name)

private def leavesOf (name : Name) : WalkM (Array Leaf) := do
  let leaves ← (← linksOf name).mapM fun { leaf, .. } => do
    let standard := standardAxioms.contains leaf && (← read).origin leaf == .toolchain
    let chain ← if standard then pure #[] else chain name leaf
    return { name := display leaf, standard, fault := (← get).faults.find? leaf, chain := chain.map display : Leaf }
  return leaves.qsort (·.name < ·.name)

private def theorems (file : Elaborated) : WalkM (Array Theorem) := do
  let world ← read
  let declared := file.declared
  declared.forM (visit ·.name)
  let mut listed ← declared.filterM (isTheorem file world ·)
  let walk ← get
  -- A constant that went past the kernel is listed itself if no theorem leads to it.
  for c in declared do
    if walk.faults.contains c.name && !c.isUnsafe && !c.isPartial then
      unless ← listed.anyM (fun t => return (← linksOf t.name).any (·.leaf == c.name)) do
        listed := listed.push c
  let escapes := walk.links.foldl (init := ({} : NameMap Escape)) fun escapes name _ => Id.run do
    if world.origin name == .toolchain then return escapes
    let some escape := (world.find? name).bind (escape? file world) | return escapes
    return escapes.insert name escape
  listed.mapM fun c => return {
    name := display c.name, pos := file.position? c.name, inModule := file.imported.header.isModule
    leaves := ← leavesOf c.name, escapes := escapesUnder world escapes c.type }

/-- An `audit.Request` in Go. -/
structure Request where
  replayPackages : Bool := false
  deriving FromJson

/-- Audits every theorem of the file. The answer is an `audit.File` in Go. -/
def run (file : Elaborated) (request : Request := {}) : IO Json := do
  let world ← World.load file request.replayPackages
  let theorems ← (theorems file |>.run world).run' { kernel := world.trusted }
  return .mkObj [("theorems", toJson theorems), ("trustsPackages", world.origins.contains .package)]

end Tightspec.Audit
