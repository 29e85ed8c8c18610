package verdict

// A Verdict says how far a property is established.
type Verdict int

// The verdicts. Unknown is zero, so a forgotten verdict never passes.
const (
	Unknown Verdict = iota
	Bounded
	Proved
	Refuted
)

func (v Verdict) String() string { return [...]string{"unknown", "bounded", "proved", "refuted"}[v] }

// A Basis is the kind of evidence that a verdict rests on. docs/trust.md says what each takes on trust.
type Basis int

// The kinds of evidence.
const (
	NoBasis Basis = iota
	ByText
	ByReplay
	ByEnumeration
	BySolver
	ByKernel
)

func (b Basis) String() string {
	return [...]string{"none", "text", "replay", "enumeration", "solver", "kernel"}[b]
}
