// Package certify has Lean's kernel confirm verdicts.
//
// Each result becomes a theorem: the property, or its negation proved from the
// witness. A theorem that Lean accepts gives the evidence `kernel`, and raises
// a bounded or unknown result to proved. A verdict that it does not confirm
// keeps its evidence and says so.
//
// There are two ways to come by the theorem. A spec file has no Lean of its own,
// so Spec prints the whole spec with package print, and states claims about that
// (claim.go, plan.go). It helps the prover with the witness (guide.go), with
// guessed lemmas (conjecture.go), and with the user's scripts (script.go). It
// also tries the opposite of each verdict: a proof of that is a failure of this tool.
//
// A function in a Lean file already has its theorems. Target sends each witness
// to Lean (finding.go), which states the claim in terms of those (the .lean files
// here), so the proof does not rest on the translation. It is proved at the end of
// each file that holds some of the theorems (batch.go).
//
// From there both go one way (ruling.go). If Lean rejects any text that this tool
// wrote, no answer of that job counts. Last, rejects-stubs is brought in line with
// what Lean made of determined (stubs.go).
package certify
