package read

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile"
)

// A map is its entries, sorted by key, and a layout (core/kind_layout.go). What an operation does
// to the entries is written in specfile/maps.lean. Here that is made into a definition of Lean's
// name and type, whose result has a layout of which nothing is known, but that it follows from the
// operands. The order in which a hash map gives its entries is opaque.

// A mapOperation is one function of one type of map.
type mapOperation struct {
	*unit
	name      string    // as Lean has it
	instances string    // the same for maps that compare and hash their keys alike
	before    core.Term // the order of a tree's keys; nil for a hash map
	// total says that the order is a strict total one on all erased keys, those that stand for none included.
	total bool
}

// defaultCapacity is that of the empty hash map which ofList starts from.
const defaultCapacity = 8

// mapCall reads a node whose arguments are the instances, the order, and then the operands.
func (b *builder) mapCall(n *node, args []core.Term) (core.Term, error) {
	result, err := b.typeOf(n.Type)
	if err != nil {
		return nil, err
	}
	op, operands := mapOperation{unit: b.unit, name: n.Name, instances: n.Args[0].Name}, args[2:]
	op.total = true
	if args[1].Type().Kind == core.KindFunc {
		key := n.Args[1].Vars[0].Type
		op.before = simplify(args[1])
		op.total = key.Kind == "data" && slices.Contains([]string{"Nat", "Int", "Char", "String"}, key.Name)
		if !core.Over(op.before) {
			return nil, fmt.Errorf("%s does not translate with a comparison that depends on a value", n.Name)
		}
	}
	// A map whose values do not translate is a type of which nothing is known.
	if !slices.ContainsFunc(append(core.TypesOf(operands), result), (*core.Type).IsMap) {
		return nil, fmt.Errorf("%s does not translate at these types", n.Name)
	}
	if op.isEmpty(operands) {
		return core.MapOf(result, &core.Construct{T: result.Fields(0)[core.MapEntries]}), nil
	}
	signature := &core.Def{Name: n.Name, Library: true, Params: core.VarsOf("x", core.TypesOf(operands)),
		Result: result, Prop: op.is("Equiv", "valid")}
	key := n.Name + op.instances + typeKey(append(core.TypesOf(operands), result)...)
	def, err := b.made(key, signature, op.define)
	return &core.Call{Def: def, Args: operands}, err
}

func (op mapOperation) short() string { return op.name[strings.LastIndexByte(op.name, '.')+1:] }

func (op mapOperation) is(names ...string) bool { return slices.Contains(names, op.short()) }

// isEmpty reports whether the operation gives the map that ofList makes of no entries.
func (op mapOperation) isEmpty(operands []core.Term) bool {
	usual := core.Number(defaultCapacity, core.NatType)
	return op.is("empty") || op.is("emptyWithCapacity") && core.Same(simplify(operands[0]), usual)
}

func (op mapOperation) define(d *core.Def) error {
	body, err := op.onEntries(d)
	if err != nil {
		return err
	}
	if op.is("valid") && d.Params[0].T.Is(core.TreeMapData) {
		body = core.And(body, core.NewPrim(core.OpOccurs, entriesOf(d.Params[0]), layoutOf(d.Params[0])))
	}
	makesMap := d.Result.IsMap() && !body.Type().IsMap() // a fold gives whatever its step does
	body = op.lifted(body, d.Result, op.name, d.Params)
	d.Define(core.Code{Body: body})
	if op.total && (makesMap || op.is("Equiv", "beq")) {
		if err := op.addFact(d); err != nil {
			return err
		}
	}
	return expect([]core.Term{body}, d.Result)
}

// addFact tells a solver what sorted entries give: that those of the result are sorted
// too, or that two maps with the same value at each key have the same entries.
func (op mapOperation) addFact(d *core.Def) error {
	before, err := op.order(append(core.TypesOf(d.Params), d.Result))
	if err != nil {
		return err
	}
	model := func(name string, args ...core.Term) core.Term {
		instance, _ := specfile.MapModels()["Entries."+name].For(core.TypesOf(args)...) // the keys are of one type
		return &core.Call{Def: instance, Args: args}
	}
	var given []core.Term
	for _, p := range d.Params {
		if p.T.IsMap() && p.T.Args[0].Equal(before.Type().Args[0]) {
			given = append(given, model("valid", before, entriesOf(p)))
		}
	}
	var follows core.Term = &core.Call{Def: d, Args: core.Terms(d.Params)}
	if d.Result.IsMap() {
		follows = model("valid", before, entriesOf(follows))
	} else {
		key := &core.Var{Name: "key", T: d.Params[0].T.Args[0]}
		same := core.Eq(model("get?", entriesOf(d.Params[0]), key), model("get?", entriesOf(d.Params[1]), key))
		given = append(given, core.Forall([]*core.Var{key}, same))
	}
	fact := &core.Def{Name: d.Name + ".sorted", Params: d.Params, Result: core.BoolType, Library: true}
	fact.Define(core.Code{Body: core.Implies(core.And(given...), follows)})
	d.Facts = []*core.Def{fact}
	return nil
}

