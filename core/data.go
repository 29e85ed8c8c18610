package core

// A Data is an inductive type or a structure. Readers admit only regular ones,
// whose recursive uses repeat the parameters, and only ones that have a value.
type Data struct {
	Name      string
	Pos       Pos
	Params    []*Type
	Ctors     []Ctor
	Structure bool
	// Defaults is nil, or has for each field of a structure its default value or nil.
	Defaults []Value
}

// A Ctor is a constructor, under its short name.
type Ctor struct {
	Name   string
	Fields []Slot
}

// A Slot is a field of a constructor.
type Slot struct {
	Name string
	Type *Type
}

// Of returns the type d args.
func (d *Data) Of(args ...*Type) *Type { return &Type{Kind: KindData, Data: d, Args: args} }

// Constructor numbers of List and Option.
const (
	Nil, Cons  = 0, 1
	None, Some = 0, 1
)

var alpha, beta = TypeParam("α"), TypeParam("β")

// The built-in data types.
var (
	ListData   = listData()
	OptionData = &Data{Name: "Option", Params: []*Type{alpha}, Ctors: []Ctor{
		{Name: "none"}, {Name: "some", Fields: []Slot{{"val", alpha}}}}}
	ExceptData = &Data{Name: "Except", Params: []*Type{alpha, beta}, Ctors: []Ctor{
		{Name: "error", Fields: []Slot{{"a", alpha}}}, {Name: "ok", Fields: []Slot{{"a", beta}}}}}
	ProdData = &Data{Name: "Prod", Params: []*Type{alpha, beta}, Structure: true, Ctors: []Ctor{
		{Name: "mk", Fields: []Slot{{"fst", alpha}, {"snd", beta}}}}}
	UnitData  = &Data{Name: "Unit", Ctors: []Ctor{{Name: "unit"}}}
	ArrayData = &Data{Name: "Array", Params: []*Type{alpha}, Structure: true, Ctors: []Ctor{
		{Name: "mk", Fields: []Slot{{"toList", ListOf(alpha)}}}}}
	StringData = &Data{Name: "String", Structure: true, Ctors: []Ctor{
		{Name: "ofList", Fields: []Slot{{"toList", ListOf(CharType)}}}}}
)

// The built-in data types without arguments.
var (
	UnitType   = UnitData.Of()
	StringType = StringData.Of()
)

// ListOf returns the type List elem.
func ListOf(elem *Type) *Type { return ListData.Of(elem) }

func listData() *Data {
	d := &Data{Name: "List", Params: []*Type{alpha}}
	d.Ctors = []Ctor{{Name: "nil"}, {Name: "cons", Fields: []Slot{{"head", alpha}, {"tail", d.Of(alpha)}}}}
	return d
}

// Sequence reports whether t is a List, an Array or a String, and of what.
func (t *Type) Sequence() (elem *Type, ok bool) {
	switch {
	case t.Is(ListData), t.Is(ArrayData):
		return t.Args[0], true
	case t.Is(StringData):
		return CharType, true
	}
	return nil, false
}

// SequenceOf returns the List, Array or String of type t that holds elems.
func SequenceOf(t *Type, elems []Value) Value {
	// Searches build millions of lists, so all cells are allocated at once.
	cells, fields := make([]Node, len(elems)+1), make([]Value, 2*len(elems))
	for i, e := range elems {
		fields[2*i], fields[2*i+1] = e, &cells[i+1]
		cells[i] = Node{Ctor: Cons, Fields: fields[2*i : 2*i+2 : 2*i+2]}
	}
	cells[len(elems)].Ctor = Nil
	list := &cells[0]
	if t.Is(ListData) {
		return list
	}
	return &Node{Fields: []Value{list}}
}

// Elements returns what the List, Array or String v of type t holds.
func Elements(t *Type, v Value) []Value {
	list := v.(*Node)
	if !t.Is(ListData) {
		list = list.Fields[0].(*Node)
	}
	var out []Value
	for ; list.Ctor == Cons; list = list.Fields[1].(*Node) {
		out = append(out, list.Fields[0])
	}
	return out
}

// StringOf returns s as a value of type String.
func StringOf(s string) Value {
	var chars []Value
	for _, r := range s {
		chars = append(chars, IntOf(int64(r)))
	}
	return SequenceOf(StringType, chars)
}
