package certify

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/hazard"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/verdict"
)

// The types down to finding mirror TightspecClaims.lean.

type stateRequest struct {
	Target   read.Subject `json:"target"`
	Findings []finding    `json:"findings"`
}

// stated has goals of which any one confirms a finding. With none, Reason may say why.
type stated struct {
	Goals  []statedGoal
	Reason string
	// Witness is a digest of the witness as the file read it.
	Witness string
}

type statedGoal struct {
	Statement, Opening, Subterm string
	Abbrevs                     []string
}

type theorem struct {
	Name      string `json:"name"`
	Clean     bool   `json:"clean"`
	Pointwise bool   `json:"pointwise"`
}

type solution struct {
	Sources []string `json:"sources"`
	Own     bool     `json:"own"`
	Record  string   `json:"record,omitempty"`
	Changes []string `json:"changes,omitempty"`
}

type binding struct {
	Name  string     `json:"name"`
	Value read.Value `json:"value"`
}

// A finding is a result about a Lean target, as Lean is to state it.
type finding struct {
	Claim        string       `json:"claim"`
	Theorems     []theorem    `json:"theorems"`
	Assumed      string       `json:"assumed,omitempty"`
	Subject      *theorem     `json:"subject"`
	Precondition string       `json:"precondition,omitempty"`
	Function     int          `json:"function"`
	Input        []read.Value `json:"input"`
	Results      []read.Value `json:"results"`
	Solutions    []solution   `json:"solutions"`
	Site         string       `json:"site"`
	Variables    []binding    `json:"variables"`

	doc    string // of the theorem
	fault  string // what is wrong with the Site, if the claim is about one
	result int
}

// noStatement is the reason for a result that cannot be stated in a file.
const noStatement = "it has no statement in terms of your own definitions"

// A finder turns one result into a finding, going by the theorems of one file.
//
// A wrong claim is a different theorem, which Lean may well prove. So where it is
// not certain what a result means, as with two theorems of one name, there is no finding.
type finder struct {
	read.Outline
	finding
	r verdict.Result
	w *verdict.Witness
}

func findingOf(o read.Outline, file *read.File, r verdict.Result) (_ finding, ok bool) {
	f := &finder{Outline: o, r: r, w: cmp.Or(r.Witness, &verdict.Witness{})}
	// Lean is told the settings only of a function that is judged alone.
	if len(o.Functions) > 1 && slices.ContainsFunc(o.Functions, func(fn read.Function) bool { return fn.Declared }) {
		return finding{}, false
	}
	theorems := o.Theorems
	if r.Check == verdict.Satisfiable || r.Check == verdict.Nondegenerate {
		theorems = slices.Concat(theorems, o.Aside)
	}
	for _, t := range theorems {
		if t.File == file && (t.Clean || r.Subject != read.ProvedTheorems) {
			f.finding.Theorems = append(f.finding.Theorems, f.theorem(t))
		}
	}
	if len(o.Shared) > 0 && (r.Subject == read.WithinHypotheses || o.Assumed) {
		f.finding.Assumed = core.Format(core.Fun(o.Functions[0].Params, core.All(o.Shared)))
	}
	switch r.Check {
	case verdict.Satisfiable, verdict.Nondegenerate:
		ok = f.aboutPremises()
	case verdict.Reachable, verdict.WellDefined:
		ok = f.aboutSubterm()
	default:
		ok = f.aboutSpec()
	}
	return f.finding, ok
}

func (f *finder) theorem(t read.Theorem) theorem {
	ensures := func(c core.Clause) bool { return c.Name == t.Name }
	return theorem{t.Name, t.Clean, slices.ContainsFunc(f.Spec.Ensures(), ensures)}
}

func (f *finder) claim(name, format string, args ...any) {
	f.Claim, f.doc = name, fmt.Sprintf(format, args...)
}

// setSubject reports whether the result's subject names one theorem at most.
func (f *finder) setSubject() bool {
	for _, t := range slices.Concat(f.Outline.Theorems, f.Aside) {
		if t.Name == f.r.Subject && f.Subject != nil {
			return false
		} else if t.Name == f.r.Subject {
			f.Subject = new(f.theorem(t))
		}
	}
	return true
}

