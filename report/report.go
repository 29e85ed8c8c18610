// Package report holds what a run found as one plain value, and renders it.
//
// A Report has strings and numbers only, and reads back from its JSON whole.
// Every format, and the exit code, is a function of that value alone.
// The package knows no command: each one's report.go turns its outcome into these types.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/verdict"
)

// FormatVersion changes only if a field of the JSON changes its meaning.
const FormatVersion = 1

// A Report is the outcome of one command.
type Report struct {
	Format   int               `json:"format"`
	Tools    map[string]string `json:"tools"` // versions, by name
	Results  []Result          `json:"results"`
	Errors   []Error           `json:"errors"`
	Warnings []Remark          `json:"warnings,omitempty"` // likely mistakes, which leave the exit code alone
	Notes    []Remark          `json:"notes,omitempty"`    // what was read, assumed or left out
	Written  []string          `json:"written,omitempty"`  // the files that the command made
	Shard    *Shard            `json:"shard,omitempty"`
	Strict   bool              `json:"strict,omitempty"` // advisory results count

	// Verbose gives the text a line for every result.
	Verbose bool `json:"-"`

	CrossCheck *CrossCheck `json:"cross_check,omitempty"`

	Edits       []Edit       `json:"changes,omitempty"`    // from compare
	Comparison  *Comparison  `json:"comparison,omitempty"` // from diverge
	Suggestions []Suggestion `json:"suggestions,omitempty"`
	Arguments   []Argument   `json:"arguments,omitempty"` // from argue
}

// A CrossCheck counts the unsat answers that went to a second solver.
type CrossCheck struct {
	Asked     int `json:"asked"`
	Confirmed int `json:"confirmed"`
}

// A Place is where in a user's file something is. Line is 0 for a whole file.
type Place struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

func (p Place) String() string { return core.Pos(p).String() }

// A Remark is a message about a place, or about the run when it has none.
type Remark struct {
	Place
	Message string `json:"message"`
	Topic   Topic  `json:"topic,omitempty"` // of a note
}

// A Topic marks a note that a short report treats in its own way.
type Topic string

// The topics. The brief report leaves out the first three, and counts Skipped and Unread.
const (
	Routine Topic = "routine" // how a spec was put together
	Skipped Topic = "skipped" // a definition that is not judged
	Unread  Topic = "unread"  // a statement that could not be read
	Mended  Topic = "mended"  // a finding of the baseline that is now proved
)

// An Error is bad input, or a failure of the tool.
type Error struct {
	Remark
	ToolFailed bool `json:"tool_failed,omitempty"`
}

// A Verdict is the name of a verdict.Verdict.
type Verdict string

// The verdicts.
const (
	Proved  Verdict = "proved"
	Refuted Verdict = "refuted"
	Bounded Verdict = "bounded"
	Unknown Verdict = "unknown"
)

// VerdictOf returns the name of v.
func VerdictOf(v verdict.Verdict) Verdict { return Verdict(v.String()) }

// A Result is a verdict.Result with its terms and values as Lean source.
type Result struct {
	Place
	Function    string   `json:"function"`
	Check       string   `json:"check"`
	Subject     string   `json:"subject"`
	Verdict     Verdict  `json:"verdict"`
	Evidence    string   `json:"evidence"`
	Message     string   `json:"message"`
	Details     []string `json:"details,omitempty"`
	Question    string   `json:"question,omitempty"`
	Witness     *Witness `json:"witness,omitempty"`
	Axioms      []Axiom  `json:"axioms,omitzero"`
	Bound       string   `json:"bound,omitempty"`
	Waived      string   `json:"waived,omitempty"`
	Known       bool     `json:"in_baseline,omitempty"`
	ToolFailed  bool     `json:"tool_failed,omitempty"`
	Inexcusable bool     `json:"inexcusable,omitempty"` // no waiver or baseline covers it

	Advisory  bool       `json:"advisory,omitempty"` // it counts only in a strict report
	Assumes   []string   `json:"assumes,omitempty"`  // the checks that a refutation takes to hold
	Candidate *Candidate `json:"candidate,omitempty"`

	// Turn orders the results of one file that several shards have worked on. A whole report has none.
	Turn int `json:"turn,omitempty"`

	// What helps to read a finding.
	Requirement string   `json:"requirement,omitempty"`
	Excerpt     *Excerpt `json:"excerpt,omitempty"`
	Gap         *Gap     `json:"gap,omitempty"`

	*Mutant     // from mutate, for a mutant
	*JudgedTest // and for a test

	Relation   string      `json:"relation,omitempty"` // from compare
	Directions *Directions `json:"directions,omitempty"`
}

// A Witness is the example behind a verdict.
type Witness struct {
	Input     map[string]string `json:"input"`
	Results   []string          `json:"results,omitempty"`
	Functions []string          `json:"functions,omitempty"` // a tuple each, where the spec has several
	Clauses   []string          `json:"clauses,omitempty"`
	// Site is the equation that is forced, or the operation that is ill-defined.
	Site string `json:"site,omitempty"`
}

// A Candidate is a witness that passed every test, and was not proved.
type Candidate struct {
	*Witness
	Tests  int      `json:"tests"`
	Unread []string `json:"unread,omitempty"` // the clauses that it was not held to
}

// An Axiom is one that a theorem rests on.
type Axiom struct {
	Name    string   `json:"name"`
	Digest  string   `json:"digest,omitempty"` // of what it says
	Allowed bool     `json:"allowed"`
	Chain   []string `json:"chain,omitempty"`
}

// New returns an empty report.
func New() *Report {
	return &Report{Format: FormatVersion, Tools: map[string]string{}, Results: []Result{}, Errors: []Error{}}
}

