package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core/words"
)

// origin is equal for the mutants of one implementation.
func (r Result) origin() [3]string { return [3]string{r.File, r.Function, r.Implementation} }

// mutationHeadline counts the mutants by class, the faulty tests and the errors.
func (t *printer) mutationHeadline(mutants, tests []Result, errors int) string {
	parts := []string{tally(mutants)}
	if faulty := lo.CountBy(tests, func(r Result) bool { return r.Verdict == Refuted }); faulty > 0 {
		parts = append(parts, t.Paint(Red, words.Counted(faulty, "faulty test")))
	}
	if errors > 0 {
		parts = append(parts, t.Paint(Red, words.Counted(errors, "error")))
	}
	return strings.Join(parts, "; ")
}

func withClass(mutants []Result, class Class) []Result {
	return slices.DeleteFunc(slices.Clone(mutants), func(r Result) bool { return r.Class != class })
}

func tally(mutants []Result) string {
	text, joint := words.Counted(len(mutants), "mutant"), ": "
	for _, class := range []Class{MutantKilled, MutantMissingTest, MutantQuestion, MutantEquivalent, MutantUnknown} {
		if n := len(withClass(mutants, class)); n > 0 {
			text, joint = fmt.Sprint(text, joint, n, " ", class), ", "
		}
	}
	return text
}

// change returns the edit on one line.
func (m *Mutant) change() string {
	from, to := m.From, m.To
	for cut := ""; utf8.RuneCountInString(from) > maxCell || utf8.RuneCountInString(to) > maxCell; cut = "… " {
		// Words that both start with make room for those that differ.
		word, rest, _ := strings.Cut(strings.TrimPrefix(from, cut), " ")
		other, shared := strings.CutPrefix(strings.TrimPrefix(to, cut), word+" ")
		next, _, _ := strings.Cut(rest, " ")
		if !shared || !strings.HasPrefix(other, next+" ") {
			break
		}
		from, to = "… "+rest, "… "+other
	}
	text := clipped(from) + "  ⇒  " + clipped(to)
	if m.In != "" {
		text += "  (" + Plain(m.In) + ")"
	}
	return text
}

// maxListed is how many mutants of a group the text shows. JSON has them all.
const maxListed = 4

// survivorFinding tells of mutants with one cause.
func survivorFinding(group []Result) Result {
	first := group[0]
	subject := words.Counted(len(group), "mutant") + " of " + first.Implementation
	finding := first
	finding.Details, finding.Question = nil, ""
	finding.Message = "missing test: the spec rejects " + subject + ", and every test passes"
	finding.Mutant = &Mutant{Test: first.Test, TestBasis: first.TestBasis}
	if first.Class == MutantQuestion {
		finding.Message, finding.Question = "question: the spec allows "+subject, first.Question
		if first.NoSpec {
			finding.Message = "question: no test and no spec rules out " + subject
		}
		if first.Region != "" {
			finding.Message += ", with other results when " + first.Region
		}
	}
	var remarks []string
	for i, r := range group {
		remarks = appendNew(remarks, r.Details...)
		if i < maxListed {
			message := strings.TrimSuffix(r.Message, ", and every test passes")
			message, _, _ = strings.Cut(message, ": the spec allows both")
			finding.Details = append(finding.Details, r.change()+"\n"+message)
		}
	}
	if more := len(group) - maxListed; more > 0 {
		finding.Details = append(finding.Details, fmt.Sprint("and ", more, " more"))
	}
	finding.Details = append(finding.Details, remarks...)
	return finding
}

// fates writes a line for each killer, and one for each mutant that is equivalent or unknown.
func (t *printer) fates(mutants []Result) {
	t.paragraph()
	first := mutants[0]
	fmt.Fprintln(t, t.Paint(Bold, Plain(first.Implementation+" in "+first.File)+":"), tally(mutants))
	line := func(r Result, text string) {
		fmt.Fprintf(t, "  %s  %s\n", t.Paint(r.Verdict.style(), fmt.Sprintf("%-10s", r.Class)), text)
	}
	for _, alike := range lo.PartitionBy(withClass(mutants, MutantKilled), Result.killer) {
		line(alike[0], fmt.Sprintf("%d by %s", len(alike), Plain(alike[0].killer())))
	}
	for _, r := range withClass(mutants, MutantEquivalent) {
		line(r, r.change())
	}
	unknown := withClass(mutants, MutantUnknown)
	for _, alike := range lo.PartitionBy(unknown, func(r Result) string { return r.Message }) {
		for _, r := range alike {
			line(r, r.change())
		}
		fmt.Fprintln(t, "                "+t.Paint(Faint, Indented(alike[0].Message, "                ")))
	}
}

func (r Result) killer() string {
	if len(r.FailingTests) > 0 {
		return "the test " + r.FailingTests[0]
	}
	return cmp.Or(strings.Join(r.clauses(), ", "), "never returning")
}
