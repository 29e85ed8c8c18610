package read

import (
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/verdict"
)

// builds returns a result for each test of the file that fails, and for
// each declaration with an error that the audit does not report. So no error of Lean's passes.
func (f *File) builds() (results []verdict.Result) {
	if f.reply == nil {
		return nil
	}
	for _, t := range f.reply.BrokenTests {
		results = append(results, f.brokenTest(t))
	}
	for _, fault := range f.reply.Faults {
		reported := func(r verdict.Result) bool { return r.Subject == fault.Within && r.Verdict() != verdict.Proved }
		if fault.Within == "" || fault.InTest || slices.ContainsFunc(slices.Concat(f.audits, results), reported) {
			continue
		}
		r := verdict.Ask(f.pos(fault.Line, fault.Column), "", verdict.Conforms, fault.Within)
		r = r.Unknown("the file does not compile here: %s", words.FirstLine(fault.Message))
		results = append(results, verdict.Alone(r))
	}
	return results
}

func (f *File) brokenTest(t brokenTest) verdict.Result {
	subject := words.FirstLine(t.Text)
	r := verdict.Ask(f.pos(t.Line, t.Column), "", verdict.Test, subject)
	r.Details = strings.Split(strings.TrimSpace(t.Error), "\n")
	r.Witness = &verdict.Witness{Clauses: []string{subject}}
	return verdict.Alone(r.On(verdict.Witnessed(verdict.ByReplay, nil), "Lean rejects the test %s", subject))
}
