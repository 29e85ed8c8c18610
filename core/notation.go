package core

// A Notation writes terms as the author of a spec would, so that they can be pasted into its source.
// The reader of a spec supplies it. An implementation holds no state, as Spec.Digest covers it.
type Notation interface {
	// ReadBack returns what a proposed clause would mean once its Text was pasted in.
	// It reports false if the user's language has no text for the clause.
	ReadBack(spec *Spec, c Clause, law bool) (Term, bool)
	// Clause returns the text that adds a clause to the source, or "" if there is none.
	// The section is where the text goes; "" stands for the end of the file.
	Clause(spec *Spec, c Clause, law bool) (text, section string)
	// Test returns the text of a test.
	Test(spec *Spec, test Term) string
}

// FormatTest writes a test with format. It keeps the value in f x = true, which Format would leave out.
func FormatTest(test Term, format func(Term) string) string {
	if sides, ok := Operands(test, OpEq); ok {
		if value, ok := sides[1].(*Lit); ok && value.T.Kind == KindBool {
			return format(sides[0]) + " = " + FormatValue(value.Value, value.T)
		}
	}
	return format(test)
}
