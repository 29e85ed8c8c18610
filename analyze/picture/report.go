package picture

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// AddTo appends results about a spec to rep, its findings with its requirement and a picture of its gap.
func AddTo(rep *report.Report, spec *core.Spec, results []verdict.Result) {
	for _, r := range results {
		entry := rep.Entry(r)
		if entry.IsFinding() {
			entry.Requirement, entry.Gap = spec.Requirement, Of(spec, r)
		}
	}
}
