package parse

import "github.com/tightspec/tightspec/core"

// An Assignment is name := value.
type Assignment struct {
	At
	Name  string
	Value Expr // nil where only the name is written
}

// Variables parses binders such as (i j : Nat) (c : Char).
func Variables(src Source) (binders []Binder, err *core.Error) {
	p := newParser(src)
	err = Catch(func() {
		binders = p.binders()
		p.end("a variable such as (i : Nat)")
	})
	return binders, err
}

// Reference parses a name and the values at which it is used: invariant (i := n) (c := 'a').
func Reference(src Source) (name string, with []Assignment, err *core.Error) {
	p := newParser(src)
	err = Catch(func() {
		for name = p.name(); p.accept("("); p.expect(")") {
			a := Assignment{At: p.at(), Name: p.name()}
			p.expect(":=")
			a.Value = p.expr(0)
			with = append(with, a)
		}
		p.end("a value for a variable, such as (i := 0), or the end of the reference")
	})
	return name, with, err
}

// Induction parses a variable, and perhaps its next value: xs := x :: xs.
func Induction(src Source) (a Assignment, err *core.Error) {
	p := newParser(src)
	err = Catch(func() {
		a = Assignment{At: p.at(), Name: p.name()}
		if p.accept(":=") {
			a.Value = p.expr(0)
		}
		p.end("`:=` and the variable's next value, or the end of the text")
	})
	return a, err
}
