import TightspecReplaced

/-!
Says how each constant of a file came through the kernel: what it names, and which definitions had to be unfolded.

A proof that never unfolds a function would pass with any other in its place, given the theorems that it cites.
`derive.go` in `lean/read` joins these steps across files, and draws that conclusion.
-/
open Lean

namespace Tightspec.Audit

/-- An `audit.Step` in Go. It lists the project's own constants alone. -/
structure KernelStep where
  uses : Array String
  unfolds : Array String
  signature : Array String
  deriving ToJson

/--
Whether an axiom says only that a certificate of `bv_decide` is valid, and Lean's checker finds it so again.
Such an axiom is about bit vectors, and names no function of the user's.
-/
private def isCertified (c : Compilation) (info : ConstantInfo) : WalkM Bool := do
  let some (_, claim, _) := info.type.eq? | return false
  let checker := `Std.Tactic.BVDecide.Reflect.verifyBVExpr
  let isLeans (name : Name) := c.world.origin name == .toolchain
  let isData (name : Name) := isLeans name || (c.world.own.find? name).any fun part => (uses part).all isLeans
  unless claim.isAppOf checker && isLeans checker && claim.getUsedConstants.all isData do return false
  return (← c.nativeDoubt? info).isNone

/-- The definitions that Lean compiled in one block with `info`. To unfold one of them is to unfold all. -/
private def siblings : ConstantInfo → List Name
  | .defnInfo info => info.name :: info.all
  | info => [info.name]

/-- The kernel's steps for one check with a function hidden, in thousands. -/
private def recheckBudget := 50

/-- What the kernel unfolds to accept a copy of `info`, if it does. -/
private def recheck? (kernel : Environment) (info : ConstantInfo) : Option (Array Name) := do
  let name := Name.num `_tightspec.again 0
  let copy : Declaration ← match info with
    | .thmInfo info => some (.thmDecl { info with name, all := [name] })
    | .defnInfo info => some (.defnDecl { info with name, all := [name] })
    | _ => none
  -- The kernel counts its steps from the start of a task.
  let checked := Task.spawn fun _ => kernel.toKernelEnv.addDecl (maxHeartbeats.set {} recheckBudget) copy
  unfoldedIn <$> checked.get.toOption

/--
Fewer definitions that suffice for `info`. The kernel unfolds whatever stands in its way, needed or not,
so it is asked again with each of the user's functions hidden in turn.
-/
private def needed (c : Compilation) (info : ConstantInfo) (unfolded : Array Name) : WalkM (Array Name) := do
  let isWritten (name : Name) := (declRangeExt.find? (level := .server) (homeOf c.file c.world name) name).isSome
  let isMadeFor (function name : Name) := (privateToUserName function).isPrefixOf (privateToUserName name) && !isWritten name
  let isProved (name : Name) := c.world.origin name == .project && (c.world.find? name).any (·.isTheorem)
  let cited := (uses info).filter isProved
  -- A theorem that cites none of the user's has only the definitions to go by.
  if info.isTheorem && isWritten info.name && !cited.any isWritten then return unfolded
  let mut (kernel, least) := ((← get).kernel, unfolded)
  for name in unfolded.qsort Name.lt do
    let some (.defnInfo function) := c.world.find? name | continue
    unless c.world.origin name == .project && isWritten name && !function.hints.isAbbrev && least.contains name do continue
    -- What uses an equation of the function needs its body in any case.
    if (cited.push info.name).any (isMadeFor name) then continue
    let hidden := World.admit kernel #[.axiomInfo { function with isUnsafe := false }]
    if let some fewer := recheck? hidden info then (kernel, least) := (hidden, fewer)
  return least

/-- The step of each constant that the kernel accepted, unless it is an axiom or names an unclean one of a library. -/
def kernelSteps (c : Compilation) (module : String) : WalkM Json := do
  let world := c.world
  let isProject (name : Name) := world.origin name == .project
  let identify (name : Name) : String :=
    match world.own.contains name, world.imports.getModuleIdxFor? name with
    | false, some index => s!"{world.imports.header.modules[index.toNat]!.module}:{name}"
    | _, _ => s!"{module}:{name}"
  let steps ← c.file.declared.filterMapM fun info => do
    let some unfolded := (← get).unfolded.find? info.name | return none
    let block := world.block info
    let (own, others) := (block.flatMap uses).partition isProject
    unless ← others.allM isClean <&&> (pure !info.isAxiom <||> isCertified c info) do return none
    let unfolds := ((← needed c info unfolded).filter isProject).toList.filterMap world.find? |>.flatMap siblings
    let step : KernelStep := {
      uses := (own.filter fun name => block.all (·.name != name)).toList.eraseDups.toArray.map identify
      unfolds := unfolds.eraseDups.toArray.map identify
      signature := if info matches .defnInfo _ | .opaqueInfo _ then (info.type.getUsedConstants.filter isProject).map identify else #[] }
    return some (identify info.name, toJson step)
  return .mkObj steps.toList

end Tightspec.Audit
