package core

// A Project is what a reader makes of some files.
type Project struct {
	Specs []*Spec
	// Theorems are those that are in no spec. They are closed: a function that they name is a definition.
	Theorems []Theorem
	// Axioms are the user's own, and closed likewise.
	Axioms []Theorem
	// Library is the one that the theorems and axioms were read against. Each spec has its own.
	Library Library
}

// A Theorem is ∀ Vars, Hypotheses → Conclusion. In a spec, the spec's function variables are free in it.
type Theorem struct {
	Name       string
	Pos        Pos
	Vars       []*Var
	Hypotheses []Clause
	Conclusion Term
	// Sample is the theorem with Int for each type variable, or nil. In a spec it is nil, and the spec has the sample.
	Sample *Theorem
}

// Formula returns the whole statement.
func (t Theorem) Formula() Term { return Forall(t.Vars, Implies(All(t.Hypotheses), t.Conclusion)) }
