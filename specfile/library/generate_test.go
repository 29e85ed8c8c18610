package library_test

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/lean/oracle"
	"github.com/tightspec/tightspec/specfile"
)

var (
	//go:embed testdata/forms.txt
	forms string
	//go:embed testdata/definitions.lean
	definitions string
)

// The variables of generated expressions, with their values in each case.
var variables = []struct{ name, typ, values string }{
	{"a", "Int", "[0, 5, -4, 1, -1]"},
	{"b", "Int", "[0, -3, 7, 1, -9]"},
	{"m", "Nat", "[0, 2, 5, 1, 11]"},
	{"n", "Nat", "[0, 7, 3, 1, 0]"},
	{"p", "Bool", "[false, true, false, true, true]"},
	{"c", "Char", "['a', 'Z', '0', 'é', ' ']"},
	{"s", "String", `["", "ab", "Hi 5", "a", "ba"]`},
	{"xs", "List Int", "[[], [3, -1, 3], [-4, 0, 2, 7], [1], [2, 1]]"},
	{"ys", "List Int", "[[], [3, 3, -1], [0, 2], [1, 1], []]"},
	{"ns", "List Nat", "[[], [4, 0], [1, 1, 9], [1], [3, 2]]"},
	{"arr", "Array Int", "[#[], #[5, -2], #[0], #[1, 1, 2], #[-1]]"},
	{"o", "Option Int", "[none, some 2, some (-4), some 0, none]"},
	{"t", "Int × Nat", "[(0, 0), (-2, 3), (7, 1), (1, 1), (-1, 8)]"},
	{"e", "Item", "[⟨0, 0⟩, ⟨-6, 2⟩, ⟨9, 4⟩, ⟨1, 1⟩, ⟨3, 0⟩]"},
	{"h", "Shape", "[.dot, .line 3, .pair .dot (.line 2), .pair (.line 0) .dot, .line 0]"},
}

// The types of whole expressions, by their letters in forms.txt. T, E and H are
// a pair, an Item and a Shape.
var resultTypes = map[byte]string{
	'I': "Int", 'N': "Nat", 'B': "Bool", 'L': "List Int", 'M': "List Nat", 'A': "Array Int", 'O': "Option Int", 'S': "String", 'C': "Char",
}

// A world is the scope of generated expressions and their cases, for us and for Lean.
type world struct {
	scope  specfile.Scope
	cases  []core.Bindings
	header string
}

func newWorld(t *testing.T) *world {
	t.Helper()
	w := &world{header: definitions, cases: make([]core.Bindings, 5)}
	signature := "f"
	for _, v := range variables {
		signature += fmt.Sprintf(" (%s : %s)", v.name, v.typ)
		w.header += fmt.Sprintf("def pool_%s : List (%s) := %s\n", v.name, v.typ, v.values)
	}
	spec, errs := specfile.Read("world.toml", fmt.Appendf(nil, "function = '%s : Int'\ndefinitions = '''\n%s'''", signature, definitions))
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	w.scope = specfile.Scope{Vars: spec.Only().Params, Defs: spec.Defs, Datas: spec.Datas}
	for i, v := range w.scope.Vars {
		list := core.ListOf(v.T)
		all, err := eval.Run(mustRead(t, variables[i].values, w.scope, list), nil)
		if err != nil {
			t.Fatal(err)
		}
		for k, value := range core.Elements(list, all) {
			w.cases[k] = append(w.cases[k], core.Binding{Var: v, Value: value})
		}
	}
	return w
}

// question asks for an expression's value in each case.
func (w *world) question(expr string) oracle.Question {
	q, words := oracle.Question{Expr: expr, Count: len(w.cases)}, word.FindAllString(expr, -1)
	for _, v := range variables {
		if slices.Contains(words, v.name) {
			q.Bindings += fmt.Sprintf("let %s := pick pool_%[1]s k; ", v.name)
		}
	}
	return q
}

var (
	word = regexp.MustCompile(`\w+`)
	hole = regexp.MustCompile(`[$~][A-Z]`)
	// A whole form needs no parentheses as an argument.
	whole = regexp.MustCompile(`^([a-z][\w.]*|\[.*\]|".*"|'.*')$`)
	// A greedy form reaches as far to the right as it can.
	greedy = regexp.MustCompile(`^(if|let|match|∀|∃) | fun \w+ =>`)
)

// A generator writes expressions by filling the holes of forms. It does not
// know what they mean, and some do not parse or are ill-typed.
type generator struct {
	random           *rand.Rand
	leaves, compound map[byte][]string
}

func newGenerator(seed uint64) *generator {
	g := &generator{rand.New(rand.NewPCG(seed, 0)), map[byte][]string{}, map[byte][]string{}}
	for line := range strings.Lines(forms) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		into := g.leaves
		if hole.MatchString(line) {
			into = g.compound
		}
		into[line[0]] = append(into[line[0]], line[2:])
	}
	return g
}

// next returns an expression, whose type is either stated or left to be inferred.
func (g *generator) next() string {
	const letters = "IIIIINNNBBBBBBLLMAOSC"
	letter := letters[g.random.IntN(len(letters))]
	source := g.fill(g.choose(g.compound[letter]), g.random.IntN(3))
	switch {
	case letter == 'B':
		return "decide (" + source + ")"
	case g.random.IntN(2) == 0:
		return "(" + source + " : " + resultTypes[letter] + ")"
	}
	return source
}

func (g *generator) choose(among []string) string { return among[g.random.IntN(len(among))] }

func (g *generator) fill(form string, depth int) string {
	return hole.ReplaceAllStringFunc(form, func(h string) string {
		among := g.compound[h[1]]
		if depth == 0 || g.random.IntN(4) == 0 {
			among = g.leaves[h[1]]
		}
		inner := g.choose(among)
		source := g.fill(inner, max(depth-1, 0))
		if h[0] == '$' && !whole.MatchString(inner) || greedy.MatchString(inner) && g.random.IntN(6) > 0 {
			return "(" + source + ")"
		}
		return source
	})
}