// setInput reports whether values has one for each parameter.
func (f *finder) setInput(values core.Bindings) bool {
	for _, p := range f.Functions[f.Function].Params {
		at := slices.IndexFunc(values, func(b core.Binding) bool { return b.Var.Name == p.Name })
		if at < 0 {
			return false
		}
		f.Input = append(f.Input, read.Value{Value: values[at].Value, T: values[at].Var.T})
	}
	return true
}

func (f *finder) addResult(v core.Value) {
	f.Results = append(f.Results, read.Value{Value: v, T: f.Functions[f.Function].Result.T})
}

func (f *finder) addSolution(s verdict.Solution) {
	sent := solution{Own: s.Name == f.Name && !f.Polymorphic && !f.IsPredicate}
	if !f.Polymorphic && slices.Contains(f.Records, s.Name) {
		sent.Record = s.Name
	}
	for i, fn := range f.Functions {
		sent.Sources = append(sent.Sources, fn.Source(s.Fns[i]))
	}
	f.Solutions = append(f.Solutions, sent)
}

// addSecond adds a solution as a change to the user's own functions if it is one, so that their theorems apply to it.
func (f *finder) addSecond(s verdict.Solution) {
	f.addSolution(s)
	first := f.Solutions[0]
	// A function with a precondition may take its proof, which the change does not give it.
	takesProofs := slices.ContainsFunc(f.Spec.Requires(), read.IsProofParameter)
	if s.Change == nil || !first.Own && first.Record == "" || takesProofs {
		return
	}
	unknowns := f.Spec.Unknowns()
	old := lo.Map(unknowns, func(v *core.Var, i int) core.Term {
		return &core.Var{Name: fmt.Sprint("old", i+1), T: v.T}
	})
	changes := make([]string, len(unknowns))
	for i, fn := range f.Functions {
		if s.Change[i] != core.Term(unknowns[i]) {
			changes[i] = fn.Source(core.Replace(s.Change[i], unknowns, old))
		}
	}
	f.Solutions[1].Changes = changes
}

func (f *finder) setVariables(values core.Bindings) {
	for _, b := range values {
		f.Variables = append(f.Variables, binding{b.Var.Name, read.Value{Value: b.Value, T: b.Var.T}})
	}
}

