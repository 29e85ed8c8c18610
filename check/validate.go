package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/hazard"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/decide/synth"
	"github.com/tightspec/tightspec/verdict"
)

// Validate returns the faults of a spec that take a proof or a search to find: a
// definition not shown to terminate, an up_to that is no equivalence or equates
// everything. No verdict about a spec with such a fault can be trusted.
func Validate(ctx context.Context, spec *core.Spec, d *decide.Decider) []*core.Error {
	p := newPass(ctx, spec, d, "")
	if errs := p.validate(); len(errs) > 0 || p.unsound == "" {
		return errs
	}
	return []*core.Error{{Pos: spec.Pos, Message: p.unsound}}
}

func (p *pass) validate() []*core.Error {
	for _, def := range p.Defs {
		if _, structural := def.Structural(); structural || !def.Recursive() || len(def.Code().Measure) == 0 {
			continue
		}
		a := p.descends(def)
		message := def.Name + " is not shown to terminate: "
		switch {
		case a.Outcome() == verdict.None:
			continue
		case a.Outcome() == verdict.Found:
			measure := core.Format(def.Code().Measure[0])
			message += words.On(a.Example()) + "it calls itself, and the measure " + measure +
				" does not fall; give it a termination_by measure that does"
		case p.ctx.Err() != nil:
			p.unsound = message + core.OutOfTime.Error()
			continue
		case a.SolverTrouble():
			p.unsound = message + a.Reason()
			continue
		default:
			message += "there is no proof that its measure falls at each call; " +
				"give it a simpler termination_by, or recurse on a part of an argument"
		}
		// Later definitions may call this one, so their measures cannot be judged.
		return []*core.Error{{Pos: def.Pos, Message: message}}
	}
	var errs []*core.Error
	for _, t := range p.targets {
		if fault := t.upToFault(); fault != "" {
			errs = append(errs, &core.Error{Pos: t.f.UpTo.Pos, Message: "up_to " + fault})
		}
	}
	return errs
}

// descends looks for arguments on which def calls itself without its measure falling.
func (p *pass) descends(def *core.Def) verdict.Evidence {
	all, each := verdict.All(), instances(def)
	if len(each) > maxInstances {
		return verdict.Evidence{}
	}
	for _, instance := range each {
		ascends, ok := hazard.Ascends(instance)
		if !ok {
			return verdict.Evidence{}
		}
		meaning := "arguments on which " + def.Name + " calls itself without its measure falling"
		a := p.find("terminates-"+def.Name, meaning, instance.Params, ascends, decide.Proof)
		if a.Outcome() == verdict.Found {
			return a
		}
		all = verdict.All(all, a)
	}
	return all
}

const maxInstances = 27

// instances returns def at each type that it can be used at, for those of its
// type variables that it orders or computes with: x - 1 < x holds of an Int only.
// It stops once there are more than maxInstances.
func instances(def *core.Def) []*core.Def {
	choices := make([][]*core.Type, len(def.TypeArgs))
	for i, v := range def.TypeArgs {
		var ordered, numeric bool
		for _, code := range append([]core.Term{def.Body()}, def.Code().Measure...) {
			core.WalkDeep(code, func(d *core.Def) bool { return len(d.TypeArgs) > 0 }, func(t core.Term) {
				p, isPrim := t.(*core.Prim)
				_, isLit := t.(*core.Lit)
				ordered = ordered || isPrim && (p.Op == core.OpLt || p.Op == core.OpLe) && p.Args[0].Type().Equal(v)
				numeric = numeric || (isLit || isPrim && core.OpAdd <= p.Op && p.Op <= core.OpNeg) && t.Type().Equal(v)
			})
		}
		switch {
		case numeric:
			choices[i] = []*core.Type{core.IntType, core.NatType}
		case ordered:
			choices[i] = []*core.Type{core.IntType, core.NatType, core.CharType}
		default:
			choices[i] = []*core.Type{v}
		}
	}
	all := synth.Combine(choices, maxInstances+1)
	defs := make([]*core.Def, len(all))
	for i, types := range all {
		defs[i] = def.At(types...)
	}
	return defs
}

func (t *target) upToFault() string {
	if t.f.UpTo == nil {
		return ""
	}
	rs := core.VarsOf("a", slices.Repeat([]*core.Type{t.f.Result.T}, 3))
	a, b, c := rs[0], rs[1], rs[2]
	b.Name, c.Name = "b", "c"
	search := func(fault string, formula core.Term, results ...*core.Var) verdict.Evidence {
		meaning := "results that show that up_to " + fault
		return t.find("up-to", meaning, slices.Concat(t.f.Params, results), core.And(t.pre, formula), decide.Glance)
	}
	for i, law := range []struct {
		name   string
		breach core.Term
	}{
		{"reflexive", core.Not(t.f.Agree(a, a))},
		{"symmetric", core.And(t.f.Agree(a, b), core.Not(t.f.Agree(b, a)))},
		{"transitive", core.And(t.f.Agree(a, b), t.f.Agree(b, c), core.Not(t.f.Agree(a, c)))},
	} {
		if found := search("is not "+law.name, law.breach, rs[:i+1]...); found.Outcome() == verdict.Found {
			return fmt.Sprintf("is not an equivalence: it is not %s on %s", law.name, found.Example())
		}
	}
	if search("tells something apart", core.Not(t.f.Agree(a, b)), a, b).Outcome() == verdict.None &&
		search("has something to tell apart", core.Not(core.Eq(a, b)), a, b).Outcome() == verdict.Found {
		return "equates all results, so that any spec would be determined: want a relation that tells some apart"
	}
	return ""
}
