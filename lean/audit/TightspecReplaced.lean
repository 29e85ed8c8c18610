import TightspecReplay

/-!
Finds where the code that runs is not the definition that theorems are about.

Lean's own library is trusted in this. So are the replacements that Lean writes itself: for a
recursive or `partial` definition, and for computed fields. The logic knows nothing of a `partial`
function but its type, so a theorem holds of whatever it returns.
-/
open Lean Meta Compiler

namespace Tightspec.Audit

/-- Other code that the compiler puts in the place of a function. -/
structure Replacement where
  function : Name
  /-- The attribute that does it. -/
  kind : String
  /-- The Lean function that runs, where there is one. -/
  code : Option Name := none
  /-- The statement that justifies a `csimp`. -/
  equation : Option Name := none
  /-- Where the replacement was made. -/
  origin : Origin
  /-- It is a `csimp` that the audited file added. -/
  isAddedHere : Bool := false

/-- The replacements that are not recorded with the function itself. -/
structure Compilation where
  file : Elaborated
  world : World
  elsewhere : Array Replacement
  /-- The functions that are exported, by their symbols. -/
  exports : Array (Name × Name)

/-- The environment that has the attributes and the code of a constant. -/
def homeOf (file : Elaborated) (world : World) (name : Name) : Environment :=
  if world.own.contains name then file.env else world.imports

private def ofEntry (origin : Origin) (entry : CSimp.Entry) : Replacement :=
  { function := entry.fromDeclName, kind := "csimp", code := entry.toDeclName, equation := entry.thmName, origin }

private def csimps (file : Elaborated) (world : World) : Array Replacement := Id.run do
  let entryOf : ScopedEnvExtension.Entry CSimp.Entry → CSimp.Entry | .global entry | .scoped _ entry => entry
  let added (entry : CSimp.Entry) := { ofEntry .project entry with isAddedHere := true }
  let mut found := (CSimp.ext.ext.getState file.env).newEntries.toArray.map (added <| entryOf ·)
  for origin in world.origins, index in [:world.origins.size] do
    unless origin == .toolchain do
      found := found ++ (CSimp.ext.ext.getModuleEntries world.imports index).map (ofEntry origin <| entryOf ·)
  -- A `local` attribute ends with its section, and stays in the code that was compiled there.
  if file.fileMap.source.has "csimp" then
    for tree in file.infoTrees do
      found := tree.foldInfo (init := found) fun context _ found =>
        (addedCSimps context.env).foldl (init := found) fun found entry =>
          if world.origin entry.thmName == .toolchain || found.any (·.equation == entry.thmName) then found
          else found.push (added entry)
  return found

private def exportsOf (file : Elaborated) (world : World) : Array (Name × Name) := Id.run do
  let mut found := file.declared.filterMap fun c => (getExportNameFor? file.env c.name).map (c.name, ·)
  for origin in world.origins, index in [:world.origins.size] do
    unless origin == .toolchain do found := found ++ exportAttr.ext.getModuleEntries world.imports index
  return found.map fun (function, symbol) => (symbol, function)

