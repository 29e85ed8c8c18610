package suggest

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
)

// maxCaseValues limits the results that are tried for a missing case.
const maxCaseValues = 8

// missingCases returns clauses for the inputs of which no statement about f speaks:
// those that fail the conditions of all, or that have a constructor which none names.
func missingCases(f *core.Function, said []statement) (drafts []draft) {
	general := onParams(f, said)
	var outside []core.Term
	for _, s := range general {
		outside = core.AppendNew(outside, core.Not(core.And(s.onInput(f)...)))
	}
	if len(outside) > 0 && !has(outside, core.False) {
		drafts = append(drafts, caseOf(f, "otherwise", over(f, nil, outside, core.True), with{}))
	}
	if len(general) > 0 {
		return drafts
	}
	calls := lo.FlatMap(said, func(s statement, _ int) [][]core.Term { return callsOf(f, s.formula()) })
	for i, v := range f.Params {
		named := lo.FilterMap(calls, func(args []core.Term, _ int) (int, bool) {
			made, ok := core.Opened(args[i]).(*core.Construct)
			return lo.FromPtr(made).Ctor, ok
		})
		if len(named) == 0 {
			continue
		}
		for n, ctor := range v.T.Ctors() {
			if slices.Contains(named, n) {
				continue
			}
			fields := core.VarsOf("x", v.T.Fields(n))
			at := with{v: &core.Construct{T: v.T, Ctor: n, Args: core.Terms(fields)}}
			drafts = append(drafts, caseOf(f, ctor.Name, over(f, fields, nil, core.True), at))
		}
	}
	return drafts
}

// caseOf returns a draft that gives f a plain result where the guards of s hold, with some parameters fixed.
func caseOf(f *core.Function, name string, s statement, fixed with) draft {
	d := draft{role: MissingCase, name: name, f: f}
	var outcomes []core.Term
	if t := f.Result.T; t.Is(core.ExceptData) {
		e := &core.Var{Name: "e", T: t.Fields(0)[0]}
		failure := &core.Construct{T: t, Args: []core.Term{e}}
		outcomes = append(outcomes, core.Exists([]*core.Var{e}, core.Eq(f.Call(), failure)))
	}
	for _, value := range lo.Slice(plain(f, f.Result.T), 0, maxCaseValues) {
		outcomes = append(outcomes, core.Eq(f.Call(), value))
	}
	for _, outcome := range outcomes {
		s.Body = outcome
		d.versions = append(d.versions, s.with(fixed))
	}
	return d
}
