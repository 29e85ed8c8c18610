package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/verdict"
)

// A judged function has the results about it, from whichever file they come.
type judged struct {
	Place
	Name    string
	Results []Result
}

// functions returns those that were judged, in the order of their files.
func (r *Report) functions() (all []*judged) {
	byName := map[string][]*judged{}
	add := func(result Result) *judged {
		f := &judged{Place: result.Place, Name: result.Function}
		all, byName[f.Name] = append(all, f), append(byName[f.Name], f)
		return f
	}
	for _, result := range r.Results {
		if result.isMain() {
			add(result)
		}
	}
	// Beside results of determined, a name that has none is an interface's, which is one in whatever file.
	hasMain := len(all) > 0
	for _, result := range r.Results {
		if result.Function == "" {
			continue
		}
		namesakes := byName[result.Function]
		f, ok := lo.Find(namesakes, func(f *judged) bool { return f.File == result.File })
		if !ok && len(namesakes) == 1 && hasMain {
			f = namesakes[0]
		} else if !ok {
			f = add(result)
		}
		f.Results = append(f.Results, result)
	}
	return all
}

// isMain reports whether the result answers the tool's main question about a function.
func (r Result) isMain() bool {
	return r.Check == verdict.Determined && r.Subject == "" && r.Function != ""
}

// worst returns the worst verdict of some results, or "" for none.
func worst(results []Result) Verdict {
	for _, v := range []Verdict{Refuted, Unknown, Bounded, Proved} {
		if slices.ContainsFunc(results, func(r Result) bool { return r.Verdict == v }) {
			return v
		}
	}
	return ""
}

// Determined returns the verdict on the main question, or "" if it was not asked.
func (f *judged) Determined() Verdict {
	return worst(lo.Filter(f.Results, func(r Result, _ int) bool { return r.isMain() }))
}

// Worst returns the worst verdict of all.
func (f *judged) Worst() Verdict { return worst(f.Results) }

// row returns the function's line of the table.
func (f *judged) row(palette Palette) []string {
	conforms, rest := lo.FilterReject(f.Results, func(r Result, _ int) bool { return r.Check == verdict.Conforms })
	rest = slices.DeleteFunc(rest, Result.isMain)
	cell := func(v Verdict) string { return palette.Paint(v.style(), string(cmp.Or(v, "-"))) }
	others := lo.Map(totals(rest), func(t total, _ int) string { return palette.Paint(t.Verdict.style(), t.Text) })
	return []string{clipped(f.Name), cell(f.Determined()), cell(worst(conforms)), strings.Join(others, ", ")}
}

// theorems returns the results about each declaration that has a proof, or is an axiom.
func (r *Report) theorems() [][]Result {
	key := func(r Result) [2]string { return [2]string{r.File, r.Subject} }
	known := map[[2]string]bool{}
	functions := lo.Keyify(lo.Map(r.Results, func(r Result, _ int) string { return r.Function }))
	for _, result := range r.Results {
		isOther := result.Check == verdict.Test || result.Check == verdict.RunsAsProved ||
			lo.HasKey(functions, result.Subject)
		if result.Function == "" && result.Subject != "" && !isOther {
			known[key(result)] = true
		}
	}
	about := lo.Filter(r.Results, func(r Result, _ int) bool { return known[key(r)] })
	return lo.PartitionBy(about, key)
}

// labels say what each verdict means of one kind of thing.
type labels map[Verdict]string

var (
	functionLabels = labels{Proved: "determined", Refuted: "open", Bounded: "bounded", Unknown: "unknown"}
	theoremLabels  = labels{
		Proved: "clear", Refuted: "with a finding", Bounded: "clear up to a size", Unknown: "not fully judged",
	}
)

func (l labels) of(n int, noun string, v Verdict) string { return words.Counted(n, noun) + " " + l[v] }

// counted says how many of some things there are, and how many of them have each verdict.
func (l labels) counted(noun string, verdicts []Verdict, palette Palette) string {
	var parts []string
	for _, v := range []Verdict{Proved, Refuted, Bounded, Unknown} {
		if n := lo.Count(verdicts, v); n > 0 {
			parts = append(parts, palette.Paint(v.style(), fmt.Sprint(n, " ", l[v])))
		}
	}
	if parts == nil {
		return words.Counted(len(verdicts), noun)
	}
	return words.Counted(len(verdicts), noun) + ": " + strings.Join(parts, ", ")
}

// summary counts the functions and the theorems, and what was not judged or does not count. Each part is a phrase.
func (r *Report) summary(palette Palette) (parts []string) {
	if functions := r.functions(); functions != nil {
		verdicts := lo.Map(functions, func(f *judged, _ int) Verdict { return f.Determined() })
		if answers := lo.Compact(verdicts); len(answers) > 0 {
			verdicts = answers
		}
		parts = append(parts, functionLabels.counted("function", verdicts, palette))
	}
	if theorems := r.theorems(); len(theorems) > 0 {
		verdicts := lo.Map(theorems, func(results []Result, _ int) Verdict { return worst(results) })
		parts = append(parts, theoremLabels.counted("theorem", verdicts, palette))
	}
	add := func(n int, noun, rest string) {
		if n > 0 {
			parts = append(parts, words.Counted(n, noun)+rest)
		}
	}
	notes := lo.CountValuesBy(r.Notes, func(note Remark) Topic { return note.Topic })
	add(notes[Skipped], "definition", " not judged")
	add(notes[Unread], "statement", " not read")
	entries := r.entries()
	excused := lo.CountBy(r.Results, Result.excused)
	advisory := lo.CountBy(entries, func(e entry) bool { return !r.counts(e.Result) && !e.excused() })
	add(lo.CountBy(entries, func(e entry) bool { return r.counts(e.Result) && !e.excused() }), "finding", "")
	add(advisory, "advisory finding", "")
	add(excused, "result", " waived or known")
	add(len(r.Errors), "error", "")
	return parts
}

// caption heads a page or a comment.
func (r *Report) caption() string {
	if r.isOfChecks() {
		return strings.Join(r.summary(Palette{}), "; ")
	}
	return r.headline(Palette{})
}
