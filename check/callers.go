package check

import (
	"context"
	"iter"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/hazard"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// Hypotheses that can be met may still never be met where the function is used.
// Its theorems then say nothing of the program.

// A Callee is a definition, with the conditions under which anything is known of it.
type Callee struct {
	Def *core.Def
	// Conditions are over its parameters.
	Conditions []core.Clause
	// Declared says that they are preconditions, and not only the hypotheses that its theorems share.
	Declared bool
}

// Callees returns the functions of a project that have preconditions, or whose theorems share hypotheses.
func Callees(project core.Project) (callees []Callee) {
	known := map[*core.Def]bool{}
	for _, spec := range project.Specs {
		for _, f := range spec.Functions {
			if def := definitionOf(f); def != nil && !known[def] && written(f.Requires) {
				known[def] = true
				callees = append(callees, Callee{def, restated(f.Requires, f.Params, def), true})
			}
		}
	}
	var order []*core.Def
	shared := map[*core.Def][]core.Clause{}
	for _, d := range project.Declarations {
		for def, own := range hypothesesOnInputs(d) {
			earlier, seen := shared[def]
			if seen {
				own = slices.DeleteFunc(own, func(c core.Clause) bool {
					return !slices.ContainsFunc(earlier, func(e core.Clause) bool { return core.Same(c.Term, e.Term) })
				})
			} else {
				order = append(order, def)
			}
			shared[def] = own
		}
	}
	for _, def := range order {
		if !known[def] && len(shared[def]) > 0 {
			callees = append(callees, Callee{Def: def, Conditions: shared[def]})
		}
	}
	return callees
}

// definitionOf returns the definition that gives a function its own body, or nil.
func definitionOf(f *core.Function) *core.Def {
	if f.Own == nil {
		return nil
	}
	if call, ok := f.Of(f.Own).(*core.Call); ok && slices.Equal(call.Args, core.Terms(f.Params)) {
		return call.Def
	}
	return nil
}

// restated returns those of clauses that the user wrote, with the parameters of def for vars.
func restated(clauses []core.Clause, vars []*core.Var, def *core.Def) (out []core.Clause) {
	for _, c := range clauses {
		for _, part := range core.Conjuncts(c.Term) {
			if !c.Typing && core.Mentions(part, vars...) && core.Over(part, vars...) {
				term := core.Replace(part, vars, core.Terms(def.Params))
				out = append(out, core.Clause{Name: c.Name, Text: c.Text, Term: term})
			}
		}
	}
	return out
}

// hypothesesOnInputs yields each function that a statement calls on distinct
// variables, with the hypotheses on those alone, over its parameters.
func hypothesesOnInputs(d *core.Declaration) iter.Seq2[*core.Def, []core.Clause] {
	return func(yield func(*core.Def, []core.Clause) bool) {
		if d.Conclusion == nil || d.Generated || d.Restates {
			return
		}
		more := true
		core.Walk(core.And(core.All(d.Hypotheses), d.Conclusion), func(t core.Term) bool {
			call, ok := t.(*core.Call)
			if !ok || !more || !isFunction(call.Def) {
				return more
			}
			var vars []*core.Var
			for _, arg := range call.Args {
				if v, ok := arg.(*core.Var); ok && slices.Contains(d.Vars, v) && !slices.Contains(vars, v) {
					vars = append(vars, v)
				}
			}
			if len(vars) == len(call.Args) {
				// A hypothesis on the result is no condition on the caller.
				onResult := func(c core.Clause) bool {
					return core.Contains(c.Term, func(inner *core.Call) bool { return inner.Def == call.Def })
				}
				more = yield(call.Def, slices.DeleteFunc(restated(d.Hypotheses, vars, call.Def), onResult))
			}
			return more
		})
	}
}

// CallsIn returns the calls of the callee in the body of another function.
func (c Callee) CallsIn(caller *core.Function) (calls []*core.Call) {
	def := definitionOf(caller)
	if def == nil || def == c.Def || def.Body() == nil {
		return nil
	}
	core.Walk(def.Body(), func(t core.Term) bool {
		if call, ok := t.(*core.Call); ok && call.Def == c.Def {
			calls = append(calls, call)
		}
		return true
	})
	return calls
}

// CallersCovered judges whether each call of the callee in one caller can meet its conditions.
func CallersCovered(ctx context.Context, c Callee, caller *core.Function, options Options) verdict.Result {
	d := decide.New(options.Decide)
	p := newPass(options.credited(ctx, d, theoremCredit), &core.Spec{Pos: caller.Pos}, d, "")
	r := verdict.Ask(caller.Pos, c.Def.Name, verdict.CallersCovered, caller.Var.Name)
	result := p.judged(r, func() []verdict.Draft { return []verdict.Draft{p.covered(r, c, caller)} })[0]
	result.Advisory = true
	return result
}

func (p *pass) covered(r verdict.Draft, c Callee, caller *core.Function) verdict.Draft {
	def, noun := definitionOf(caller), "the hypotheses that its theorems share"
	if c.Declared {
		noun = "its preconditions"
	}
	valid := core.Replace(core.All(caller.Requires), caller.Params, core.Terms(def.Params))
	var faults []verdict.Evidence
	for _, call := range c.CallsIn(caller) {
		conditions := core.Replace(core.All(c.Conditions), c.Def.Params, call.Args)
		meeting := func(condition core.Term) verdict.Evidence {
			const meaning = "an input on which a call meets the conditions of its function"
			met := only(call, func(core.Term) core.Term { return condition })
			certain, _ := hazard.Certain(def.Body(), met)
			a := p.find(verdict.CallersCovered, meaning, def.Params, core.And(valid, certain), decide.Glance)
			if a.Outcome() == verdict.Found || a.Failed() {
				return a
			}
			possible := core.And(valid, hazard.Possible(def.Body(), met))
			return p.proof(verdict.CallersCovered, meaning, def.Params, possible, decide.Proof)
		}
		fault := verdict.Not(meeting(conditions), "input on which the call meets them")
		if fault.Outcome() != verdict.Found {
			faults = append(faults, fault)
			continue
		}
		if meeting(core.True).Outcome() == verdict.None {
			continue // the call is never made
		}
		r = r.On(fault, "%s calls %s only outside %s", caller.Var.Name, c.Def.Name, noun)
		texts := lo.Uniq(lo.Map(c.Conditions, func(c core.Clause, _ int) string { return words.Text(c) }))
		r.Details = []string{"the call " + core.Format(call) + " never meets " + words.List(texts)}
		r.Witness = &verdict.Witness{Clauses: slices.Compact(words.Names(c.Conditions)), Site: call}
		r.Question = "is the call wrong, or should the theorems of " + c.Def.Name + " cover it?"
		return r
	}
	return r.Absent(verdict.All(faults...), "each of these calls can meet "+noun)
}
