package check

import (
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/hazard"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

func (p *pass) wellDefined() []verdict.Draft {
	var results []verdict.Draft
	judge := func(ask asker, c core.Clause, vars []*core.Var, assumed core.Term) {
		// What a type says is no subject, unless it holds an operation that can fail.
		if !c.Typing || !core.IsBool(hazard.Possible(c.Term, hazard.Undefined), false) {
			name := fmt.Sprint(verdict.WellDefined, "-", len(results)+1, "-", c.Name)
			results = append(results, p.defined(ask(verdict.WellDefined, c.Name, c.Pos), name, c, vars, assumed))
		}
	}
	// Theorems have no order, so each may lean on all the others.
	before := func(clauses []core.Clause, i int) core.Term {
		if len(p.Theorems) > 0 {
			return core.All(without(clauses, i))
		}
		return core.All(clauses[:i])
	}
	for _, t := range p.targets {
		for i, c := range t.f.Requires {
			judge(t.result, c, t.f.Params, core.All(t.f.Requires[:i]))
		}
		for i, c := range t.f.Ensures {
			judge(t.result, c, t.f.Point(), core.And(t.pre, before(t.f.Ensures, i)))
		}
	}
	for i, c := range p.Laws {
		judge(p.result, c, nil, before(p.Closed(), len(p.Ensures())+i))
	}
	return results
}

func (p *pass) defined(r verdict.Draft, name string, c core.Clause, vars []*core.Var, assumed core.Term) verdict.Draft {
	r, moot := p.under.Moot(r)
	if moot {
		return r
	}
	body := c.Term
	for q, ok := body.(*core.Quant); ok && !slices.Contains(vars, q.Var); q, ok = body.(*core.Quant) {
		vars, body = append(slices.Clip(vars), q.Var), q.Body
	}
	r = p.faultless(r, name, c, body, vars, assumed)
	if !r.Holds() {
		return r
	}
	unseen := hazard.Possible(body, hazard.Opaque)
	if core.IsBool(unseen, false) {
		return r
	}
	reached := core.And(assumed, unseen)
	meaning := "values on which " + c.Name + " calls something opaque"
	all := slices.Concat(vars, p.mentioned(reached))
	if p.proof(name, meaning, all, reached, decide.Glance).Outcome() == verdict.None {
		return r
	}
	const format = "it calls what is opaque, and may divide by zero, read out of range or panic: %s"
	return r.Blank().Unknown(format, words.List(opaqueCalls(body)))
}

// opaqueCalls names the definitions under t that cannot be looked into.
func opaqueCalls(t core.Term) (names []string) {
	core.WalkDeep(t, core.UserCode, func(t core.Term) {
		if call, ok := t.(*core.Call); ok && hazard.Opaque(t) != nil && !slices.Contains(names, call.Def.Name) {
			names = append(names, call.Def.Name)
		}
	})
	return names
}

// faultless judges the operations that can be seen in body, which is that of c over vars.
func (p *pass) faultless(
	r verdict.Draft, name string, c core.Clause, body core.Term, vars []*core.Var, assumed core.Term,
) verdict.Draft {
	const claim = "no division by zero and no read out of range"
	possible := hazard.Possible(body, hazard.Undefined)
	if core.IsBool(possible, false) {
		return r.On(verdict.All(), "no operation in it can fail")
	}
	fault, whole := hazard.Certain(body, hazard.Undefined)
	meaning := "values on which " + c.Name + " divides by zero or reads out of range"
	all := slices.Concat(vars, p.mentioned(core.And(assumed, possible)))
	never := func(t core.Term) core.Term { return core.Forall(all, core.Implies(assumed, core.Not(t))) }
	if whole {
		r.Claim = never(fault)
	} else if !core.Same(possible, fault) {
		r.Claim = never(possible)
	}
	if !core.Same(possible, fault) {
		a := p.credited(edgeCredit).proof(name, meaning, all, core.And(assumed, possible), decide.Glance)
		if a.Outcome() == verdict.None {
			return r.Absent(a, claim)
		}
	}
	var a verdict.Evidence
	var under *verdict.Solution
	if len(p.mentioned(assumed)) == 0 {
		a = p.find(name, meaning, all, core.And(assumed, fault), decide.Full)
	} else {
		a, under = p.faultUnderLaws(name, meaning, vars, assumed, fault)
	}
	var params []*core.Var
	for _, f := range p.Functions {
		params = append(params, f.Params...)
		if len(p.Theorems) > 0 && len(p.Laws) > 0 && a.Outcome() == verdict.Found && core.Mentions(fault, f.Result) {
			// The fault is one only if the laws, and the contracts of the other functions, allow that result.
			rest := core.All(p.With(f, core.Contract{}).Closed())
			at := core.Eq(f.Result, f.Call())
			a, under = p.faultUnderLaws(name, meaning, vars, rest, core.And(at, assumed, fault))
		}
	}
	if a.Outcome() != verdict.Found {
		if !whole {
			a = a.OnlyExample("a function that may fail is stored or passed on, and its uses were not followed")
		}
		return r.Absent(a, claim)
	}
	input := a.Example().Only(slices.DeleteFunc(slices.Clone(vars), func(v *core.Var) bool {
		return !slices.Contains(params, v) && !core.Mentions(fault, v)
	}))
	site := faultSite(body, hazard.Undefined, a.Example())
	r = r.On(a, "%s %s, and so means something by accident", c.Name, mishap(site))
	reaches := fmt.Sprintf("%sit reaches %s, at %s", words.On(input), siteText(site), hazard.Place(site))
	r.Details = append([]string{reaches}, words.Quote(c)...)
	r.Claim = never(fault)
	r.Witness = &verdict.Witness{
		Input: input, Clauses: []string{c.Name}, Site: site, Example: a.Example(), Under: under,
	}
	r.Question = "what should hold there, or should a condition rule it out?"
	return r
}

// faultUnderLaws looks for values that reach a fault, given what is assumed of the spec's functions.
// It also returns those functions, if they are a solution of the whole spec.
func (p *pass) faultUnderLaws(
	name, meaning string, vars []*core.Var, assumed, fault core.Term,
) (verdict.Evidence, *verdict.Solution) {
	alone := p.find(name, meaning, slices.Concat(vars, p.mentioned(fault)), fault, decide.Full)
	if alone.Outcome() == verdict.None || alone.Failed() || len(p.mentioned(fault)) == 0 {
		return alone, nil
	}
	all := slices.Concat(vars, p.Unknowns())
	if a := p.proof(name, meaning, all, core.And(assumed, fault), decide.Glance); a.Outcome() == verdict.None {
		return a, nil
	}
	if s, found := p.solutionWhere(synthesisGoal{name, meaning, vars, fault}); s != nil {
		return verdict.Exhibit(found, s.Breach).Showing(slices.Concat(found.Example(), p.bind(s.Fns))), s
	}
	return p.find(name, meaning, all, core.And(assumed, fault), decide.Full), nil
}

// faultSite returns the operation under t that is at fault on the example.
func faultSite(t core.Term, fault hazard.Fault, example core.Bindings) core.Term {
	var sites []core.Term
	core.WalkDeep(t, core.UserCode, func(t core.Term) {
		if fault(t) != nil {
			sites = append(sites, t)
		}
	})
	likeliest := sites[0]
	for _, site := range sites {
		reached, _ := hazard.Certain(t, only(site, fault))
		v, err := eval.Run(reached, example)
		if v == core.Bool(true) {
			return site
		} else if err != nil {
			likeliest = site
		}
	}
	return likeliest
}

// only returns fault for one operation alone.
func only(site core.Term, fault hazard.Fault) hazard.Fault {
	return func(t core.Term) core.Term {
		if t != site {
			return nil
		}
		return fault(t)
	}
}

func siteText(site core.Term) string {
	call, isCall := site.(*core.Call)
	switch {
	case isCall && call.Def.Name == hazard.PanicName:
		return "the panic"
	case isCall && call.Def.Name == hazard.OutOfBoundsName:
		return "an index that is out of bounds"
	}
	return core.Format(site)
}

// mishap says what goes wrong at an operation that can be ill-defined.
func mishap(site core.Term) string {
	call, isCall := site.(*core.Call)
	switch {
	case hazard.Divides(site):
		return "divides by zero"
	case isCall && call.Def.Name == hazard.PanicName:
		return "reaches a panic"
	case isCall && len(call.Args) == 1 && call.Args[0].Type().Is(core.StringData) && site.Type().Numeric():
		return "reads a number from a string that holds none"
	}
	return "reads out of range"
}
