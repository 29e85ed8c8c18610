package check_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/verdict"
)

// A contract is a core.Contract as text.
type contract struct {
	requires, ensures []string
	upTo              string
}

// withContracts reads a spec of several functions, and gives each its contract, which no file can do.
func withContracts(t *testing.T, source string, contracts ...contract) *core.Spec {
	t.Helper()
	spec, errs := specfile.Read("several.toml", []byte(source))
	if len(errs) > 0 {
		t.Fatalf("%v\n%s", errs, source)
	}
	for i, f := range spec.Functions {
		scope := specfile.Scope{Vars: append(slices.Clone(f.Params), f.Result), Defs: spec.Defs, Datas: spec.Datas}
		clauses := func(name string, want *core.Type, texts ...string) (all []core.Clause) {
			for k, text := range texts {
				term, err := specfile.Expr(text, scope, want)
				if err != nil {
					t.Fatalf("%s: %v", text, err)
				}
				all = append(all, core.Clause{Name: fmt.Sprint(name, k), Term: term, Text: text})
			}
			return all
		}
		f.Requires = clauses("requires", core.BoolType, contracts[i].requires...)
		f.Ensures = clauses("ensures", core.BoolType, contracts[i].ensures...)
		if text := contracts[i].upTo; text != "" {
			f.UpTo = &clauses("up_to", core.FuncOf([]*core.Type{f.Result.T, f.Result.T}, core.BoolType), text)[0]
		}
	}
	return spec
}

const twoOnInt = `function = ["f (x : Int) : Int", "g (y : Int) : Int"]
`

func TestFindingsNameTheFunctionAtFault(t *testing.T) {
	t.Parallel()
	options := withZ3(t)
	fixed := contract{requires: []string{"0 < x"}, ensures: []string{"result = x + 1"}}
	for _, c := range []struct {
		check, more string
		g           contract
		want        string
	}{
		{verdict.Satisfiable, "", contract{requires: []string{"y < 0", "5 < y"}}, "g: no input meets the preconditions"},
		{verdict.Nondegenerate, "", contract{requires: []string{"2 < y", "y < 4"}}, "g: the preconditions force y = 3"},
		{verdict.WellDefined, "", contract{ensures: []string{"result = 1 / y"}}, "g: ensures0 divides by zero"},
		{verdict.Realizable, "", contract{ensures: []string{"0 ≤ result", "result < y"}}, "what should g return there"},
		{verdict.Determined, "", contract{requires: []string{"7 < y"}, ensures: []string{"y ≤ result"}},
			"g is not determined"},
		{verdict.Conforms, `implementations.own = { f = "x + 1", g = "y" }`,
			contract{requires: []string{"y = 4"}, ensures: []string{"result = 5"}}, "on y = 4 it returns 4"},
		{verdict.Conforms, "laws.zero = 'g 0 = 1'\n" + `implementations.own = { f = "x + 1", g = "y" }`,
			contract{requires: []string{"0 < y"}}, "this calls g on y = 0 outside the preconditions"},
	} {
		var said []string
		for _, r := range run(t, withContracts(t, twoOnInt+c.more, fixed, c.g), options, c.check) {
			if r.Verdict() == verdict.Refuted {
				said = slices.Concat(said, []string{r.Function + ": " + r.Message, r.Question}, r.Details)
			}
		}
		if text := strings.Join(said, "\n"); !strings.Contains(text, c.want) {
			t.Errorf("%s: want %q in:\n%s", c.check, c.want, text)
		}
	}
}

func TestEachUpToIsValidated(t *testing.T) {
	t.Parallel()
	spec := withContracts(t, twoOnInt, contract{}, contract{upTo: "fun a b => a ≤ b"})
	_, errs := check.Run(t.Context(), spec, withZ3(t))
	if len(errs) != 1 || !strings.Contains(errs[0].Message, "it is not symmetric") {
		t.Errorf("got %v, want that up_to is not symmetric", errs)
	}
}

// A randomPair is two random specs, of f and of g, and perhaps a law that ties them together.
type randomPair struct {
	parts [2]*randomSpec
	ties  []formula
}

var pairNames = [2]string{"f", "g"}

func newRandomPair(seed uint64) randomPair {
	p := randomPair{parts: [2]*randomSpec{newRandomSpec(2 * seed), newRandomSpec(2*seed + 1)}}
	f, g := p.parts[0], p.parts[1]
	draw := generator{Rand: rand.New(rand.NewPCG(seed, 2))}
	if f.in.name == "Nat" || g.in.name == "Nat" || draw.IntN(2) == 0 {
		return p
	}
	draw.leaves = []typed{
		{number{"a", func(w *world) int { return w.a }}, f.in},
		{number{"b", func(w *world) int { return w.b }}, g.in},
		{number{"(f a)", func(w *world) int { return w.f[w.a] }}, f.out},
		{number{"(g b)", func(w *world) int { return w.g[w.b] }}, g.out},
	}
	guard, body := draw.formula(0), draw.formula(1)
	text := fmt.Sprintf("∀ (a : %s) (b : %s), %s → %s ∨ f a ≠ f a", f.in.name, g.in.name, guard.text, body.text)
	p.ties = []formula{{text, func(w *world) bool {
		for w.a = range f.in.values {
			for w.b = range g.in.values {
				if guard.eval(w) && !body.eval(w) {
					return false
				}
			}
		}
		return true
	}}}
	return p
}

