package read

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

// A function on a quotient is read as one on representatives, and not every such function is one
// of Lean's: it must give equal results on equal arguments. The same goes for an argument such as a
// function from Fin 3, which erasure gives more points to differ at.

// respects returns the laws that say so of the unknowns. A spec that speaks of one input at a time,
// and never asks which representative that is, needs none: each class can be given its result apart.
func (s *scope) respects(spec *core.Spec) (laws []core.Clause) {
	comparesErased := func(p *core.Prim) bool {
		return p.Op == core.OpEq && (p.Args[0].Type().HasQuotient() || p.Args[0].Type().HasFunc())
	}
	if len(spec.Laws) == 0 && !core.Contains(core.All(spec.Ensures()), comparesErased) {
		return nil
	}
	for i, key := range s.keys {
		source := s.source.Definitions[key]
		if source == nil || source.Respects == nil || !slices.Contains(spec.Unknowns(), s.vars[i]) {
			continue
		}
		law := core.Clause{Name: "the type of " + s.vars[i].Name, Pos: spec.Pos, Typing: true}
		holds, err := s.fixed.builder(core.Pos{}).term(source.Respects)
		if err == nil {
			holds, err = apply(holds, []core.Term{s.vars[i]})
		}
		if err != nil {
			omitted := core.Omission{Name: law.Name, Pos: law.Pos, Reason: err.Error()}
			spec.Dropped = append(slices.Clip(spec.Dropped), omitted)
			continue
		}
		law.Term = simplify(holds)
		laws = append(laws, law)
	}
	return laws
}