// Add appends results.
func (r *Report) Add(results ...verdict.Result) {
	for _, c := range results {
		r.Entry(c)
	}
}

// Entry appends a result and returns its entry, which the caller may fill in until it adds another.
func (r *Report) Entry(c verdict.Result) *Result {
	result := Result{
		Place: Place(c.Pos), Function: c.Function, Check: c.Check, Subject: c.Subject,
		Verdict: VerdictOf(c.Verdict()), Evidence: c.Basis().String(),
		Message: c.Message, Details: c.Details, Question: c.Question, Witness: WitnessOf(c.Witness),
		Bound: c.Bound(), Waived: c.Waived, ToolFailed: c.Failed(), Inexcusable: c.Inexcusable,
		Advisory: c.Advisory && !c.Failed() && c.Verdict() != verdict.Proved, Assumes: c.Assumes,
	}
	if candidate := c.Candidate; candidate != nil {
		result.Candidate = &Candidate{WitnessOf(&candidate.Witness), candidate.Tests, candidate.Unread}
	}
	if c.Axioms != nil {
		result.Axioms = lo.Map(c.Axioms, func(a verdict.Axiom, _ int) Axiom { return Axiom(a) })
	}
	r.Results = append(r.Results, result)
	return &r.Results[len(r.Results)-1]
}

// Reject records bad input. A fault is listed once, however many files include it.
func (r *Report) Reject(errs ...*core.Error) {
	for _, e := range errs {
		r.Errors = appendNew(r.Errors, Error{Remark: Remark{Place: Place(e.Pos), Message: e.Message}})
	}
}

// Fail records that the tool failed at pos.
func (r *Report) Fail(pos core.Pos, err error) {
	r.Errors = append(r.Errors, Error{Remark{Place: Place(pos), Message: err.Error()}, true})
}

// Warn records a likely mistake.
func (r *Report) Warn(pos core.Pos, format string, args ...any) {
	r.Warnings = appendNew(r.Warnings, Remark{Place: Place(pos), Message: fmt.Sprintf(format, args...)})
}

// Note records something that a reader of the results should know.
func (r *Report) Note(pos core.Pos, format string, args ...any) { r.NoteOn("", pos, format, args...) }

// NoteOn records a note with a topic.
func (r *Report) NoteOn(topic Topic, pos core.Pos, format string, args ...any) {
	r.Notes = appendNew(r.Notes, Remark{Place(pos), fmt.Sprintf(format, args...), topic})
}

// WarnAll records likely mistakes.
func (r *Report) WarnAll(warnings []*core.Error) {
	for _, w := range warnings {
		r.Warn(w.Pos, "%s", w.Message)
	}
}

// NoteAll records notes.
func (r *Report) NoteAll(notes []*core.Error) {
	for _, n := range notes {
		r.Note(n.Pos, "%s", n.Message)
	}
}

// Append adds the findings of part, a report on other input, after r's own.
func (r *Report) Append(part *Report) {
	r.Results = append(r.Results, part.Results...)
	r.Errors = appendNew(r.Errors, part.Errors...)
	r.Warnings = appendNew(r.Warnings, part.Warnings...)
	r.Notes = appendNew(r.Notes, part.Notes...)
	r.Written = append(r.Written, part.Written...)
	r.Edits = append(r.Edits, part.Edits...)
	r.Suggestions = append(r.Suggestions, part.Suggestions...)
	r.Arguments = append(r.Arguments, part.Arguments...)
}

// Conclude puts the entries of each file together, and keeps their order within
// it. An empty report must not pass, so it gets the error ifEmpty; a shard
// leaves that to the whole.
func (r *Report) Conclude(ifEmpty string) {
	sortByFile(r.Results)
	sortByFile(r.Edits)
	sortByFile(r.Errors)
	slices.SortStableFunc(r.Warnings, func(a, b Remark) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	sortByFile(r.Notes)
	sortByFile(r.Suggestions)
	sortByFile(r.Arguments)
	slices.Sort(r.Written)
	if r.Shard != nil {
		r.Shard.IfEmpty = ifEmpty
	} else if len(r.Results) == 0 && len(r.Errors) == 0 {
		r.Reject(&core.Error{Message: ifEmpty})
	}
}

func (p Place) path() string { return p.File }

func sortByFile[T interface{ path() string }](list []T) {
	slices.SortStableFunc(list, func(a, b T) int { return cmp.Compare(a.path(), b.path()) })
}

func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// WitnessOf returns a witness as Lean source, or nil for none.
func WitnessOf(w *verdict.Witness) *Witness {
	if w == nil {
		return nil
	}
	out := &Witness{Input: lo.Assign(w.Written.Input), Clauses: w.Clauses}
	out.Results, out.Functions = slices.Clone(w.Written.Results), slices.Clone(w.Written.Functions)
	if w.Site != nil {
		out.Site = core.Format(w.Site)
	}
	for _, b := range w.Input {
		name := b.Var.Name
		for out.Input[name] != "" { // one variable shadows another
			name += "'"
		}
		out.Input[name] = core.FormatValue(b.Value, b.Var.T)
	}
	for _, v := range w.Results {
		out.Results = append(out.Results, core.FormatValue(v, w.ResultType))
	}
	for _, solution := range w.Functions {
		fns := lo.Map(solution.Fns, func(fn core.Term, _ int) string { return core.Format(fn) })
		text := strings.Join(fns, ", ")
		if len(fns) > 1 {
			text = "(" + text + ")"
		}
		out.Functions = append(out.Functions, text)
	}
	return out
}
