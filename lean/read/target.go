package read

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/lean/settings"
	"github.com/tightspec/tightspec/verdict"
)

// The subjects of the further determined results of a target.
const (
	WithinHypotheses = "within-hypotheses"
	ProvedTheorems   = "proved-theorems"
)

// A Target is one or more Lean functions, and the spec that theorems give them.
type Target struct {
	// Spec is nil where the signature does not translate. Result then says so.
	Spec   *core.Spec
	Result verdict.Result

	choice
	unit            *unit
	general, sample *draft
	unsaid          string // where no theorem applies, if they all share hypotheses
	unread          bool   // part of the body does not translate, though it is all there
}

func (u *unit) target(c choice) (t *Target) {
	t = &Target{choice: c, unit: u}
	pos := u.posOf(c)
	unread := verdict.Ask(pos, c.name(), verdict.Determined, "")
	unread.Advisory = c.caller != ""
	// A failure of the tool on one function must not cost a corpus its other results.
	defer func() {
		if cause := recover(); cause != nil {
			t = &Target{choice: c, Result: verdict.Alone(unread.Panicked(cause))}
		}
	}()
	var err error
	t.general, err = u.draft(c, false)
	if err == nil {
		t.Spec, err = t.general.finish()
	}
	if err != nil {
		if input, ok := errors.AsType[*core.Error](err); ok {
			u.Errors = append(u.Errors, input)
			return nil
		}
		t.Result = verdict.Alone(unread.Unknown("its signature cannot be read: %s", words.FirstLine(err.Error())))
		return t
	}
	if c.functions[0].Sample != nil || c.record != nil && slices.ContainsFunc(c.functions, isPolymorphic) {
		t.sample, err = u.draft(c, true)
		if err == nil {
			t.Spec.Sample, err = t.sample.finish()
		}
		if err == nil {
			for _, v := range t.Spec.Variants {
				same := func(s core.Variant) bool { return s.Subject == v.Subject }
				if i := slices.IndexFunc(t.Spec.Sample.Variants, same); i >= 0 {
					v.Spec.Sample = t.Spec.Sample.Variants[i].Spec
				}
			}
		}
	}
	if shared := t.general.shared(); len(shared) > 0 && u.options.AssumeHypotheses {
		u.note(pos, "%s: taken as preconditions: %s", c.name(), core.Format(t.Spec.Fold(core.All(shared))))
	} else if len(shared) > 0 && t.general.mayExclude(shared) {
		t.unsaid = core.Format(core.Not(t.Spec.Fold(core.All(shared))))
		if particular := t.general.particular(); len(particular) > 0 {
			t.unsaid += ", except by " + strings.Join(particular, " and ")
		}
	}
	t.unread = t.general.needsRunning()
	u.describe(t)
	return t
}

func isPolymorphic(f *function) bool { return f.Sample != nil }

// finish returns the whole spec of the draft, with its variants.
func (d *draft) finish() (*core.Spec, error) {
	lost := d.dropLost()
	shared := d.shared()
	var assumed []core.Clause
	if d.options.AssumeHypotheses {
		assumed, shared = shared, nil
	}
	proved := !slices.ContainsFunc(d.theorems, func(t *theorem) bool { return !t.clean })
	if d.record != nil {
		d.implementInterface()
	} else {
		d.implement(proved && !lost && !d.predicate)
	}
	if err := d.addOthers(); err != nil {
		return nil, err
	}
	spec := d.specOf(anyClaim, assumed)
	if len(shared) > 0 {
		spec.Variants = append(spec.Variants, core.Variant{Subject: WithinHypotheses, Spec: d.specOf(anyClaim, shared)})
	}
	isUnproved := func(t *theorem) bool { return t.Kind != isAxiom && !t.clean }
	isProved := func(c claim) bool { return c.source.clean && choice{functions: d.judged()}.includes(c.source.Reaches) }
	if slices.ContainsFunc(d.theorems, isUnproved) && slices.ContainsFunc(d.claims, isProved) {
		variant := d.specOf(isClean, assumed)
		own := core.Implementation{Name: d.name(), Pos: spec.Pos, Bodies: d.implementation(), Proved: true, Own: true}
		variant.Implementations = []core.Implementation{own}
		spec.Variants = append(spec.Variants, core.Variant{Subject: ProvedTheorems, Spec: variant})
	}
	d.gather(spec)
	spec.Waivers = d.waivers()
	return spec, nil
}

