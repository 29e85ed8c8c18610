package argue

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/lean/prove"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/verdict"
)

// lean returns the argument in Lean, with nothing proved until consultLean has run.
func (r *run) lean() *theory {
	if r.theory == nil {
		t := newTheory(r)
		t.outcome = &prove.Outcome{Job: prove.Job{File: toolchain.File{Source: t.Preamble()}, Closing: t.Closing()}}
		r.theory = t
	}
	return r.theory
}

// consultLean has Lean try what is still open or, to certify, all that is not shown false.
func (r *run) consultLean(ctx context.Context) error {
	asked := slices.DeleteFunc(slices.Clone(r.obligations), func(o *obligation) bool {
		return o.Settled() && (o.Outcome() != verdict.None || !r.Certify)
	})
	if len(asked) == 0 || r.Lean.Lean == nil {
		return nil
	}
	t := r.lean()
	job := t.outcome.Job
	job.Goals = append(job.Goals, t.goalsOf(asked)...)
	if r.Certify {
		job.Goals = append(job.Goals, t.assembled...)
	}
	outcome, err := certify.Prove(ctx, job, r.Lean)
	if missing, ok := errors.AsType[*core.Error](err); ok {
		r.Warn(core.Pos{File: r.Pos.File}, "no proof was tried in Lean: %s", missing.Message)
		return nil
	} else if err != nil {
		return err
	}
	t.outcome = outcome
	for _, o := range asked {
		r.recordAnswer(ctx, o, t.lemmas[o], outcome.Answer(t.lemmas[o].Name))
	}
	return nil
}

// recordAnswer keeps Lean's answer to an obligation.
func (r *run) recordAnswer(ctx context.Context, o *obligation, lemma lemma, answer prove.Answer) {
	o.reused = false
	switch {
	case answer.Proved:
		o.Evidence, o.uncited = answer.Evidence(), false
		r.store(o.leanKey(), record{Proof: o.Proof(), Lean: r.leanVersion(ctx)})
	case o.script != nil:
		for _, problem := range certify.Failure(lemma.start, o.script, answer) {
			o.remarks = append(o.remarks, problem.Error())
		}
	case o.Outcome() == verdict.None:
		advice := "a script for \"" + o.title + "\" under [proofs] would do"
		o.remarks = append(o.remarks, certify.Unconfirmed+answer.Reason+"; "+advice)
	default:
		o.remarks = append(o.remarks, "not proved by Lean: "+answer.Reason)
	}
}

// confirm gives a proved argument the kernel's evidence, if it has accepted the assembled theorem.
func (r *run) confirm(whole *verdict.Result) {
	if !r.Certify {
		return
	}
	t := r.lean()
	var open []string
	var proofs []verdict.Evidence
	for _, g := range t.goals() {
		proofs = append(proofs, t.outcome.Answer(g.Name).Evidence())
		if !t.outcome.Answer(g.Name).Proved {
			open = append(open, g.Name)
		}
	}
	if open == nil {
		*whole = whole.Confirmed(verdict.All(proofs...), "")
		whole.Message += ", and Lean's kernel accepts the assembled theorem"
		return
	}
	whole.Details = append(whole.Details, certify.Unconfirmed+open[0]+": "+t.outcome.Answer(open[0]).Reason)
}

func (t *theory) goalsOf(obligations []*obligation) []prove.Goal {
	return lo.Map(obligations, func(o *obligation, _ int) prove.Goal { return t.lemmas[o].Goal })
}

// goals returns all theorems, each after those that it uses.
func (t *theory) goals() []prove.Goal {
	return append(t.goalsOf(t.obligations), t.assembled...)
}

// Certificate returns a file for plain lean with the theorems that the kernel accepted in this run.
func (o *Outcome) Certificate() string { return o.run.lean().outcome.Certificate() }

// Lean returns the whole argument as a Lean file, and the names of the lemmas that it leaves to sorry.
func (o *Outcome) Lean() (source string, open []string) {
	t := o.run.lean()
	var further []string
	for _, each := range t.obligations {
		lemma := t.lemmas[each]
		if t.outcome.Answer(lemma.Name).Proved {
			continue
		}
		script := lemma.start
		if each.Outcome() == verdict.Found {
			script += "\n-- This is false " + strings.TrimSpace(words.On(each.Example()))
		} else if each.script != nil {
			commented := strings.ReplaceAll(certify.Written("", each.script), "\n", "\n-- ")
			script += "\n-- The script under [proofs], which Lean has not accepted:\n-- " + commented
		}
		further, open = append(further, lemma.Theorem(strings.TrimSpace(script+"\nsorry"))), append(open, lemma.Name)
	}
	for _, g := range t.assembled {
		if !t.outcome.Answer(g.Name).Proved {
			further = append(further, g.Theorem(g.Script))
		}
	}
	return t.outcome.File(further...), open
}
