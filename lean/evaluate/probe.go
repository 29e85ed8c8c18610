package evaluate

import (
	"encoding/json"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/verdict"
)

// A probe is a closed claim about the user's own terms, with the truth that the translation gives it.
// It is Tightspec.Evaluate.Probe, which says what each kind claims.
type probe struct {
	Kind      string       `json:"kind"`
	Function  int          `json:"function"`
	Statement int          `json:"statement"`
	Values    []read.Value `json:"values"`
	Results   []read.Value `json:"results"`
	StandIns  []standIn    `json:"standIns"`
	Expected  bool         `json:"expected"`
	Decisive  bool         `json:"decisive"`

	about string // the name of what it tests
}

// A standIn takes the place of a function. With neither source nor value, it is the user's own.
type standIn struct {
	Source string      `json:"source,omitempty"`
	Value  *read.Value `json:"value,omitempty"`

	term core.Term
}

const (
	draws        = 24      // for each statement, of which few become probes
	ofEachTruth  = 2       // the probes that are kept for true, and for false
	fuelPerProbe = 20_000  // what takes our evaluator longer would take the kernel far too long
	fuelInAll    = 400_000 // for each statement
	largestProbe = 2_000   // in bytes of JSON
)

// A prober makes the probes for the theorems of one file.
type prober struct {
	spec     *core.Spec
	theorems []read.Stated
	own      bool // the functions have definitions in Lean, under their own names
	machine  eval.Machine
	decisive bool // the probes at hand are of a refutation
	probes   []probe
	seen     map[string]bool
}

func newProber(spec *core.Spec, theorems []read.Stated, own bool) *prober {
	return &prober{spec: spec, theorems: theorems, own: own, seen: map[string]bool{}}
}

// refuel starts on a statement. Only a refutation is worth the kernel's time on a long table.
func (p *prober) refuel() {
	p.machine = eval.Machine{Fuel: fuelInAll, PerRun: fuelPerProbe, Afresh: !p.decisive}
}

// add reports whether the probe is new, and small enough to send.
func (p *prober) add(q probe) bool {
	q.Decisive = p.decisive
	text, err := json.Marshal(q)
	if err != nil || p.seen[string(text)] || len(q.Values) > 0 && len(text) > largestProbe {
		return false
	}
	p.seen[string(text)] = true
	p.probes = append(p.probes, q)
	return true
}

// A quota counts the probes of one claim by their truth, so that both sides of it are tested. Nil has no limit.
type quota map[bool]int

// addValued adds q with the truth of formula at values, if our evaluator has one.
func (p *prober) addValued(q probe, formula core.Term, values core.Bindings, kept quota) {
	value, err := p.machine.Run(formula, values)
	truth, ok := value.(core.Bool)
	if err != nil || !ok || kept[bool(truth)] >= ofEachTruth {
		return
	}
	q.Expected = bool(truth)
	if p.add(q) && kept != nil {
		kept[q.Expected]++
	}
}

// typed reports whether values meet what their types ask for. Others stand for nothing in Lean.
func (p *prober) typed(clauses []core.Clause, values core.Bindings) bool {
	return p.machine.Is(true, core.All(lo.Filter(clauses, func(c core.Clause, _ int) bool { return c.Typing })), values)
}

// sent returns the values of vars for Lean. It reports whether there is one for each.
func sent(vars []*core.Var, values core.Bindings) (out []read.Value, ok bool) {
	for _, v := range vars {
		if values.Of(v) == nil {
			return nil, false
		}
		out = append(out, read.Value{Value: values.Of(v), T: v.T})
	}
	return out, true
}

// inputs draws values of vars, smallest first.
func inputs(sampler *eval.Sampler, vars []*core.Var) (all []core.Bindings) {
	for i := range draws {
		sampler.Size = 1 + i/8
		if input := sampler.Input(vars); input != nil {
			all = append(all, input)
		}
	}
	return all
}

// sampleFunctions probes the preconditions and the bodies.
func (p *prober) sampleFunctions() {
	p.decisive = false
	for i, f := range p.spec.Functions {
		p.refuel()
		valid, gives := quota{}, 0
		for _, input := range inputs(eval.NewSampler(core.All(p.spec.Clauses()), 1), f.Params) {
			p.validity(input, valid)
			if p.own && f.Own != nil && gives < 2*ofEachTruth && p.result(i, standIn{term: f.Own}, input) {
				gives++
			}
		}
	}
}

// validity probes whether input meets the preconditions of a spec's only function.
func (p *prober) validity(input core.Bindings, kept quota) {
	if len(p.spec.Functions) != 1 || len(p.spec.Requires()) == 0 {
		return
	}
	f := p.spec.Only()
	if values, ok := sent(f.Params, input); ok && p.typed(f.Requires, input) {
		q := probe{Kind: "valid", Values: values, about: "the preconditions of " + f.Var.Name}
		p.addValued(q, core.All(f.Requires), input, kept)
	}
}

