package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/rewrite"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// In the free model of an abstract type, a state is the very sequence of operations that built it.
// Those operations are its constructors, and the laws are the equations of the others. So every value of
// the model can be reached, and a patch at a point is a change after one sequence. Items are integers.

// A model is a spec with a type for its state, less the operations that are its constructors.
type model struct {
	*pass // nil if there is none
	state state
	whole *core.Spec // with all the operations
	ops   []int      // for each constructor, its operation in whole
}

func (p *pass) freeModel() model {
	s, obstacle := stateOf(p.Spec)
	if obstacle != "" {
		return model{}
	}
	data := &core.Data{Name: s.Name}
	m := model{state: state{data.Of()}}
	params := typeVariables(p.Spec)
	types := lo.Map(params, func(t *core.Type, _ int) *core.Type {
		return lo.Ternary(s.Equal(t), m.state.Type, core.IntType)
	})
	for i, f := range p.Functions {
		if !s.Equal(f.Result.T) || p.takesApart(s, f) {
			continue
		}
		made := core.Ctor{Name: lastName(f.Var.Name)}
		for _, param := range f.Params {
			made.Fields = append(made.Fields, core.Slot{Name: param.Name, Type: param.T.Subst(params, types)})
		}
		data.Ctors, m.ops = append(data.Ctors, made), append(m.ops, i)
	}
	whole, ok := rewrite.AtTypes(p.Spec, params, types)
	if !ok || !core.Inhabited(m.state.Type) || m.state.HasFunc() ||
		core.Contains(core.All(whole.Closed()), func(q *core.Quant) bool { return q.Var.T.HasParam() }) {
		return model{}
	}
	m.whole = whole
	rest, with := *whole, map[*core.Var]core.Term{}
	rest.Functions = nil
	laws := slices.Clone(whole.Laws)
	for i, f := range whole.Functions {
		if ctor := slices.Index(m.ops, i); ctor >= 0 {
			with[f.Var] = core.Fun(f.Params, &core.Construct{T: m.state.Type, Ctor: ctor, Args: core.Terms(f.Params)})
			laws = append(laws, f.Closed()...)
		} else {
			rest.Functions = append(rest.Functions, f)
		}
	}
	for i, law := range laws {
		laws[i].Term = betaReduced(core.Subst(law.Term, with))
	}
	rest.Laws = laws
	m.pass = p.beside(&rest, "model-")
	return m
}

// typeVariables returns those in the types of a spec's functions.
func typeVariables(spec *core.Spec) (params []*core.Type) {
	for _, v := range spec.Unknowns() {
		v.T.Mentions(func(t *core.Type) bool {
			if t.Kind == core.KindParam && !slices.ContainsFunc(params, t.Equal) {
				params = append(params, t)
			}
			return false
		})
	}
	return params
}

// takesApart reports whether an equation says what f does to a state that other operations build, as for pop.
func (p *pass) takesApart(s state, f *core.Function) bool {
	built := func(arg core.Term) bool { return s.Equal(arg.Type()) && len(p.mentioned(arg)) > 0 }
	return slices.ContainsFunc(p.parts(), func(law *part) bool {
		sides, _ := core.Operands(law.Body, core.OpEq)
		if len(sides) == 0 {
			return false
		}
		app, ok := sides[0].(*core.Apply)
		return ok && app.Fn == core.Term(f.Var) && slices.ContainsFunc(app.Args, built)
	})
}

// solution returns functions that meet the laws in the model, or nil.
func (m model) solution() *verdict.Solution {
	if m.pass == nil || len(m.Functions) == 0 {
		return nil
	}
	return m.base()
}

// spelt returns a value as the operations that build it, with the condition that each is called as it may be.
func (m model) spelt(v core.Value, t *core.Type) (text string, valid bool) {
	if !m.state.Equal(t) {
		text = core.FormatValue(v, t)
		if strings.ContainsAny(text, " -") && !strings.ContainsAny(text[:1], `[({"'#`) {
			text = "(" + text + ")"
		}
		return text, true
	}
	node := v.(*core.Node)
	f := m.whole.Functions[m.ops[node.Ctor]]
	text, valid = m.call(f, node.Fields)
	if len(f.Params) > 0 {
		text = "(" + text + ")"
	}
	return text, valid
}

// call writes an operation with its arguments, and reports whether all the preconditions in that are met.
func (m model) call(f *core.Function, args []core.Value) (string, bool) {
	text, valid, input := f.Var.Name, true, core.Bindings{}
	for i, param := range f.Params {
		arg, ok := m.spelt(args[i], param.T)
		text, valid = text+" "+arg, valid && ok
		input = append(input, core.Binding{Var: param, Value: args[i]})
	}
	meets, _ := eval.Run(core.All(f.Requires), input)
	return text, valid && meets == core.Bool(true)
}

// A sequence is operations that end in different plain values in two solutions.
type sequence struct {
	text     string
	end      *core.Function
	results  [2]core.Value
	evidence verdict.Evidence
}

