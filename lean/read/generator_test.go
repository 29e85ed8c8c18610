package read_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A generator writes well-typed Lean declarations by filling the holes of forms.
type generator struct {
	*grammar
	random *rand.Rand
	uses   map[int]int // by the line of a form
	names  int
	deck   [][]form // the roots still to come

	declared     map[string]bool // the keys of the types that the file has so far
	declarations strings.Builder // that the text being written needs
	used         []form          // in that text
	refusable    bool            // whether it may use forms that the reader may refuse
}

// An example is a function, a theorem about it, and the declarations under them.
type example struct {
	function, theorem string
	source            string
	forms             []form
}

// A reach is what a hole can use.
type reach struct {
	bound []variable
	// parameters, unless nil, are those of the declaration, which gains more as holes want them.
	parameters *[]variable
}

const maxParameters = 6

func newGenerator(seed uint64) *generator {
	return &generator{grammar: parseGrammar(), random: rand.New(rand.NewPCG(seed, 0)), uses: map[int]int{}}
}

func choose[T any](g *generator, among []T) T { return among[g.random.IntN(len(among))] }

func (g *generator) fresh() string {
	g.names++
	return strconv.Itoa(g.names)
}

// world starts a file: it declares each type, with invariants and instances made from the types before it.
func (g *generator) world() string {
	g.declared, g.refusable = map[string]bool{"binder": true}, false
	for _, t := range g.types {
		if !holePattern.MatchString(t.declarations) {
			g.declarations.WriteString(t.declarations)
		} else {
			g.declare(t.declarations, 1)
		}
		g.declared[key(t.typ)] = true
	}
	return g.takeDeclarations()
}

func (g *generator) takeDeclarations() string {
	defer g.declarations.Reset()
	return g.declarations.String()
}

func (g *generator) declare(text string, depth int) {
	filled := g.fill(text, reach{}, depth) // which may declare more, and first
	g.declarations.WriteString(filled)
}

var binderName = regexp.MustCompile(`[(\[]([bd]\d+) :`)

func (g *generator) example() example {
	root := g.root()
	g.used, g.refusable = nil, g.random.IntN(10) == 0
	name := "f" + g.fresh() + "x" // so that no name is part of another
	parameters := []variable{{"v" + g.fresh(), choose(g, g.valueTypes())}}
	within := reach{parameters: &parameters}
	binders := g.binders(&within, func(form) bool { return true })
	depth := g.random.IntN(3)
	if root.delicate {
		depth = g.random.IntN(2)
	}
	result, body := root.typ, g.apply(root, within, depth)
	if result == "Prop" {
		result, body = "Bool", "decide ("+body+")"
	}

	signature, call := spell(parameters)+binders, "(@"+name
	for _, p := range parameters {
		call += " " + p.text
	}
	for _, binder := range binderName.FindAllStringSubmatch(binders, -1) {
		call += " " + binder[1]
	}
	call += ")"

	var own []variable
	within = reach{slices.Concat(parameters, within.bound), &own}
	other := g.term(result, within, 0)
	within.bound = append(within.bound, variable{call, result})
	// A theorem with data in an instance that its function lacks is in no spec.
	hypotheses := g.binders(&within, func(f form) bool { return !strings.HasPrefix(f.text, "[") })
	conclusion := fmt.Sprintf("%s = %s ↔ %s", call, other, g.term("Prop", within, 2))
	source := fmt.Sprintf("def %s%s : %s :=\n  %s\ntheorem %[1]s_spec%[2]s%[5]s%[6]s :\n  %[7]s := sorry\n",
		name, signature, result, body, spell(own), hypotheses, conclusion)
	return example{name, name + "_spec", g.takeDeclarations() + source, g.used}
}

// root deals the outermost form of a body, where nothing around it can hide a wrong value.
// Each entry has its turn, the delicate ones first.
func (g *generator) root() form {
	if len(g.deck) == 0 {
		for _, i := range g.random.Perm(len(g.roots)) {
			if entry := g.roots[i]; entry[0].delicate {
				g.deck = slices.Insert(g.deck, 0, entry)
			} else {
				g.deck = append(g.deck, entry)
			}
		}
	}
	entry := g.deck[0]
	g.deck = g.deck[1:]
	return choose(g, entry)
}

func spell(parameters []variable) (text string) {
	for _, p := range parameters {
		text += fmt.Sprintf(" (%s : %s)", p.text, p.typ)
	}
	return text
}

