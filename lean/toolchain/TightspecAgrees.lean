import TightspecCompiled
import TightspecPrivate

/-! How closely a file that was elaborated with its compiled proofs came out as its compiled module. -/
open Lean Elab

namespace Tightspec

/-- `e` with the names that its by-products have in the compiled module. -/
private def restored (e : Expr) : Expr := e.replace fun
  | .const (.str (.num original 0) "_compiled") levels => some (.const original levels)
  | _ => none

/-- Whether the file came out as it was compiled, so that those proofs fit it. A built file has no error. -/
def Compiled.agrees (compiled : Compiled) (last : Command.State) : Bool :=
  let alike (made built : Option Expr) := made == built || made.map restored == built
  let same (info built : ConstantInfo) := alike info.type built.type && built.levelParams == info.levelParams &&
    built.isTheorem == info.isTheorem && (info.isTheorem || alike (info.value? true) (built.value? true))
  !last.messages.hasErrors &&
    last.env.toKernelEnv.constants.foldStage2 (fun all name info => all && compiled[name]?.all (same info)) true

/-- A proof without the hint that `elabProof` gives it. -/
private def unhinted : Expr → Expr
  | .lam name type body info => .lam name type (unhinted body) info
  | proof => if proof.isAppOfArity ``id 2 then proof.appArg! else proof

private def isSameProof (made built : Expr) : Bool := made == built || restored (unhinted made) == built

/-- Whether a theorem of a file that `agrees` has just the compiled proof, and that needs no more of the file than is compiled. -/
def Compiled.hasProofOf (compiled : Compiled) (imports : Environment) (info : ConstantInfo) : Bool :=
  match info, compiled[info.name]? with
  | .thmInfo made, some (.thmInfo built) =>
    isSameProof made.value built.value &&
      (built.type.getUsedConstants ++ built.value.getUsedConstants).all fun used => compiled.contains used || imports.contains used
  | _, _ => false

/-- Whether the compiled module can stand for a file: it has all that the file declares, just so. -/
def Compiled.standsFor (compiled : Compiled) (last : Command.State) : Bool :=
  let isWritten (name : Name) := (declRangeExt.find? (level := .server) last.env name).isSome
  compiled.agrees last &&
    last.env.toKernelEnv.constants.foldStage2 (fun all name _ => all && (compiled.contains name || !isWritten name)) true

/-- Whether the file replaces the code of just those functions that the module does, and by the same. -/
private def Built.replacesAs (built : Built) (env : Environment) : IO Bool := tested% (do
  let names := [Compiler.implementedByAttr.ext.name, externAttr.ext.name, exportAttr.ext.name, regularInitAttr.ext.name,
    builtinInitAttr.ext.name, Compiler.CSimp.ext.ext.name]
  return ((← persistentEnvExtensionsRef.get).filter (names.contains ·.name)).all fun extension =>
    let made := (extension.exportEntriesFn env (extension.getState env)).private
    -- Entries have no equality of their own.
    let (made, kept) := Lean.ShareCommon.shareCommon (made.toList, (built.entries.find? (·.1 == extension.name)).elim [] (·.2.toList))
    unsafe ptrEq made kept) (pure false)

/--
Whether the file came out just as it was compiled, with the same proofs, and with nothing more or less but by-products.
No module has an `example`, so that cannot be told of a file with one.
-/
def Built.isMadeBy (built : Built) (last : Command.State) : IO Bool :=
  let (compiled, made) := (built.compiled, last.env.toKernelEnv.constants.map₂)
  let isByProduct (name : Name) := (privateToUserName name).components.any (·.isInternalDetail) || isReservedName last.env name
  let isCompiled (info : ConstantInfo) := match info, compiled[info.name]? with
    | .thmInfo made, some (.thmInfo kept) => isSameProof made.value kept.value
    | _, kept => kept.isSome || isByProduct info.name
  let hasExample (tree : InfoTree) := (tree.findInfo? (·.stx[1].isOfKind ``Parser.Command.example)).isSome
  let isSame := compiled.standsFor last && made.foldl (fun all _ info => all && isCompiled info) true &&
    compiled.keys.all (fun name => made.contains name || isByProduct name)
  pure (isSame && !last.infoState.trees.any hasExample) <&&> built.replacesAs last.env

end Tightspec
