package check_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A random spec is written twice: as text for the tool, and as Go closures for
// brute force, which so shares no code with the tool. Each value is a small
// number, whatever type the text gives it.

type smallType struct {
	name, asNumber, fromNumber string
	values                     []string
}

const smallDefinitions = `
inductive Color where
  | red
  | green
  | blue
def rank : Color → Nat
  | .red => 0
  | .green => 1
  | .blue => 2
def color (n : Nat) : Color := if n % 3 = 0 then .red else if n % 3 = 1 then .green else .blue
def code : Option Bool → Nat
  | none => 0
  | some b => if b then 2 else 1
def maybe (n : Nat) : Option Bool := if n % 3 = 0 then none else some (n % 3 == 2)
`

var (
	boolType   = smallType{"Bool", "(if %s then 1 else 0 : Nat)", "(%s %% 2 == 1)", []string{"false", "true"}}
	colorType  = smallType{"Color", "(rank %s)", "(color %s)", []string{"Color.red", "Color.green", "Color.blue"}}
	optionType = smallType{"Option Bool", "(code %s)", "(maybe %s)", []string{"(none : Option Bool)", "(some false)", "(some true)"}}
	// natType is kept small by clauses, so that only a solver can cover it.
	natType = smallType{"Nat", "%s", "(%s %% 3)", []string{"(0 : Nat)", "(1 : Nat)", "(2 : Nat)"}}
)

type world struct {
	x, result, a, b int
	f, g            []int
	divisions       int  // by zero
	remainder       bool // the last operation was one of those, and a %
}

type number struct {
	text string
	eval func(*world) int
}

type formula struct {
	text string
	eval func(*world) bool
}

type typed struct {
	number
	t smallType
}

type implication struct {
	formula
	guard *formula
}

type randomSpec struct {
	in, out      smallType
	requires     []formula
	ensures      []implication
	laws, expect []formula
	impl         number
	coarse       bool // results count as the same when both or neither is the first value
}

type generator struct {
	*rand.Rand
	leaves []typed
}

