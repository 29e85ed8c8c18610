// Package evaluate makes Lean a decider. It asks, as package decide does: are there
// values that make this true? It works on the user's own statements, so it needs no
// translation, and knows no library.
//
// Values are closed terms. They are drawn from what Lean knows of a type: its
// constructors, numerals and instances (TightspecSample.lean). The kernel computes with
// them, so an opaque constant has no value, and replaced code never runs
// (TightspecValue.lean).
//
// A proposition is judged by its Decidable instance, or else by its shape
// (TightspecJudge.lean). A quantifier, a structure with invariants and a rule of an
// inductive relation all come to one task: find arguments for a list of binders. The
// search for those is local. Where a hypothesis fails, it changes a variable of that
// hypothesis, if it can by solving an equation.
//
// Each judgement comes with a proof. Where only samples speak for it, the proof has a
// hole, which a tactic must fill before it counts (TightspecConfirm.lean). None of this
// is trusted. An answer stands once the kernel has accepted it as a theorem that rests on
// the standard axioms alone, by the same walk as the audit's.
//
// Work is limited in heartbeats, so an answer does not depend on the machine. A goal
// that hangs or crashes Lean all the same costs only itself.
package evaluate
