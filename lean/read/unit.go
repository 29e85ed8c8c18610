package read

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/audit"
	"github.com/tightspec/tightspec/lean/settings"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/verdict"
)

// An Outcome is the specs of some files.
type Outcome struct {
	Remarks
	Targets      []*Target
	Declarations []*core.Declaration
	Callers      []*core.Function
	// Offered are the names and patterns with which --spec would judge the interfaces that were passed over.
	Offered []string
	// Waivers are those for axiom-clean, which belongs to no spec.
	Waivers []core.Waiver
	// Builds are the findings of Lean itself: a test that fails, a declaration that does not compile.
	Builds []verdict.Result
}

// A unit is the files whose theorems are judged together: a Lake project, or a file outside any.
type unit struct {
	*Remarks
	options  Options
	settings *settings.File
	files    []*File
	source   reply      // of all files. Its Theorems are only those that can be in a spec
	asserted []*theorem // all theorems, axioms and proof fields
	offered  []string   // see Outcome.Offered
	steps    map[string]audit.Step
	written  map[string]*dependent // by ID
	library  core.Library
	builtins map[string]*core.Type
	partials partials

	datas     map[string]*core.Data
	dataOrder []string
	calls     map[string][]string
	fixed     *scope               // in which nothing is unknown
	opaque    map[*core.Def]string // why
	standIns  map[string]*core.Def // for conditions that do not translate
	sites     map[core.Pos][]site  // by declaration
}

// Specs finds the targets of the files, and builds the spec of each. Complete
// says whether the files are all the Lean files under a folder.
func Specs(files []*File, options Options, complete func(dir string) bool) Outcome {
	var out Outcome
	var order []string
	grouped := map[string][]*File{}
	for _, f := range files {
		key := cmp.Or(toolchain.Root(f.source.Path), f.source.Path)
		if grouped[key] == nil {
			order = append(order, key)
		}
		grouped[key] = append(grouped[key], f)
		if !f.Elsewhere {
			out.Builds = append(out.Builds, f.builds()...)
		}
	}
	for _, key := range order {
		u := newUnit(grouped[key], options, &out.Remarks)
		var targets []*Target
		for _, choice := range u.choose() {
			if target := u.target(choice); target != nil {
				targets = append(targets, target)
			}
		}
		out.Targets = append(out.Targets, targets...)
		out.Declarations = append(out.Declarations, u.declarations(targets)...)
		out.Callers = append(out.Callers, u.callers()...)
		out.Offered = append(out.Offered, u.offered...)
		u.noteUnknowns()
	}
	out.noteApart(files)
	out.checkFlags(files, options, complete)
	out.checkSettings(slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return f.Elsewhere }), complete)
	return out
}

// noteApart says that files outside any project know nothing of each other.
func (o *Outcome) noteApart(files []*File) {
	loose := lo.CountBy(files, func(f *File) bool { return toolchain.Root(f.source.Path) == "" })
	if loose > 1 {
		o.note(core.Pos{}, "%d Lean files are in no Lake project, so each was read apart: "+
			"the theorems of one are no part of a spec in another", loose)
	}
}