func oneOf[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func (g generator) number(depth int) number {
	if depth == 0 || g.IntN(3) > 0 {
		if g.IntN(4) == 0 {
			n := g.IntN(4)
			return number{fmt.Sprintf("(%d : Nat)", n), func(*world) int { return n }}
		}
		leaf := oneOf(g.Rand, g.leaves...)
		return number{fmt.Sprintf(leaf.t.asNumber, leaf.text), leaf.eval}
	}
	a, b, op := g.number(depth-1), g.number(depth-1), oneOf(g.Rand, "+", "+", "-", "-", "*", "/", "%")
	return number{"(" + a.text + " " + op + " " + b.text + ")", func(w *world) int {
		x, y := a.eval(w), b.eval(w)
		w.remainder = y == 0 && op == "%"
		if y == 0 && (op == "/" || op == "%") {
			w.divisions++
			return map[string]int{"%": x}[op]
		}
		return map[string]int{"+": x + y, "-": max(x-y, 0), "*": x * y, "/": x / max(y, 1), "%": x % max(y, 1)}[op]
	}}
}

func (g generator) formula(depth int) formula {
	switch kind := g.IntN(7); {
	case depth > 0 && kind < 2:
		a, b := g.formula(depth-1), g.formula(depth-1)
		return oneOf(g.Rand,
			formula{"(" + a.text + " ∧ " + b.text + ")", func(w *world) bool { return a.eval(w) && b.eval(w) }},
			formula{"(" + a.text + " ∨ " + b.text + ")", func(w *world) bool { return a.eval(w) || b.eval(w) }},
			formula{"(" + a.text + " ↔ " + b.text + ")", func(w *world) bool { return a.eval(w) == b.eval(w) }})
	case kind < 4:
		leaf := oneOf(g.Rand, g.leaves...)
		v, equal := g.IntN(len(leaf.t.values)), g.IntN(2) == 0
		sign := map[bool]string{true: " = ", false: " ≠ "}[equal]
		return formula{"(" + leaf.text + sign + leaf.t.values[v] + ")", func(w *world) bool { return leaf.eval(w) == v == equal }}
	}
	a, b, op := g.number(2), g.number(1), oneOf(g.Rand, "=", "≤", "≤", "<", "≠")
	return formula{"(" + a.text + " " + op + " " + b.text + ")", func(w *world) bool {
		// n % 0 = 0 says that 0 divides n, which is well defined.
		side := func(n, other number) int {
			w.remainder = false
			value := n.eval(w)
			if w.remainder && other.text == "(0 : Nat)" && (op == "=" || op == "≠") {
				w.divisions--
			}
			return value
		}
		x, y := side(a, b), side(b, a)
		return map[string]bool{"=": x == y, "≤": x <= y, "<": x < y, "≠": x != y}[op]
	}}
}

func (g generator) law(s *randomSpec) formula {
	at := func(arg string, index func(*world) int) typed {
		return typed{number{"(f " + arg + ")", func(w *world) int { return w.f[index(w)] }}, s.out}
	}
	a, b := func(w *world) int { return w.a }, func(w *world) int { return w.b }
	g.leaves = []typed{{number{"a", a}, s.in}, {number{"b", b}, s.in}, at("a", a), at("b", b), at(s.in.values[0], func(*world) int { return 0 })}
	guard, body := g.formula(0), g.formula(1)
	binders := "∀ a b : " + s.in.name + ", "
	if s.in.name == "Nat" {
		binders += "a < 3 → b < 3 → "
	}
	return formula{binders + guard.text + " → " + body.text + " ∨ f a ≠ f a", func(w *world) bool {
		for w.a = range s.in.values {
			for w.b = range s.in.values {
				if guard.eval(w) && !body.eval(w) {
					return false
				}
			}
		}
		return true
	}}
}

func newRandomSpec(seed uint64) *randomSpec {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 1))}
	s := &randomSpec{in: oneOf(g.Rand, boolType, colorType, optionType), out: oneOf(g.Rand, boolType, colorType, optionType)}
	numeric, laws := g.IntN(5) == 0, oneOf(g.Rand, 0, 0, 0, 0, 1, 2)
	if numeric {
		s.in, s.out = natType, natType
		s.requires = []formula{{"x < 3", func(*world) bool { return true }}}
		s.ensures = []implication{{formula: formula{"result < 3", func(*world) bool { return true }}}}
	}
	g.leaves = []typed{{number{"x", func(w *world) int { return w.x }}, s.in}}
	body := g.number(2)
	s.impl = number{fmt.Sprintf(s.out.fromNumber, body.text), func(w *world) int { return body.eval(w) % len(s.out.values) }}
	expects := g.IntN(4) == 0
	// Outside its preconditions a function on Nat could give any number, which brute force does not try.
	if g.IntN(2) == 0 && (!numeric || laws == 0 && !expects) {
		s.requires = append(s.requires, g.formula(1))
	}
	g.leaves = append(g.leaves, typed{number{"result", func(w *world) int { return w.result }}, s.out})
	for range 1 + g.IntN(2) {
		body := g.formula(1)
		clause := implication{formula: body}
		if g.IntN(2) == 0 {
			guard := g.formula(1)
			clause = implication{formula{guard.text + " → " + body.text, func(w *world) bool { return !guard.eval(w) || body.eval(w) }}, &guard}
		}
		s.ensures = append(s.ensures, clause)
	}
	for range laws {
		s.laws = append(s.laws, g.law(s))
	}
	if expects {
		s.expect = append(s.expect, g.law(s))
	}
	s.coarse = g.IntN(8) == 0
	return s
}

func (s *randomSpec) upTo() string {
	return fmt.Sprintf("fun p q => (p = %s ↔ q = %[1]s)", s.out.values[0])
}

func (s *randomSpec) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "function = %q\ndefinitions = '''%s'''\n", "f (x : "+s.in.name+") : "+s.out.name, smallDefinitions)
	if s.coarse {
		fmt.Fprintf(&text, "up_to = '%s'\n", s.upTo())
	}
	table := func(name string, clauses []formula) {
		fmt.Fprintf(&text, "[%s]\n", name)
		for i, c := range clauses {
			fmt.Fprintf(&text, "%s%d = '%s'\n", name, i, c.text)
		}
	}
	var ensures []formula
	for _, c := range s.ensures {
		ensures = append(ensures, c.formula)
	}
	table("requires", s.requires)
	table("ensures", ensures)
	table("laws", s.laws)
	table("expect", s.expect)
	table("implementations", []formula{{text: s.impl.text}})
	return text.String()
}
