package certify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/lean"
	"github.com/tightspec/tightspec/lean/prove"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/verdict"
)

// A batch is the goals that Lean is given at the end of one of the user's files.
type batch struct {
	job     prove.Job
	goals   map[string]batchGoal // by name
	goalsOf map[int][]string     // the names, by the index of their result
	rulings map[int]fileRuling   // likewise
	digests map[int]string       // of the witnesses, likewise
}

type batchGoal struct {
	abbrevs  []string
	confirms string // what it says, if the result has other words for that
}

// newBatch has Lean state the results that are worth asking about, going by the theorems of one file.
func newBatch(
	ctx context.Context, target *read.Target, file *read.File, results []verdict.Result, options Options,
) (*batch, error) {
	b := &batch{
		job:   prove.Job{File: file.Source(), Audit: file.Trust()},
		goals: map[string]batchGoal{}, goalsOf: map[int][]string{}, rulings: map[int]fileRuling{},
		digests: map[int]string{},
	}
	o := target.Outline()
	all := slices.Concat(target.Stated(), target.SetAside())
	here := lo.Filter(all, func(t read.Stated, _ int) bool { return t.File == file })
	request := stateRequest{Target: target.Subject(here, false)}
	for i, r := range results {
		if !worthAsking(r) {
			continue
		}
		b.refuse(i, noStatement)
		f, ok := findingOf(o, file, r)
		circular := f.Claim == "unique" && target.MayCircle()
		if ok && !circular && target.InProject() {
			f.result = i
			request.Findings = append(request.Findings, f)
		}
	}
	if request.Findings == nil {
		return b, nil
	}
	var replies []stated
	session := lean.Session{Runner: options.Lean, File: file.Source()}
	_, err := session.Ask(ctx, lean.State, request, &replies)
	if stop, ok := errors.AsType[*toolchain.Stopped](err); ok {
		replies, err = slices.Repeat([]stated{{Reason: stop.Error()}}, len(request.Findings)), nil
	}
	for i, reply := range replies {
		f := request.Findings[i]
		b.refuse(f.result, cmp.Or(reply.Reason, noStatement))
		b.digests[f.result] = reply.Witness
		b.add(f, results[f.result].Subject, goalName(o, results[f.result]), reply.Goals, options.Heartbeats())
	}
	return b, err
}

func (b *batch) refuse(result int, reason string) {
	b.rulings[result] = fileRuling{ruling: ruling{reason: reason}}
}

// rivalShare is the part of the budget that a goal gets when it may well be false.
const rivalShare = 10

// add gives Lean the goals for one finding, to try until one is proved.
func (b *batch) add(f finding, subject, preferredName string, goals []statedGoal, budget int) {
	if len(goals) > 1 {
		budget = max(1, budget/rivalShare)
	}
	for _, g := range goals {
		goal := prove.Goal{
			Name: b.unused(preferredName), Doc: f.doc, Statement: g.Statement,
			Openings: slices.Compact([]string{g.Opening, ""}),
			Unless:   slices.Clone(b.goalsOf[f.result]), Budget: budget,
		}
		kept := batchGoal{abbrevs: g.Abbrevs}
		if g.Subterm != "" {
			goal.Doc = fmt.Sprintf("In %s, %s %s.", subject, g.Subterm, f.fault)
			if g.Subterm != f.Site {
				kept.confirms = g.Subterm + " " + f.fault
			}
		}
		b.job.Goals = append(b.job.Goals, goal)
		b.goals[goal.Name] = kept
		b.goalsOf[f.result] = append(b.goalsOf[f.result], goal.Name)
	}
}

func (b *batch) unused(preferred string) string {
	name := preferred
	for i := 2; slices.ContainsFunc(b.job.Goals, func(g prove.Goal) bool { return g.Name == name }); i++ {
		name = fmt.Sprint(preferred, ".v", i)
	}
	return name
}

// abbrevs returns the declarations that the goals which pass keep use, each once.
func (b *batch) abbrevs(keep func(name string) bool) (all []string) {
	for _, g := range b.job.Goals {
		for _, abbrev := range b.goals[g.Name].abbrevs {
			if keep(g.Name) && !slices.Contains(all, abbrev) {
				all = append(all, abbrev)
			}
		}
	}
	return all
}

// settle has Lean try the goals, and sets the rulings. The certificate is empty if nothing was proved.
func (b *batch) settle(ctx context.Context, runner *toolchain.Runner) (certificate string, err error) {
	if b.job.Goals == nil {
		return "", nil
	}
	b.job.Prelude = strings.Join(b.abbrevs(func(string) bool { return true }), "\n")
	if slices.ContainsFunc(b.job.Goals, func(g prove.Goal) bool { return strings.Contains(g.Statement, "let ") }) {
		// Lean would tidy the statement of the theorem, which then is not the one that was fixed beforehand.
		b.job.Prelude += "\nset_option cleanup.letToHave false\n"
	}
	outcome, err := prove.Prove(ctx, runner, b.job)
	if err != nil {
		return "", err
	}
	for i, names := range b.goalsOf {
		proved := slices.IndexFunc(names, func(name string) bool { return outcome.Answer(name).Proved })
		name := names[max(0, proved)]
		v := fileRuling{ruling: rulingOf(outcome.Answer(name)), witness: b.digests[i]}
		if v.proved {
			certificate = outcome.Certificate()
			v.snippet = Snippet{b.job.File.Path, b.snippet(outcome, name)}
			v.confirms = b.goals[name].confirms
		}
		b.rulings[i] = v
	}
	return certificate, nil
}

// snippet returns the theorem of that name, after all that it needs.
func (b *batch) snippet(outcome *prove.Outcome, name string) string {
	needed := []string{name}
	for i := 0; i < len(needed); i++ {
		needed = append(needed, outcome.Answer(needed[i]).Uses...)
	}
	isNeeded := func(name string) bool { return slices.Contains(needed, name) }
	part := prove.Outcome{Job: outcome.Job}
	part.Answers = lo.Filter(outcome.Answers, func(a prove.Answer, _ int) bool { return isNeeded(a.Name) })
	return strings.Join(append(b.abbrevs(isNeeded), part.Snippet()), "\n")
}
