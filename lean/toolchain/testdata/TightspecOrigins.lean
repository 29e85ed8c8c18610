import TightspecElab

/-- Answers with the imported modules that count as a fetched dependency's. -/
def main : IO Unit := Tightspec.serve fun file (_ : Lean.Json) => do
  let modules := file.imported.header.moduleNames.zip (← file.origins file.imported)
  return modules.filter (·.2 == .package) |>.map (·.1.toString) |>.qsort (· < ·)