var functionName = regexp.MustCompile(`\bf\b`)

// text returns the pair as a file, and the contracts that the file cannot hold.
func (p randomPair) text() (string, []contract) {
	var signatures, lines []string
	contracts := make([]contract, len(p.parts))
	for i, s := range p.parts {
		name := pairNames[i]
		signatures = append(signatures, fmt.Sprintf("'%s (x : %s) : %s'", name, s.in.name, s.out.name))
		lines = append(lines, fmt.Sprintf("implementations.own.%s = '%s'", name, s.impl.text))
		for k, c := range s.laws {
			lines = append(lines, fmt.Sprintf("laws.%s%d = '%s'", name, k, functionName.ReplaceAllString(c.text, name)))
		}
		for _, c := range s.expect {
			lines = append(lines, fmt.Sprintf("expect.of_%s = '%s'", name, functionName.ReplaceAllString(c.text, name)))
		}
		for _, c := range s.requires {
			contracts[i].requires = append(contracts[i].requires, c.text)
		}
		for _, c := range s.ensures {
			contracts[i].ensures = append(contracts[i].ensures, c.text)
		}
		if s.coarse {
			contracts[i].upTo = s.upTo()
		}
	}
	for _, c := range p.ties {
		lines = append(lines, "laws.tie = '"+c.text+"'")
	}
	const format = "function = [%s]\ndefinitions = '''%s'''\n%s\n"
	return fmt.Sprintf(format, strings.Join(signatures, ", "), smallDefinitions, strings.Join(lines, "\n")), contracts
}

// meeting returns the ways to pick one of fs and one of gs that meet the whole spec.
func (p randomPair) meeting(fs, gs [][]int) (both [2][][]int) {
	for _, f := range fs {
		for _, g := range gs {
			if p.parts[0].metBy(f) && p.parts[1].metBy(g) && holdAll(&world{f: f, g: g}, p.ties) {
				both[0], both[1] = append(both[0], f), append(both[1], g)
			}
		}
	}
	return both
}

// truth says, by function, check and subject, whether the property holds.
// Where some function has no valid input, or there is no solution, it leaves out what then has no meaning.
func (p randomPair) truth() map[string]bool {
	truth := map[string]bool{}
	f, g := p.parts[0], p.parts[1]
	vacuous := len(f.inputs()) == 0 || len(g.inputs()) == 0
	ofContract := []string{verdict.Nondegenerate, verdict.Reachable, verdict.WellDefined}
	for i, s := range p.parts {
		for key, holds := range s.truth() {
			name, _, _ := strings.Cut(key, " ")
			if name == verdict.Satisfiable || !vacuous && slices.Contains(ofContract, name) {
				truth[pairNames[i]+" "+key] = holds
			}
		}
	}
	if vacuous {
		return truth
	}
	solutions := p.meeting(f.solutions(), g.solutions())
	truth["f, g realizable "] = len(solutions[0]) > 0
	truth["f, g conforms own"] = len(p.meeting([][]int{f.own()}, [][]int{g.own()})[0]) > 0
	if len(solutions[0]) == 0 {
		return truth
	}
	for i, s := range p.parts {
		truth[pairNames[i]+" determined "] = s.agree(solutions[i])
		for _, e := range s.expect {
			truth["f, g implied of_"+pairNames[i]] = allHave(solutions[i], e)
		}
	}
	determined := truth["f determined "] && truth["g determined "]
	truth["f, g determined "] = determined
	truth["f, g rejects-stubs "] = determined || len(p.meeting(f.stubs(), g.stubs())[0]) == 0
	return truth
}

func TestRandomPairsAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	options := withZ3(t)
	var tally tally
	for seed := *firstSeed; seed < *firstSeed+*randomSpecs/2; seed++ {
		random := newRandomPair(seed)
		source, contracts := random.text()
		spec := withContracts(t, source, contracts...)
		results := run(t, spec, options)
		inquiry := check.NewInquiry(t.Context(), spec, decide.New(options.Decide))
		for _, f := range spec.Functions {
			results = append(results, inquiry.DeterminedOn(f))
		}
		truth := random.truth()
		_, hasInputs := truth["f, g realizable "]
		for _, r := range results {
			where := fmt.Sprintf("seed %d\n%s%+v", seed, source, contracts)
			if !hasInputs && r.Check != verdict.Satisfiable && r.Holds() {
				t.Errorf("%s is %v, and a function has no valid input: %s", r.Title(), r.Verdict(), where)
			}
			tally.add(t, r, truth, r.Function+" "+r.Check+" "+r.Subject, where)
		}
	}
	tally.finish(t)
}