// binders writes a binder or none, and adds what it brings into scope.
func (g *generator) binders(within *reach, fits func(form) bool) string {
	if g.random.IntN(2) == 0 {
		return ""
	}
	f, _ := g.pick("binder", fits)
	text, brought, _ := strings.Cut(g.apply(f, *within, 1), " ⊢")
	within.bound = slices.Concat(within.bound, parseVariables(brought))
	return " " + text
}

// term writes a term of the type, nested to about that depth.
func (g *generator) term(typ string, within reach, depth int) string {
	if depth <= 0 {
		if text := g.variable(typ, within); text != "" {
			return text
		}
	}
	f, found := form{}, false
	switch {
	case depth > 0:
		f, found = g.pick(typ, func(f form) bool { return !f.isLeaf() })
	case depth == 0: // one more step, so that the term depends on something
		f, found = g.pick(typ, func(f form) bool { return f.isStep() && within.leadsOn(f) })
	}
	if !found {
		f, _ = g.pick(typ, form.isLeaf)
	}
	text := g.apply(f, within, depth-1)
	if typ == "Prop" { // (p : Prop) → q would bind p
		return "(" + text + ")"
	}
	return "(" + text + " : " + typ + ")"
}

// leadsOn reports whether a hole of f can be a variable: one of the innermost, if any are bound.
func (r reach) leadsOn(f form) bool {
	if len(r.bound) == 0 {
		return r.parameters != nil
	}
	innermost := r.bound[max(len(r.bound)-2, 0):]
	return slices.ContainsFunc(innermost, func(v variable) bool { return slices.Contains(f.holes, key(v.typ)) })
}

// variable returns one of the type, most often a bound one, or nothing where a constant is to stand.
func (g *generator) variable(typ string, within reach) string {
	other := func(v variable) bool { return key(v.typ) != key(typ) }
	bound := slices.DeleteFunc(slices.Clone(within.bound), other)
	if len(bound) > 0 && g.random.IntN(3) > 0 {
		return choose(g, bound).text
	}
	if within.parameters == nil || typ == "Prop" || g.random.IntN(8) == 0 {
		return ""
	}
	known := slices.DeleteFunc(slices.Clone(*within.parameters), other)
	if len(*within.parameters) < maxParameters && g.random.IntN(2*len(known)+1) == 0 {
		*within.parameters = append(*within.parameters, variable{"v" + g.fresh(), typ})
		return (*within.parameters)[len(*within.parameters)-1].text
	}
	if len(known) == 0 {
		return ""
	}
	return choose(g, known).text
}

// pick returns a form of the type. Of a few it takes the least used, so that a short run sees most forms.
func (g *generator) pick(typ string, fits func(form) bool) (best form, found bool) {
	unusable := func(f form) bool {
		return f.mayBeRefused && !g.refusable || !fits(f) ||
			slices.ContainsFunc(f.needs, func(k string) bool { return !g.declared[k] })
	}
	entries, seen := g.forms[key(typ)], 0
	for _, i := range g.random.Perm(len(entries)) {
		usable := slices.DeleteFunc(slices.Clone(entries[i]), unusable)
		if len(usable) == 0 {
			continue
		}
		if f := choose(g, usable); !found || g.uses[f.line] < g.uses[best.line] {
			best, found = f, true
		}
		if seen++; seen == 6 {
			break
		}
	}
	return best, found
}

// apply fills a form, and writes the declarations that it needs.
func (g *generator) apply(f form, within reach, depth int) string {
	g.uses[f.line]++
	g.used = append(g.used, f)
	number := g.fresh()
	named := func(text string) string { return freshMark.ReplaceAllString(text, "${1}"+number) }
	g.declare(named(f.declarations), min(depth, 1))
	return g.fill(named(f.text), within, depth)
}

var freshMark = regexp.MustCompile(`(\w)#`)

// fill gives one hole of the text the whole depth, and the others some of it.
func (g *generator) fill(text string, within reach, depth int) string {
	holes := len(holePattern.FindAllString(text, -1))
	deepest := g.random.IntN(max(holes, 1))
	return holePattern.ReplaceAllStringFunc(text, func(hole string) string {
		parts := holePattern.FindStringSubmatch(hole)
		inner := reach{slices.Concat(within.bound, parseVariables(parts[2])), within.parameters}
		allowed := depth
		if deepest != 0 && depth > 0 {
			allowed = g.random.IntN(depth)
		}
		// A body that is only its variable would make a loop or an instance do nothing.
		if parts[2] != "" && depth == 0 && g.random.IntN(2) == 0 {
			allowed = 1
		}
		deepest--
		return g.term(strings.TrimSpace(parts[1]), inner, allowed)
	})
}
