import Lean

/-!
All that differs between the versions of Lean that this program is compiled with. The other modules are
written for the tested version. Nothing here compares version numbers: it asks what the running Lean has.

A second choice of `either%` cannot be compiled by the tested Lean. Each follows the source of another version.
-/
open Lean Elab Meta

namespace Tightspec

/-- Set on any Lean but the tested one. There, what is missing is made up for. Here, it is a mistake. -/
def adapts : BaseIO Bool := return (← IO.getEnv "TIGHTSPEC_UNTESTED_LEAN").isSome

/-- The first term, or the second on a Lean that rejects the first. -/
elab "either% " first:term:max second:term:max : term <= type => do
  unless ← adapts do return ← Term.elabTerm first type
  let saved ← Term.saveState
  try Term.withoutErrToSorry (Term.withSynthesize (Term.elabTermEnsuringType first type))
  catch _ => saved.restore; Term.elabTerm second type

/-- Defines a function if the running Lean lacks it. Where the tested Lean has it, that only checks the definition. -/
elab "supply " name:ident " : " type:term " := " value:term : command => do
  if !(← getEnv).contains name.getId then
    Command.elabCommand (← `(command| def $(mkIdent (rootNamespace ++ name.getId)):ident : $type := $value))
  else unless ← adapts do
    Command.elabCommand (← `(command| example : $type := $value))

/-- A name in double backquotes that the running Lean lacks. It must not match a user's constant of that name. -/
def absent : Macro := fun stx => do
  let name := stx[2].getId
  if (← Macro.resolveGlobalName name).any (·.2.isEmpty) then Macro.throwUnsupported
  return mkNode ``Parser.Term.quotedName #[Syntax.mkNameLit s!"`_absent.{name.eraseMacroScopes}"]

run_cmd if ← adapts then
  Command.elabCommand (← `(command| attribute [macro $(mkIdent ``Parser.Term.doubleQuotedName)] absent))

/-! Before 4.27 a part of a string is a string, and no slice. -/

supply String.ofList : List Char → String := fun chars => chars.foldl String.push ""

supply String.trimAscii : String → String := fun text =>
  String.ofList ((text.toList.dropWhile Char.isWhitespace).reverse.dropWhile Char.isWhitespace).reverse

supply String.dropEnd : String → Nat → String := fun text n => String.ofList (text.toList.take (text.length - n))

supply String.copy : String → String := id

/-- Whether `part` occurs in `text`. -/
def _root_.String.has (text part : String) : Bool := either% (text.contains part) ((text.splitOn part).length > 1)

/-! Functions that older versions lack, or have under another name. -/

supply List.maxOn? : {α : Type} → (α → Nat) → List α → Option α := fun size items =>
  items.foldl (fun best item => if best.all (size · < size item) then some item else best) none

supply Lean.NameSet.ofArray : Array Name → NameSet := fun names => names.foldl (·.insert ·) {}

supply Lean.isSparseCasesOn : Environment → Name → Bool := fun _ _ => false

supply Lean.isNonRecStructure : Environment → Name → Bool := fun env name =>
  env.find? name matches some (.inductInfo { isRec := false, ctors := [_], numIndices := 0, .. })

supply IO.Process.forceExit : {α : Type} → UInt8 → IO α := IO.Process.exit

/-- Imports what a header asks for. An older setup names no package. -/
def importHeader (setup : ModuleSetup) (header : HeaderSyntax) (options : Options) (input : Parser.InputContext) :
    IO (Environment × MessageLog) :=
  let (imports, isModule) := (setup.imports?.getD header.imports, setup.isModule || header.isModule)
  either%
    (processHeaderCore header.startPos imports isModule options {} input (plugins := setup.plugins) (leakEnv := true)
      (mainModule := setup.name) (package? := setup.package?) (arts := setup.importArts))
    (processHeaderCore header.startPos imports isModule options {} input (plugins := setup.plugins) (leakEnv := true)
      (mainModule := setup.name) (arts := setup.importArts))

/-- The files that `writeModule` makes. Older versions take them as one flat list. -/
def artifactsAt (isModule : Bool) (olean : System.FilePath) : ImportArtifacts :=
  let (server, hidden, ir) := (olean.addExtension "server", olean.addExtension "private", olean.withExtension "ir")
  if isModule then either% (.ofArrays #[#[olean, server, hidden], #[ir.addExtension "sig", ir]]) ⟨#[olean, ir, server, hidden]⟩
  else either% (.ofArrays #[#[olean]]) ⟨#[olean]⟩

/--
Sends the constants of one declaration through the kernel. From 4.34 that takes the kernel's own environment.
An older `replay` cannot find the recursors of a nested type, so all recursors are compared here.
-/
def replayed (env : Environment) (block : Array ConstantInfo) : IO Environment := do
  let constants : Std.HashMap Name ConstantInfo :=
    block.foldl (fun all c => if c matches .recInfo _ then all else all.insert c.name c) {}
  let after : Environment ← either% (env.replay constants) (Environment.ofKernelEnv <$> env.toKernelEnv.replay constants)
  for c in block do
    let .recInfo given := c | continue
    let some (.recInfo made) := after.toKernelEnv.find? c.name | throw (.userError s!"No such recursor {c.name}")
    unless given == made do throw (.userError s!"Invalid recursor {c.name}")
  return after

/-- The `csimp`s in force in `env` that are not imported. An older table has only the names of their theorems. -/
def addedCSimps (env : Environment) : Array Compiler.CSimp.Entry :=
  let theorems := (Compiler.CSimp.ext.getState env).thmNames
  let names : Array Name := SMap.foldStage2 (fun all name _ => all.push name) #[] theorems
  names.filterMap fun thmName => ((env.find? thmName).bind (·.type.eq?)).map fun (_, left, right) =>
    { fromDeclName := left.constName, toDeclName := right.constName, thmName }

/-- Whether compiled code gives `true` for `claim`, as `native_decide` runs it. Before 4.29 that makes no axiom. -/
def isNativelyTrue (claim : Expr) : MetaM Bool :=
  either% (return (← nativeEqTrue `audit claim) matches .success _) (pure false)

/-- Runs the compiled code of `e`, whose type is the constant `type`, whether or not it is `meta`. -/
unsafe def evaluatedAs (α : Type) (type : Name) (e : Expr) : MetaM α :=
  either% (evalExpr' α type e .unsafe (checkMeta := false)) (evalExpr' α type e .unsafe)

/-- The constants that a name may mean in a scope. -/
def resolvedIn (env : Environment) (scope : Command.Scope) (name : Name) : List (Name × List String) :=
  either% (ResolveName.resolveGlobalName env scope.opts scope.currNamespace scope.openDecls name)
    (ResolveName.resolveGlobalName env scope.currNamespace scope.openDecls name)

end Tightspec
