import TightspecElab
import TightspecRead
import TightspecState
import TightspecSearch
import LadderMain
import TightspecTrial
import TightspecSurvey
import TightspecCall
import TightspecShape

/-! The questions that a session answers about a file. `session.go` has the other end. -/
open Lean Tightspec

structure Question where
  verb : String
  request : Json
  deriving FromJson

def main : IO Unit := serve fun file (question : Question) =>
  let answer {α β} [FromJson α] [ToJson β] (reply : Elaborated → α → IO β) : IO Json := do
    toJson <$> reply file (← IO.ofExcept (fromJson? question.request))
  match question.verb with
  | "audit" => answer Audit.run
  | "try" => answer Trial.answer
  | "read" => answer Read.answer
  | "state" => answer Claims.answer
  | "search" => answer fun file request => do Evaluate.search file (← Read.inFull file) request
  | "prove" => answer Ladder.answer
  | "survey" => answer Survey.survey
  | "call" => answer Call.answer
  | "shape" => answer Shape.answer
  | verb => throw (.userError s!"no such question: {verb}")
