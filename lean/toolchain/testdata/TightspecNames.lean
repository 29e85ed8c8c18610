import TightspecElab

/-- Replies with the file's constants that start with the request, and their lines. -/
def main : IO Unit := Tightspec.serve fun file (start : String) => do
  if start.isEmpty then throw (.userError "no start given")
  return Lean.Json.mkObj <| file.declared.toList.filterMap fun c => do
    guard (c.name.toString.startsWith start)
    return (c.name.toString, Lean.toJson (← file.position? c.name).line)