// sequence looks for one that begins with t on input, and goes on with one more operation if t gives only a state.
func (m model) sequence(t *target, input core.Bindings, one, other []core.Term) (sequence, bool) {
	values := lo.Map(input, func(b core.Binding, _ int) core.Value { return b.Value })
	text, valid := m.call(t.f, values)
	if !valid {
		return sequence{}, false
	}
	a, b := input.Apply(t.call(one)), input.Apply(t.call(other))
	if !m.state.Equal(t.f.Result.T) {
		return m.ending(text, t.f, a, b)
	}
	for _, next := range m.targets {
		states := lo.Filter(next.f.Params, func(v *core.Var, _ int) bool { return m.state.Equal(v.T) })
		if len(states) != 1 || m.state.Equal(next.f.Result.T) {
			continue
		}
		x := core.Replace(next.call(one), states, []core.Term{a})
		y := core.Replace(next.call(other), states, []core.Term{b})
		differ := core.And(next.pre, core.Not(m.state.alike(next.f.Result.T, x, y)))
		rest := m.probe(lo.Without(next.f.Params, states...), differ)
		if rest == nil {
			continue
		}
		words := lo.Map(next.f.Params, func(v *core.Var, _ int) string {
			if v == states[0] {
				return "(" + text + ")"
			}
			arg, _ := m.spelt(rest.Of(v), v.T)
			return arg
		})
		return m.ending(next.f.Var.Name+" "+strings.Join(words, " "), next.f, rest.Apply(x), rest.Apply(y))
	}
	return sequence{}, false
}

func (m model) ending(text string, f *core.Function, a, b core.Term) (sequence, bool) {
	differ := core.Not(m.state.alike(f.Result.T, a, b))
	found := sequence{text: text, end: f, evidence: m.decider.Probe(m.ctx, nil, differ)}
	found.results[0], _ = eval.Run(a, nil)
	found.results[1], _ = eval.Run(b, nil)
	return found, found.evidence.Outcome() == verdict.Found && !slices.Contains(found.results[:], nil)
}

// tellApart refutes r, which is about the ith operation of the whole spec, if a patch to it shows in a sequence.
func (m model) tellApart(r verdict.Draft, i int) verdict.Draft {
	if m.solution() == nil || slices.Contains(m.ops, i) {
		return r
	}
	base, t := *m.solution(), m.targetOf(m.whole.Functions[i])
	s := m.comparing([]*target{t}).newPatcher(t, start{Solution: base}, t.usualInputs(), nil)
	s.shows = func(tr *trial) bool {
		_, shows := m.sequence(t, tr.input, base.Fns, s.after(tr))
		return shows
	}
	found := s.search()
	if found == nil || found.differ.Outcome() != verdict.Found {
		return r
	}
	seq, shows := m.sequence(t, found.differ.Example(), base.Fns, found.other.Fns)
	if !shows {
		return r
	}
	a, b := core.FormatValue(seq.results[0], seq.end.Result.T), core.FormatValue(seq.results[1], seq.end.Result.T)
	r = r.On(verdict.Exhibit(seq.evidence, base.Breach, found.other.Breach), "%s is not determined", t.f.Var.Name)
	written := verdict.Written{Input: map[string]string{"sequence": seq.text}, Results: []string{a, b}}
	r.Witness = &verdict.Witness{Written: written}
	r.Details = []string{fmt.Sprintf("for %s the laws allow both %s and %s", seq.text, a, b)}
	r.Question = "what should " + seq.text + " be?"
	return r
}

// realizableAtSomeType is realizable for a spec with an abstract type, which a solution may choose.
func (p *pass) realizableAtSomeType() verdict.Draft {
	r, moot := p.under.Moot(p.result(verdict.Realizable, "", p.Pos))
	if moot {
		return r
	}
	if s := p.model().solution(); s != nil {
		return r.On(s.Breach, "the laws hold where a state is the sequence of operations that built it")
	}
	// An operation's result shows that its type has values, and a solver takes every type to have some.
	meeting := func(clauses []core.Clause) verdict.Evidence {
		const meaning = "operations that meet the laws"
		return p.proof(verdict.Realizable, meaning, p.Unknowns(), core.All(clauses), decide.Glance)
	}
	if _, obstacle := stateOf(p.Spec); obstacle == "" && len(typeVariables(p.Spec)) == 1 {
		if a := meeting(p.Closed()); a.Outcome() == verdict.None {
			return p.atOdds(r, a, clash(p.Closed(), func(rest []core.Clause) bool {
				return meeting(rest).Outcome() == verdict.None
			}))
		}
	}
	return r.Unknown("no type and operations were found that meet the laws, and no clash among them")
}

// stateless returns a pass in which the abstract state has one value, or nil. A stub keeps nothing.
func (p *pass) stateless() *pass {
	s, obstacle := stateOf(p.Spec)
	if obstacle != "" {
		return nil
	}
	if spec, ok := rewrite.AtTypes(p.Spec, []*core.Type{s.Type}, []*core.Type{core.UnitType}); ok {
		return p.beside(spec, "stateless-")
	}
	return nil
}