/-- The functions of Lean's library whose symbols the user exports too, so that a linker may take either. -/
private def interposed (world : World) (exports : Array (Name × Name)) : Array Replacement := Id.run do
  if exports.isEmpty then return #[]
  let mut found := #[]
  for origin in world.origins, index in [:world.origins.size] do
    unless origin == .toolchain do continue
    for (function, _) in externAttr.ext.getModuleEntries world.imports index do
      for (symbol, exported) in exports do
        if getExternNameFor world.imports `c function == symbol.toString then
          found := found.push { function, kind := s!"export {symbol}", origin := world.origin exported }
  return found

def Compilation.load (file : Elaborated) (world : World) : Compilation :=
  let exports := exportsOf file world
  { file, world, exports, elsewhere := csimps file world ++ interposed world exports }

namespace Compilation

/-- The replacements of a function, and the code that Lean wrote to run in its place. -/
private def codeOf (c : Compilation) (function : Name) : Array Replacement × Array Name := Id.run do
  let mut (found, generated) := (c.elsewhere.filter (·.function == function), #[])
  let origin := c.world.origin function
  if origin == .toolchain then return (found, generated)
  let env := homeOf c.file c.world function
  if let some code := getImplementedBy? env function then
    let isOverride := code == function ++ `_override && (declRangeExt.find? (level := .server) env code).isNone
    if isOverride then generated := generated.push code
    else found := found.push { function, kind := "implemented_by", code, origin }
  -- Lean copies the attribute to the function that it makes for well-founded recursion.
  if isExtern env function && !(function matches .str _ "_unary") then
    let exported := c.exports.find? fun (symbol, _) => getExternNameFor env `c function == symbol.toString
    found := found.push { function, kind := "extern", code := exported.map (·.2), origin }
  if hasInitAttr env function then found := found.push { function, kind := "init", origin }
  if let some recursive := c.world.find? (mkUnsafeRecName function) then
    if recursive.isPartial then generated := generated.push recursive.name
    else found := found.push { function, kind := "a definition of the name", code := recursive.name, origin }
  return (found, generated)

/-- The replacements under `roots` that `seen` does not hold, through definitions and not through proofs. -/
def under (c : Compilation) (roots : Array Name) : StateM NameSet (Array Replacement) := do
  let mut (found, stack) := (#[], roots)
  while !stack.isEmpty do
    let name := stack.back!
    stack := stack.pop
    if (← get).contains name then continue
    modify (·.insert name)
    let some info := c.world.find? name | continue
    if info.isTheorem then continue
    let (replacements, generated) := c.codeOf name
    found := found ++ replacements
    stack := stack ++ generated ++ replacements.filterMap (·.code)
    if c.world.origin name != .toolchain || c.elsewhere.any (c.world.origin ·.function == .toolchain) then
      stack := stack ++ (c.world.block info).flatMap uses
  return found

/-- The constants of the file and of the other modules that `wanted` picks by their origin. -/
def constants (c : Compilation) (wanted : Origin → Bool) : Array ConstantInfo :=
  (c.world.imports.header.moduleData.zip c.world.origins).foldl (init := c.file.declared) fun all (module, origin) =>
    if wanted origin then all ++ module.constants else all

/-- Runs `action` where `names` are all known, under Lean's usual limits. Gives `false` if it fails. -/
def test (c : Compilation) (names : Array Name) (action : MetaM Bool) : IO Bool :=
  let env := if names.any c.world.own.contains then c.file.env else c.world.imports
  { c.file with env }.runMeta <| tryCatchRuntimeEx (handler := fun _ => pure false) <|
    withTheReader Core.Context ({ · with maxHeartbeats := Core.getMaxHeartbeats {} }) (withCurrHeartbeats action)

end Compilation

/-- Whether the statement is that the two functions are equal on all arguments, with no hypothesis. -/
private def equates (statement : ConstantInfo) (function code : Name) : MetaM Bool := do
  let info ← getConstInfo function
  let levels := info.levelParams.map .param
  forallTelescopeReducing info.type fun xs _ => (List.range (xs.size + 1)).anyM fun count =>
    [(function, code), (code, function)].anyM fun (left, right) => withNewMCtxDepth do
      let side (name : Name) := mkAppN (.const name levels) (xs.extract 0 count)
      let general := statement.instantiateTypeLevelParams (← mkFreshLevelMVarsFor statement)
      let (holes, _, claim) ← forallMetaTelescope general
      let some (_, a, b) := claim.cleanupAnnotations.eq? | return false
      unless a.getAppFn.isConstOf left && b.getAppFn.isConstOf right do return false
      withReducible (isDefEq claim (← mkEq (side left) (side right))) <&&>
        holes.allM fun hole => return !(← instantiateMVars hole).hasExprMVar

/-- The theorems which state that a replacement is equal to the definition. -/
def Compilation.equations (c : Compilation) (r : Replacement) : IO (Array Name) := do
  let some code := r.code | return #[]
  -- Of a dependency, which may be huge, only the function's own module is searched.
  let home := (c.world.imports.getModuleIdxFor? r.function).filter fun _ => c.world.origin r.function == .package
  let beside := home.elim #[] (c.world.imports.header.moduleData[·.toNat]!.constants)
  let stated ← (c.constants (· == .project) ++ beside).filterM fun info => do
    unless info.isTheorem && r.equation != info.name do return false
    let named := info.type.getUsedConstants
    pure (named.contains r.function && named.contains code) <&&> c.test #[info.name] (equates info r.function code)
  return r.equation.toArray ++ stated.map (·.name)

/-- Whether the replacement is the definition itself, as the kernel sees it. -/
def Compilation.isSame (c : Compilation) (r : Replacement) : WalkM Bool := do
  let some code := r.code | return false
  isClean r.function <&&> isClean code <&&> c.test #[r.function, code] do
    let function ← mkConstWithLevelParams r.function
    let other := Expr.const code function.constLevels!
    -- The elaborator goes first, since it can be stopped.
    isDefEq (← inferType function) (← inferType other) <&&> isDefEq function other <&&>
      return Kernel.isDefEq (← getEnv) {} function other matches .ok true

/-- An equation that an import may have used as a `local csimp`, of which no trace is kept. -/
private def asCsimp? (world : World) (info : ConstantInfo) : Option Replacement := do
  let (_, .const function _, .const code _) ← info.type.eq? | none
  guard (!world.own.contains info.name)
  return { function, code, kind := "perhaps a local csimp", equation := info.name, origin := world.origin info.name }

/-- Why compiled code that starts from `roots` may not do what its definitions say. -/
def Compilation.doubt? (c : Compilation) (roots : Array Name) : WalkM (Option String) := do
  let suspects := (c.constants (!c.world.trusts ·)).filterMap (asCsimp? c.world)
  let c := { c with elsewhere := c.elsewhere ++ suspects }
  for r in (c.under roots).run' {} |>.run do
    if c.world.trusts r.origin || (← r.equation.toArray.anyM isClean) then continue
    unless ← (← c.equations r).anyM isClean <||> c.isSame r do
      return s!"it runs {display r.function}, whose code is replaced ({r.kind}) by code that is not proved equal"
  return none

/-- Why an axiom that is named like those of `native_decide` is not what that tactic, on sound code, would make. -/
def Compilation.nativeDoubt? (c : Compilation) (info : ConstantInfo) : WalkM (Option String) := do
  let some (_, claim, .const ``Bool.true _) := info.type.eq?
    | return "it has the name of that tactic's axioms, and not their form"
  if let some doubt ← c.doubt? claim.getUsedConstants then return doubt
  -- A by-product that came with a compiled proof has no code.
  let lacksCode (name : Name) := c.world.own.contains name && name.isInternalDetail && (IR.findEnvDecl c.file.env name).isNone
  -- The heartbeats that the tactic had are not known.
  let holds ← { c.file with env := homeOf c.file c.world info.name }.runMeta <|
    tryCatchRuntimeEx (do isNativelyTrue (← deltaExpand claim lacksCode)) fun _ => pure false
  return if holds then none else "evaluating it again does not give true"

end Tightspec.Audit
