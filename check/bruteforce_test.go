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
			return w.divided && s.allows(x, result, i)
		})
	}
	truth[verdict.Realizable+" "] = len(solutions) > 0
	truth[verdict.Conforms+" implementations0"] = s.metBy(s.table(func(x int) int { return s.impl.eval(&world{x: x}) }))
	if len(solutions) == 0 {
		return truth
	}
	for i, e := range s.expect {
		truth[fmt.Sprint(verdict.Implied, " expect", i)] = !slices.ContainsFunc(solutions, func(f []int) bool { return !e.eval(&world{f: f}) })
	}
	determined := !slices.ContainsFunc(solutions, func(f []int) bool {
		return slices.ContainsFunc(inputs, func(x int) bool {
			return f[x] != solutions[0][x] && (!s.coarse || f[x] == 0 || solutions[0][x] == 0)
		})
	})
	stub := s.in.name == s.out.name && s.metBy(s.table(func(x int) int { return x }))
	for c := range s.out.values {
		stub = stub || s.metBy(s.table(func(int) int { return c }))
	}
	truth[verdict.Determined+" "], truth[verdict.RejectsStubs+" "] = determined, determined || !stub
	return truth
}

func TestRandomSpecsAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	options := withZ3(t)
	compared, unsettled, disagreements := 0, 0, 0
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
			holds, known := truth[r.Check+" "+r.Subject]
			_, judged := truth[verdict.Determined+" "]
			settled := r.Verdict() == verdict.Proved || r.Verdict() == verdict.Refuted
			switch {
			case r.Failed(), known && settled && holds != (r.Verdict() == verdict.Proved), (r.Check == verdict.Determined || r.Check == verdict.Implied) && !judged && settled:
				disagreements++
				t.Errorf("seed %d: %s %s is %v (%s), and brute force says %v\n%s", seed, r.Check, r.Subject, r.Verdict(), r.Message, holds, random)
			case known && settled:
				compared++
			case known:
				unsettled++
				t.Logf("seed %d: %s %s is %v: %s", seed, r.Check, r.Subject, r.Verdict(), r.Message)
			}
		}
	}
	t.Logf("%d specs: %d verdicts agree, %d disagree, %d are bounded or unknown", *randomSpecs, compared, disagreements, unsettled)
	if unsettled*50 > compared {
		t.Errorf("%d verdicts are unsettled beside %d settled, want at most 1 in 50", unsettled, compared)
	}
}