func (f *finder) aboutSpec() bool {
	r, w := f.r, f.w
	pointwise := len(f.Spec.Laws) == 0 && len(f.Functions) == 1
	if at := slices.IndexFunc(f.Functions, func(fn read.Function) bool { return fn.Var.Name == r.Function }); at >= 0 {
		f.Function = at
	} else { // the input is one of the function in which they differ
		takes := func(fn read.Function) bool { return len(fn.Params) > 0 && w.Input.Of(fn.Params[0]) != nil }
		f.Function = max(0, slices.IndexFunc(f.Functions, takes))
	}
	// That two results are not equal is less than that an observer tells them apart.
	byEquality := []string{"", read.WithinHypotheses, read.ProvedTheorems}
	observed := !slices.Contains(byEquality, r.Subject) || f.Functions[f.Function].UpToObservers
	switch {
	case r.Check == verdict.Determined && r.Verdict() == verdict.Refuted && observed:
	case r.Check == verdict.Determined && r.Verdict() != verdict.Refuted:
		f.claim("unique", "The theorems determine %s.", f.Name)
		// With the other functions' bodies in them, the theorems of a circle would prove too much.
		return pointwise && !f.Polymorphic && f.Spec.Circle == nil
	case r.Check == verdict.Determined && len(w.Functions) == 2:
		f.claim("twoSolutions", "Two functions meet the theorems about %s, and differ.", f.Name)
		if slices.Contains(r.Assumes, verdict.Conforms) {
			f.claim("changedSolution", "If one function meets the theorems about %s, so does another.", f.Name)
		}
		f.addSolution(w.Functions[0])
		f.addSecond(w.Functions[1])
		// What is assumed of a printed copy of the user's record may be false of the copy alone.
		ofCopy := f.Claim == "changedSolution" && f.IsInterface && f.Solutions[0].Record == ""
		return f.setInput(w.Input) && !ofCopy
	case r.Check == verdict.Determined && len(w.Results) == 2:
		f.claim("twoResults", "On one input, the theorems about %s allow two results.", f.Name)
		if !pointwise {
			f.claim("changedAnywhere", "A solution for %s stays one with either result on one input.", f.Name)
		}
		f.addResult(w.Results[0])
		f.addResult(w.Results[1])
		return f.setInput(w.Input)
	case r.Check == verdict.RejectsStubs && len(w.Functions) > 0:
		f.claim("solution", "A stub meets the theorems about %s.", f.Name)
		f.addSolution(w.Functions[0])
	case r.Check == verdict.Conforms && (r.Subject != f.Name || f.IsPredicate):
		named := func(impl core.Implementation) bool { return impl.Name == r.Subject && impl.Bodies != nil }
		if at := slices.IndexFunc(f.Spec.Implementations, named); at >= 0 {
			f.claim("breaks", "%s breaks a theorem.", r.Subject)
			f.addSolution(verdict.Solution{Name: r.Subject, Fns: f.Spec.Lambdas(f.Spec.Implementations[at].Bodies)})
		}
	case r.Check == verdict.Conforms && pointwise:
		f.claim("breaksAt", "On this input, %s breaks a theorem.", f.Name)
		return f.setInput(w.Input)
	case r.Check == verdict.Realizable && pointwise:
		f.claim("noResultAt", "On this input, the theorems about %s allow no result.", f.Name)
		return f.setInput(w.Input)
	case r.Check == verdict.Conforms:
		f.claim("breaks", "%s breaks a theorem.", f.Name)
	case r.Check == verdict.Realizable:
		f.claim("noSolution", "No function meets the theorems about %s.", f.Name)
	}
	return f.Claim != ""
}

// aboutPremises is for the preconditions, or the hypotheses of the theorem that is the subject.
// A polymorphic function is known at Int, which is no ground for a claim about all inputs.
func (f *finder) aboutPremises() bool {
	noun, ok := "The preconditions of "+f.Name, !f.Polymorphic
	if f.r.Subject != "" {
		noun = "The hypotheses of " + f.r.Subject
		ok = f.setSubject() && f.Subject != nil && slices.Contains(f.finding.Theorems, *f.Subject)
	}
	if f.r.Check == verdict.Satisfiable {
		f.claim("clash", "%s cannot all hold.", noun)
		return ok
	}
	if len(f.w.Input) != 1 {
		return false
	}
	f.claim("forced", "%s force %s.", noun, core.Format(f.w.Site))
	f.setVariables(f.w.Input)
	f.Site = core.Format(core.Fun([]*core.Var{f.w.Input[0].Var}, f.w.Site))
	return ok
}

func (f *finder) aboutSubterm() bool {
	clauses := f.Spec.Clauses()
	clauses = slices.DeleteFunc(clauses, func(c core.Clause) bool { return c.Typing || c.Name != f.r.Subject })
	if len(clauses) != 1 || f.w.Site == nil || !f.setSubject() {
		return false
	}
	f.Site = core.Format(f.w.Site)
	if f.Subject == nil {
		f.Precondition = f.r.Subject
	}
	f.doc = "The witness against " + f.r.Subject + " meets the other theorems."
	if f.r.Check == verdict.Reachable {
		f.Claim, f.fault = "dead", "cannot hold"
		return !f.Polymorphic
	}
	f.Claim, f.fault = "read", "reads out of range"
	if hazard.Divides(f.w.Site) {
		f.Claim, f.fault = "division", "divides by zero"
	}
	f.setVariables(f.w.Example)
	if f.w.Under != nil {
		f.addSolution(*f.w.Under)
	}
	if f.Subject != nil && !f.Subject.Pointwise {
		return true
	}
	isResult := func(b core.Binding) bool { return b.Var.Name == f.Functions[f.Function].Result.Name }
	if at := slices.IndexFunc(f.w.Example, isResult); at >= 0 {
		f.addResult(f.w.Example[at].Value)
	}
	return f.setInput(f.w.Example)
}
