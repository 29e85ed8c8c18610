package check_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/verdict"
)

var (
	randomSpecs = flag.Uint64("specs", 60, "how many random specs to compare with brute force")
	firstSeed   = flag.Uint64("first", 0, "the seed of the first random spec")
)

func holdAll(w *world, fs []formula) bool {
	return !slices.ContainsFunc(fs, func(f formula) bool { return !f.eval(w) })
}

func (s *randomSpec) inputs() []int {
	var xs []int
	for x := range s.in.values {
		if holdAll(&world{x: x}, s.requires) {
			xs = append(xs, x)
		}
	}
	return xs
}

func (s *randomSpec) allows(x, result, clauses int) bool {
	return !slices.ContainsFunc(s.ensures[:clauses], func(c implication) bool { return !c.eval(&world{x: x, result: result}) })
}

func (s *randomSpec) metBy(f []int) bool {
	return holdAll(&world{f: f}, s.laws) && !slices.ContainsFunc(s.inputs(), func(x int) bool { return !s.allows(x, f[x], len(s.ensures)) })
}

func (s *randomSpec) solutions() [][]int {
	all := [][]int{nil}
	for range s.in.values {
		var longer [][]int
		for _, f := range all {
			for result := range s.out.values {
				longer = append(longer, append(slices.Clone(f), result))
			}
		}
		all = longer
	}
	return slices.DeleteFunc(all, func(f []int) bool { return !s.metBy(f) })
}

func (s *randomSpec) table(f func(x int) int) []int {
	var results []int
	for x := range s.in.values {
		results = append(results, f(x))
	}
	return results
}

func (s *randomSpec) somewhere(test func(x, result int) bool) bool {
	return slices.ContainsFunc(s.inputs(), func(x int) bool {
		for result := range s.out.values {
			if test(x, result) {
				return true
			}
		}
		return false
	})
}

// own returns the table of the implementation.
func (s *randomSpec) own() []int {
	return s.table(func(x int) int { return s.impl.eval(&world{x: x}) })
}

func (s *randomSpec) stubs() (tables [][]int) {
	for c := range s.out.values {
		tables = append(tables, s.table(func(int) int { return c }))
	}
	if s.in.name == s.out.name {
		tables = append(tables, s.table(func(x int) int { return x }))
	}
	return tables
}

// agree reports whether all the tables count as the same on the valid inputs.
func (s *randomSpec) agree(tables [][]int) bool {
	return !slices.ContainsFunc(tables, func(f []int) bool {
		return slices.ContainsFunc(s.inputs(), func(x int) bool {
			return f[x] != tables[0][x] && (!s.coarse || f[x] == 0 || tables[0][x] == 0)
		})
	})
}

func allHave(tables [][]int, property formula) bool {
	return !slices.ContainsFunc(tables, func(f []int) bool { return !property.eval(&world{f: f}) })
}

// truth says, by check and subject, whether the property holds. It leaves out what it cannot tell.
func (s *randomSpec) truth() map[string]bool {
	inputs, solutions := s.inputs(), s.solutions()
	truth := map[string]bool{verdict.Satisfiable + " ": len(inputs) > 0}
	if len(inputs) == 0 {
		return truth
	}
	if len(inputs) > 1 {
		truth[verdict.Nondegenerate+" "] = true
	}
	for i, c := range s.ensures {
		name := fmt.Sprint(" ensures", i)
		if live := c.guard != nil && s.somewhere(func(x, result int) bool { return c.guard.eval(&world{x: x, result: result}) }); live || s.out.name != "Nat" {
			truth[verdict.Reachable+name] = live
		}
		truth[verdict.WellDefined+name] = !s.somewhere(func(x, result int) bool {
			w := &world{x: x, result: result}
			c.eval(w)
			return w.divisions > 0 && s.allows(x, result, i)
		})
	}
	truth[verdict.Realizable+" "] = len(solutions) > 0
	truth[verdict.Conforms+" implementations0"] = s.metBy(s.own())
	if len(solutions) == 0 {
		return truth
	}
	for i, e := range s.expect {
		truth[fmt.Sprint(verdict.Implied, " expect", i)] = allHave(solutions, e)
	}
	determined, stub := s.agree(solutions), slices.ContainsFunc(s.stubs(), s.metBy)
	truth[verdict.Determined+" "], truth[verdict.RejectsStubs+" "] = determined, determined || !stub
	return truth
}

func TestRandomSpecsAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	options := withZ3(t)
	var tally tally
	for seed := *firstSeed; seed < *firstSeed+*randomSpecs; seed++ {
		random := newRandomSpec(seed)
		spec, errs := specfile.Read("random.toml", []byte(random.String()))
		var results []verdict.Result
		if len(errs) == 0 {
			results, errs = check.Run(t.Context(), spec, options)
		}
		if len(errs) > 0 {
			t.Fatalf("seed %d: %v\n%s", seed, errs, random)
		}
		truth := random.truth()
		for _, r := range results {
			tally.add(t, r, truth, r.Check+" "+r.Subject, fmt.Sprintf("seed %d\n%s", seed, random))
		}
	}
	tally.finish(t)
}

// A tally counts how results compare with brute force.
type tally struct{ compared, unsettled, disagreements int }

func (c *tally) add(t *testing.T, r verdict.Result, truth map[string]bool, key, where string) {
	t.Helper()
	holds, known := truth[key]
	settled := r.Verdict() == verdict.Proved || r.Verdict() == verdict.Refuted
	// Brute force leaves these out only where there is no solution for them to speak of.
	empty := !known && (r.Check == verdict.Determined || r.Check == verdict.Implied)
	switch {
	case r.Failed(), known && settled && holds != (r.Verdict() == verdict.Proved), empty && settled:
		c.disagreements++
		t.Errorf("%s is %v (%s), and brute force says %v: %s", key, r.Verdict(), r.Message, holds, where)
	case known && settled:
		c.compared++
	case known:
		c.unsettled++
		t.Logf("%s is %v (%s): %s", key, r.Verdict(), r.Message, where)
	}
}

func (c *tally) finish(t *testing.T) {
	t.Helper()
	t.Logf("%d verdicts agree, %d disagree, %d are bounded or unknown", c.compared, c.disagreements, c.unsettled)
	if c.compared == 0 || c.unsettled*50 > c.compared {
		t.Errorf("%d verdicts are unsettled beside %d settled, want at most 1 in 50", c.unsettled, c.compared)
	}
}
