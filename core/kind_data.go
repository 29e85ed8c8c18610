package core

import (
	"slices"
	"strings"
)

// A Node is a constructor applied to values.
type Node struct {
	Ctor   int
	Fields []Value
}

// IsValue marks *Node as a Value.
func (*Node) IsValue() {}

func (a *Node) equal(v Value) bool {
	b, ok := v.(*Node)
	return ok && (a == b || a.Ctor == b.Ctor && slices.EqualFunc(a.Fields, b.Fields, EqualValues))
}

type dataKind struct{}

func (dataKind) traits() traits { return traits{finite: true} }

func (dataKind) admits(t *Type, v Value) bool {
	node, ok := v.(*Node)
	return ok && 0 <= node.Ctor && node.Ctor < len(t.Ctors()) &&
		slices.EqualFunc(t.Fields(node.Ctor), node.Fields, (*Type).Admits)
}

func (dataKind) defaultOf(d *defaulter, t *Type) (Value, int) {
	if at := slices.IndexFunc(d.open, t.Equal); at >= 0 {
		d.avoided = min(d.avoided, at)
		return nil, 0
	}
	if at := slices.IndexFunc(d.known, func(k typeDefault) bool { return k.t.Equal(t) }); at >= 0 {
		return d.known[at].value, d.known[at].parts
	}
	outer := d.avoided
	d.avoided = len(d.open)
	v, parts := d.construct(t)
	if d.avoided == len(d.open) {
		d.known = append(d.known, typeDefault{t, v, parts})
	}
	d.avoided = min(d.avoided, outer)
	return v, parts
}

func (d *defaulter) construct(t *Type) (Value, int) {
	if !EqualTypes(t.Args, t.Data.Params) {
		if generic, parts := d.of(t.Data.Of(t.Data.Params...)); parts > 0 {
			return generic, parts
		}
	}
	d.open = append(d.open, t)
	defer func() { d.open = d.open[:len(d.open)-1] }()
ctors:
	for c := range t.Ctors() {
		node, total := &Node{Ctor: c}, 1
		for i, field := range t.Fields(c) {
			v, parts := d.ofField(t.Data, i, field)
			if parts == 0 {
				continue ctors
			}
			node.Fields = append(node.Fields, v)
			total = min(total+parts, MaxParts+1)
		}
		return node, total
	}
	return nil, 0
}

// A default that the user gave a field counts for this fraction of its parts:
// other values of the field's type may well be small.
const writtenShare = 100

func (d *defaulter) ofField(data *Data, i int, field *Type) (Value, int) {
	if data.Defaults == nil || data.Defaults[i] == nil {
		return d.of(field)
	}
	return data.Defaults[i], 1 + Parts(data.Defaults[i], writtenShare*MaxParts)/writtenShare
}

func (dataKind) formatType(t *Type) (string, int) {
	switch {
	case t.Is(ProdData):
		return t.Args[0].format(precApplied) + " × " + t.Args[1].format(precProduct), precProduct
	case t.Is(QuotData):
		return "@Quot " + t.Args[0].format(precAtom) + " _", precApplied
	case len(t.Args) > 0:
		return t.Data.Name + " " + joinTypes(t.Args, precAtom, " "), precApplied
	}
	return t.Data.Name, precAtom
}

func (dataKind) formatValue(t *Type, value Value) (string, int) {
	v := value.(*Node)
	var parts []string
	if elem, ok := t.Sequence(); ok {
		for _, e := range Elements(t, v) {
			if t.Is(StringData) {
				parts = append(parts, escape(e.(Int), '"'))
			} else {
				parts = append(parts, FormatValue(e, elem))
			}
		}
		switch {
		case t.Is(StringData):
			return `"` + strings.Join(parts, "") + `"`, LevelAtom
		case t.Is(ArrayData):
			return "#[" + strings.Join(parts, ", ") + "]", LevelAtom
		}
		return "[" + strings.Join(parts, ", ") + "]", LevelAtom
	}
	if text, ok := formatContainer(t, v); ok {
		return text, LevelApply
	}
	ctor := t.Ctors()[v.Ctor]
	switch {
	case t.Is(UnitData):
		return "()", LevelAtom
	case t.Is(ProdData):
		rest := FormatValue(v.Fields[1], t.Args[1])
		if t.Args[1].Is(ProdData) {
			rest = rest[1 : len(rest)-1]
		}
		return "(" + FormatValue(v.Fields[0], t.Args[0]) + ", " + rest + ")", LevelAtom
	case t.Data.Structure:
		for i, field := range t.Fields(0) {
			parts = append(parts, ctor.Fields[i].Name+" := "+FormatValue(v.Fields[i], field))
		}
		return "{ " + strings.Join(parts, ", ") + " }", LevelAtom
	case t.Is(OptionData):
		parts = []string{ctor.Name}
	default:
		parts = []string{"." + ctor.Name}
	}
	for i, field := range t.Fields(v.Ctor) {
		parts = append(parts, FormatArgument(v.Fields[i], field))
	}
	if len(v.Fields) == 0 {
		return parts[0], LevelAtom
	}
	return strings.Join(parts, " "), LevelApply
}
