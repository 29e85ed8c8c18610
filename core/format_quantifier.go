package core

import "strings"

func (p *printer) quantifier(t *Quant) phrase {
	head, method := t.Symbol(), "all"
	if t.Exists {
		method = "any"
	}
	if symbol, bound, body := t.bounded(); bound != nil {
		if p.deciding && symbol == "∈" && late(bound) {
			return p.dotted(bound, method, p.lambda(&Lambda{[]*Var{t.Var}, body}, true, asBool))
		}
		limit := p.term(bound, untyped)
		names, leave := p.bind([]*Var{t.Var}, t.Body)
		defer leave()
		head += " " + names[0] + " " + symbol + " " + limit.at(LevelCompare+1)
		return phrase{head + ", " + p.term(body, asProp).text, LevelOpen, true}
	}
	vars, body := []*Var{t.Var}, t.Body
	for {
		next, ok := body.(*Quant)
		if !ok || next.Exists != t.Exists || !next.Var.T.Equal(t.Var.T) {
			break
		}
		if _, bound, _ := next.bounded(); bound != nil {
			break
		}
		vars, body = append(vars, next.Var), next.Body
	}
	names, leave := p.bind(vars, body)
	defer leave()
	head += " " + strings.Join(names, " ") + " : " + t.Var.T.String()
	return phrase{head + ", " + p.term(body, asProp).text, LevelOpen, true}
}

// late reports whether Lean may put off a part of t. Under a binder, that part
// would still be missing when Lean looks for a way to decide the quantifier.
func late(t Term) bool {
	arithmetic := func(p *Prim) bool { return p.leaves() != nil }
	negative := func(l *Lit) bool { return strings.Contains(FormatValue(l.Value, l.T), "-") }
	return Contains[*Lambda](t, nil) || Contains[*Match](t, nil) || Contains(t, arithmetic) || Contains(t, negative)
}

// bounded reads t as ∀ x ∈ bound, body or the like, if bound tells the type of x.
func (t *Quant) bounded() (symbol string, bound, body Term) {
	for _, op := range []Op{OpMem, OpLt, OpLe} {
		if bound, body, ok := t.Bound(op); ok && (op == OpMem || evident(bound)) {
			return infixes[op].Symbol, Unwrapped(bound, ArrayData), body
		}
	}
	return "", nil, nil
}
