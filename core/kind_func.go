package core

import "slices"

// FuncOf returns the type of functions of exactly these parameters.
func FuncOf(params []*Type, result *Type) *Type {
	return &Type{Kind: KindFunc, Args: append(slices.Clone(params), result)}
}

// Params returns the parameter types of a function type.
func (t *Type) Params() []*Type { return t.Args[:len(t.Args)-1] }

// Result returns the result type of a function type.
func (t *Type) Result() *Type { return t.Args[len(t.Args)-1] }

// IsValue marks a closed *Lambda as a Value.
func (*Lambda) IsValue() {}

func (l *Lambda) equal(v Value) bool {
	other, ok := v.(*Lambda)
	return ok && (l == other || Same(l, other))
}

// A Table is a function that has some result at each of a few points, and one result elsewhere.
type Table struct {
	Rows      []Row // the first that fits applies
	Otherwise Value
}

// A Row gives a result where the arguments are these. A nil one stands for any.
type Row struct {
	Args   []Value
	Result Value
}

// Lambda returns the table as a function of type t.
func (table Table) Lambda(t *Type) *Lambda {
	params, body := VarsOf("x", t.Params()), Literal(table.Otherwise, t.Result())
	if len(table.Rows) == 0 {
		params = VarsOf("_", t.Params())
	}
	for _, row := range slices.Backward(table.Rows) {
		var tests []Term
		for i, arg := range row.Args {
			if arg != nil {
				tests = append(tests, Eq(params[i], Literal(arg, params[i].T)))
			}
		}
		body = &If{Cond: And(tests...), Then: Literal(row.Result, t.Result()), Else: body}
	}
	return &Lambda{params, body}
}

// Table returns l as a table, if it is written as one.
func (l *Lambda) Table() (table Table, ok bool) {
	body := l.Body
	for branch, ok := body.(*If); ok; branch, ok = body.(*If) {
		row := Row{Args: make([]Value, len(l.Params)), Result: written(branch.Then)}
		for _, test := range Conjuncts(branch.Cond) {
			sides, ok := Operands(test, OpEq)
			if !ok {
				return Table{}, false
			}
			i := slices.Index(Terms(l.Params), sides[0])
			if i < 0 || row.Args[i] != nil || written(sides[1]) == nil {
				return Table{}, false
			}
			row.Args[i] = written(sides[1])
		}
		if row.Result == nil {
			return Table{}, false
		}
		table.Rows, body = append(table.Rows, row), branch.Else
	}
	table.Otherwise = written(body)
	if table.Otherwise == nil {
		return Table{}, false
	}
	return table, true
}

// written returns the value that t spells out, or nil. It undoes Literal.
func written(t Term) Value {
	if lit, ok := t.(*Lit); ok {
		return lit.Value
	}
	if l, ok := t.(*Lambda); ok && Over(l) {
		return l
	}
	built, ok := t.(*Construct)
	if !ok {
		return nil
	}
	node := &Node{Ctor: built.Ctor}
	for _, arg := range built.Args {
		field := written(arg)
		if field == nil {
			return nil
		}
		node.Fields = append(node.Fields, field)
	}
	return node
}

type funcKind struct{}

func (funcKind) traits() traits { return traits{} }

func (funcKind) admits(t *Type, v Value) bool {
	l, ok := v.(*Lambda)
	return ok && l.Type().Equal(t) && len(FreeVars(l)) == 0
}

func (funcKind) defaultOf(d *defaulter, t *Type) (Value, int) {
	result, parts := d.of(t.Result())
	if parts == 0 || parts > MaxParts {
		return nil, parts
	}
	return Table{Otherwise: result}.Lambda(t), parts
}

func (funcKind) formatType(t *Type) (string, int) {
	return joinTypes(t.Params(), precProduct, " → ") + " → " + t.Result().format(precArrow), precArrow
}

func (funcKind) formatValue(_ *Type, v Value) (string, int) { return Format(v.(*Lambda)), LevelOpen }
