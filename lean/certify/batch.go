package certify

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/lean/prove"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/restate"
	"github.com/tightspec/tightspec/lean/toolchain"
)

// A batch is the goals that Lean is given at the end of one of the user's files.
type batch struct {
	job       prove.Job
	userLines int
	declared  restate.Names
	abbrevs   []string
	goals     map[string]restate.Goal // by name
	goalsOf   map[int][]string        // the names, by the index of their result
}

func newBatch(file *read.File) *batch {
	source := file.Source()
	source.Source += "\n"
	return &batch{
		job:       prove.Job{File: source, Audit: file.Trust()},
		userLines: strings.Count(source.Source, "\n"),
		declared:  restate.Names{},
		goals:     map[string]restate.Goal{},
		goalsOf:   map[int][]string{},
	}
}

// rivalShare is the part of the budget that a goal gets when it may well be false.
const rivalShare = 10

// add gives Lean the goals for one result, to try until one is proved.
func (b *batch) add(result int, preferredName string, goals []restate.Goal, budget int) {
	if len(goals) > 1 {
		budget = max(1, budget/rivalShare)
	}
	for _, g := range goals {
		for _, abbrev := range g.Abbrevs {
			if !slices.Contains(b.abbrevs, abbrev) {
				b.abbrevs = append(b.abbrevs, abbrev)
				b.job.File.Source += abbrev + "\n"
			}
		}
		name := b.declared.For(preferredName, fmt.Sprint(len(b.goals)))
		b.job.Goals = append(b.job.Goals, prove.Goal{
			Name: name, Doc: g.Doc, Statement: g.Statement, Openings: g.Openings,
			Unless: slices.Clone(b.goalsOf[result]), Budget: budget,
		})
		b.goals[name] = g
		b.goalsOf[result] = append(b.goalsOf[result], name)
	}
}

// settle asks Lean, and adds to the rulings of each result. The certificate is empty if nothing was proved.
func (b *batch) settle(ctx context.Context, lean *toolchain.Runner, rulings [][]fileRuling) (string, error) {
	if b.job.Goals == nil {
		return "", nil
	}
	outcome, err := ask(ctx, lean, b.job, b.userLines, "the restated theorem")
	if err != nil {
		return "", err
	}
	certificate := ""
	for i, names := range b.goalsOf {
		proved := slices.IndexFunc(names, func(name string) bool { return outcome.Answer(name).Proved })
		name := names[max(0, proved)]
		v := fileRuling{ruling: rulingOf(outcome.Answer(name))}
		if v.proved {
			certificate = outcome.Certificate()
			v.snippet = Snippet{b.job.File.Path, b.snippet(outcome, name)}
			v.confirms = b.goals[name].Confirms
		}
		rulings[i] = append(rulings[i], v)
	}
	return certificate, nil
}

// snippet returns the theorem of that name, after all that it needs.
func (b *batch) snippet(outcome *prove.Outcome, name string) string {
	needed := []string{name}
	for i := 0; i < len(needed); i++ {
		needed = append(needed, outcome.Answer(needed[i]).Uses...)
	}
	part := prove.Outcome{Job: outcome.Job}
	var abbrevs []string
	for _, a := range outcome.Answers {
		if !slices.Contains(needed, a.Name) {
			continue
		}
		part.Answers = append(part.Answers, a)
		for _, abbrev := range b.goals[a.Name].Abbrevs {
			if !slices.Contains(abbrevs, abbrev) {
				abbrevs = append(abbrevs, abbrev)
			}
		}
	}
	return strings.Join(append(abbrevs, part.Snippet()), "\n")
}
