package check

import (
	"context"
	"slices"
	"sync"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// RunTheorem runs the checks that need no function on a theorem or an axiom that is in no spec. The
// results have it for their subject, and no function. If a definition under it is faulty, there are none.
func RunTheorem(
	ctx context.Context, t core.Theorem, library core.Library, options Options,
) ([]verdict.Result, []*core.Error) {
	checks := slices.DeleteFunc(Checks(), func(c Check) bool { return !c.ofTheorem })
	return theoremPass(ctx, t, library, decide.New(options.Decide), "").runAll(checks, options)
}

func theoremPass(ctx context.Context, t core.Theorem, library core.Library, d *decide.Decider, prefix string) *pass {
	law := core.Clause{Name: t.Name, Pos: t.Pos, Term: t.Formula()}
	defs := slices.DeleteFunc(core.Definitions([]core.Term{law.Term}), func(def *core.Def) bool { return def.Library })
	spec := &core.Spec{Pos: t.Pos, Laws: []core.Clause{law}, Theorems: []core.Theorem{t}, Defs: defs, Library: library}
	p := newPass(ctx, spec, d, prefix)
	for _, of := range p.premises() {
		if len(of.clauses) > 0 {
			example := func() verdict.Evidence { return p.example(verdict.Satisfiable, of) }
			p.under = p.under.Given(t.Name, sync.OnceValue(example))
		}
	}
	if t.Sample != nil {
		p.setSample(theoremPass(ctx, *t.Sample, library, d, prefix+"sample-"))
	}
	return p
}
