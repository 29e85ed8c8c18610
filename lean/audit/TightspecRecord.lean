import TightspecFile

/-!
Keeps between runs which compiled declarations the kernel has accepted.

Each compiled module has a file of names. The file is named after a hash of the module's bytes and
of those of all its imports, so a change to any of them starts a new file. Names are appended as
they pass: a run that is stopped keeps its progress, and processes can share the folder.
-/
open Lean

namespace Tightspec.Audit

structure Records where
  folder : System.FilePath
  imports : Environment
  origins : Array Origin
  artifacts : NameMap ImportArtifacts
  loaded : Loaded
  /-- The hashes and the lines that have been needed so far, by the index of a module. -/
  hashes : IO.Ref (Std.HashMap Nat UInt64)
  lines : IO.Ref (Std.HashMap Nat (Std.HashSet String))

namespace Records

mutual

/-- Fails if the module has been built anew, since the bytes are then not those that were replayed. -/
private partial def hashOfModule (records : Records) (module : Name) (given : ImportArtifacts)
    (imports : Array Import) : IO UInt64 := do
  let own ← (oleansOf given).foldlM (fun all part => return mixHash all (← IO.FS.readBinFile part).hash) (hash githash)
  unless ← records.loaded.isCurrent (.insert {} module given) do throw (.userError s!"{module} has been built anew")
  let below := imports.filterMap (records.imports.getModuleIdx? ·.module)
  below.foldlM (fun all index => return mixHash all (← records.hashOf index.toNat)) own

private partial def hashOf (records : Records) (index : Nat) : IO UInt64 := do
  if records.origins[index]! == .toolchain then return hash githash
  if let some known := (← records.hashes.get)[index]? then return known
  let header := records.imports.header
  let (module, data) := (header.modules[index]!.module, header.moduleData[index]!)
  let given ← (records.artifacts.find? module).getDM (artifactsAt data.isModule <$> findOLean module)
  let all ← records.hashOfModule module given data.imports
  records.hashes.modify (·.insert index all)
  return all

end

private def pathOf (records : Records) (index : Nat) : IO System.FilePath :=
  return records.folder / toString (← records.hashOf index)

/-- The quotes tell a whole line from one that was cut short. -/
private def lineOf (name : Name) : String := name.toString.quote

/-- Whether the kernel accepted an imported constant in an earlier run. A file that cannot be read holds none. -/
def has (records : Records) (name : Name) : IO Bool := do
  let some index := (records.imports.getModuleIdxFor? name).map (·.toNat) | return false
  unless (← records.lines.get).contains index do
    let lines ← try IO.FS.lines (← records.pathOf index) catch _ => pure #[]
    records.lines.modify (·.insert index (.ofArray lines))
  return (← records.lines.get)[index]!.contains (lineOf name)

/-- Adds to a file of names, if the folder can be written. -/
private def append (path : IO System.FilePath) (names : Array Name) : IO Unit :=
  try IO.FS.withFile (← path) .append (·.putStr (String.join (names.toList.map (lineOf · ++ "\n")))) catch _ => pure ()

/-- Notes that the kernel accepted an imported constant. -/
def add (records : Records) (name : Name) : IO Unit := do
  let some index := (records.imports.getModuleIdxFor? name).map (·.toNat) | return
  records.lines.modify (·.modify index (·.insert (lineOf name)))
  append (records.pathOf index) #[name]

/-- Notes those of a file's accepted constants that its compiled module has too, for the files that import that. -/
def addOwn (records : Records) (file : Elaborated) (accepted : Array ConstantInfo) : IO Unit := do
  let some { files, compiled, .. } := file.built | return
  let hashed := records.hashOfModule file.setup.name files file.env.header.imports
  append (return records.folder / toString (← hashed)) ((accepted.filter (compiled.hasProofOf records.imports)).map (·.name))

end Records

end Tightspec.Audit