// result probes what a stand-in for the function with that index gives on input, and reports whether it could.
func (p *prober) result(index int, fn standIn, input core.Bindings) bool {
	f := p.spec.Functions[index]
	values, ok := sent(f.Params, input)
	if !ok || !isPlain(f.Result.T) || !p.machine.Is(true, core.All(f.Requires), input) {
		return false
	}
	result, err := p.machine.Run(f.Of(fn.term), input)
	standIns := make([]standIn, len(p.spec.Functions))
	standIns[index] = fn
	return err == nil && p.add(probe{
		Kind: "gives", Function: index, Values: values, Results: []read.Value{{Value: result, T: f.Result.T}},
		StandIns: standIns, Expected: true, about: f.Var.Name,
	})
}

// ensures returns the postcondition that the theorem with that index has become, or nil. A part of it that is
// about no input is no part of what the theorem says of one, so where such a part is false there is none.
func (p *prober) ensures(index int) core.Term {
	name := p.theorems[index].Name
	named := lo.Filter(p.spec.Ensures(), func(c core.Clause, _ int) bool { return c.Name == name })
	if len(p.spec.Functions) != 1 || len(named) != 1 {
		return nil
	}
	idlyFalse := func(part core.Term) bool {
		return !core.Mentions(part, p.spec.Only().Point()...) && p.machine.Is(false, part, nil)
	}
	if slices.ContainsFunc(core.Conjuncts(named[0].Term), idlyFalse) {
		return nil
	}
	return named[0].Term
}

// allowance probes whether a theorem allows a result on a valid input.
func (p *prober) allowance(index int, ensures core.Term, input core.Bindings, result core.Value, kept quota) {
	f := p.spec.Only()
	values, ok := sent(f.Params, input)
	if !ok || result == nil || !p.machine.Is(true, core.All(f.Requires), input) {
		return
	}
	q := probe{Kind: "allows", Statement: index, Values: values, about: p.theorems[index].Name}
	q.Results = []read.Value{{Value: result, T: f.Result.T}}
	point := append(input.Only(f.Params), core.Binding{Var: f.Result, Value: result})
	if p.typed(f.Ensures, point) {
		p.addValued(q, ensures, point, kept)
	}
}

// sampleTheorems probes each theorem. A true one says most where the function is another than the user's.
func (p *prober) sampleTheorems() {
	p.decisive = false
	for i, t := range p.theorems {
		if t.Claim == nil {
			continue
		}
		p.refuel()
		sampler, kept := eval.NewSampler(t.Claim.Formula(), 1), quota{}
		if ensures := p.ensures(i); ensures != nil {
			f := p.spec.Only()
			for _, input := range inputs(sampler, f.Params) {
				for _, result := range p.resultsNear(sampler, f, input) {
					p.allowance(i, ensures, input, result, kept)
				}
			}
			continue
		}
		assumed := quota{}
		for _, values := range inputs(sampler, t.Claim.Vars) {
			if standIns, ok := p.constants(sampler, values); ok {
				p.addInstance(i, standIns, values, assumed, kept)
			}
		}
	}
}

// resultsNear returns what the user's function gives on input and a near miss, or else any result.
func (p *prober) resultsNear(sampler *eval.Sampler, f *core.Function, input core.Bindings) []core.Value {
	if f.Own != nil && isPlain(f.Result.T) {
		if result, err := p.machine.Run(f.Of(f.Own), input); err == nil {
			return []core.Value{result, sampler.Vary(result, f.Result.T)}
		}
	}
	return []core.Value{sampler.Draw(f.Result.T, input)}
}

// constants returns a constant function for each of the spec's.
func (p *prober) constants(sampler *eval.Sampler, near core.Bindings) (standIns []standIn, ok bool) {
	for _, f := range p.spec.Functions {
		value := sampler.Draw(f.Result.T, near)
		if value == nil {
			return nil, false
		}
		term := core.Fun(f.Params, core.Literal(value, f.Result.T))
		standIns = append(standIns, standIn{Value: &read.Value{Value: value, T: f.Result.T}, term: term})
	}
	return standIns, true
}

// instance probes the theorem with that index at the values of a witness.
func (p *prober) instance(index int, r verdict.Result) {
	p.decisive = r.Verdict() == verdict.Refuted
	p.refuel()
	p.addInstance(index, nil, slices.Concat(r.Witness.Input, r.Witness.Example), nil, nil)
}

