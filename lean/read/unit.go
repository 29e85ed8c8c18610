package read

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/settings"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/specfile/spell"
	"github.com/tightspec/tightspec/verdict"
)

// An Outcome is the specs of some files.
type Outcome struct {
	Remarks
	Targets      []*Target
	Declarations []*core.Declaration
	Callers      []*core.Function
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
		out.Builds = append(out.Builds, f.builds()...)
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
		u.noteUnknowns()
	}
	out.checkFlags(files, options)
	out.checkSettings(files, complete)
	return out
}

func newUnit(files []*File, options Options, remarks *Remarks) *unit {
	u := &unit{
		Remarks:  remarks,
		options:  options,
		settings: files[0].settings,
		files:    files,
		library:  specfile.Library(),
		source:   reply{Definitions: map[string]*definition{}, Datas: map[string]*data{}},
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
		u.source.Unknowns = append(u.source.Unknowns, f.reply.Unknowns...)
		u.source.Specs = append(u.source.Specs, inSourceOrder(f.reply.Specs)...)
		for _, spec := range f.reply.Specs {
			spec.file = f
		}
		for _, r := range f.reply.Refused {
			u.reject(u.pos(r.Place), "--spec: %s", r.Reason)
		}
		for _, fn := range f.reply.Functions {
			if u.function(fn.ID) == nil {
				fn.file = f
				u.source.Functions = append(u.source.Functions, fn)
			}
		}
		u.addSites(f.reply.Sites)
		maps.Copy(u.source.Datas, f.reply.Datas)
		for key, d := range f.reply.Definitions {
			if known := u.source.Definitions[key]; known == nil || known.Body == nil {
				u.source.Definitions[key] = d
			}
		}
	}
	u.source.Unknowns = lo.UniqBy(u.source.Unknowns, func(c *unknown) string { return c.ID })
	slices.SortStableFunc(u.source.Functions, func(a, b *function) int {
		byFile := cmp.Compare(u.pos(a.Place).File, u.pos(b.Place).File)
		return cmp.Or(byFile, a.Place.Line-b.Place.Line, cmp.Compare(a.ID, b.ID))
	})
	return u
}

func (u *unit) addTheorems(theorems []*theorem) {
	for _, t := range inSourceOrder(theorems) {
		u.asserted = append(u.asserted, t)
		switch {
		case t.Kind != isTheorem || len(t.Mentions) == 0:
		case t.Generated:
			u.note(u.pos(t.Place), "%s is in no spec: a command generated it", t.Name)
		default:
			u.source.Theorems = append(u.source.Theorems, t)
		}
	}
}

func inSourceOrder(theorems []*theorem) []*theorem {
	return slices.SortedFunc(slices.Values(theorems), func(a, b *theorem) int {
		return cmp.Or(a.Place.Line-b.Place.Line, a.Place.Column-b.Place.Column, cmp.Compare(a.Name, b.Name))
	})
}

func (u *unit) function(id string) *function {
	if i := slices.IndexFunc(u.source.Functions, func(f *function) bool { return f.ID == id }); i >= 0 {
		return u.source.Functions[i]
	}
	return nil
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

// checkFlags rejects each name on the command line that no file has.
func (o *Outcome) checkFlags(files []*File, options Options) {
	var functions, all []string
	for _, f := range files {
		if f.reply != nil {
			all = append(all, f.reply.Names...)
			for _, fn := range f.reply.Functions {
				functions = append(functions, fn.Name)
			}
		}
	}
	for _, name := range options.Functions {
		switch {
		case slices.Contains(functions, name):
		case slices.Contains(all, name):
			o.reject(core.Pos{}, "--function %s: it is no definition of a function or a value; "+
				"for a predicate on functions, use --spec", name)
		default:
			o.reject(core.Pos{}, "--function %s: the files define no such function%s", name, hint(name, all))
		}
	}
	for _, name := range options.Specs {
		if !slices.Contains(all, name) {
			o.reject(core.Pos{}, "--spec %s: the files define no such predicate%s", name, hint(name, all))
		}
	}
}

// hint suggests a name that is spelt alike, or one that has a namespace too.
func hint(name string, known []string) string {
	known = slices.Sorted(slices.Values(known))
	if i := slices.IndexFunc(known, func(k string) bool { return strings.HasSuffix(k, "."+name) }); i >= 0 {
		return "; did you mean `" + known[i] + "`?"
	}
	return spell.Hint(name, known)
}
