package read

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
)

// A draft is a choice in core terms, at general types or as a sample. Specs are cut from it.
type draft struct {
	*scope
	choice
	sample bool

	base     core.Spec     // all but what the theorems say
	declared []core.Clause // the preconditions from the settings
	claims   []claim
}

// A claim is a theorem that translated.
type claim struct {
	core.Theorem
	source *theorem
}

func (u *unit) draft(c choice, sample bool) (*draft, error) {
	d := &draft{scope: &scope{unit: u, entries: map[string]*entry{}}, choice: c, sample: sample}
	d.generic = c.predicate && (c.record == nil || len(c.record.Own) == 0)
	d.base = core.Spec{Pos: u.posOf(c), Library: u.library, Notation: d.notation()}
	d.base.Types = c.functions[0].at(sample).Types
	for _, f := range c.functions {
		if err := d.declare(f); err != nil {
			return nil, err
		}
	}
	for _, t := range c.theorems {
		d.add(t)
	}
	// A theorem that is set aside is no part of the spec, but its hypotheses can clash all the same.
	for _, t := range c.aside {
		c, err := d.claim(t)
		if err == nil && slices.ContainsFunc(c.Hypotheses, func(h core.Clause) bool { return !h.Typing }) {
			d.base.Theorems = append(d.base.Theorems, c.Theorem)
		}
	}
	d.base.WrittenOut = slices.Clone(d.writtenOut)
	d.base.Derivations = d.derivations()
	d.base.Obligations = u.obligations(c)
	d.readTests()
	d.markInterface()
	return d, d.findObservers()
}

// posOf returns the place of a choice: that of its first function or, outside the files that were read, of a theorem.
func (u *unit) posOf(c choice) core.Pos {
	pos := u.pos(c.functions[0].Place)
	for _, t := range c.theorems {
		pos = cmp.Or(pos, u.pos(t.Place))
	}
	return cmp.Or(pos, core.Pos{File: c.functions[0].file.source.Path})
}

// add makes a theorem a claim of the draft, or records why it is left out.
func (d *draft) add(t *theorem) {
	c, err := d.claim(t)
	switch {
	case t.at(d.sample).Statics > d.staticsFor(t):
		// Fixing a type or an instance that the function does not have would weaken the theorem.
		d.dropTheorem(t, "it has type or instance variables that the function has not")
		// Its hypotheses can clash all the same.
		if err == nil && d.isAbout(t) {
			d.base.Theorems = append(d.base.Theorems, c.Theorem)
		}
	case err == nil:
		d.claims = append(d.claims, c)
	case !d.saysNothing(t, err):
		d.dropTheorem(t, err.Error())
	}
}

// staticsFor returns how many type and instance variables each of the functions has that t speaks of.
func (d *draft) staticsFor(t *theorem) int {
	spoken := d.functions[:1]
	if d.record != nil && len(t.Mentions) > 0 {
		spoken = lo.Filter(d.functions, func(f *function, _ int) bool { return slices.Contains(t.Mentions, f.ID) })
	}
	return lo.Min(lo.Map(spoken, func(f *function, _ int) int { return f.at(d.sample).Statics }))
}

func (d *draft) dropTheorem(t *theorem, reason string) {
	reached := t.Reaches
	if d.record != nil {
		reached = t.Mentions
	}
	functions := lo.Filter(d.functions, func(f *function, _ int) bool { return slices.Contains(reached, f.ID) })
	d.drop(t.Name, d.pos(t.Place), reason)
	d.base.Dropped[len(d.base.Dropped)-1].Functions = namesOf(functions)
}

func (d *draft) drop(name string, pos core.Pos, reason string) {
	d.base.Dropped = append(d.base.Dropped, core.Omission{Name: name, Pos: pos, Reason: words.FirstLine(reason)})
}

// resultType names the clause that a function's result has its type.
const resultType = "the type of the result"

// declare makes f an unknown, with the conditions that its type and its settings give it.
func (d *draft) declare(f *function) error {
	s, pos := f.at(d.sample), cmp.Or(d.pos(f.Place), d.base.Pos)
	if s.Body == nil {
		return errors.New(s.Reason)
	}
	b := d.fixed.builder(pos)
	params, err := each(s.Vars, b.bind)
	if err != nil {
		return err
	}
	nameApart(params)
	result, err := d.typeOf(s.Result)
	if err != nil {
		return err
	}
	fn := core.NewFunction(f.Name, pos, params, result)
	fn.Own, fn.Auxiliary = d.own(s.Body.Name, params), slices.Contains(d.auxiliary, f)
	d.base.Functions = append(d.base.Functions, fn)
	d.keys, d.vars = append(d.keys, s.Body.Name), append(d.vars, fn.Var)

	requires, err := b.conditions(s.Conditions)
	if err != nil {
		return err
	}
	var ensures []core.Clause
	if s.Invariant != nil {
		holds, err := b.term(s.Invariant)
		if err != nil {
			return err
		}
		ensures = append(ensures, core.Clause{Name: resultType, Pos: pos, Typing: true,
			Term: simplify(core.App(holds, fn.Result))})
	}
	fn.Requires, fn.Ensures = requires, ensures
	declared, err := d.configure(b, f, fn)
	if len(d.functions) == 1 {
		d.declared = declared
		return err
	}
	// In a spec of several functions, all that is said of the results is said by laws.
	d.base.Laws = append(d.base.Laws, fn.Closed()...)
	fn.Requires, fn.Ensures = append(requires, declared...), nil
	return err
}

