import Lean

/-! Prints the words that a file with no imports cannot use as names. -/
open Lean

#eval show IO Unit from do
  unsafe enableInitializersExecution
  let env ← importModules #[{ module := `Init }] {} (loadExts := true)
  let words := (Parser.getTokenTable env).values.filter fun word => word.all isIdRest && word.front.isAlpha
  IO.println (" ".intercalate (words.qsort (· < ·)).toList)
