package core

// A Form is what the source of a statement shows, whether or not the statement translates.
type Form struct {
	// Hollow says that the conclusion is True, or ∃ _, True, once the definitions in Opened are written out.
	Hollow bool
	Opened []string
	// Repeats, if not empty, are hypotheses of which the conclusion only says again all or a part.
	Repeats []Clause
	// Absurd says that the statement is there to rule a case out: it concludes False or
	// an arbitrary proposition, or a binder says outright that there is no value, as Fin 0 does.
	Absurd bool
	// Dependent says that the conclusion cannot be stated without a hypothesis, as xs[i] cannot without i < xs.length.
	Dependent bool
	// Named says that the conclusion is a definition of the user's at distinct variables, so that what it assumes
	// is a hypothesis too. At particular values it is not: AllPositive [] is vacuous by right.
	Named     bool
	Autobound []Autobound
}

// An Autobound is a value variable that no binder declares, and that Lean bound by itself.
type Autobound struct {
	Name, Type string
	Near       string // a name in scope that is spelt alike, or ""
}
