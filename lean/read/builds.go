package read

import (
	"slices"
	"strings"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
)

// builds returns a result for each test of the file that fails, and for
// each declaration with an error that the audit does not report. So no error of Lean's passes.
func (f *File) builds() (results []check.Result) {
	if f.reply == nil {
		return nil
	}
	for _, t := range f.reply.BrokenTests {
		results = append(results, f.brokenTest(t))
	}
	for _, fault := range f.reply.Faults {
		reported := func(r check.Result) bool { return r.Subject == fault.Within && r.Verdict != core.Proved }
		if fault.Within == "" || fault.InTest || slices.ContainsFunc(slices.Concat(f.Audits, results), reported) {
			continue
		}
		results = append(results, check.Result{Pos: f.pos(fault.Line, fault.Column), Check: check.Conforms,
			Subject: fault.Within, Message: "the file does not compile here: " + firstLine(fault.Message)})
	}
	return results
}

func (f *File) brokenTest(t brokenTest) check.Result {
	subject := firstLine(t.Text)
	return check.Result{Pos: f.pos(t.Line, t.Column), Check: check.Test, Subject: subject,
		Verdict: core.Refuted, Evidence: core.ByReplay, Message: "Lean rejects the test " + subject,
		Details: strings.Split(strings.TrimSpace(t.Error), "\n"), Witness: &check.Witness{Clauses: []string{subject}}}
}
