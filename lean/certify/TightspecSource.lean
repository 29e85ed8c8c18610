import TightspecReadStatements

/-! Terms as source for a certificate. A text is given only if it elaborates back to the term that it was printed from. -/
open Lean Meta Tightspec.Read

namespace Tightspec.Claims

/-- The same function or statement, with its outer variables explicit. -/
def explicitly : Expr → Expr
  | .lam name type body _ => .lam name type (explicitly body) .default
  | .forallE name type body _ => .forallE name type (explicitly body) .default
  | e => e

/-- The ways to print, plainest first. The first leaves out proofs, which are then found again by `decide`. -/
private def styles : List (Options → Options) :=
  let whole (options : Options) := pp.deepTerms.set (pp.maxSteps.set options 1000000) true
  -- A universe that is left open is written `_`.
  let plain (options : Options) := pp.mvars.set (pp.funBinderTypes.set (whole options) true) false
  let typed (options : Options) :=
    [pp.coercions.types, pp.numericTypes, pp.letVarTypes, pp.structureInstanceTypes].foldl (fun all option => option.set all true) (plain options)
  let explicit (options : Options) := pp.match.set (pp.explicit.set (typed options) true) false
  [plain, typed, explicit].flatMap fun style => [style, fun options => pp.proofs.set (style options) true]

private def means (text : String) (e : Expr) : M Bool := withTransparency .default do
  Except.isOk <$> attempt (bounded <| withoutModifyingEnv do
    guard (← isDefEq (← elaborateInFile ((← getCurrNamespace) ++ `text) text none) e))

def classically := "open Classical in "

/-- Source text for a closed term: the plainest that means it. -/
def source (e : Expr) : M String := withTransparency .default do
  let e := explicitly (← instantiateMVars e)
  guard !e.hasFVar
  let opening := if e.getUsedConstants.contains ``Classical.propDecidable then classically else ""
  let mut tried := #[]
  for style in styles do
    let text := opening ++ ((← withOptions style (ppExpr e)).pretty 100).replace "⋯" "(by decide)"
    if tried.contains text then continue
    tried := tried.push text
    if ← means text e then return text
  throwError "Lean cannot write out {e}"

/-- The conjunction of `parts`, with each on a line of its own. -/
def conjunction (parts : Array Expr) : M String := do
  if parts.size < 2 then return ← source (mkAndN parts.toList)
  let texts ← parts.toList.mapM source
  let bare := " ∧\n".intercalate texts
  if ← means bare (mkAndN parts.toList) then return bare
  return " ∧\n".intercalate (texts.map (s!"({·})"))

/-- Declares `value` under a name like `wanted`. Gives the name that it got, and the declaration. -/
def declareAbbrev (wanted : Name) (value : Expr) : M (Name × String) := do
  let mut (name, version) := (wanted, 1)
  while !(← resolveGlobalName name).all (!·.2.isEmpty) do
    version := version + 1
    name := wanted.str s!"v{version}"
  let declaration := s!"abbrev {name} :=\n  {(← source value).replace "\n" "\n  "}\n"
  let command ← ofExcept (Parser.runParserCategory (← getEnv) `command declaration)
  -- The text has the short names of this scope.
  let (currNamespace, openDecls) := (← getCurrNamespace, ← getOpenDecls)
  withOptions (Elab.async.set · false) <| liftCommandElabM <|
    Elab.Command.withScope ({ · with currNamespace, openDecls }) (Elab.Command.elabCommand command)
  return (name, declaration)

end Tightspec.Claims
