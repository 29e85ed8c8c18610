package core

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

// Evidence is what a verdict rests on.
type Evidence int

// The kinds of evidence.
const (
	NoEvidence Evidence = iota
	ByReplay
	ByEnumeration
	BySolver
	ByKernel
)

func (e Evidence) String() string {
	return [...]string{"none", "replay", "enumeration", "solver", "kernel"}[e]
}
