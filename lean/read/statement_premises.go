package read

import (
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
)

// premises are the preconditions, or the hypotheses of the theorem that is the result's subject.
type premises struct {
	noun    string
	binders []string
	hold    string  // of the binders
	vars    []*node // the binders that are values
	names   []string
}

func (s *stater) premises() premises {
	if s.result.Subject == "" {
		s.needGeneral()
		names := s.parameters()
		return premises{"The preconditions of " + s.name(), names, s.requires(words(names...)), s.functions[0].General.Vars, names}
	}
	t := s.subject()
	if !slices.Contains(s.theorems, t) || t.Wording == nil {
		s.fail(errNoStatement)
		return premises{}
	}
	p := premises{noun: "The hypotheses of " + t.Name, vars: t.General.Vars}
	for _, isValue := range t.Wording.IsValue {
		if isValue && len(p.names) < len(p.vars) {
			p.names = append(p.names, fresh(p.vars[len(p.names)].Name, p.binders))
			p.binders = append(p.binders, p.names[len(p.names)-1])
		} else {
			p.binders = append(p.binders, fresh("α", p.binders))
		}
	}
	p.hold = s.applied(t.Name, "hypotheses", t.Wording.Hypotheses, p.binders...)
	return p
}

// clash says that the premises cannot hold.
func (s *stater) clash() goal {
	p := s.premises()
	return goal{statement: forAll(p.binders, "¬ ("+p.hold+")"), doc: p.noun + " cannot all hold."}
}

// forced says that the premises leave one value.
func (s *stater) forced() goal {
	p, w := s.premises(), s.result.Witness
	if s.err != nil || len(w.Input) != 1 {
		s.fail(errNoStatement)
		return goal{}
	}
	bound := w.Input[0]
	named := func(n *node) bool { return n.Name == bound.Var.Name }
	i := slices.IndexFunc(p.vars, named)
	if i < 0 || i >= len(p.names) || slices.ContainsFunc(p.vars[i+1:], named) {
		s.fail(errNoStatement)
		return goal{}
	}
	name := p.names[i]
	if t := p.vars[i].Type; t.Kind == "wrapper" { // the finding speaks of the number in a Fin
		name += "." + t.Vars[slices.IndexFunc(t.Vars, isValue)].Name
	}
	fact := core.Format(core.Replace(w.Site, []*core.Var{bound.Var}, []core.Term{&core.Var{Name: name, T: bound.Var.T}}))
	return goal{statement: forAll(p.binders, p.hold+" → "+fact), doc: fmt.Sprintf("%s force %s.", p.noun, core.Format(w.Site))}
}
