package check_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/rewrite"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/verdict"
)

// A randomInterface has f : A → B and g : B → A, and laws that are mostly true of its implementation.
// The law named hidden binds only if an opaque constant is true, so that no implementation is proved
// to conform, and one may break the spec unseen. The law named unread is dropped.
type randomInterface struct {
	a, b        smallType
	own         world
	laws        map[string]formula
	implemented bool
	auxiliary   bool   // g is
	observer    string // of f: "g", "first", or none
	derived     bool   // each law that follows from those before it has a derivation
	together    bool   // f and g get one verdict, on a credit, as the functions of a Lean project do
}

var lawNames = []string{"law0", "law1", "law2", "law3", "hidden", "unread"}

func tables(in, out smallType) [][]int {
	return (&randomSpec{in: in, out: out}).solutions()
}

func newRandomInterface(seed uint64) *randomInterface {
	draw := generator{Rand: rand.New(rand.NewPCG(seed, 3))}
	s := &randomInterface{a: oneOf(draw.Rand, boolType, colorType, optionType), b: oneOf(draw.Rand, colorType, optionType)}
	s.implemented, s.auxiliary = draw.IntN(5) > 0, draw.IntN(6) == 0
	s.observer = oneOf(draw.Rand, "", "", "g", "first")
	s.draw(draw, lawNames)
	s.derived, s.together = draw.IntN(2) == 0, s.observer == "" && draw.IntN(2) == 0
	return s
}

// draw chooses the implementation, and then the laws.
func (s *randomInterface) draw(draw generator, names []string) {
	s.own = world{f: oneOf(draw.Rand, tables(s.a, s.b)...), g: oneOf(draw.Rand, tables(s.b, s.a)...)}
	s.laws = map[string]formula{}
	for _, name := range names {
		if name != "law0" && draw.IntN(5) < 2 || name == "unread" && draw.IntN(2) == 0 {
			continue
		}
		for careless := draw.IntN(12) == 0; ; {
			law := s.law(draw, name == "unread")
			// A law that all functions meet tests nothing.
			other := &world{f: oneOf(draw.Rand, tables(s.a, s.b)...), g: oneOf(draw.Rand, tables(s.b, s.a)...)}
			if careless || law.eval(&s.own) && (!law.eval(other) || draw.IntN(20) == 0) {
				s.laws[name] = law
				break
			}
		}
	}
}

func (s *randomInterface) law(draw generator, aboutG bool) formula {
	f := func(arg typed) typed {
		return typed{number{"(f " + arg.text + ")", func(w *world) int { return w.f[arg.eval(w)] }}, s.b}
	}
	g := func(arg typed) typed {
		return typed{number{"(g " + arg.text + ")", func(w *world) int { return w.g[arg.eval(w)] }}, s.a}
	}
	constant := func(t smallType) typed {
		v := draw.IntN(len(t.values))
		return typed{number{t.values[v], func(*world) int { return v }}, t}
	}
	equal := func(x, y typed) formula {
		return formula{"(" + x.text + " = " + y.text + ")", func(w *world) bool { return x.eval(w) == y.eval(w) }}
	}
	a := typed{number{"a", func(w *world) int { return w.a }}, s.a}
	b := typed{number{"b", func(w *world) int { return w.b }}, s.b}
	draw.leaves = oneOf(draw.Rand, []typed{a, f(a)}, []typed{b, g(b)}, []typed{a, b, f(a), g(b)},
		[]typed{a, f(a), g(f(a))}, []typed{a, b, f(a), f(g(b)), f(constant(s.a))})
	if aboutG {
		draw.leaves = []typed{b, g(b)}
	}
	guard, body := draw.formula(0), draw.formula(1)
	if !aboutG {
		body = oneOf(draw.Rand, body, body, body, equal(g(f(a)), a), equal(f(g(b)), b), equal(f(a), constant(s.b)),
			equal(g(b), g(f(constant(s.a)))), equal(f(a), f(g(constant(s.b)))))
	}
	if draw.IntN(2) == 0 {
		guard = formula{"true", func(*world) bool { return true }}
	}
	instance := guard.text + " → " + body.text
	some := draw.IntN(6) == 0
	text := oneOf(draw.Rand, "∀ b : %[1]s, %[2]s", "∀ b : %[1]s, %[2]s", "[%[3]s].all (fun b => decide (%[2]s)) = true")
	if some {
		text = "∃ b : %[1]s, %[2]s"
	}
	text = "∀ a : " + s.a.name + ", " + fmt.Sprintf(text, s.b.name, instance, strings.Join(s.b.values, ", "))
	return formula{text, func(w *world) bool {
		for w.a = range s.a.values {
			met := 0
			for w.b = range s.b.values {
				if !guard.eval(w) || body.eval(w) {
					met++
				}
			}
			if met == 0 || !some && met < len(s.b.values) {
				return false
			}
		}
		return true
	}}
}

