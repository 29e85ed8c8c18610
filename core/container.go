package core

import (
	"slices"
	"strings"
)

// QuotData holds a representative of a quotient. Core's equality is that of representatives:
// a reader spells out the relation, and says that functions respect it.
var QuotData = &Data{Name: "Quot", Params: []*Type{alpha}, Structure: true, Ctors: []Ctor{
	{Name: "mk", Fields: []Slot{{"out", alpha}}}}}

// HasQuotient reports whether a value of t is or can hold a member of a quotient.
func (t *Type) HasQuotient() bool { return t.Has(func(u *Type) bool { return u.Is(QuotData) }) }

// The fields of a map. Its entries are sorted by key. An extensional map has no layout.
const (
	MapEntries = iota
	MapLayout
)

// The finite maps of Lean's library.
var (
	HashMapData    = mapData("Std.HashMap", Slot{"layout", LayoutType})
	TreeMapData    = mapData("Std.TreeMap", Slot{"layout", LayoutType})
	ExtHashMapData = mapData("Std.ExtHashMap")
	ExtTreeMapData = mapData("Std.ExtTreeMap")
)

var (
	mapDatas = []*Data{HashMapData, TreeMapData, ExtHashMapData, ExtTreeMapData}
	setDatas = []*Data{
		setData("Std.HashSet", HashMapData), setData("Std.TreeSet", TreeMapData),
		setData("Std.ExtHashSet", ExtHashMapData), setData("Std.ExtTreeSet", ExtTreeMapData),
	}
)

// Containers returns the quotients, the maps and the sets.
func Containers() []*Data { return slices.Concat([]*Data{QuotData}, mapDatas, setDatas) }

func mapData(name string, hidden ...Slot) *Data {
	fields := append([]Slot{{"toList", ListOf(ProdData.Of(alpha, beta))}}, hidden...)
	return &Data{Name: name, Params: []*Type{alpha, beta}, Structure: true, Ctors: []Ctor{{Name: "mk", Fields: fields}}}
}

// setData declares a set as Lean does: it holds a map to Unit.
func setData(name string, inner *Data) *Data {
	fields := []Slot{{"inner", inner.Of(alpha, UnitType)}}
	return &Data{Name: name, Params: []*Type{alpha}, Structure: true, Ctors: []Ctor{{Name: "mk", Fields: fields}}}
}

// IsMap reports whether t is a hash map or a tree map.
func (t *Type) IsMap() bool { return slices.Contains(mapDatas, t.Data) }

// IsMapOperation reports whether d is one of the library's functions on hash maps or tree maps.
func (d *Def) IsMapOperation() bool {
	owns := func(m *Data) bool { return strings.HasPrefix(d.Name, m.Name+".") }
	return d.Library && slices.ContainsFunc(mapDatas, owns)
}

// MapOf returns the map of type t that has these entries, in the usual layout.
func MapOf(t *Type, entries Term) *Construct {
	built := &Construct{T: t, Args: []Term{entries}}
	if len(t.Fields(0)) > MapLayout {
		built.Args = append(built.Args, &Lit{UsualLayout{}, LayoutType})
	}
	return built
}

// builder returns the function of Lean's that makes a quotient or a map from its first field.
func (t *Type) builder() (name string, ok bool) {
	if t.Is(QuotData) {
		return "Quot.mk _", true
	}
	return t.Data.Name + ".ofList", t.IsMap()
}

// formatContainer writes v if it is a quotient, a map or a set.
func formatContainer(t *Type, v *Node) (text string, ok bool) {
	if name, ok := t.builder(); ok {
		return name + " " + FormatArgument(v.Fields[0], t.Fields(0)[0]), true
	}
	if !slices.Contains(setDatas, t.Data) {
		return "", false
	}
	var keys []Value
	for _, entry := range Elements(t.Fields(0)[0], v.Fields[0]) {
		keys = append(keys, entry.(*Node).Fields[0])
	}
	list := ListOf(t.Args[0])
	return t.Data.Name + ".ofList " + FormatValue(SequenceOf(list, keys), list), true
}
