package argue

import (
	"iter"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/print"
)

// A view is an obligation's breach with some definitions hidden. A proof of one
// is a proof of the obligation, and outlasts any change to what it hides.
type view struct {
	breach core.Term
	key    string // the same only for the same formula and definitions
}

func (o *obligation) view(open func(*core.Def) bool) view {
	breach, printer := hiding(o.breach(), open), print.NewPrinter("")
	return view{breach, printer.Prop(core.Exists(o.vars, breach)) + "\n" + printer.Preamble()}
}

func everything(*core.Def) bool { return true }

// openness returns the choices of definitions to open for a proof, short of
// all: those that the step cites, and then also those that are not the program's.
func (r *run) openness(o *obligation) []func(*core.Def) bool {
	cited := func(d *core.Def) bool { return cites(o.node.Step, d) }
	return []func(*core.Def) bool{cited, func(d *core.Def) bool { return cited(d) || !r.code[d] }}
}

// views yields o with more and more definitions open, and last with all. No two are alike.
func (r *run) views(o *obligation) iter.Seq[view] {
	choices := append(r.openness(o), everything)
	if o.concludesFromNothing(choices[0]) {
		choices = choices[1:]
	}
	return func(yield func(view) bool) {
		last := ""
		for _, open := range choices {
			v := o.view(open)
			if v.key != last && !yield(v) {
				return
			}
			last = v.key
		}
	}
}

// concludesFromNothing reports whether o's goal has a hidden predicate of which
// no premise speaks, so that a query would almost surely be wasted.
func (o *obligation) concludesFromNothing(open func(*core.Def) bool) bool {
	hidden := func(t core.Term) (defs []*core.Def) {
		core.WalkDeep(t, func(d *core.Def) bool {
			if d.Prop && !d.Library && !open(d) {
				defs = append(defs, d)
			}
			return !d.Library && open(d)
		}, func(core.Term) {})
		return defs
	}
	given := hidden(core.And(o.conditions()...))
	return slices.ContainsFunc(hidden(o.goal), func(d *core.Def) bool { return !slices.Contains(given, d) })
}