// addInstance probes the hypotheses of a theorem at values, and where they hold, its conclusion.
func (p *prober) addInstance(index int, standIns []standIn, values core.Bindings, assumed, concluded quota) {
	t := p.theorems[index]
	written, ok := sent(t.Claim.Vars, values)
	if !ok || !p.typed(t.Claim.Hypotheses, values) {
		return
	}
	terms := lo.Map(standIns, func(s standIn, _ int) core.Term { return s.term })
	said := func(formula core.Term) core.Term { return core.Replace(formula, p.spec.Unknowns(), terms) }
	q := probe{Kind: "assumes", Statement: index, Values: written, StandIns: standIns, about: t.Name}
	hypotheses := said(core.All(t.Claim.Hypotheses))
	if len(t.Claim.Hypotheses) > 0 {
		p.addValued(q, hypotheses, values, assumed)
	}
	if p.machine.Is(true, hypotheses, values) {
		q.Kind = "holds"
		p.addValued(q, said(t.Claim.Conclusion), values, concluded)
	}
}

// witness probes what the witness of a result of the spec claims.
func (p *prober) witness(r verdict.Result) {
	w := r.Witness
	if w == nil {
		return
	}
	p.decisive = r.Verdict() == verdict.Refuted
	p.refuel()
	p.validity(w.Input, nil)
	results := slices.Clone(w.Results)
	if len(p.spec.Functions) == 1 {
		results = append(results, w.Example.Of(p.spec.Only().Result))
	}
	implied := p.spec.Implied()
	for i, t := range p.theorems {
		// An example of one theorem's hypotheses claims nothing of the others.
		if t.Claim == nil || r.Check == verdict.Satisfiable && r.Subject != "" && r.Subject != t.Name {
			continue
		}
		// No gap rests on the translation of a theorem that follows from the others.
		if r.Check == verdict.Determined && implied[t.Name] {
			continue
		}
		if ensures := p.ensures(i); ensures != nil {
			for _, result := range results {
				p.allowance(i, ensures, slices.Concat(w.Input, w.Example), result, nil)
			}
		} else if own, ok := p.owns(); ok {
			p.addInstance(i, own, slices.Concat(w.Input, w.Example), nil, nil)
		}
	}
	for i, f := range p.spec.Functions {
		if p.own && f.Own != nil {
			p.result(i, standIn{term: f.Own}, w.Input)
		}
	}
	if r.Verdict() == verdict.Refuted && (r.Check == verdict.Determined || r.Check == verdict.RejectsStubs) {
		p.difference(r)
		p.solutions(r)
	}
}

// owns returns the user's own functions, if all have been read.
func (p *prober) owns() (standIns []standIn, ok bool) {
	for _, f := range p.spec.Functions {
		if !p.own || f.Own == nil {
			return nil, false
		}
		standIns = append(standIns, standIn{term: f.Own})
	}
	return standIns, true
}

// difference probes that the two results of a gap are not the same.
func (p *prober) difference(r verdict.Result) {
	if len(p.spec.Functions) != 1 || len(r.Witness.Results) != 2 {
		return
	}
	f := p.spec.Only()
	if values, ok := sent(f.Params, r.Witness.Input); ok && !f.UpToObservers {
		q := probe{Kind: "same", Values: values, about: "when results of " + f.Var.Name + " are the same"}
		for _, result := range r.Witness.Results {
			q.Results = append(q.Results, read.Value{Value: result, T: f.Result.T})
		}
		p.add(q)
	}
}

// solutions probes that the last function of a witness meets the theorems that name what it changes,
// and that each function gives on the input what our evaluator says.
func (p *prober) solutions(r verdict.Result) {
	all := r.Witness.Functions
	for n, s := range all {
		if len(s.Fns) != len(p.spec.Functions) {
			return
		}
		var standIns []standIn
		var changed []*core.Var
		for i, f := range p.spec.Functions {
			source := read.Function{Function: f}.Source(s.Fns[i])
			standIns = append(standIns, standIn{Source: source, term: s.Fns[i]})
			p.result(i, standIns[i], r.Witness.Input)
			if n == 0 || !core.Same(s.Fns[i], all[0].Fns[i]) {
				changed = append(changed, f.Var)
			}
		}
		if n < len(all)-1 {
			continue
		}
		// It is held only to what the user's function is known to meet, if it rests on that.
		cleanOnly := len(r.Assumes) > 0 || r.Subject == read.ProvedTheorems
		// It owes nothing beyond the preconditions, and in a circle it goes with changes to other functions.
		binds := len(p.spec.Requires()) == 0 && r.Subject != read.WithinHypotheses && p.spec.Circle == nil
		for i, t := range p.theorems {
			if t.Claim != nil && binds && (t.Clean || !cleanOnly) && core.Mentions(t.Claim.Formula(), changed...) {
				p.add(probe{Kind: "meets", Statement: i, StandIns: standIns, Expected: true, about: t.Name})
			}
		}
	}
}

// isPlain reports whether values of t that our evaluator takes for equal are sure to be equal in Lean.
// Two maps with the same entries need not be.
func isPlain(t *core.Type) bool { return !t.HasFunc() && !t.Has((*core.Type).IsMap) }
