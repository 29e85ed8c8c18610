package read

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
)

// This file writes a proposed clause as its author would: a theorem with binders, or a predicate on a record.
// Reading has erased some types, so the text may not compile. Whoever offers it asks Lean first.

func (d *draft) notation() Notation {
	n := Notation{unnamed: d.predicate && d.record == nil}
	first := lo.FirstOr(d.theorems, &theorem{})
	if d.record == nil {
		n.statics = staticsOf(first.Text)
		return n
	}
	n.record, n.types = d.record.Name, d.record.Types
	n.stem = regexp.MustCompile(`^(.*\.)?([^._]*_)?`).FindString(first.Name)
	if slices.Contains(d.record.Own, first.ID) {
		n.stem = n.record + "."
	}
	return n
}

func typeVariable(i int) string {
	return lo.NthOr([]string{"α", "β", "γ", "δ"}, i, fmt.Sprint("α", i))
}

var (
	leadingStatics = regexp.MustCompile(`^∀((?:\s+(?:\{[^{}:]+: (?:Type|Sort)[^{}]*\}|\[[^\[\]]*\]))+)`)
	typeBinder     = regexp.MustCompile(`\{([^{}:]+): (Type|Sort)[^{}]*\}`)
	instanceName   = regexp.MustCompile(`\[inst[^ ]* : `)
	word           = regexp.MustCompile(`[^\s(){}\[\]]+`)
)

// staticsOf returns the type and instance binders that open a printed statement, with the reader's names for the types.
func staticsOf(statement string) string {
	binders := strings.Join(strings.Fields(lo.LastOrEmpty(leadingStatics.FindStringSubmatch(statement))), " ")
	var names []string
	for _, found := range typeBinder.FindAllStringSubmatch(binders, -1) {
		names = append(names, strings.Fields(found[1])...)
	}
	binders = instanceName.ReplaceAllString(typeBinder.ReplaceAllString(binders, "{$1: $2 _}"), "[")
	return word.ReplaceAllStringFunc(binders, func(name string) string {
		if i := slices.Index(names, name); i >= 0 {
			return typeVariable(i)
		}
		return name
	})
}

// Clause states c as a theorem, or as a predicate on the record. There is none where a law's calls
// would take proofs, or where the text could compute in a Fin or a UInt8 what was checked in Nat.
func (n Notation) Clause(spec *core.Spec, c core.Clause, law bool) (text, section string) {
	takesProofs := law && slices.ContainsFunc(spec.Requires(), IsProofParameter)
	if n.unnamed || takesProofs || hasInvariant(spec) && computes(c.Term) {
		return "", ""
	}
	if n.record != "" {
		return n.predicate(spec, c), ""
	}
	f := spec.Functions[0]
	name := f.Var.Name + "_" + c.Name
	if len(spec.Functions) > 1 { // the clause's name has its function's
		name = f.Var.Name[:strings.LastIndexByte(f.Var.Name, '.')+1] + c.Name
	}
	if law {
		return n.theorem(spec, name, nil, nil, c.Term), ""
	}
	requires := lo.Reject(f.Requires, func(c core.Clause, _ int) bool { return c.Typing })
	return n.theorem(spec, name, f.Params, requires, f.Giving(f.Call(), c.Term)), ""
}

func hasInvariant(spec *core.Spec) bool {
	hypotheses := lo.FlatMap(spec.Theorems, func(t core.Theorem, _ int) []core.Clause { return t.Hypotheses })
	return slices.ContainsFunc(slices.Concat(spec.Clauses(), hypotheses), func(c core.Clause) bool { return c.Typing })
}

// computes reports whether t has arithmetic, or a numeral other than 0.
func computes(t core.Term) bool {
	return core.Contains(t, func(part core.Term) bool {
		lit, isLit := part.(*core.Lit)
		prim, isPrim := part.(*core.Prim)
		reads := isPrim && slices.Contains([]core.Op{core.OpLength, core.OpIndex, core.OpNth}, prim.Op)
		return part.Type().Numeric() && (isPrim && !reads || isLit && lit.Value.(core.Int).Sign() != 0)
	})
}

