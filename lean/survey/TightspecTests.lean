import TightspecCommands

/-!
Says what Lean made of a test. That it gave no error does not show that the test passes, since an
`example` may rest on `sorry`. An error does not show that it fails, since the proof may be what is wrong.
-/
open Lean Elab

namespace Tightspec.Survey

inductive Verdict
  | passed
  | failed
  /-- Lean checked nothing. -/
  | idle (reason : String)
  /-- It is an `example` of data, and claims nothing. -/
  | noClaim

def added (before after : Environment) : Array ConstantInfo :=
  after.toKernelEnv.constants.foldStage2
    (fun all name info => if before.toKernelEnv.constants.contains name then all else all.push info) #[]

/-- The command under the `open … in` and `set_option … in` that `stx` starts with. -/
partial def bare (stx : Syntax) : Syntax :=
  if stx.isOfKind ``Parser.Command.in then bare stx[2] else stx

/-- `stx` with another command in the place of its bare one. -/
private partial def around (stx command : Syntax) : Syntax :=
  if stx.isOfKind ``Parser.Command.in then stx.setArg 2 (around stx[2] command) else command

/-- What came of running a command. -/
private structure Attempt where
  erred : Bool := true
  isProof : Bool := true
  /-- The axioms under what it declared, but for Lean's own and those that `native_decide` just added. -/
  assumed : Array Name := #[]

private def Attempt.clean (attempt : Attempt) : Bool := !attempt.erred && attempt.assumed.isEmpty

private def probe : Name := `tightspecTest

/-- Runs the command that `make` gives in the place of the test `stx`, and keeps nothing of it. -/
private def attempt (file : Elaborated) (stx : Syntax) (state : Command.State) (make : Command.CommandElabM Syntax) :
    IO Attempt := do
  let outcome ← IO.mkRef ({} : Attempt)
  discard <| runCommand file stx state do
    Command.elabCommandTopLevel (around stx (← make))
    let declared := added state.env (← getEnv)
    let allowed := #[``propext, ``Classical.choice, ``Quot.sound] ++ declared.map (·.name)
    let axioms ← declared.flatMapM (collectAxioms ·.name)
    let probes := declared.filter (probe.isSuffixOf ·.name)
    outcome.set {
      erred := (← get).messages.hasErrors
      isProof := ← Command.liftTermElabM (probes.allM (Meta.isProp ·.type))
      assumed := axioms.filter (!allowed.contains ·) }
  outcome.get

/-- An `example` as a definition, which stays in the environment. -/
private def kept (declaration : Syntax) : Syntax :=
  let name := mkNode ``Parser.Command.declId #[mkIdent probe, mkNullNode]
  let parts := #[mkAtom "def", name, declaration[1][1], declaration[1][2], mkNullNode]
  declaration.setArg 1 (mkNode ``Parser.Command.definition parts)

/-- Judges the test `stx`, which claims `claim`. `erred` says that it gave an error. -/
def judge (file : Elaborated) (stx : Syntax) (state : Command.State) (claim : Term) (isGuard erred : Bool) :
    IO Verdict := do
  let run := attempt file stx state
  if isGuard then
    unless erred do return .passed
    let opposite ← run `(#guard !($claim : Bool))
    return if opposite.clean then .failed else .idle "Lean cannot evaluate it"
  let written ← run (pure (kept (bare stx)))
  unless written.isProof || written.erred do return .noClaim
  if written.clean && !erred then return .passed
  let opposite ← run `(theorem $(mkIdent probe) : ¬ ($claim) := by decide +kernel)
  if opposite.clean then return .failed
  if erred || written.erred then return .idle "Lean rejects it, though its claim is not shown to be false"
  return .idle s!"its proof rests on {", ".intercalate (written.assumed.toList.eraseDups.map toString)}"

end Tightspec.Survey
