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
    let unfolds := (unfolded.filter isProject).toList.filterMap world.find? |>.flatMap siblings
    let step : KernelStep := {
      uses := (own.filter fun name => block.all (·.name != name)).toList.eraseDups.toArray.map identify
      unfolds := unfolds.eraseDups.toArray.map identify }
    return some (identify info.name, toJson step)
  return .mkObj steps.toList

end Tightspec.Audit
