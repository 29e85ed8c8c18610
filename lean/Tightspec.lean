import TightspecElab
import TightspecRead
import TightspecState
import TightspecSearch
import TightspecReview
import TightspecGap
import LadderMain
import TightspecTrial
import TightspecSurvey
import TightspecCall
import TightspecShape
import TightspecMutants

/-! The questions that a session answers about a file. `session.go` has the other end. -/
open Lean Tightspec

structure Question where
  verb : String
  request : Json
  deriving FromJson

/-- For a question that computes with definitions, which the module system may hide. -/
def inFull (reply : Elaborated → Environment → α → IO β) (file : Elaborated) (request : α) : IO β := do
  reply file (← file.inFull) request

def main : IO Unit := serve fun file (question : Question) =>
  let answer {α β} [FromJson α] [ToJson β] (reply : Elaborated → α → IO β) : IO Json := do
    toJson <$> reply file (← IO.ofExcept (fromJson? question.request))
  -- On another Lean, an optional module that does not compile is not imported. Its questions are then not asked.
  let leftOut : IO Json := throw (.userError s!"{question.verb} is left out")
  match question.verb with
  | "audit" => answer Audit.run
  | "read" => answer Read.answer
  | "search" => answer (inFull Evaluate.search)
  | "review" => answer (inFull Evaluate.review)
  | "try" => either% (answer Trial.answer) leftOut
  | "state" => either% (answer Claims.answer) leftOut
  | "gap" => either% (answer (inFull Evaluate.gap)) leftOut
  | "stand" => either% (answer (inFull Evaluate.stand)) leftOut
  | "prove" => either% (answer Ladder.answer) leftOut
  | "survey" => either% (answer Survey.survey) leftOut
  | "call" => either% (answer Call.answer) leftOut
  | "shape" => either% (answer Shape.answer) leftOut
  | "mutants" => either% (answer (inFull Mutants.answer)) leftOut
  | verb => throw (.userError s!"no such question: {verb}")
