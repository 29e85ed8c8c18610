import TightspecFile

/-!
Keeps between runs which imported declarations the kernel has accepted.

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
  /-- The hashes and the lines that have been needed so far, by the index of a module. -/
  hashes : IO.Ref (Std.HashMap Nat UInt64)
  lines : IO.Ref (Std.HashMap Nat (Std.HashSet String))

namespace Records

private partial def hashOf (records : Records) (index : Nat) : IO UInt64 := do
  if records.origins[index]! == .toolchain then return hash githash
  if let some known := (← records.hashes.get)[index]? then return known
  let header := records.imports.header
  let (module, data) := (header.modules[index]!.module, header.moduleData[index]!)
  let olean ← ((records.artifacts.find? module).bind (·.olean?)).getDM (findOLean module)
  let hidden := match records.artifacts.find? module with
    | some given => given.oleanServer?.toArray ++ given.oleanPrivate?.toArray
    | none => #[olean.addExtension "server", olean.addExtension "private"]
  let mut all := hash githash
  for part in #[olean] ++ (if data.isModule then hidden else #[]) do
    all := mixHash all (← IO.FS.readBinFile part).hash
  for below in data.imports do
    if let some next := records.imports.getModuleIdx? below.module then
      all := mixHash all (← records.hashOf next.toNat)
  records.hashes.modify (·.insert index all)
  return all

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

/-- Notes that the kernel accepted an imported constant, if the folder can be written. -/
def add (records : Records) (name : Name) : IO Unit := do
  let some index := (records.imports.getModuleIdxFor? name).map (·.toNat) | return
  records.lines.modify (·.modify index (·.insert (lineOf name)))
  try IO.FS.withFile (← records.pathOf index) .append (·.putStr (lineOf name ++ "\n")) catch _ => pure ()

end Records

end Tightspec.Audit
