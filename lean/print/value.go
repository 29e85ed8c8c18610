package print

import (
	"strings"

	"github.com/tightspec/tightspec/core"
)

func (p *Printer) literal(t *core.Lit, at place) (string, int) {
	if _, ok := t.Value.(*core.Node); ok && !t.T.Is(core.StringData) {
		return p.construct(opened(t).(*core.Construct), at)
	}
	text := core.FormatValue(t.Value, t.T)
	switch {
	case t.T.Kind == core.KindBool && at.prop:
		return strings.ToUpper(text[:1]) + text[1:], levelAtom
	case t.T.Kind == core.KindFloat:
		return p.ascribed(text, t.Value.(core.Float).Level(), t.T, at)
	case !t.T.Numeric():
		return text, levelAtom
	case text[0] == '-':
		return p.ascribed(text, levelSum, t.T, at)
	}
	return p.ascribed(text, levelAtom, t.T, at)
}

// opened returns a literal of a data type as its constructor and arguments, and any other term as it is.
func opened(t core.Term) core.Term {
	if lit, ok := t.(*core.Lit); ok {
		if node, ok := lit.Value.(*core.Node); ok {
			out := &core.Construct{T: lit.T, Ctor: node.Ctor}
			for i, field := range lit.T.Fields(node.Ctor) {
				out.Args = append(out.Args, core.Literal(node.Fields[i], field))
			}
			return out
		}
	}
	return t
}

// items returns the elements of a list that is written out to its end.
func items(list core.Term) (elems []core.Term, ok bool) {
	for {
		c, ok := opened(list).(*core.Construct)
		if !ok || c.Ctor == core.Nil {
			return elems, ok
		}
		elems, list = append(elems, c.Args[0]), c.Args[1]
	}
}

func (p *Printer) listed(terms []core.Term, known bool) string {
	parts := make([]string, len(terms))
	for i, t := range terms {
		parts[i] = p.at(t, place{known: known})
	}
	return strings.Join(parts, ", ")
}

func (p *Printer) construct(t *core.Construct, at place) (string, int) {
	ctor := t.T.Ctors()[t.Ctor]
	switch {
	case t.T.Kind == core.KindNat:
		return p.applied("Nat."+ctor.Name, t.Args)
	case t.T.Is(core.UnitData):
		return "()", levelAtom
	case t.T.Is(core.ProdData):
		return "(" + p.listed(t.Args, at.known) + ")", levelAtom
	case t.T.Is(core.ListData):
		if elems, ok := items(t); ok {
			return p.ascribed("["+p.listed(elems, true)+"]", levelAtom, t.T, at)
		}
		return p.at(t.Args[0], place{known: at.known, level: levelCons + 1}) + " :: " +
			p.at(t.Args[1], place{known: true, level: levelCons}), levelCons
	case t.T.Is(core.ArrayData):
		if elems, ok := items(t.Args[0]); ok {
			return p.ascribed("#["+p.listed(elems, true)+"]", levelAtom, t.T, at)
		}
		return p.receiver(t.Args[0]) + ".toArray", levelAtom
	case t.T.Data.Structure && !t.T.Is(core.StringData):
		fields := make([]string, len(t.Args))
		for i, arg := range t.Args {
			fields[i] = core.Quote(ctor.Fields[i].Name) + " := " + p.at(arg, place{known: true, level: levelClosed})
		}
		return p.ascribed("{ "+strings.Join(fields, ", ")+" }", levelAtom, t.T, place{})
	}
	head := p.dataName(t.T.Data) + "." + core.Quote(ctor.Name)
	if t.T.Is(core.OptionData) {
		head = p.global(ctor.Name, head)
	}
	text, level := p.applied(head, t.Args)
	return p.ascribed(text, level, t.T, place{known: at.known || len(t.T.Args) == 0})
}
