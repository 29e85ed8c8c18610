import TightspecElab
import TightspecRead
import TightspecState
import TightspecReview
import TightspecGap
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

/-- For a question that computes with definitions, which the module system may hide. -/
def inFull (reply : Elaborated → Environment → α → IO β) (file : Elaborated) (request : α) : IO β := do
  reply file (← Read.inFull file) request

def main : IO Unit := serve fun file (question : Question) =>
  let answer {α β} [FromJson α] [ToJson β] (reply : Elaborated → α → IO β) : IO Json := do
    toJson <$> reply file (← IO.ofExcept (fromJson? question.request))
  match question.verb with
  | "audit" => answer Audit.run
  | "try" => answer Trial.answer
  | "read" => answer Read.answer
  | "state" => answer Claims.answer
  | "search" => answer (inFull Evaluate.search)
  | "review" => answer (inFull Evaluate.review)
  | "gap" => answer (inFull Evaluate.gap)
  | "stand" => answer (inFull Evaluate.stand)
  | "prove" => answer Ladder.answer
  | "survey" => answer Survey.survey
  | "call" => answer Call.answer
  | "shape" => answer Shape.answer
  | verb => throw (.userError s!"no such question: {verb}")
