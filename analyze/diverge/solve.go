package diverge

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// UsesSolver reports whether Run has any question about spec for a solver.
func UsesSolver(spec *core.Spec) bool {
	return len(spec.Implementations) > 1 || spec.Only().Requires != nil || spec.Only().UpTo != nil ||
		slices.ContainsFunc(spec.Defs, func(d *core.Def) bool { return d.Code().Measure != nil })
}

// An equivalence is the query whether two implementations in the spec language differ anywhere.
type equivalence struct {
	a, b *implementation
	verdict.Evidence
}

// find looks for a valid input that meets condition, and keeps it to be run.
func (r *run) find(
	ctx context.Context, name, meaning string, effort decide.Effort, condition core.Term,
) verdict.Evidence {
	pre := core.All(r.Function.Requires)
	answer := r.decider.Find(ctx, decide.Goal{Name: name, Meaning: meaning, Vars: r.Function.Params, Effort: effort,
		Given: pre, Formula: core.And(pre, condition), Library: r.spec.Library})
	if answer.Outcome() == verdict.Found {
		r.solved = append(r.solved, answer.Example().Only(r.Function.Params))
	}
	return answer
}

// solve asks for an input that meets the preconditions, and for one that parts
// each pair of implementations in the spec language. One that is proved equal to
// an earlier one need not meet the rest.
func (r *run) solve(ctx context.Context) {
	if r.Function.Requires != nil {
		r.input = r.find(ctx, "satisfiable", "an input that meets the preconditions", decide.Glance, core.True)
	}
	var distinct []*implementation
	for _, b := range r.impls {
		if b.body == nil || r.input.Outcome() == verdict.None {
			continue
		}
		if !slices.ContainsFunc(distinct, func(a *implementation) bool {
			name := fmt.Sprint("differ-", len(r.queries)+1)
			meaning := "an input on which " + a.Name + " and " + b.Name + " differ"
			answer := r.find(ctx, name, meaning, decide.Full, core.Not(r.Function.Agree(a.body, b.body)))
			r.queries = append(r.queries, equivalence{a, b, answer})
			return answer.Outcome() == verdict.None
		}) {
			distinct = append(distinct, b)
		}
	}
}

// maxRescues bounds the queries of rescue.
const maxRescues = 60

// rescue asks for valid inputs that hold each constant, for use when the
// preconditions are too narrow to meet by chance.
func (r *run) rescue(ctx context.Context) {
	var numbers []core.Term
	for work := core.Terms(r.Function.Params); len(work) > 0; work = work[1:] {
		if t := work[0].Type(); t.Numeric() {
			numbers = append(numbers, work[0])
		} else if t.Kind == core.KindData && t.Data.Structure {
			for i := range t.Fields(0) {
				work = append(work, &core.Field{Of: work[0], Index: i})
			}
		}
	}
	constants := slices.Clone(r.hints.Numbers)
	slices.SortStableFunc(constants, func(a, b core.Int) int { return b.BitLen() - a.BitLen() })
	for i := 0; i < min(len(numbers)*len(constants), maxRescues) && ctx.Err() == nil; i++ {
		if place, n := numbers[i%len(numbers)], constants[i/len(numbers)]; place.Type().Values().Contains(n) {
			holds := core.Eq(place, core.Literal(n, place.Type()))
			r.find(ctx, fmt.Sprint("valid-", i+1), "a valid input that holds "+n.String(), decide.Glance, holds)
		}
	}
}

// settle raises a result of agreement on samples to what the equivalence queries showed.
func (r *run) settle(result verdict.Draft) verdict.Draft {
	pair := func(d equivalence) string { return d.a.Name + " and " + d.b.Name }
	all := verdict.All(lo.Map(r.queries, func(d equivalence, _ int) verdict.Evidence { return d.Evidence })...)
	proved := func(d equivalence) bool { return d.Outcome() == verdict.None }
	unproved := slices.DeleteFunc(slices.Clone(r.queries), proved)
	open := slices.IndexFunc(unproved, func(d equivalence) bool { return d.Outcome() != verdict.NoneSmall })
	sharing := []string{"implementations can still share one mistake"}
	switch {
	case all.Failed():
		return result.On(all, "")
	case open >= 0:
		d := unproved[open]
		reason := cmp.Or(d.Reason(), "they differ on "+show(d.Example())+", but not by evaluation alone")
		result.Details = append(result.Details, pair(d)+" were not proved equal: "+reason)
	case r.outside:
		for _, d := range r.queries {
			if proved(d) {
				result.Details = append(result.Details, pair(d)+" are proved to agree on every input")
			}
		}
	case len(unproved) > 0:
		bound := unproved[0].Bound()
		if slices.ContainsFunc(unproved, func(d equivalence) bool { return d.Bound() != bound }) {
			bounds := lo.Map(unproved, func(d equivalence, _ int) string { return pair(d) + " on " + d.Bound() })
			bound = strings.Join(bounds, "; ")
		}
		result.Details = sharing
		return result.On(all.Within(bound), "the implementations agree")
	default:
		result.Details = sharing
		return result.On(all, "the implementations agree on every input")
	}
	return result
}
