import TightspecParts
import TightspecSource
import TightspecReadInterfaces

/-! Finds the functions and the statements of a target in a file. `subject.go` in `read` has the other end. -/
open Lean Meta Tightspec.Read

namespace Tightspec.Claims

/-- A function or a theorem: its name as written, and in full. -/
structure Named where
  name : String
  id : String
  module : String
  deriving FromJson, Inhabited

structure Subject where
  functions : Array Named
  theorems : Array Named
  /-- "predicate" or "interface", if the theorems are no statements of the user's, but what those say. -/
  kind : String
  settings : Settings
  /-- A further precondition, as a function of the parameters. -/
  assumed : Option String
  deriving FromJson

/-- A subject as it is in Lean. A statement is missing if the file does not have it. -/
structure Found where
  functions : Array Name
  statements : Array (Option ConstantInfo)
  settings : Settings
  assumed : Option String

/-- Declares the unknowns that the subject has. `all` are the assertions of the file. -/
def Subject.find (subject : Subject) (file : Elaborated) (all : Array Assertion) : M Found := do
  let env ← getEnv
  let mut (fields, statements) := (#[], #[])
  for t in subject.theorems do
    let mut statement := none
    if subject.kind.isEmpty then
      if let #[found] := all.filter (·.id == t.id) then statement := some found.info
      if let some info := (env.find? t.name.toName).filter (env.isImportedConst ·.name) then
        if ← pure ((← labelOf info.name) == t.module) <&&> isProp info.type then statement := some info
    else for info in file.declared do
      unless (privateToUserName info.name).isPrefixOf t.name.toName do continue
      if subject.kind == "predicate" then
        if written info.name == t.name then statement := some (← assume info).1
      else if ← isInterface info then
        let interface ← interfaceOf info
        fields := fields ++ interface.fields.map (·.1)
        if let (none, some claim) := (statement, interface.claims.find? (·.name == t.name)) then
          statement := some { claim with type := ← interface.projected claim.type }.info
    statements := statements.push (← statement.mapM fun info => do
      let type := (← attempt (bounded (spelt info.type))).toOption.getD info.type
      return .axiomInfo { info.toConstantVal with type, isUnsafe := false })
  let functions := subject.functions.map fun f => (fields.find? (written · == f.name)).getD f.id.toName
  return { functions, statements, settings := subject.settings, assumed := subject.assumed }

namespace Found

variable (found : Found)

/-- The subject's functions on which a statement depends. -/
def over (info : ConstantInfo) : M (Array Name) := return found.functions.filter (← reach (← userConstants info.type)).contains

/-- `fun params result => ..`: what a theorem about one input at a time says of them. -/
def allows (info : ConstantInfo) : M Expr := do
  instantiateMVars (← withAllows info (← found.over info) fun args body _ => mkLambdaFVars args body)

/-- The statement, said of the functions that `standIn` gives. -/
def meets (info : ConstantInfo) (standIn : Name → M Expr) : M Expr := do
  let over ← found.over info
  let general ← withMeets info over fun fs body _ => mkLambdaFVars fs body
  Core.betaReduce (← instantiateMVars (mkAppN general (← over.mapM standIn)))

/-- Runs `k` on the parameters of a function and on proofs of all its preconditions, its own first. -/
def withValid (function : Name) (k : Array Expr → Array Expr → M α) : M α :=
  withPreconditions function found.settings fun params named => do
    let proofs := named.map (·.2)
    let some source := found.assumed | k params proofs
    let condition ← elaborate function source (explicitly (← mkForallFVars params (.sort 0)))
    withLocalDeclD `assumed (condition.beta params) fun proof => k params (proofs.push proof)

/-- That two results on an input count as the same. -/
def same (function : Name) (input : Array Expr) (a b : Expr) : M Expr := do
  let some source := found.settings.upTo | mkEq a b
  withCall function fun xs _ result => do
    let relation ← elaborateInFile function source (← mkArrow result (← mkArrow result (.sort 0)))
    return (← mkLambdaFVars (← valuesOf xs) relation).beta (input ++ #[a, b])

end Found

end Tightspec.Claims