func entriesOf(m core.Term) core.Term { return &core.Field{Of: m, Index: core.MapEntries} }

func layoutOf(m core.Term) core.Term { return &core.Field{Of: m, Index: core.MapLayout} }

// onEntries returns the call of the operation's model, which has lists in the place of maps and arrays.
func (op mapOperation) onEntries(d *core.Def) (core.Term, error) {
	if op.is("emptyWithCapacity") {
		return &core.Construct{T: d.Result.Fields(0)[core.MapEntries]}, nil
	}
	model := specfile.MapModels()["Entries."+op.short()]
	var args []core.Term
	if model.Params[0].Name == "before" {
		before, err := op.order(append(core.TypesOf(d.Params), d.Result))
		if err != nil {
			return nil, err
		}
		args = append(args, before)
	}
	if len(args)+len(d.Params) != len(model.Params) {
		return nil, fmt.Errorf("%s does not translate in this version of Lean", op.name)
	}
	for _, p := range d.Params {
		args = append(args, op.argument(p, model.Params[len(args)]))
	}
	instance, ok := model.For(core.TypesOf(args)...)
	if !ok {
		return nil, fmt.Errorf("%s does not translate at these types", op.name)
	}
	return &core.Call{Def: instance, Args: args}, nil
}

// argument returns what the model takes for an operand. A parameter named inOrder shows the order of iteration.
func (op mapOperation) argument(operand, param *core.Var) core.Term {
	switch {
	case !param.T.Is(core.ListData), operand.T.Kind != core.KindData:
		return operand
	case param.Name == "inOrder" && operand.T.Is(core.HashMapData):
		return op.iterated(operand)
	}
	return core.ListIn(operand)
}

// order returns the order of the keys of the first map among types.
func (op mapOperation) order(types []*core.Type) (core.Term, error) {
	if op.before != nil {
		return op.before, nil
	}
	key := types[slices.IndexFunc(types, (*core.Type).IsMap)].Args[0]
	keys := core.VarsOf("key", []*core.Type{key, key})
	body, err := op.precedes(keys[0], keys[1])
	return core.Fun(keys, body), err
}

// iterated returns the entries of a hash map in its own order. Only with two or more is that in doubt.
func (op mapOperation) iterated(m *core.Var) core.Term {
	entries := entriesOf(m)
	signature := &core.Def{Name: "Std.HashMap.toList", Library: true, Params: core.Fresh([]*core.Var{m}),
		Result: entries.Type()}
	d, _ := op.made("iterated "+op.instances+typeKey(m.T), signature, func(d *core.Def) error {
		op.opaque[d] = "the order of a hash map's entries is not known"
		same, ok := op.library.Call("List.Perm", &core.Call{Def: d, Args: core.Terms(d.Params)}, entriesOf(d.Params[0]))
		if ok {
			fact := &core.Def{Name: d.Name + ".perm", Params: d.Params, Result: core.BoolType, Library: true}
			fact.Define(core.Code{Body: same})
			d.Facts = []*core.Def{fact}
		}
		return nil
	})
	few := core.NewPrim(core.OpLe, core.NewPrim(core.OpLength, entries), core.Number(1, core.NatType))
	return &core.If{Cond: few, Then: entries, Else: &core.Call{Def: d, Args: []core.Term{m}}}
}

// lifted returns what a model gave as a value of t, with maps and arrays again in the place of lists.
func (op mapOperation) lifted(given core.Term, t *core.Type, tag string, operands []*core.Var) core.Term {
	if given.Type().Equal(t) || t.Kind != core.KindData {
		return given
	}
	named := &core.Var{Name: "entries", T: given.Type()}
	built := &core.Construct{T: t, Args: []core.Term{named}}
	switch {
	case t.Is(core.ProdData):
		built.Args = nil
		for i, part := range t.Args {
			field := &core.Field{Of: named, Index: i}
			built.Args = append(built.Args, op.lifted(field, part, fmt.Sprint(tag, i), operands))
		}
	case t.Is(core.HashMapData), t.Is(core.TreeMapData):
		built.Args = append(built.Args, op.layout(t, named, tag, operands))
	}
	return &core.Let{Var: named, Value: given, Body: built}
}

// layout returns that of the map which the operation makes. Every number is a layout of a hash
// map, as there is no end of capacities. A tree has only so many shapes.
func (op mapOperation) layout(t *core.Type, entries *core.Var, tag string, operands []*core.Var) core.Term {
	name := core.Literal(core.StringOf(tag+" "+op.instances), core.StringType)
	layout := core.NewPrim(core.OpLayout, append([]core.Term{name}, core.Terms(operands)...)...)
	if t.Is(core.HashMapData) {
		return layout
	}
	usual := core.Literal(core.UsualLayout{}, core.LayoutType)
	return &core.If{Cond: core.NewPrim(core.OpOccurs, entries, layout), Then: layout, Else: usual}
}
