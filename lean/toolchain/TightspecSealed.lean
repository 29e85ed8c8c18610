import TightspecFile

/-!
A file is *sealed* if elaborating it ran no code of the project's that can act on the world outside
Lean. Only then does the outcome follow from the source and the imports, so that it can be kept,
and only then is the process fit for any other file. In doubt, a file is not sealed.
-/
open Lean Meta Elab

namespace Tightspec

/-- Whether syntax of this name reads a file, starts a program, or runs a metaprogram. -/
private def acts (kind : String) : Bool :=
  ["includeStr", "byElab", "runCmd", "runElab", "runMeta", "runTac", "bvCheck", "bvDecide", "bvTrace"].contains kind

/-- Whether the constant lets an action pass for a value. -/
private def disguises (name : Name) : Bool :=
  [``unsafeBaseIO, ``unsafeEIO, ``unsafeIO, ``unsafeCast, ``Void.mk, ``MonadEval, ``MonadEvalT].contains name

/-- The term of an `#eval`. -/
private def evaluated? (stx : Syntax) : Option Syntax :=
  if stx.isOfKind ``Parser.Command.eval || stx.isOfKind ``Parser.Command.evalBang then some stx[1] else none

/-- Whether `term` was elaborated to plain data. An action is a function, whatever its monad. -/
private def isData (tree : InfoTree) (term : Syntax) : IO Bool := do
  let found := tree.foldInfo (init := #[]) fun context info found =>
    if let .ofTermInfo info := info then
      if info.stx.getRange? == term.getRange? then found.push (context, info) else found
    else found
  pure !found.isEmpty <&&> found.allM fun (context, info) => info.runMetaM context <| withTransparency .all do
    let type ← whnf (← instantiateMVars (← inferType info.expr))
    return type.isSort || (← type.getAppFn.constName?.elim (pure false) isInductive)

/-- Whether no command acts, as it was written or as its macros expand. -/
private def commandsAreInert (file : Elaborated) : IO Bool := do
  let isActing (stx : Syntax) := if let .str _ kind := stx.getKind then acts kind else false
  if file.commands.any fun command => (command.find? isActing).isSome then return false
  file.infoTrees.allM fun tree => do
    let notable := tree.foldInfo (init := #[]) fun _ info found =>
      -- A `#guard` or an `example` leaves no constant to look at.
      let disguised := if let .ofTermInfo term := info then disguises term.expr.getAppFn.constName else false
      if disguised || isActing info.stx || (evaluated? info.stx).isSome then found.push info.stx else found
    notable.allM fun stx => (evaluated? stx).elim (pure false) (isData tree)

/-- Whether a constant of Lean's gives access to Lean itself, or effects to pure code. -/
private def opens (origins : Array Origin) (imports : Environment) (name : Name) : Bool :=
  (imports.getModuleIdxFor? name).any fun index =>
    let module := imports.header.modules[index.toNat]!.module
    origins[index.toNat]! == .toolchain && (module.getRoot == `Lean && !(`Lean.Data).isPrefixOf module || disguises name)

/-- Whether the constant is a metaprogram, an initializer, or a way to give pure code effects. -/
private def mayAct (env : Environment) (opens : Name → Bool) (info : ConstantInfo) : Bool :=
  let parts := #[info.type] ++ (info.value? (allowOpaque := true)).toArray
  !info.isTheorem && (isExtern env info.name || hasInitAttr env info.name || isIOUnitInitFn env info.name ||
    parts.any fun part => part.getUsedConstants.any opens ||
      -- A macro names the syntax that it builds in strings.
      (part.find? fun | .lit (.strVal text) => acts text | _ => false).isSome)

/--
The modules of the project whose metaprograms may have run on the file, the file's own among them. A sealed file has none.
Gives nothing if code may have run that no module holds.
-/
def Elaborated.acting? (file : Elaborated) : IO (Option (Array Name)) := do
  unless (← (commandsAreInert file).toBaseIO) matches .ok true do return none
  let alone := (← file.origins file.imported).all (· == .toolchain)
  let imports ← if alone then pure file.imported else file.importsInFull
  let origins ← file.origins imports
  let opens := opens origins imports
  let below := (imports.header.moduleNames.zip (imports.header.moduleData.zip origins)).filterMap fun (name, module, origin) =>
    if origin == .project && module.constants.any (mayAct imports opens) then some name else none
  let all := if file.declared.any (mayAct file.env opens) then below.push file.setup.name else below
  -- A metaprogram may run a term that a command hands to it.
  let hands (tree : InfoTree) := (tree.findInfo? fun | .ofTermInfo term => opens term.expr.getAppFn.constName | _ => false).isSome
  return if !all.isEmpty && file.infoTrees.any hands then none else some all

end Tightspec