func newUnit(files []*File, options Options, remarks *Remarks) *unit {
	u := &unit{
		Remarks:  remarks,
		options:  options,
		settings: files[0].settings,
		files:    files,
		library:  specfile.Library(),
		source:   reply{Definitions: map[string]*definition{}, Datas: map[string]*data{}},
		steps:    map[string]audit.Step{},
		datas:    map[string]*core.Data{},
		calls:    map[string][]string{},
		opaque:   map[*core.Def]string{},
		standIns: map[string]*core.Def{},
		sites:    map[core.Pos][]site{},
		partials: newPartials(),
	}
	u.builtins, u.fixed = builtins(u.library), &scope{unit: u, entries: map[string]*entry{}}
	for _, f := range files {
		if f.reply == nil {
			continue
		}
		u.addTheorems(f.reply.Theorems)
		u.source.Callers = append(u.source.Callers, f.reply.Callers...)
		u.source.Dependents = append(u.source.Dependents, f.reply.Dependents...)
		u.source.Unknowns = append(u.source.Unknowns, f.reply.Unknowns...)
		u.source.Specs = append(u.source.Specs, inSourceOrder(f.reply.Specs)...)
		for _, spec := range f.reply.Specs {
			spec.file = f
		}
		for _, r := range f.reply.Refused {
			u.reject(u.pos(r.Place), "--spec: %s", r.Reason)
		}
		for _, fn := range f.reply.Parameters {
			fn.isParameter = true
		}
		for _, fn := range slices.Concat(f.reply.Functions, f.reply.Parameters) {
			fn.file = f
			u.addFunction(fn)
		}
		u.addInterfaces(f)
		u.addSites(f.reply.Sites)
		maps.Copy(u.steps, f.reply.Audit.Steps)
		maps.Copy(u.source.Datas, f.reply.Datas)
		for key, d := range f.reply.Definitions {
			if known := u.source.Definitions[key]; known == nil || known.Body == nil {
				u.source.Definitions[key] = d
			}
		}
	}
	u.written = lo.KeyBy(u.source.Dependents, func(k *dependent) string { return k.ID })
	u.source.Unknowns = lo.UniqBy(u.source.Unknowns, func(c *unknown) string { return c.ID })
	slices.SortStableFunc(u.source.Functions, func(a, b *function) int {
		return cmp.Or(u.compare(a.Place, b.Place), cmp.Compare(a.ID, b.ID))
	})
	return u
}

// addFunction records a reading of a function. Of several, that which has read most stands: a
// later file may have the instances for a sample, or the definitions that the settings name.
func (u *unit) addFunction(fn *function) {
	i := slices.IndexFunc(u.source.Functions, func(known *function) bool { return known.ID == fn.ID })
	if i < 0 {
		u.source.Functions = append(u.source.Functions, fn)
	} else if fn.partsRead() > u.source.Functions[i].partsRead() {
		u.source.Functions[i] = fn
	}
}

func (f *function) partsRead() (n int) {
	for _, s := range []*statement{f.General, f.Sample} {
		if s != nil && s.Body != nil {
			parts := slices.Concat(s.Requires, s.Others, []*condition{s.UpTo})
			n += 1 + lo.CountBy(parts, func(c *condition) bool { return c != nil && c.Term != nil })
		}
	}
	return n
}

func (u *unit) addTheorems(theorems []*theorem) {
	for _, t := range inSourceOrder(theorems) {
		u.asserted = append(u.asserted, t)
		switch {
		case t.Kind != isTheorem || len(t.Mentions) == 0:
		case !t.Generated:
			u.source.Theorems = append(u.source.Theorems, t)
		case !t.file.Elsewhere:
			u.noteOn(report.Routine, u.pos(t.Place), "%s is in no spec: a command generated it", t.Name)
		}
	}
}

func inSourceOrder(theorems []*theorem) []*theorem {
	return slices.SortedFunc(slices.Values(theorems), func(a, b *theorem) int {
		return cmp.Or(a.Place.Line-b.Place.Line, a.Place.Column-b.Place.Column, cmp.Compare(a.Name, b.Name))
	})
}

func (u *unit) function(id string) *function {
	f, _ := lo.Find(u.source.Functions, func(f *function) bool { return f.ID == id })
	return f
}

// pos returns no place for what lies outside the given files.
func (u *unit) pos(p *place) core.Pos {
	for _, f := range u.files {
		if p != nil && f.reply != nil && f.reply.Module == p.Module {
			return f.pos(max(p.Line, 1), p.Column)
		}
	}
	return core.Pos{}
}

// compare orders places by their files and lines.
func (u *unit) compare(a, b *place) int {
	return cmp.Or(cmp.Compare(u.pos(a).File, u.pos(b).File), a.Line-b.Line)
}

// shownPath returns the path of the unit as a user would type it.
func (u *unit) shownPath() string {
	working, _ := os.Getwd() // without one, the path stays as it is
	if relative, err := filepath.Rel(working, u.path()); err == nil {
		return relative
	}
	return u.path()
}