// nameApart gives each parameter a name of its own, which a definition by cases leaves out.
func nameApart(params []*core.Var) {
	taken := []string{"result"}
	for _, p := range params {
		name := p.Name
		for n := 2; slices.Contains(taken, p.Name); n++ {
			p.Name = fmt.Sprintf("%s%d", name, n)
		}
		taken = append(taken, p.Name)
	}
}

// configure reads the settings of f, which Lean has elaborated. It gives fn its up_to, and returns the requires.
func (d *draft) configure(b *builder, f *function, fn *core.Function) (declared []core.Clause, err error) {
	s, setting := f.at(d.sample), d.settings.Of(f.Name)
	for i, c := range s.Requires {
		required, err := b.setting(f, c, setting.Requires[i].Pos)
		if err != nil {
			return nil, err
		}
		declared = append(declared, required)
	}
	fn.UpToObservers = setting.UpToObservers()
	if s.UpTo == nil {
		return declared, nil
	}
	// Without a setting it is Lean's equality, on a type where core's is finer.
	pos := d.base.Pos
	if setting.UpTo != nil {
		pos = setting.UpTo.Pos
	}
	upTo, err := b.setting(f, s.UpTo, pos)
	upTo.Name, fn.UpTo = "up_to", &upTo
	return declared, err
}

// setting reads a term of the settings of f, which stands at pos.
func (b *builder) setting(f *function, c *condition, pos core.Pos) (core.Clause, error) {
	if c.Term == nil {
		return core.Clause{}, &core.Error{Pos: pos, Message: c.Name + " of " + f.Name + ": " + c.Reason}
	}
	b.pos = pos
	t, err := b.formula(c.Term)
	return core.Clause{Name: c.Text, Pos: pos, Term: t, Text: c.Text}, err
}

// conditions reads hypotheses or preconditions. One that does not translate is opaque, never dropped.
func (b *builder) conditions(all []*condition) (clauses []core.Clause, err error) {
	for _, c := range all {
		clause := core.Clause{Name: cmp.Or(c.Name, c.Text), Pos: b.pos, Text: c.Text, Typing: c.Typing}
		if c.Term != nil {
			clause.Term, err = b.formula(c.Term)
		} else {
			clause.Term, err = b.standIn(c)
		}
		if err != nil {
			return nil, err
		}
		if !core.IsBool(clause.Term, true) {
			clauses = append(clauses, clause)
		}
	}
	return clauses, nil
}

func (b *builder) standIn(c *condition) (core.Term, error) {
	var vars []*core.Var
	for _, id := range c.Needs {
		vars = append(vars, b.vars[id])
	}
	if b.among(c.Reaches...) || slices.Contains(vars, nil) {
		return nil, errors.New(c.Reason)
	}
	key := fmt.Sprint(c.Identity, c.Text, c.Reaches, core.TypesOf(vars))
	if b.standIns[key] == nil {
		name := "(" + c.Text + ")"
		d := &core.Def{Name: name, Pos: b.pos, Params: core.Fresh(vars), Result: core.BoolType, Prop: true}
		b.standIns[key], b.opaque[d] = d, c.Reason
	}
	call := &core.Call{Def: b.standIns[key], Args: core.Terms(vars)}
	if !c.Typing {
		call.Pos = b.pos
	}
	return call, nil
}

func (d *draft) claim(t *theorem) (c claim, err error) {
	s := t.at(d.sample)
	if s.Body == nil {
		return c, errors.New(s.Reason)
	}
	b := d.builder(d.pos(t.Place))
	c = claim{Theorem: core.Theorem{Name: t.Name, Pos: b.pos}, source: t}
	c.Vars, err = each(s.Vars, b.bind)
	if err == nil {
		c.Hypotheses, err = b.conditions(s.Conditions)
	}
	if err == nil {
		c.Conclusion, err = b.formula(s.Body)
	}
	return c, err
}

// saysNothing reports whether a theorem that failed with err is a fact about other types than the sample's.
func (d *draft) saysNothing(t *theorem, err error) bool {
	s := t.at(d.sample)
	return errors.Is(err, errOtherTypes) && d.sample && s.Statics == 0 && !d.callsUnknown(s)
}

func (d *draft) callsUnknown(s *statement) bool {
	var calls func(n *node) bool
	calls = func(n *node) bool {
		isUnknown := func(key string) bool { return slices.Contains(d.keys, key) }
		if n == nil {
			return true
		}
		if n.Kind == "call" && (isUnknown(n.Name) || slices.ContainsFunc(d.callees(n.Name), isUnknown)) {
			return true
		}
		return slices.ContainsFunc(n.Args, calls)
	}
	return calls(s.Body) || slices.ContainsFunc(s.Conditions, func(c *condition) bool { return calls(c.Term) })
}