func tableText(in, out smallType, table []int) string {
	text := out.values[table[0]]
	for x, result := range table[1:] {
		text = fmt.Sprintf("if x = %s then %s else %s", in.values[x+1], out.values[result], text)
	}
	return text
}

func (s *randomInterface) String() string {
	text := fmt.Sprintf("function = ['f (x : %s) : %s', 'g (x : %[2]s) : %[1]s']\ndefinitions = '''%[3]s'''\n", s.a.name, s.b.name, smallDefinitions)
	if s.implemented {
		text += fmt.Sprintf("implementations.own = { f = '%s', g = '%s' }\n", tableText(s.a, s.b, s.own.f), tableText(s.b, s.a, s.own.g))
	}
	for _, name := range lawNames {
		if law, ok := s.laws[name]; ok {
			text += fmt.Sprintf("laws.%s = '%s'\n", name, law.text)
		}
	}
	return text + fmt.Sprintf("# auxiliary: %v, observer: %q, derived: %v, together: %v\n", s.auxiliary, s.observer, s.derived, s.together)
}

// spec returns the interface with all that no file can say, or nil if one of its laws names no function.
func (s *randomInterface) spec(t *testing.T) *core.Spec {
	t.Helper()
	spec, errs := specfile.Read("random.toml", []byte(s.String()))
	if len(errs) > 0 {
		t.Logf("%v", errs)
		return nil
	}
	f, g := spec.Functions[0], spec.Functions[1]
	spec.Interface, g.Auxiliary = !s.together, s.auxiliary
	switch s.observer {
	case "g":
		f.Observers = []core.Observer{{Name: "g", Fn: g.Var}}
	case "first":
		first := core.Literal(valuesOf(t, spec, s.b, f.Result.T)[0], f.Result.T)
		f.Observers = []core.Observer{{Name: "first", Fn: core.Fun(g.Params, core.Eq(g.Params[0], first))}}
	}
	for i, law := range spec.Laws {
		switch law.Name {
		case "hidden":
			spec.Laws[i].Term = core.Implies(&core.Call{Def: &core.Def{Name: "secret", Result: core.BoolType}}, law.Term)
		case "unread":
			spec.Dropped = []core.Omission{{Name: law.Name, Reason: "it is hidden", Functions: []string{"g"}}}
		}
	}
	spec.Laws = slices.DeleteFunc(spec.Laws, func(law core.Clause) bool { return law.Name == "unread" })
	if s.derived && s.implemented {
		spec.Implementations[0].Own, spec.Derivations = true, s.derivations()
	}
	return spec
}

// derivations says of each law which functions must be the implementation's for it to follow from the laws before it.
func (s *randomInterface) derivations() (all []core.Derivation) {
	var earlier []string
	for _, name := range lawNames {
		law, drawn := s.laws[name]
		if !drawn || name == "hidden" {
			continue
		}
		for _, unfolds := range [][]string{nil, {"f"}, {"g"}, {"f", "g"}} {
			follows := true
			for _, f := range lo.Ternary(slices.Contains(unfolds, "f"), [][]int{s.own.f}, tables(s.a, s.b)) {
				for _, g := range lo.Ternary(slices.Contains(unfolds, "g"), [][]int{s.own.g}, tables(s.b, s.a)) {
					w := &world{f: f, g: g}
					follows = follows && (law.eval(w) || !lo.EveryBy(earlier, func(e string) bool { return s.laws[e].eval(w) }))
				}
			}
			if follows {
				all = append(all, core.Derivation{Clause: name, From: earlier, Unfolds: unfolds})
				break
			}
		}
		earlier = append(slices.Clip(earlier), name)
	}
	return all
}

func valuesOf(t *testing.T, spec *core.Spec, small smallType, of *core.Type) (values []core.Value) {
	t.Helper()
	for _, text := range small.values {
		term, err := specfile.Expr(text, specfile.Scope{Defs: spec.Defs, Datas: spec.Datas}, of)
		if err != nil {
			t.Fatal(err)
		}
		v, _ := eval.Run(term, nil)
		values = append(values, v)
	}
	return values
}

func (s *randomInterface) metBy(w world, secret bool) bool {
	for name, law := range s.laws {
		if (secret || name != "hidden") && !law.eval(&w) {
			return false
		}
	}
	return true
}

