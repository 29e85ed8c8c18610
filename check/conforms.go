package check

import (
	"fmt"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/eval"
)

func (p *pass) conforms() []Result {
	results := make([]Result, len(p.given))
	for i, impl := range p.Implementations {
		results[i] = p.conformity(p.result(Conforms, impl.Name, impl.Pos), p.given[i])
	}
	return results
}

func (p *pass) conformity(r Result, impl *proposal) Result {
	r, moot := p.moot(r)
	if moot {
		return r
	}
	if impl.Fns != nil {
		r.Claim = p.whole(impl.Fns)
	}
	b := impl.breach()
	if b.Outcome != decide.Found {
		return r.absent(b.Answer, "meets every clause")
	}
	r = r.with(core.Refuted, b.Evidence, "%s breaks %s", impl.Name, b.clause.Name)
	r.Witness = &Witness{Input: b.Example, Clauses: []string{b.clause.Name}, ResultType: p.f.Result.T}
	if b.statement.Body != nil {
		r.Details = append(p.calls(b, impl.Fns), p.outside(b.statement.Term(), b.Example)...)
	} else if v := valueOf(impl.Fns[0], b.Example); v != nil {
		r.Witness.Results = []core.Value{v}
		r.Details = []string{fmt.Sprintf("%sit returns %s", On(b.Example), core.FormatValue(v, p.f.Result.T))}
	} else {
		r.Details = []string{On(b.Example) + "it does"}
	}
	r.Details = append(r.Details, Quote(b.clause)...)
	for _, other := range p.otherBreaches(impl, b.clause) {
		r.Witness.Clauses = append(r.Witness.Clauses, other.clause.Name)
		r.Details = append(r.Details, On(other.Example)+"it also breaks "+other.clause.Name)
	}
	return r
}

// otherBreaches looks for a breach of each clause but the one that is known to
// be broken, so that an excuse for that one hides no other.
func (p *pass) otherBreaches(impl *proposal, known core.Clause) (found []breach) {
	for i, c := range p.Closed() {
		if c.Name == known.Name && c.Pos == known.Pos {
			continue
		}
		name := fmt.Sprint(Conforms, "-", impl.Name, "-also-", i+1)
		for _, s := range core.Statements(c.Term) {
			a := p.find(name, "values on which a function breaks "+c.Name, s.Vars, p.violates(impl.Fns, s), decide.Glance)
			if a.Outcome == decide.Found {
				found = append(found, breach{a, c, s})
				break
			}
		}
	}
	return found
}

const maxCalls = 4

// calls says what fns return where a broken law applies them.
func (p *pass) calls(b breach, fns []core.Term) []string {
	var said []string
	seen := map[string]bool{}
	core.Walk(core.And(append(b.statement.Guards[:len(b.statement.Guards):len(b.statement.Guards)], b.statement.Body)...), func(t core.Term) bool {
		app, ok := t.(*core.Apply)
		if !ok || len(p.mentioned(app.Fn)) == 0 {
			return true
		}
		text := core.Format(app.Fn)
		for _, arg := range app.Args {
			v, err := eval.Run(p.about(fns, arg), b.Example)
			if err != nil {
				return true
			}
			text += " " + core.FormatArgument(v, arg.Type())
		}
		if v, err := eval.Run(p.about(fns, app), b.Example); err == nil && !seen[text] && len(said) < maxCalls {
			seen[text], said = true, append(said, text+" = "+core.FormatValue(v, app.Type()))
		}
		return true
	})
	if len(said) == 0 {
		return []string{On(b.Example) + "the law is false"}
	}
	return []string{On(b.Example) + "it gives " + List(said)}
}
