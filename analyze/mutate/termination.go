package mutate

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/hazard"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/verdict"
)

// A solver is given each definition as an equation, and f n = f n + 1 lets it
// prove anything. So a mutant meets a solver only once it is shown to
// terminate. Until then it is only evaluated, on fuel.

// doubtful returns the definitions of p whose recursion is not structural, callees first.
func (p program) doubtful() []*core.Def {
	return slices.DeleteFunc(slices.Clone(p.own), func(d *core.Def) bool {
		_, structural := d.Structural()
		return structural || !d.Recursive()
	})
}

// terminates reports whether a measure is proved for each doubtful definition: the original's, or a guessed one.
func (t *trial) terminates(p program) bool {
	for _, def := range p.doubtful() {
		if t.descends(def) {
			continue
		}
		def.Define(core.Code{Body: def.Body(), Measure: specfile.GuessMeasure(def)})
		if !t.descends(def) {
			return false
		}
	}
	return true
}

func (t *trial) descends(def *core.Def) bool {
	if len(def.Code().Measure) == 0 {
		return false
	}
	ascends, direct := hazard.Ascends(def)
	const meaning = "arguments on which a mutant calls itself without its measure falling"
	return direct && t.find(meaning, def.Params, ascends, decide.Glance).Outcome() == verdict.None
}

// loops returns a condition that holds only where evaluating call makes one of
// p's definitions call itself with the arguments that it was given, and so never ends.
func (p program) loops(call core.Term) core.Term {
	again := map[core.Term]core.Term{}
	for _, def := range p.doubtful() {
		core.Walk(def.Body(), func(t core.Term) bool {
			if inner, ok := t.(*core.Call); ok && inner.Def == def {
				var same []core.Term
				for i, param := range def.Params {
					if inner.Args[i] != core.Term(param) {
						same = append(same, core.Eq(inner.Args[i], param))
					}
				}
				again[t] = core.And(same...)
			}
			return true
		})
	}
	condition, _ := hazard.Certain(call, func(t core.Term) core.Term { return again[t] })
	return condition
}