// differ reports whether two solutions tell against a result.
func (s *randomInterface) differ(r verdict.Result, one, other world) bool {
	if s.auxiliary && !slices.Equal(one.g, other.g) {
		return false
	}
	if r.Function == "g" || r.Function == "f, g" && slices.Equal(one.f, other.f) {
		return !slices.Equal(one.g, other.g)
	}
	return !slices.EqualFunc(one.f, other.f, func(x, y int) bool {
		return x == y || r.Subject == check.Observed &&
			(s.observer == "g" && one.g[x] == one.g[y] || s.observer == "first" && x != 0 && y != 0)
	})
}

// worldOf tabulates a solution of a witness.
func (s *randomInterface) worldOf(t *testing.T, spec *core.Spec, solution verdict.Solution, secret bool) world {
	t.Helper()
	told := rewrite.NewCopier(func(d *core.Def) bool { return d.Name == "secret" },
		func(*core.Def) core.Code { return core.Code{Body: core.Literal(core.Bool(secret), core.BoolType)} })
	table := func(i int, in, out smallType) (results []int) {
		f := spec.Functions[i]
		for _, x := range valuesOf(t, spec, in, f.Params[0].T) {
			v, _ := eval.Run(told.Term(f.Of(solution.Fns[i])), core.Bindings{{Var: f.Params[0], Value: x}})
			results = append(results, slices.IndexFunc(valuesOf(t, spec, out, f.Result.T), func(u core.Value) bool { return core.EqualValues(u, v) }))
		}
		return results
	}
	return world{f: table(0, s.a, s.b), g: table(1, s.b, s.a)}
}

// fault says how brute force contradicts a determined result, for one value of the opaque constant.
func (s *randomInterface) fault(t *testing.T, spec *core.Spec, r verdict.Result, secret bool) string {
	t.Helper()
	var solutions []world
	for _, f := range tables(s.a, s.b) {
		for _, g := range tables(s.b, s.a) {
			if s.metBy(world{f: f, g: g}, secret) {
				solutions = append(solutions, world{f: f, g: g})
			}
		}
	}
	open := slices.ContainsFunc(solutions, func(one world) bool {
		return slices.ContainsFunc(solutions, func(other world) bool { return s.differ(r, one, other) })
	})
	switch {
	case r.Verdict() == verdict.Proved && open:
		return "it is open"
	case r.Verdict() != verdict.Refuted,
		slices.Contains(r.Assumes, verdict.Conforms) && !s.metBy(s.own, secret),
		slices.Contains(r.Assumes, verdict.Realizable) && len(solutions) == 0:
	case !open:
		return "it is determined"
	case len(r.Witness.Functions) == 2:
		one, other := s.worldOf(t, spec, r.Witness.Functions[0], secret), s.worldOf(t, spec, r.Witness.Functions[1], secret)
		if !s.metBy(one, secret) || !s.metBy(other, secret) || !s.differ(r, one, other) && !s.differ(r, other, one) {
			return "the witness is none"
		}
	}
	return ""
}

func TestRandomInterfacesAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	options := withZ3(t)
	counts := map[string]int{}
	for seed := *firstSeed; seed < *firstSeed+*randomSpecs; seed++ {
		random := newRandomInterface(seed)
		spec := random.spec(t)
		if spec == nil {
			continue
		}
		counts["specs"]++
		counts["derivations"] += len(spec.Derivations)
		options.Sparing = random.together
		results := run(t, spec, options, verdict.Determined, verdict.Conforms)
		broken := worst(results, verdict.Conforms, "") == "refuted"
		for _, r := range results {
			if r.Failed() || broken && slices.Contains(r.Assumes, verdict.Conforms) {
				t.Errorf("seed %d: %s %s: %s, assuming %v\n%s", seed, r.Function, r.Title(), r.Message, r.Assumes, random)
			}
			if r.Check == verdict.Conforms && r.Verdict() == verdict.Proved && !random.metBy(random.own, true) {
				t.Errorf("seed %d: the implementation breaks a law, and is proved to conform\n%s", seed, random)
			}
			if r.Check != verdict.Determined {
				continue
			}
			counts[strings.Join(slices.Concat([]string{r.Verdict().String()}, r.Assumes), " ")]++
			counts[r.Subject]++
			for _, secret := range []bool{false, true} {
				if fault := random.fault(t, spec, r, secret); fault != "" {
					t.Errorf("seed %d: %s %s is %v, and with secret = %v %s\n%s%s", seed, r.Function, r.Title(), r.Verdict(), secret, fault, random, strings.Join(r.Details, "\n"))
				}
			}
		}
	}
	t.Log(counts)
	for _, kind := range []string{"proved", "refuted", "refuted conforms", check.Observed, "derivations"} {
		if counts[kind] == 0 {
			t.Errorf("no result is %s: %v", kind, counts)
		}
	}
}
