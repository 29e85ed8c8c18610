package print

import (
	"strings"

	"github.com/tightspec/tightspec/core"
)

func (p *Printer) literal(t *core.Lit, at place) (string, int) {
	if _, ok := t.Value.(*core.Node); ok && !t.T.Is(core.StringData) {
		return p.construct(core.Opened(t).(*core.Construct), at)
	}
	text := core.FormatValue(t.Value, t.T)
	switch {
	case t.T.Kind == core.KindBool && at.prop:
		return strings.ToUpper(text[:1]) + text[1:], core.LevelAtom
	case t.T.Kind == core.KindFloat:
		return p.ascribed(text, t.Value.(core.Float).Level(), t.T, at)
	case !t.T.Numeric():
		return text, core.LevelAtom
	case text[0] == '-':
		return p.ascribed(text, core.LevelSum, t.T, at)
	}
	return p.ascribed(text, core.LevelAtom, t.T, at)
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
		return "()", core.LevelAtom
	case t.T.Is(core.ProdData):
		return "(" + p.listed(t.Args, at.known) + ")", core.LevelAtom
	case t.T.Is(core.ListData):
		if elems, rest := core.Front(t); rest == nil {
			return p.ascribed("["+p.listed(elems, true)+"]", core.LevelAtom, t.T, at)
		}
		return p.at(t.Args[0], place{known: at.known, level: core.LevelCons + 1}) + " :: " +
			p.at(t.Args[1], place{known: true, level: core.LevelCons}), core.LevelCons
	case t.T.Is(core.ArrayData):
		if elems, rest := core.Front(t.Args[0]); rest == nil {
			return p.ascribed("#["+p.listed(elems, true)+"]", core.LevelAtom, t.T, at)
		}
		return p.receiver(t.Args[0]) + ".toArray", core.LevelAtom
	case t.T.Data.Structure && !t.T.Is(core.StringData):
		fields := make([]string, len(t.Args))
		for i, arg := range t.Args {
			fields[i] = core.Quote(ctor.Fields[i].Name) + " := " + p.at(arg, place{known: true, level: levelClosed})
		}
		return p.ascribed("{ "+strings.Join(fields, ", ")+" }", core.LevelAtom, t.T, place{})
	}
	head := p.dataName(t.T.Data) + "." + core.Quote(ctor.Name)
	if t.T.Is(core.OptionData) {
		head = p.global(ctor.Name, head)
	}
	text, level := p.applied(head, t.Args)
	return p.ascribed(text, level, t.T, place{known: at.known || len(t.T.Args) == 0})
}
