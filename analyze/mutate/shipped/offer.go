package shipped

import (
	"context"
	"fmt"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/analyze/diverge"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/verdict"
)

// assertions has, for each language that can be mutated, the statement that a condition holds.
var assertions = map[string]string{
	"Python":     "assert %s",
	"JavaScript": "assert.ok(%s);",
	"Go":         `if !(%s) { t.Error("the result breaks the spec") }`,
}

// offer returns a test that kills a mutant which the spec rejects: one that was
// offered already, or an equation that the spec implies, or else what the spec forbids.
func (r *run) offer(ctx context.Context, c *diverge.Contrast) (*group, error) {
	for _, g := range r.groups {
		if kills, err := g.kills(ctx, c); kills || err != nil {
			return g, err
		}
	}
	g, err := r.fixedValue(ctx, c)
	if g == nil && err == nil {
		g, err = r.forbiddenValues(ctx, c)
	}
	if err != nil {
		return nil, err
	}
	if same, ok := lo.Find(r.groups, func(other *group) bool { return other.test == g.test }); ok {
		return same, nil
	}
	r.groups = append(r.groups, g)
	return g, nil
}

func (g *group) kills(ctx context.Context, c *diverge.Contrast) (bool, error) {
	if g.value == nil {
		return false, nil
	}
	got, err := c.Show(ctx, g.input)
	return got.Failed() || got.Kind == runner.Returned && !core.EqualValues(got.Value, g.value), err
}

// fixedValue returns a test of the one result that the spec allows on some input where the mutant gives another,
// or nil. The original only writes that value in its language.
func (r *run) fixedValue(ctx context.Context, c *diverge.Contrast) (*group, error) {
	for _, row := range c.Rows {
		fixed := r.fixes(row)
		if !fixed.Holds() {
			continue
		}
		g := &group{input: row.Input, value: row.Cells[0].Value, basis: "the spec allows no other result there"}
		if fixed.Verdict() == verdict.Bounded {
			g.basis += ", among " + fixed.Bound()
		}
		shown, err := r.original.Show(ctx, row.Input)
		if err != nil {
			return nil, err
		}
		g.test = fmt.Sprintf(assertions[r.language.Name], shown.Holds)
		kills, err := g.kills(ctx, c)
		if err != nil || kills && shown.Kind == runner.Returned && core.EqualValues(shown.Value, g.value) {
			return g, err
		}
	}
	return nil, nil
}

// forbiddenValues returns a test that the calls of a breach do not give the results that break the clause.
func (r *run) forbiddenValues(ctx context.Context, c *diverge.Contrast) (*group, error) {
	const unfixed = "no input was found where the spec fixes a result that kills it, so this "
	calls, name := c.Calls, c.Clause.Name
	if calls == nil {
		calls, name = c.Rows[:1], "the spec"
	}
	var conditions []string
	for _, call := range calls {
		shown, err := c.Show(ctx, call.Input)
		if err != nil {
			return nil, err
		}
		if shown.Kind != runner.Returned && shown.Kind != runner.WrongType {
			return r.someValue(ctx, call.Input, unfixed+"asks only that there be one")
		}
		conditions = append(conditions, shown.Holds)
	}
	not, and := "!", " && "
	if r.language.Name == "Python" {
		not, and = "not ", " and "
	}
	test := fmt.Sprintf(assertions[r.language.Name], not+"("+strings.Join(lo.Uniq(conditions), and)+")")
	return &group{test: test, basis: unfixed + "rules out only what breaks " + name}, nil
}

// someValue returns a test that only makes a call.
func (r *run) someValue(ctx context.Context, input core.Bindings, basis string) (*group, error) {
	shown, err := r.original.Show(ctx, input)
	if err != nil {
		return nil, err
	}
	return &group{test: shown.Call, basis: basis}, nil
}
