package smt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
)

// A Script is a formula as SMT-LIB text, ending in (check-sat).
type Script struct {
	Text string
	// Nonlinear says that it multiplies or divides by a variable. Solvers count their work on that badly.
	Nonlinear bool
	// Floats counts its operations on floats. A solver turns each into a circuit, and does not count that work.
	Floats    int
	constants []*Term // whose values a model gives
	builder   *Builder
	formula   *Term
}

// Script writes the ground formula t.
func (b *Builder) Script(t *Term) Script { return b.script(t, false) }

// Linear returns the script with its nonlinear operations uninterpreted, so that only unsat carries over.
func (s Script) Linear() Script { return s.builder.script(s.formula, true) }

func (t *Term) nonlinear() bool {
	return t.op == opMul && t.args[0].op != opLiteral || (t.op == opDiv || t.op == opMod) && t.args[1].op != opLiteral
}

func (b *Builder) script(t *Term, linear bool) Script {
	w := &writer{b: b, linear: linear, uses: map[*Term]int{}, named: map[*Term]bool{}}
	script := Script{builder: b, formula: t}
	var ground []*Term
	var funs, open []*Fun
	visitOnce(t, func(t *Term) bool {
		for _, arg := range t.args {
			w.uses[arg]++
			if t.op == opClamp {
				w.uses[arg]++
			}
		}
		switch {
		case t.nonlinear():
			script.Nonlinear = !linear
			return true
		case t.op == opTheory:
			script.Floats++
			return true
		case t.op != opApply:
			return true
		case len(t.args) == 0 && (t.sort == Int || t.sort == Bool || t.sort == Float):
			script.constants = append(script.constants, t)
		}
		funs = append(funs, t.fun)
		if t.fun.domain.limited() && t.Ground() {
			ground, w.uses[t] = append(ground, t), w.uses[t]+2
		} else if t.fun.domain.limited() {
			open = append(open, t.fun)
		}
		return true
	})
	w.WriteString("(set-option :produce-models true)\n(set-logic ALL)\n")
	for _, s := range b.sorts {
		fmt.Fprintf(w, "(declare-sort %s 0)\n", s)
	}
	for o := opMul; linear && o <= opMod; o++ {
		fmt.Fprintf(w, "(declare-fun some-%s (Int Int) Int)\n", o)
	}
	for _, f := range distinct(funs) {
		fmt.Fprintf(w, "(declare-fun %s %v %s)\n", f.name, sortList(f.params), f.domain.Sort)
	}
	for _, f := range distinct(open) {
		w.rangeAxiom(f)
	}
	w.WriteString("(assert\n")
	w.scoped(t, nil, func() {
		w.WriteString("(and true")
		for _, app := range ground {
			w.WriteString("\n" + app.fun.domain.condition(w.reference(app)))
		}
		w.WriteString("\n")
		w.term(t)
		w.WriteString(")")
	})
	w.WriteString(")\n(check-sat)\n")
	script.Text = w.String()
	return script
}

func distinct(funs []*Fun) []*Fun {
	slices.SortFunc(funs, func(f, g *Fun) int { return strings.Compare(f.name, g.name) })
	return slices.Compact(funs)
}

func sortList(sorts []Sort) string { return "(" + strings.Trim(fmt.Sprint(sorts), "[]") + ")" }

func (d Domain) limited() bool { return d.Range.HasLo || d.Range.HasHi }

