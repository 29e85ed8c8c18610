package cost

import (
	"github.com/samber/lo"

	"github.com/tightspec/tightspec/verdict"
)

// Totals sum up the rows.
type Totals struct {
	Functions  int             `json:"functions"`
	Outcomes   map[Outcome]int `json:"outcomes"`
	Determined int             `json:"determined"` // the specs proved to be
	// Tests and Proofs sum over the functions that have that side, and are nil if none has.
	Tests  *Side `json:"tests"`
	Proofs *Side `json:"proofs"`
	// Ratios is nil when there is nothing to divide by.
	Ratios *Ratios `json:"ratios"`
}

// A Side is the sum of the tests or of the proofs of some functions.
type Side struct {
	Functions int     `json:"functions"`
	Lines     int     `json:"lines"`
	Time      float64 `json:"time_ms"` // the sum of medians; for proofs, the solver's and Lean's
	Failures  int     `json:"failures"`
	Faced     int     `json:"mutants_faced"`
	Caught    int     `json:"mutants_caught"`
	// Caught is out of Total, which has the undecided mutants too, and is over the Mutated functions.
	Undecided int `json:"mutants_undecided,omitempty"`
	Total     int `json:"mutants_total,omitempty"`
	Mutated   int `json:"functions_mutated,omitempty"`
	NotRun    int `json:"not_run,omitempty"` // tests
}

// Ratios are proof over tests, on the functions where both sides delivered: the
// proof counts, and every test passes. Each is nil where its divisor is 0.
type Ratios struct {
	Functions  int      `json:"functions"`
	Determined int      `json:"determined"`
	Lines      *float64 `json:"lines"`
	Time       *float64 `json:"time"`
	Caught     *float64 `json:"mutants_caught"`
	// Caught is ByProofs over ByTests. Both are out of Total, of which Undecided could have gone either way.
	ByProofs  int `json:"mutants_caught_by_proofs,omitempty"`
	ByTests   int `json:"mutants_caught_by_tests,omitempty"`
	Undecided int `json:"mutants_undecided,omitempty"`
	Total     int `json:"mutants_total,omitempty"`
}

// Delivered reports whether both sides did.
func (r Row) Delivered() bool {
	return r.Outcome.Proved() && r.Proof != nil && r.Tests != nil && r.Tests.Failures+r.Tests.NotRun == 0
}

// IsDetermined reports whether the spec is proved to be.
func (r Row) IsDetermined() bool { return r.Determined == verdict.Proved.String() }

// Sum returns the totals of rows.
func Sum(rows []Row) Totals {
	totals := sum(rows)
	var both []Row
	var ratios Ratios
	for _, r := range rows {
		if !r.Delivered() {
			continue
		}
		both = append(both, r)
		if r.Proof.Caught != nil && r.Tests.Caught != nil {
			ratios.ByProofs += *r.Proof.Caught
			ratios.ByTests += *r.Tests.Caught
			ratios.Undecided += r.Mutants.Undecided
			ratios.Total += r.Mutants.Total()
		}
	}
	if both == nil {
		return totals
	}
	of := sum(both)
	ratios.Functions, ratios.Determined = of.Functions, of.Determined
	ratios.Lines, ratios.Time = Ratio(of.Proofs.Lines, of.Tests.Lines), Ratio(of.Proofs.Time, of.Tests.Time)
	ratios.Caught = Ratio(ratios.ByProofs, ratios.ByTests)
	totals.Ratios = &ratios
	return totals
}

func sum(rows []Row) Totals {
	t := Totals{Functions: len(rows), Outcomes: map[Outcome]int{}}
	for _, o := range Outcomes() {
		t.Outcomes[o] = 0
	}
	for _, r := range rows {
		if r.Outcome != "" {
			t.Outcomes[r.Outcome]++
		}
		if r.IsDetermined() {
			t.Determined++
		}
		if r.Tests != nil {
			t.Tests = t.Tests.plus(r, r.Tests.Lines, lo.FromPtr(r.Tests.Time).Median, r.Tests.Caught)
			t.Tests.Failures += r.Tests.Failures
			t.Tests.NotRun += r.Tests.NotRun
		}
		if p := r.Proof; p != nil {
			time := lo.FromPtr(p.SolverTime).Median + lo.FromPtr(p.LeanTime).Median
			t.Proofs = t.Proofs.plus(r, p.Lines(), time, p.Caught)
			if r.Outcome == Refuted {
				t.Proofs.Failures++
			}
		}
	}
	return t
}

func (s *Side) plus(r Row, lines int, time float64, caught *int) *Side {
	if s == nil {
		s = &Side{}
	}
	s.Functions, s.Lines, s.Time = s.Functions+1, s.Lines+lines, s.Time+time
	if caught != nil {
		s.Faced, s.Caught = s.Faced+r.Mutants.Faced, s.Caught+*caught
		s.Undecided, s.Total = s.Undecided+r.Mutants.Undecided, s.Total+r.Mutants.Total()
		s.Mutated++
	}
	return s
}

// Ratio returns a over b, or nil if b is 0.
func Ratio[T int | float64](a, b T) *float64 {
	if b == 0 {
		return nil
	}
	return new(float64(a) / float64(b))
}
