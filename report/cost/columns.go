package cost

import (
	"strconv"
	"strings"
)

// A Kind says what a column holds.
type Kind int

// The kinds of column.
const (
	Words  Kind = iota // text, which may be the user's
	Figure             // a count or a verdict, on which two runs agree
	Time               // milliseconds
)

// A Column is one value of a row, as text. It is blank where nothing was measured.
type Column struct {
	Name string
	Kind Kind
	Of   func(Row) string
}

// Columns returns every value of a row.
func Columns() []Column {
	columns := []Column{
		{"function", Words, func(r Row) string { return r.Function }},
		{"file", Words, func(r Row) string { return r.File }},
		{"implementation", Words, func(r Row) string { return r.Implementation }},
		{"outcome", Figure, func(r Row) string { return string(r.Outcome) }},
		{"determined", Figure, func(r Row) string { return r.Determined }},
		{"determined_by", Figure, func(r Row) string { return r.DeterminedBy }},
		count("test_lines", tests, func(t *Tests) *int { return &t.Lines }),
		count("test_cases", tests, func(t *Tests) *int { return &t.Cases }),
		count("test_failures", tests, func(t *Tests) *int { return &t.Failures }),
		count("tests_not_run", tests, func(t *Tests) *int { return &t.NotRun }),
		count("test_mutants_caught", tests, func(t *Tests) *int { return t.Caught }),
		count("statement_lines", proof, func(p *Proof) *int { return &p.StatementLines }),
		count("proof_lines", proof, func(p *Proof) *int { return p.ProofLines }),
		count("helper_lines", proof, func(p *Proof) *int { return &p.HelperLines }),
		count("determined_lines", proof, func(p *Proof) *int { return &p.DeterminedLines }),
		count("attempts", proof, func(p *Proof) *int { return p.Attempts }),
		{"axioms", Figure, within(proof, func(p *Proof) string { return strings.Join(p.Axioms, " ") })},
		count("proof_mutants_caught", proof, func(p *Proof) *int { return p.Caught }),
		count("mutants", mutants, func(m *Mutants) *int { return &m.Faced }),
		count("mutants_equivalent", mutants, func(m *Mutants) *int { return &m.Equivalent }),
		count("mutants_undecided", mutants, func(m *Mutants) *int { return &m.Undecided }),
		count("mutants_total", mutants, func(m *Mutants) *int { return new(m.Total()) }),
	}
	columns = append(columns, timing("test_time", tests, func(t *Tests) *Timing { return t.Time })...)
	columns = append(columns, timing("solver_time", proof, func(p *Proof) *Timing { return p.SolverTime })...)
	columns = append(columns, timing("lean_time", proof, func(p *Proof) *Timing { return p.LeanTime })...)
	return append(columns,
		count("self_reported_test_minutes", record, func(r *Record) *int { return r.TestMinutes }),
		count("self_reported_test_attempts", record, func(r *Record) *int { return r.TestAttempts }),
		count("self_reported_proof_minutes", record, func(r *Record) *int { return r.ProofMinutes }),
		count("self_reported_proof_attempts", record, func(r *Record) *int { return r.ProofAttempts }),
		Column{"self_reported_authorship", Words, within(record, func(r *Record) string { return r.Authorship })},
		Column{"reason", Words, func(r Row) string { return r.Reason }})
}

func tests(r Row) *Tests     { return r.Tests }
func proof(r Row) *Proof     { return r.Proof }
func mutants(r Row) *Mutants { return r.Mutants }
func record(r Row) *Record   { return r.SelfReported }

// within returns the text of a part of a row, or "" where the row lacks that part.
func within[T any](part func(Row) *T, text func(*T) string) func(Row) string {
	return func(r Row) string {
		if p := part(r); p != nil {
			return text(p)
		}
		return ""
	}
}

func count[T any](name string, part func(Row) *T, field func(*T) *int) Column {
	return Column{name, Figure, within(part, func(p *T) string {
		if n := field(p); n != nil {
			return strconv.Itoa(*n)
		}
		return ""
	})}
}

func timing[T any](name string, part func(Row) *T, field func(*T) *Timing) (columns []Column) {
	for i, suffix := range []string{"_ms", "_min_ms", "_max_ms"} {
		columns = append(columns, Column{name + suffix, Time, within(part, func(p *T) string {
			if t := field(p); t != nil {
				return strconv.FormatFloat([]float64{t.Median, t.Min, t.Max}[i], 'f', 4, 64)
			}
			return ""
		})})
	}
	return columns
}
