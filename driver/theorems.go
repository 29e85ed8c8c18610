package driver

import (
	"context"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// The checks of theorems run after those of the specs, in three steps. Each job is put to the evaluator
// and the solver, in parallel. What they leave open goes to the front end, a file at a time, as its start-up
// is the cost there. Then waivers apply, and the outcome is kept for the next run.

// A theoremJob is the checks of one statement, of a group of axioms, or of the calls of one function in another.
type theoremJob struct {
	pos      core.Pos
	subjects []*core.Declaration // those that its results are about
	waivers  []core.Waiver
	topic    string     // see dealer
	home     *core.Spec // whose open results it may settle, or nil: see homes
	// basis has all of the project that bears on its results.
	basis []any
	run   func(context.Context, check.Options) ([]verdict.Result, []*core.Error)

	results []verdict.Result
	part    report.Report
	slot    *slot // nil unless it was run
}

// subject returns the declaration that a result of the job is about, or nil.
func (j *theoremJob) subject(r verdict.Result) *core.Declaration {
	d, _ := lo.Find(j.subjects, func(d *core.Declaration) bool { return d.Name == r.Subject && d.Pos == r.Pos })
	return d
}

// checkTheorems adds the checks of each theorem, axiom and proof field to rep, which has those of the specs.
func (d Driver) checkTheorems(ctx context.Context, rep *report.Report, project Project, options CheckOptions) {
	plan := newTheoremPlan(project, rep, options)
	dealt := deal(project.dealer, slices.Concat(plan.axioms(), plan.statements(), plan.callers()),
		func(j *theoremJob) (core.Pos, string) { return j.pos, j.topic })
	jobs := lo.Map(dealt, func(j dealtJob[*theoremJob], _ int) *theoremJob { return j.job })
	t := task{stage: "checking theorems", decide: options.Decide, budget: options.Budget}
	t.flags = fmt.Sprintf("%q %q %s", options.Only, options.Skip, project.leanVersions)
	t.sideEffects = options.Certify.Wanted()
	memory, taskKey := d.memory(t), t.key()
	eachDealt(ctx, d, rep, t.stage, dealt, func(j *theoremJob, _ *report.Report) error {
		files := lo.Map(j.subjects, func(s *core.Declaration, _ int) *read.File { return project.leanFile(s) })
		if s := newSlot(memory, lo.Compact(files), taskKey, j.basis, j.waivers); !s.recall(&j.part) {
			j.attempt(ctx, s, options)
		}
		return nil
	})
	d.reviewTheorems(ctx, rep, project, jobs)
	d.evaluateOpen(ctx, rep, project, jobs)
	if options.Certify.Wanted() {
		d.certifyTheorems(ctx, rep, project, jobs)
	}
	for i, j := range jobs {
		verdict.Waive(j.results, j.waivers)
		j.part.Add(j.results...)
		if j.slot != nil && ctx.Err() == nil {
			j.slot.keep(&j.part)
		}
		j.part.Results = slices.DeleteFunc(j.part.Results, func(r report.Result) bool {
			return plan.supersede(j.home, r)
		})
		j.part.Number(dealt[i].turn)
		d.Progress.Found(j.part.Results)
		rep.Append(&j.part)
	}
	rep.ExpectWaived(plan.waivers())
}

// attempt runs the job within its budget.
func (j *theoremJob) attempt(ctx context.Context, s *slot, options CheckOptions) {
	checks := check.Options{Decide: options.Decide, Only: options.Only, Skip: options.Skip, Sparing: true}
	checks.Decide.Disturbed = s.disturb
	ctx, cancel := limit(ctx, options.Budget)
	defer cancel()
	var errs []*core.Error
	j.results, errs = j.run(ctx, checks)
	j.part.Reject(errs...)
	if ctx.Err() != nil {
		s.disturb()
	}
	j.slot = s
}

// A theoremPlan knows which checks the statements of a project still need.
type theoremPlan struct {
	Project
	rep     *report.Report
	options CheckOptions
	homes   homes
	// given has, for each result of a spec, its index in rep.
	given map[asked]int
}

// An asked is one check of one subject, in the spec of that name.
type asked struct{ spec, check, subject, file string }

func newTheoremPlan(project Project, rep *report.Report, options CheckOptions) theoremPlan {
	p := theoremPlan{Project: project, rep: rep, options: options, homes: homesIn(project), given: map[asked]int{}}
	for i, r := range rep.Results {
		p.given[asked{r.Function, r.Check, r.Subject, r.File}] = i
	}
	return p
}

// resultOf returns the result of a check and a subject that a spec has. It is nil if there is none, or no spec.
func (p theoremPlan) resultOf(spec *core.Spec, check, subject, file string) *report.Result {
	if spec == nil {
		return nil
	}
	at, ok := p.given[asked{spec.Name(), check, subject, file}]
	if !ok {
		return nil
	}
	return &p.rep.Results[at]
}

// conformed reports whether the own implementation of a spec has a result of conforms that is not refuted.
func (p theoremPlan) conformed(spec *core.Spec) bool {
	r := p.resultOf(spec, verdict.Conforms, spec.Name(), spec.Pos.File)
	return r != nil && r.Verdict != report.Refuted
}

// isOnly reports whether a spec is one theorem, with no precondition from the settings.
// A search for a breach of the spec is then one for a counterexample to the theorem.
func isOnly(spec *core.Spec) bool {
	isSet := func(c core.Clause) bool { return c.Pos.File != "" && !isLean(c.Pos.File) }
	return len(spec.Theorems) == 1 && len(spec.Dropped) == 0 && !slices.ContainsFunc(spec.Requires(), isSet)
}

func reported(d *core.Declaration) bool { return !d.Elsewhere && !d.Generated }

// statement returns a declaration with its setting.
func (p theoremPlan) statement(d *core.Declaration, assumed []*core.Declaration) check.Statement {
	s := check.Statement{Declaration: d, Background: check.Related(d, assumed), Library: p.Library}
	for _, spec := range d.Specs {
		// Its origin may make the open results of a spec mere advice.
		open := []verdict.Result{verdict.Alone(verdict.Ask(d.Pos, spec.Name(), verdict.Holds, d.Name))}
		p.origins[spec].annotate(open)
		s.Counts = s.Counts || !open[0].Advisory
		for _, f := range spec.Judged() {
			s.Targets = append(s.Targets, f.Var.Name)
		}
	}
	return s
}

// statements returns a job for each declaration. It leaves out the checks that a spec has given it.
func (p theoremPlan) statements() (jobs []*theoremJob) {
	// What is proved from the rest constrains an unknown no further.
	assumed := lo.Filter(p.Declarations, func(d *core.Declaration, _ int) bool {
		return !d.Clean && len(d.Unknowns) > 0
	})
	autobinding := check.Autobinding(p.Declarations)
	for _, d := range lo.Filter(p.Declarations, func(d *core.Declaration, _ int) bool { return reported(d) }) {
		s := p.statement(d, assumed)
		s.Autobinding = autobinding[d.Pos.File]
		for _, spec := range lo.Intersect(d.Specs, p.homes.sources(d)) {
			s.Conformed = s.Conformed || p.conformed(spec)
			s.Tested = s.Tested || p.conformed(spec) && isOnly(spec)
		}
		done := lo.Filter(verdict.CheckNames(), func(name string, _ int) bool { return p.isDone(name, d) })
		jobs = append(jobs, &theoremJob{
			pos: d.Pos, subjects: []*core.Declaration{d}, waivers: waiversOf(d),
			topic: d.Name, home: p.homes.of(d), basis: append(s.Basis(), done),
			run: func(ctx context.Context, options check.Options) ([]verdict.Result, []*core.Error) {
				options.Skip = slices.Concat(options.Skip, done)
				return check.RunTheorem(ctx, s, options)
			},
		})
	}
	return jobs
}

// isDone reports whether the specs leave nothing to do for a check of a declaration.
func (p theoremPlan) isDone(check string, d *core.Declaration) bool {
	if check == verdict.WellDefined && p.homes.isClauseAbroad(d) {
		return true
	}
	r := p.resultOf(p.homes.of(d), check, d.Name, d.Pos.File)
	return r != nil && (check != verdict.Satisfiable || r.Verdict != report.Unknown)
}

// supersede reports whether home has a result of the same question. If that is open and r is not, r takes its place.
func (p theoremPlan) supersede(home *core.Spec, r report.Result) bool {
	open := p.resultOf(home, r.Check, r.Subject, r.File)
	if open == nil || r.ToolFailed {
		return false
	}
	if open.Verdict == report.Unknown && r.Verdict != report.Unknown && !open.ToolFailed {
		r.Function, r.Turn = open.Function, open.Turn
		*open = r
	}
	return true
}

// axioms returns a job for each group of axioms that constrain the same unknowns.
func (p theoremPlan) axioms() (jobs []*theoremJob) {
	if !p.options.selects(verdict.Consistent) {
		return nil
	}
	axioms := lo.Filter(p.Declarations, func(d *core.Declaration, _ int) bool { return d.Kind == core.KindAxiom })
	taken := map[*core.Declaration]bool{}
	for _, first := range axioms {
		if taken[first] || !reported(first) {
			continue
		}
		j := &theoremJob{pos: first.Pos, subjects: append([]*core.Declaration{first}, check.Related(first, axioms)...)}
		var group []check.Statement
		for _, d := range j.subjects {
			taken[d], group = true, append(group, p.statement(d, nil))
			j.waivers = append(j.waivers, waiversOf(d)...)
		}
		j.topic, j.basis = first.Name, lo.Map(group, func(s check.Statement, _ int) any { return s.Basis() })
		j.run = func(ctx context.Context, options check.Options) ([]verdict.Result, []*core.Error) {
			results := check.Consistent(ctx, group, options)
			return lo.Filter(results, func(_ verdict.Result, i int) bool { return reported(j.subjects[i]) }), nil
		}
		jobs = append(jobs, j)
	}
	return jobs
}

// callers returns a job for each function with conditions, and each other that calls it.
func (p theoremPlan) callers() (jobs []*theoremJob) {
	if !p.options.selects(verdict.CallersCovered) {
		return nil
	}
	for _, callee := range check.Callees(p.Project.Project) {
		var waivers []core.Waiver
		for _, spec := range p.Specs {
			if spec.Function(callee.Def.Name) != nil {
				waivers = append(waivers, spec.Waivers...)
			}
		}
		for _, caller := range p.Callers {
			if len(callee.CallsIn(caller)) == 0 {
				continue
			}
			jobs = append(jobs, &theoremJob{
				pos: caller.Pos, waivers: waivers, topic: callee.Def.Name, basis: []any{callee, caller},
				run: func(ctx context.Context, options check.Options) ([]verdict.Result, []*core.Error) {
					return []verdict.Result{check.CallersCovered(ctx, callee, caller, options)}, nil
				},
			})
		}
	}
	return jobs
}

// waiversOf returns the waivers under a declaration's name, and under those of the functions in whose spec it is.
func waiversOf(d *core.Declaration) []core.Waiver {
	waivers := slices.Clone(d.Waivers)
	for _, spec := range d.Specs {
		for _, w := range spec.Waivers {
			if w.Function == "" && (w.Subject == "" || w.Subject == d.Name) {
				waivers = append(waivers, w)
			}
		}
	}
	return waivers
}

// waivers returns those of the checks that were run, but for the ones that a spec applies by itself.
func (p theoremPlan) waivers() (all []core.Waiver) {
	for _, d := range p.Declarations {
		if reported(d) {
			all = append(all, d.Waivers...)
		}
	}
	for _, spec := range p.Specs {
		all = append(all, lo.Reject(spec.Waivers, func(w core.Waiver, _ int) bool { return check.OfSpecs(w.Check) })...)
	}
	return lo.Filter(all, func(w core.Waiver, _ int) bool { return p.options.selects(w.Check) })
}
