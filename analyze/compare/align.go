package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
)

// A pair is two specs of the same function variables, types and unchanged definitions.
type pair struct {
	before, after *core.Spec
	// changed holds the definitions of after whose namesakes in before say something else.
	changed []*core.Def
}

// align restates after in the terms of before. Each gains, unconstrained, the
// functions that only the other has. sameOpaque is as in a porter.
func align(before, after *core.Spec, sameOpaque func(name string) bool) (pair, *core.Error) {
	p := newPorter(before)
	p.sameOpaque = sameOpaque
	if before.Sample != nil && after.Sample != nil {
		for _, f := range after.Functions {
			if twin := before.Function(f.Var.Name); twin != nil {
				p.pairTypeVariables(f.Var.T, twin.Var.T)
			}
		}
	}
	functions := slices.Clone(before.Functions)
	for _, f := range after.Functions {
		twin := before.Function(f.Var.Name)
		switch {
		case twin == nil:
			functions = append(functions, &core.Function{
				Var: p.variable(f.Var), Pos: f.Pos, Params: each(f.Params, p.variable), Result: p.variable(f.Result),
			})
		case len(f.Params) != len(twin.Params) || !p.typ(f.Var.T).Equal(twin.Var.T):
			return pair{}, p.mismatch(f, twin)
		default:
			p.vars[f.Var], p.vars[f.Result] = twin.Var, twin.Result
			for i, v := range f.Params {
				p.vars[v] = twin.Params[i]
			}
		}
	}
	clause := func(c core.Clause) core.Clause { c.Term = p.term(c.Term); return c }
	ported := &core.Spec{Pos: after.Pos, Title: after.Title, Library: before.Library, Dropped: after.Dropped}
	for _, f := range after.Functions {
		twin := *functions[slices.IndexFunc(functions, func(g *core.Function) bool { return g.Var == p.vars[f.Var] })]
		twin.Contract = core.Contract{Requires: each(f.Requires, clause), Ensures: each(f.Ensures, clause)}
		if f.UpTo != nil {
			twin.UpTo = new(clause(*f.UpTo))
		}
		ported.Functions = append(ported.Functions, &twin)
	}
	ported.Laws = each(after.Laws, clause)
	for _, impl := range after.Implementations {
		impl.Bodies = each(impl.Bodies, p.term)
		ported.Implementations = append(ported.Implementations, impl)
	}
	out := pair{before: over(functions, before), after: over(functions, ported), changed: p.changed()}
	out.before.Dropped = slices.Concat(out.before.Dropped, unaligned(before, after))
	out.after.Dropped = slices.Concat(out.after.Dropped, unaligned(after, before))
	forBefore, forAfter := candidates(out.before, out.after, "NEW"), candidates(out.after, out.before, "OLD")
	out.before.Implementations, out.after.Implementations = forBefore, forAfter
	if before.Sample != nil && after.Sample != nil {
		if sample, err := align(before.Sample, after.Sample, sameOpaque); err == nil {
			out.before.Sample, out.after.Sample = sample.before, sample.after
		}
	}
	return out, nil
}

// unaligned returns what own says that has no place in a spec of the functions of both.
func unaligned(own, other *core.Spec) (all []core.Omission) {
	for _, f := range other.Functions {
		switch twin := own.Function(f.Var.Name); {
		case twin == nil && f.Auxiliary:
			const reason = "only one side leaves it without a body"
			all = append(all, core.Omission{Name: f.Var.Name, Pos: f.Pos, Reason: reason})
		case twin != nil && twin.UpToObservers != f.UpToObservers:
			const reason = "only one side compares its results through observers"
			all = append(all, core.Omission{Name: "the up_to of " + f.Var.Name, Pos: twin.Pos, Reason: reason})
		}
	}
	return all
}

// over returns what specs say together, as one spec of functions, which include all of theirs.
func over(functions []*core.Function, specs ...*core.Spec) *core.Spec {
	first := specs[0]
	out := &core.Spec{Pos: first.Pos, Library: first.Library}
	if len(specs) == 1 {
		out.Title = first.Title
	}
	if len(functions) == 1 && len(specs) == 1 {
		out.Functions, out.Laws = first.Functions, first.Laws
		out.Implementations, out.Dropped = first.Implementations, first.Dropped
		return out
	}
	for _, f := range functions {
		bare := *f
		bare.Contract = core.Contract{}
		out.Functions = append(out.Functions, &bare)
	}
	for _, s := range specs {
		out.Laws, out.Dropped = append(out.Laws, s.Closed()...), append(out.Dropped, s.Dropped...)
		for _, upTo := range s.UpTo() {
			const reason = "functions that are judged together are compared by equality"
			out.Dropped = append(out.Dropped, core.Omission{Name: "up_to", Pos: upTo.Pos, Reason: reason})
		}
	}
	if len(specs) == 1 && len(functions) == len(first.Functions) {
		for _, impl := range first.Implementations {
			if bodies := impl.Bodies; bodies != nil {
				bodyOf := func(f *core.Function) core.Term { return bodies[slices.Index(first.Unknowns(), f.Var)] }
				impl.Bodies = each(functions, bodyOf)
			}
			out.Implementations = append(out.Implementations, impl)
		}
	}
	return out
}

// candidates returns own's implementations and those of the other side, which are likely witnesses.
func candidates(own, other *core.Spec, side string) []core.Implementation {
	all := slices.Clone(own.Implementations)
	for _, impl := range other.Implementations {
		same := func(known core.Implementation) bool { return slices.EqualFunc(known.Bodies, impl.Bodies, core.Same) }
		if impl.Bodies != nil && !slices.ContainsFunc(all, same) {
			all = append(all, core.Implementation{Name: impl.Name + " of " + side, Pos: impl.Pos, Bodies: impl.Bodies})
		}
	}
	return all
}

// changed returns the user's definitions that have a namesake at home and no twin.
func (p *porter) changed() (defs []*core.Def) {
	for _, d := range p.defs {
		if !d.Library && d.Body() != nil && !slices.Contains(p.homeDefs, d) &&
			slices.ContainsFunc(p.homeDefs, func(home *core.Def) bool { return home.Name == d.Name }) {
			defs = append(defs, d)
		}
	}
	slices.SortFunc(defs, func(a, b *core.Def) int { return strings.Compare(a.Name, b.Name) })
	return defs
}

func (p *porter) mismatch(f, twin *core.Function) *core.Error {
	const differ = "differ, so the specs cannot be compared"
	message := fmt.Sprintf("the signatures %s: got %s, want %s as at %s",
		differ, signature(f), signature(twin), twin.Pos)
	if f.Var.T.String() == twin.Var.T.String() {
		// The innermost type that changed is the cause of the others.
		for _, d := range datasIn(f.Var.T, nil) {
			if !slices.Contains(p.homeDatas, p.data(d)) {
				message = fmt.Sprintf("the signatures of %s %s: the type %s is not declared as it was for %s",
					f.Var.Name, differ, d.Name, twin.Pos)
			}
		}
	}
	return &core.Error{Pos: f.Pos, Message: message}
}

func signature(f *core.Function) string {
	text := f.Var.Name
	for _, v := range f.Params {
		text += fmt.Sprintf(" (%s : %s)", v.Name, v.T)
	}
	return text + " : " + f.Result.T.String()
}
