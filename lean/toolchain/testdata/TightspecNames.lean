import TightspecElab

/-- Replies with the file's constants that start with the request, and their lines. For `?` it says which run of which process this is. -/
def main : IO Unit := Tightspec.serve fun file (start : String) => do
  if start.isEmpty then throw (.userError "no start given")
  if start == "?" then
    return .mkObj [("process", Lean.toJson (← IO.Process.getPID).toNat), ("time", Lean.toJson (← IO.monoNanosNow))]
  return Lean.Json.mkObj <| file.declared.toList.filterMap fun c => do
    guard (c.name.toString.startsWith start)
    return (c.name.toString, Lean.toJson (← file.position? c.name).line)