// condition is Within as text. It cannot be built as a term, which the range would fold.
func (d Domain) condition(x string) string {
	var parts []string
	if d.Range.HasLo {
		parts = append(parts, fmt.Sprintf("(<= %s %s)", numeral(d.Range.Lo), x))
	}
	if d.Range.HasHi {
		parts = append(parts, fmt.Sprintf("(<= %s %s)", x, numeral(d.Range.Hi)))
	}
	if d.Gap.Finite() {
		parts = append(parts, "(not "+Domain{Range: d.Gap}.condition(x)+")")
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return "(and " + strings.Join(parts, " ") + ")"
}

func numeral(n core.Int) string {
	if n.Sign() < 0 {
		return "(- " + n.Neg().String() + ")"
	}
	return n.String()
}

type writer struct {
	strings.Builder
	b      *Builder
	linear bool
	uses   map[*Term]int
	named  map[*Term]bool // by a let that is now open
	scope  []*Term
}

func (w *writer) rangeAxiom(f *Fun) {
	binders, app := "", "("+f.name
	for i, s := range f.params {
		binders, app = binders+fmt.Sprintf("(x%d %s)", i, s), app+fmt.Sprintf(" x%d", i)
	}
	app += ")"
	fmt.Fprintf(w, "(assert (forall (%s) (! %s :pattern (%s))))\n", binders, f.domain.condition(app), app)
}

// reference returns the name of a constant, or of a term that a let has named.
func (*writer) reference(t *Term) string {
	if len(t.args) == 0 {
		return t.fun.name
	}
	return fmt.Sprintf("t%d", t.id)
}

// scoped brings vars into scope, names the shared subterms of t that this makes
// expressible, and writes the body. Terms that do not use each other share a let.
func (w *writer) scoped(t *Term, vars []*Term, body func()) {
	outer := w.scope
	for _, v := range vars {
		w.scope = union(w.scope, v.free)
	}
	var layers [][]*Term
	heights := map[*Term]int{}
	var height func(*Term) int
	height = func(t *Term) int {
		h, seen := heights[t]
		if seen || w.named[t] || len(t.args) == 0 {
			return h
		}
		for _, arg := range t.args {
			h = max(h, height(arg))
		}
		if w.uses[t] > 1 && subset(t.free, w.scope) {
			if h == len(layers) {
				layers = append(layers, nil)
			}
			layers[h] = append(layers[h], t)
			h++
		}
		heights[t] = h
		return h
	}
	height(t)
	for _, layer := range layers {
		w.WriteString("(let (")
		for _, t := range layer {
			fmt.Fprintf(w, "(%s ", w.reference(t))
			w.term(t)
			w.WriteString(")\n")
			w.named[t] = true
		}
		w.WriteString(") ")
	}
	body()
	w.WriteString(strings.Repeat(")", len(layers)))
	for _, t := range slices.Concat(layers...) {
		delete(w.named, t)
	}
	w.scope = outer
}

func (w *writer) term(t *Term) {
	switch {
	case t.op == opLiteral && t.sort == Int:
		w.WriteString(numeral(t.span.Lo))
	case t.op == opLiteral:
		fmt.Fprint(w, t == w.b.True)
	case len(t.args) == 0, w.named[t]:
		w.WriteString(w.reference(t))
	case t.op == opForall:
		w.quantifier(t)
	case t.op == opApply, t.op == opTheory:
		w.applied(t.fun.name, t.args...)
	case t.op == opClamp:
		w.WriteString("(ite ")
		w.applied("<= 0", t.args[0])
		w.WriteString(" ")
		w.term(t.args[0])
		w.WriteString(" 0)")
	case w.linear && t.nonlinear():
		w.applied("some-"+t.op.String(), t.args...)
	default:
		w.applied(t.op.String(), t.args...)
	}
}

func (o op) String() string {
	return [...]string{opNot: "not", opAnd: "and", opOr: "or", opIte: "ite", opEq: "=", opLe: "<=",
		opAdd: "+", opMul: "*", opDiv: "div", opMod: "mod"}[o]
}

func (w *writer) applied(head string, args ...*Term) {
	w.WriteString("(" + head)
	for _, arg := range args {
		w.WriteString(" ")
		w.term(arg)
	}
	w.WriteString(")")
}

func (w *writer) quantifier(t *Term) {
	guard := ""
	w.WriteString("\n(forall (")
	for _, v := range t.vars {
		fmt.Fprintf(w, "(%s %s)", v.fun.name, v.sort)
		if v.fun.domain.limited() {
			guard += v.fun.domain.condition(v.fun.name) + " "
		}
	}
	w.WriteString(") ")
	if len(t.triggers) > 0 {
		w.WriteString("(! ")
	}
	if guard != "" {
		w.WriteString("(=> " + guard)
	}
	w.scoped(t.args[0], t.vars, func() { w.term(t.args[0]) })
	if guard != "" {
		w.WriteString(")")
	}
	for _, trigger := range t.triggers {
		w.WriteString(" :pattern ")
		w.applied("", trigger...)
	}
	if len(t.triggers) > 0 {
		w.WriteString(")")
	}
	w.WriteString(")")
}