func anyClaim(claim) bool { return true }

// isClean reports whether a claim needs no further proof. An axiom is all that an opaque constant has for a body.
func isClean(c claim) bool { return c.source.clean || c.source.Kind == isAxiom }

func (d *draft) claimsThat(keep func(claim) bool) []claim {
	return lo.Filter(d.claims, func(c claim, _ int) bool { return keep(c) })
}

// specOf returns the spec that the claims make which pass keep, with its circle.
func (d *draft) specOf(keep func(claim) bool, assumed []core.Clause) *core.Spec {
	claims := d.claimsThat(keep)
	spec := d.spec(claims, assumed)
	spec.Circle = d.circle(claims, assumed, keep)
	return spec
}

func (d *draft) implement(proved bool) {
	if bodies := d.implementation(); proved || bodies != nil {
		own := core.Implementation{Name: d.name(), Pos: d.base.Pos, Bodies: bodies, Proved: proved, Own: true}
		d.base.Implementations = []core.Implementation{own}
	}
}

// dropLost records the theorems that may be about the functions and that Lean
// could not state, and reports whether there are any.
func (d *draft) dropLost() bool {
	lost := d.lost(d.choice)
	d.base.Dropped = append(d.base.Dropped, lost...)
	return len(lost) > 0
}

func (u *unit) lost(c choice) (all []core.Omission) {
	for _, f := range u.files {
		if f.reply == nil {
			if c.named(f.source.Source) {
				const reason = "Lean could not read this file, which names the function"
				pos := core.Pos{File: f.source.Path}
				all = append(all, core.Omission{Name: pos.File, Pos: pos, Reason: reason})
			}
			continue
		}
		for _, fault := range f.reply.Faults {
			pos := f.pos(fault.Line, fault.Column)
			switch {
			case fault.Within != "":
			case c.record != nil && c.named(fault.Command):
				name := fmt.Sprintf("the declaration at line %d", pos.Line)
				all = append(all, core.Omission{Name: name, Pos: pos, Reason: "it does not compile"})
			case !c.predicate && c.named(fault.Statement):
				name := fmt.Sprintf("the theorem at line %d", pos.Line)
				all = append(all, core.Omission{Name: name, Pos: pos, Reason: "its statement does not compile"})
			}
		}
	}
	return all
}

// named reports whether the text has the last part of the name of one of the functions, or of their record.
func (c choice) named(text string) bool {
	names := namesOf(c.functions)
	if c.record != nil {
		names = append(names, c.record.Name)
	}
	return slices.ContainsFunc(names, func(name string) bool {
		return strings.Contains(text, name[strings.LastIndexByte(name, '.')+1:])
	})
}

// waiversOf returns the waivers under a name in the settings. One that has no subject gets this one.
func (u *unit) waiversOf(name, subject string) (all []core.Waiver) {
	for _, w := range u.settings.Of(name).Waivers {
		w.Subject = cmp.Or(w.Subject, subject)
		all = append(all, w)
	}
	return all
}

func (d *draft) waivers() (all []core.Waiver) {
	for _, f := range d.judged() {
		for _, w := range d.waiversOf(f.Name, "") {
			if d.record != nil {
				w.Function = f.Name
			}
			all = append(all, w)
		}
	}
	if d.record != nil {
		all = append(all, d.waiversOf(d.record.Name, "")...)
	}
	for _, t := range d.theorems {
		if d.predicate && d.record == nil {
			all = append(all, d.waiversOf(t.Name, "")...)
		} else if d.isAbout(t) {
			all = append(all, d.waiversOf(t.Name, t.Name)...)
		}
	}
	return all
}

