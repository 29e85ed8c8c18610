package driver

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/compare"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/lean/shape"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// A version is one side of a comparison.
type version struct {
	Project
	paths []string
	// name returns what a file is called on both sides.
	name func(path string) string
	// partial says that some of it could not be read.
	partial bool
}

// Compare adds to rep how the specs under after differ from those under before.
func (d Driver) Compare(ctx context.Context, rep *report.Report, before, after string,
	lean LeanOptions, options CheckOptions) {
	under := func(top string) *version {
		return &version{paths: []string{top}, name: func(path string) string {
			if info, err := os.Stat(top); err != nil || !info.IsDir() {
				return ""
			}
			relative, _ := filepath.Rel(top, path) // the walk of top found it
			return relative
		}}
	}
	d.compare(ctx, rep, under(before), under(after), lean, options)
}

func (d Driver) compare(ctx context.Context, rep *report.Report, before, after *version,
	lean LeanOptions, options CheckOptions) {
	// Notes and warnings about OLD would repeat those about NEW, or be out of date.
	var earlier, later report.Report
	old := d
	old.earlier = true
	lean.KeepRestated, lean.Shapes = true, true
	before.load(ctx, old, &earlier, lean)
	after.load(ctx, d, &later, lean)
	rep.Append(&report.Report{Errors: earlier.Errors})
	// A function that is no target is compared all the same, by its statements.
	later.Notes = lo.Filter(later.Notes, func(note report.Remark, _ int) bool { return note.Topic == "" })
	rep.Append(&later)

	matches := match(before, after)
	if len(lean.Functions)+len(lean.Specs) == 0 {
		lost := before.recall(ctx, old, rep, after, matches, compare.Match.Added, lean)
		gained := after.recall(ctx, d, rep, before, matches, compare.Match.Removed, lean)
		if lost || gained {
			matches = match(before, after)
		}
	}
	audited := map[string]string{}
	for _, v := range []*version{before, after} {
		for _, r := range v.Audits {
			audited[r.Pos.File] = v.name(r.Pos.File)
		}
	}
	file := func(pos core.Pos) string { return audited[pos.File] }
	statements := after.statements()
	review := compare.Review{
		Edits: compare.Edits(before.statements(), statements), Matches: matches,
		Outcomes: make([]compare.Outcome, len(matches)), Audits: compare.Audits(before.Audits, after.Audits, file),
	}
	for _, e := range review.Edits {
		if e.Now == nil && after.partial {
			e.Doubt = unreadSide
		}
	}
	shapes := lo.Assign(before.shapes, after.shapes)
	places := make([]core.Pos, len(matches))
	for i, m := range matches {
		places[i] = m.Pos()
		matches[i].Attach(review.Edits, func(s *core.Spec) *shape.File { return shapes[s.Pos.File] })
	}
	d.each(ctx, rep, "comparing", places, func(i int, _ *report.Report) error {
		ctx, cancel := limit(ctx, options.Budget)
		defer cancel()
		review.Outcomes[i] = compare.Run(ctx, decide.New(options.Decide), matches[i])
		return nil
	})
	d.judge(ctx, rep, review.Open(), after, statements, options)
	outcome := review.Conclude()
	outcome.Changes = append(outcome.Changes, unread(review, before, after)...)
	outcome.AddTo(rep)
	rep.Conclude("nothing to compare: found no spec and no theorem on either side")
}

func (v *version) load(ctx context.Context, d Driver, rep *report.Report, lean LeanOptions) {
	v.Project = d.Load(ctx, rep, v.paths, lean)
	unfinished := func(r verdict.Result) bool { return r.Subject == "" }
	v.partial = len(rep.Errors) > 0 || slices.ContainsFunc(v.Audits, unfinished)
}

// recall reads v again for the functions that are targets only in other,
// and reports whether it has any. One that has become a helper keeps its theorems.
func (v *version) recall(ctx context.Context, d Driver, rep *report.Report, other *version,
	matches []compare.Match, missing func(compare.Match) []*core.Function, lean LeanOptions) bool {
	for _, m := range matches {
		for _, f := range missing(m) {
			if traitsOf(f.Pos.File).choosesTargets {
				lean.Functions = append(lean.Functions, f.Var.Name)
			}
		}
	}
	if len(lean.Functions) == 0 || len(v.Audits) == 0 || len(other.Specs) == 0 {
		return false
	}
	had := len(v.Specs)
	lean.Shapes = false
	// A name that v lacks is an error of this reading, and none of the user's. Only the tool's failures count.
	var again report.Report
	project := d.Load(ctx, &again, v.paths, lean)
	failures := slices.DeleteFunc(again.Errors, func(e report.Error) bool { return !e.ToolFailed })
	rep.Append(&report.Report{Errors: failures})
	for _, r := range project.Unread {
		if r.Failed() && !slices.ContainsFunc(v.Unread, func(known verdict.Result) bool { return known.Pos == r.Pos }) {
			v.Unread = append(v.Unread, r)
		}
	}
	for _, s := range project.Specs {
		same := func(known *core.Spec) bool { return known.Pos == s.Pos }
		saysSomething := len(s.Ensures())+len(s.Laws)+len(s.Dropped) > 0
		if saysSomething && !slices.ContainsFunc(v.Specs, same) && !project.origins[s].skipped() {
			v.add(s, project.origins[s])
		}
	}
	return len(v.Specs) > had
}

const unreadSide = "part of the other side could not be read"

func match(before, after *version) []compare.Match {
	names := map[*core.Spec]string{}
	for _, v := range []*version{before, after} {
		for _, s := range v.Specs {
			names[s] = v.name(s.Pos.File)
		}
	}
	matches := compare.Matches(before.Specs, after.Specs, func(s *core.Spec) string { return names[s] })
	for i, m := range matches {
		if slices.ContainsFunc(m.Removed(), after.mayHave) || slices.ContainsFunc(m.Added(), before.mayHave) {
			matches[i].Doubt = unreadSide
		}
	}
	return matches
}

// mayHave reports whether f may be in what could not be read of v.
func (v *version) mayHave(f *core.Function) bool {
	return v.partial || slices.ContainsFunc(v.Unread, func(r verdict.Result) bool { return r.Function == f.Var.Name })
}

// unread relates the functions of which no spec could be made: only by their statements.
func unread(review compare.Review, before, after *version) (changes []compare.Change) {
	gone := slices.Clone(before.Unread)
	for _, now := range after.Unread {
		at := slices.IndexFunc(gone, func(then verdict.Result) bool {
			return then.Function == now.Function && before.name(then.Pos.File) == after.name(now.Pos.File)
		})
		if at < 0 {
			changes = append(changes, review.Unread(now, nil, nil))
			continue
		}
		then := gone[at]
		gone = slices.Delete(gone, at, at+1)
		result := lo.Ternary(then.Failed(), then, now)
		changes = append(changes, review.Unread(result, before.shapes[then.Pos.File], after.shapes[now.Pos.File]))
	}
	for _, then := range gone {
		changes = append(changes, review.Unread(then, nil, nil))
	}
	return changes
}
