import TightspecElab
open Lean Meta Tightspec

/-- The parts of an imported environment, each as text. -/
def parts (env : Environment) : List (String × String) :=
  let constants (exported : Bool) := env.header.moduleData.map fun data => data.constNames.map fun name =>
    (((env.setExporting exported).find? name).map fun c => (c.type.hash, c.isTheorem, c.hasValue), (env.getModuleIdxFor? name).map (·.toNat))
  let simp := simpExtension.getState env
  [("modules", toString (env.header.modules.map fun m => (m.module, m.importAll, m.isExported, m.hasData, reprStr m.irPhases))),
   ("imports", (toJson env.header.imports).compress),
   ("counts", toString (env.constants.map₁.size, env.const2ModIdx.size)),
   ("constants", toString (hash (constants false))), ("public constants", toString (hash (constants true))),
   ("simp", toString (simp.post.values.map (·.origin.key))),
   ("instances", toString ((instanceExtension.getState env).discrTree.values.map (·.globalName?))),
   ("tokens", toString (Parser.getTokenTable env).values), ("csimp", toString (addedCSimps env).size)]

/-- Replies with the process, and the parts in which the file's imports differ from what Lean's own import gives. -/
def main : IO Unit := serve fun file (_ : Json) => do
  let differing (env : Environment) (level : OLeanLevel) : IO (List String) := do
    unsafe enableInitializersExecution
    let own ← importModules env.header.imports {} (loadExts := true) (level := level) (arts := file.fullArtifacts)
    return ((parts env).zip (parts own)).filterMap fun (ours, leans) => if ours == leans then none else some s!"{ours.1} at level {level.ctorIdx}"
  let hidden ← if file.imported.header.isModule then differing file.imported .exported else pure []
  let names := (← file.inFull).constants.map₁.keys.filter (·.isStr) |>.map privateToUserName |>.filter (·.getRoot == `My)
  return Json.mkObj [("process", toJson (← IO.Process.getPID).toNat), ("names", toJson (names.map (·.toString))),
    ("differs", toJson (hidden ++ (← differing (← file.importsInFull) .private)))]