// Concerns reports whether name is one of the target's functions or theorems.
func (t *Target) Concerns(name string) bool {
	return slices.Contains(namesOf(t.functions), name) || t.record != nil && t.record.Name == name ||
		slices.ContainsFunc(t.theorems, func(th *theorem) bool { return th.Name == name })
}

// Annotate adds to the results of the target's spec what only the Lean source can tell.
func (t *Target) Annotate(results []verdict.Result) {
	for i, r := range results {
		if t.sharesFields && r.Check == verdict.Determined {
			r.Details = append(slices.Clip(r.Details), "this is so in the interface "+t.record.Name)
			results[i].Details = r.Details
		}
		if t.caller != "" && !isFaultOfTheorem(r) {
			results[i].Advisory = true
			if r.Check == verdict.Determined && r.Verdict() == verdict.Refuted {
				r.Details = append(slices.Clip(r.Details),
					t.caller+" calls it, so its theorems may be only steps in that one's proof")
				results[i].Details = r.Details
			}
		}
		isGap := r.Check == verdict.Determined && r.Subject == "" && r.Verdict() == verdict.Refuted
		if isGap && len(t.aside) > 0 && len(t.theorems) == 0 {
			r.Details = append(slices.Clip(r.Details), "set aside, as it only repeats the definition: "+t.asideNames())
			results[i].Details = r.Details
		}
		switch {
		case r.Check == verdict.RejectsStubs && r.Subject == ProvedTheorems && r.Verdict() == verdict.Refuted:
			results[i].Message += ", as far as that is proved"
		case r.Check != verdict.Determined || r.Verdict() == verdict.Proved || r.Moot():
		case r.Subject == "" && t.unsaid != "":
			results[i].Details = append(r.Details, "nothing is said when "+t.unsaid+
				"; if that is meant, declare it under `requires` in "+settings.FileName+", or pass --assume-hypotheses")
		case r.Subject == WithinHypotheses && r.Verdict() == verdict.Refuted:
			results[i].Message += ", even where the hypotheses of its theorems hold"
		case r.Subject == ProvedTheorems && r.Verdict() == verdict.Refuted:
			results[i].Message += " by those of its theorems that are proved"
		}
	}
}

func (t *Target) asideNames() string {
	return words.List(lo.Map(t.aside, func(th *theorem, _ int) string { return th.Name }))
}

// isFaultOfTheorem reports whether r shows a theorem to be vacuous or false, which counts whoever calls its function.
func isFaultOfTheorem(r verdict.Result) bool {
	ofSpec := []string{
		verdict.Determined, verdict.RejectsStubs, verdict.Reachable, verdict.Nondegenerate, verdict.WellDefined,
	}
	return r.Verdict() == verdict.Refuted && !slices.Contains(ofSpec, r.Check)
}

// Found reports whether the target was found among the theorems, and named by no flag or setting of specs.
func (t *Target) Found() bool { return !t.predicate && !t.unit.options.isAsked() }

// NeedsRunning reports whether Lean could run the function, where its translation cannot be run.
func (t *Target) NeedsRunning() bool { return t.unread }

// Key returns all that bears on the results of t and is no part of its spec.
func (t *Target) Key() string {
	key := fmt.Sprintln(t.unsaid, t.unread, t.caller, t.sharesFields, t.name(), t.Found(), t.SpeaksForItself())
	key += t.asideNames()
	for _, f := range t.functions {
		key += fmt.Sprintln(f.Constant, f.Meaning, sourceOf(t.unit.settings.Of(f.Name)))
	}
	for _, th := range t.theorems {
		key += fmt.Sprintln(th.ID, th.Meaning, th.clean)
	}
	return key
}

// Files returns those in which Lean is asked about t.
func (t *Target) Files() []*File {
	return lo.Uniq(lo.Map(t.theorems, func(th *theorem, _ int) *File { return th.file }))
}
