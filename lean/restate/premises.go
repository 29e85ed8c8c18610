package restate

import (
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/read"
)

// premises are the preconditions, or the hypotheses of the theorem that is the result's subject.
type premises struct {
	noun    string
	binders []string
	hold    string          // of the binders
	vars    []read.Variable // the binders that are values
	names   []string
}

func (s *stater) premises() premises {
	if s.result.Subject == "" {
		s.needGeneral()
		names := s.parameters()
		hold := s.requires(words(names...))
		return premises{"The preconditions of " + s.Name, names, hold, s.Functions[0].Params, names}
	}
	t := s.subject()
	if !slices.Contains(s.theorems, t) || t.Text == nil {
		s.fail(ErrNoStatement)
		return premises{}
	}
	p := premises{noun: "The hypotheses of " + t.Name, vars: t.Vars}
	for _, isValue := range t.Text.IsValue {
		if isValue && len(p.names) < len(p.vars) {
			p.names = append(p.names, fresh(p.vars[len(p.names)].Name, p.binders))
			p.binders = append(p.binders, p.names[len(p.names)-1])
		} else {
			p.binders = append(p.binders, fresh("α", p.binders))
		}
	}
	p.hold = s.applied(t.Name, "hypotheses", t.Text.Hypotheses, p.binders...)
	return p
}

// clash says that the premises cannot hold.
func (s *stater) clash() Goal {
	p := s.premises()
	return Goal{Statement: forAll(p.binders, "¬ ("+p.hold+")"), Doc: p.noun + " cannot all hold."}
}

// forced says that the premises leave one value.
func (s *stater) forced() Goal {
	p, w := s.premises(), s.result.Witness
	if s.err != nil || len(w.Input) != 1 {
		s.fail(ErrNoStatement)
		return Goal{}
	}
	bound := w.Input[0]
	named := func(v read.Variable) bool { return v.Name == bound.Var.Name }
	i := slices.IndexFunc(p.vars, named)
	if i < 0 || i >= len(p.names) || slices.ContainsFunc(p.vars[i+1:], named) {
		s.fail(ErrNoStatement)
		return Goal{}
	}
	name := p.names[i] + p.vars[i].Projection() // the finding speaks of the number in a Fin
	binder := &core.Var{Name: name, T: bound.Var.T}
	fact := core.Format(core.Replace(w.Site, []*core.Var{bound.Var}, []core.Term{binder}))
	doc := fmt.Sprintf("%s force %s.", p.noun, core.Format(w.Site))
	return Goal{Statement: forAll(p.binders, p.hold+" → "+fact), Doc: doc}
}
