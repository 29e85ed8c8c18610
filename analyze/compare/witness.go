package compare

import (
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/verdict"
)

func (e *entailer) found(want demand, search verdict.Evidence, input core.Bindings) Entailment {
	return Entailment{Evidence: search, Broken: want.clause, Part: want.part.Term(),
		Witness: &verdict.Witness{Input: input, Clauses: []string{want.clause.Name}}}
}

// onInput reports a result on an input that breaks want.
func (e *entailer) onInput(want demand, a verdict.Evidence) Entailment {
	out := e.found(want, a, a.Example().Only(want.f.Params))
	out.result(e, want, a.Example().Of(want.f.Result), a.Example())
	return out
}

// byFunction reports whole functions that break want.
func (e *entailer) byFunction(want demand, c check.Counter) Entailment {
	out := e.found(want, c.Evidence, c.Example())
	out.Shown = c.Calls
	if c.Solution == nil {
		out.Shown = each(c.Calls, func(calls string) string { return "some function meets it, and " + calls })
		return out
	}
	if want.f != nil {
		fn := c.Solution.Fns[slices.Index(e.Unknowns(), want.f.Var)]
		if v, err := eval.Run(want.f.Of(fn), c.Example()); err == nil {
			out.Witness.Input = c.Example().Only(want.f.Params)
			out.result(e, want, v, c.Example())
		}
	}
	out.Witness.Functions = []verdict.Solution{*c.Solution}
	out.Shown = slices.Concat(e.inquiry.Describe("it is met by", *c.Solution), out.Shown)
	return out
}

// result records what the spec allows on the witness's input.
func (out *Entailment) result(e *entailer, want demand, result core.Value, example core.Bindings) {
	w, t := out.Witness, want.f.Result.T
	w.Results, w.ResultType = []core.Value{result}, t
	text := fmt.Sprintf("%sit allows %s", words.On(w.Input), core.FormatValue(result, t))
	if want.other != nil {
		w.Results, out.Part = append(w.Results, example.Of(want.other)), nil
		text += fmt.Sprintf(", and counts %s as the same", core.FormatValue(example.Of(want.other), t))
	}
	out.Shown = []string{text}
	for _, c := range e.own(want.f).Requires {
		for _, part := range core.Conjuncts(c.Term) {
			if holds, _ := eval.Run(part, w.Input); holds == core.Bool(false) {
				const format = "it leaves that input out, by the precondition %s: %s"
				out.Shown = append(out.Shown, fmt.Sprintf(format, c.Name, core.Format(part)))
				return
			}
		}
	}
}
