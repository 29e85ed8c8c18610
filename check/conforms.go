package check

import (
	"fmt"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

func (p *pass) conforms() []verdict.Draft {
	results := make([]verdict.Draft, len(p.given))
	for i, impl := range p.Implementations {
		results[i] = p.conformity(p.result(verdict.Conforms, impl.Name, impl.Pos), p.given[i])
	}
	return results
}

func (p *pass) conformity(r verdict.Draft, impl *proposal) verdict.Draft {
	r, moot := p.under.Moot(r)
	if moot {
		return r
	}
	if impl.Fns != nil {
		r.Claim = p.whole(impl.Fns)
	}
	b := impl.breach()
	if b.Outcome() != verdict.Found {
		return r.Absent(b.Evidence, "meets every clause")
	}
	r = r.On(b.Evidence, "%s breaks %s", impl.Name, b.clause.Name)
	r.Witness = &verdict.Witness{Input: b.Example(), Clauses: []string{b.clause.Name}}
	if b.of == nil {
		r.Details = append(p.calls(b.statement, b.Example(), impl.Fns), p.outside(b.statement.Term(), b.Example())...)
	} else if v := b.of.valueOf(impl.Fns, b.Example()); v != nil {
		t := b.of.f.Result.T
		r.Witness.Results, r.Witness.ResultType = []core.Value{v}, t
		r.Details = []string{fmt.Sprintf("%sit returns %s", words.On(b.Example()), core.FormatValue(v, t))}
	} else {
		r.Details = []string{words.On(b.Example()) + "it does"}
	}
	r.Details = append(r.Details, words.Quote(b.clause)...)
	for _, other := range p.otherBreaches(impl, b.clause) {
		r.Witness.Clauses = append(r.Witness.Clauses, other.clause.Name)
		r.Details = append(r.Details, words.On(other.Example())+"it also breaks "+other.clause.Name)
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
		name := fmt.Sprint(verdict.Conforms, "-", impl.Name, "-also-", i+1)
		for _, s := range core.Statements(c.Term) {
			meaning := "values on which a function breaks " + c.Name
			a := p.find(name, meaning, s.Vars, p.violates(impl.Fns, s), decide.Glance)
			if a.Outcome() == verdict.Found {
				found = append(found, breach{Evidence: a, clause: c, statement: s})
				break
			}
		}
	}
	return found
}