// theorem writes ∀ params, requires → t, with the variables and the conditions that open t as binders too.
func (n Notation) theorem(spec *core.Spec, name string, params []*core.Var, requires []core.Clause,
	t core.Term) string {
	var taken []string
	claim := func(name string) string {
		name = core.Primed(name, func(quoted string) bool { return slices.Contains(taken, quoted) })
		taken = append(taken, name)
		return name
	}
	for _, v := range slices.Concat(spec.Unknowns(), params) {
		claim(v.Name)
	}
	vars, guards := slices.Clone(params), []core.Term{}
	for {
		if q, ok := t.(*core.Quant); ok && !q.Exists {
			v := &core.Var{Name: claim(q.Var.Name), T: q.Var.T}
			vars, t = append(vars, v), core.Replace(q.Body, []*core.Var{q.Var}, []core.Term{v})
		} else if sides, ok := core.Operands(t, core.OpImplies); ok {
			guards, t = append(guards, core.Conjuncts(sides[0])...), sides[1]
		} else {
			break
		}
	}
	head := lo.Compact(append([]string{"theorem", core.Quote(name), n.statics}, binders(vars)...))
	proofs := map[string]string{}
	for _, pre := range requires {
		proofs[pre.Name] = claim("pre")
		head = append(head, fmt.Sprintf("(%s : %s)", proofs[pre.Name], strings.Join(strings.Fields(pre.Text), " ")))
	}
	format := func(t core.Term) string {
		return formatWithProofs(spec, t, func(pre core.Clause) string { return proofs[pre.Name] })
	}
	for _, guard := range guards {
		head = append(head, fmt.Sprintf("(%s : %s)", claim("h"), format(guard)))
	}
	return strings.Join(head, " ") + " :\n    " + format(t) + " := by\n  sorry"
}

// binders returns (a b : T) (c : U).
func binders(vars []*core.Var) (groups []string) {
	var names []string
	for i, v := range vars {
		names = append(names, core.Quote(v.Name))
		if i+1 == len(vars) || !vars[i+1].T.Equal(v.T) {
			groups = append(groups, fmt.Sprintf("(%s : %s)", strings.Join(names, " "), v.T))
			names = nil
		}
	}
	return groups
}

// predicate writes a law of an interface. One about the fields of an inner record is a predicate on that.
func (n Notation) predicate(spec *core.Spec, c core.Clause) string {
	fields := lo.Filter(spec.Unknowns(), func(v *core.Var, _ int) bool { return core.Mentions(c.Term, v) })
	owner := n.record
	if name := lo.FirstOr(fields, &core.Var{}).Name; !strings.HasPrefix(name, owner+".") {
		owner = name[:max(strings.LastIndexByte(name, '.'), 0)]
	}
	binds := func(name string) bool {
		return core.Contains(c.Term, func(q *core.Quant) bool { return q.Var.Name == name })
	}
	self := core.Primed("impl", binds)
	projections := map[*core.Var]core.Term{}
	for _, v := range fields {
		path, ok := strings.CutPrefix(v.Name, owner+".")
		if !ok {
			return ""
		}
		projections[v] = &core.Var{Name: self + "." + path, T: v.T}
	}
	head := []string{"def", core.Quote(n.stem + c.Name)}
	types := lo.Times(n.types, typeVariable)
	if n.types > 0 {
		head = append(head, "{"+strings.Join(types, " ")+" : Type}")
	}
	record := strings.Join(append([]string{core.Quote(owner)}, types...), " ")
	head = append(head, fmt.Sprintf("(%s : %s)", self, record))
	return strings.Join(head, " ") + " : Prop :=\n  " + core.Format(core.Subst(c.Term, projections))
}
