// Package specfile reads spec files: TOML whose strings hold a subset of Lean 4.
package specfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/elab"
	"github.com/tightspec/tightspec/specfile/parse"
	"github.com/tightspec/tightspec/specfile/tomlfile"
)

// MaxErrors limits the errors reported for one file.
const MaxErrors = 20

// The keys of a spec file: those that stand before its first table, and the tables.
var (
	headKeys = []string{"function", "requirement", "definitions", "include", "up_to"}
	allKeys  = append(slices.Clone(headKeys),
		"requires", "ensures", "laws", "expect", "implementations", "tests", "argument", "steps", "proofs", "waive")
)

// ReadFile reads the spec file at path. The spec is nil if there are errors.
func ReadFile(path string) (*core.Spec, []*core.Error) {
	source, err := tomlfile.Load(path)
	if err != nil {
		return nil, []*core.Error{err}
	}
	return Read(path, source)
}

// Read is ReadFile for a file's content. Included files are found beside path.
func Read(path string, source []byte) (*core.Spec, []*core.Error) {
	root, err := tomlfile.Parse(path, source)
	if err != nil {
		return nil, []*core.Error{err}
	}
	r := &reader{root: root, env: standard().env.Extend(), spec: &core.Spec{Library: Library(), Notation: Notation{}}}
	r.read(path)
	if len(r.errs) == 0 {
		return r.spec, nil
	}
	return nil, r.report(path)
}

type reader struct {
	root *tomlfile.Value
	env  *elab.Env
	spec *core.Spec
	errs []*core.Error
}

func (r *reader) fail(pos core.Pos, format string, args ...any) {
	r.ok(core.Errorf(pos, format, args...))
}

// ok records errs, and reports whether there were none.
func (r *reader) ok(errs ...*core.Error) bool {
	errs = slices.DeleteFunc(errs, func(err *core.Error) bool { return err == nil })
	r.errs = append(r.errs, errs...)
	return len(errs) == 0
}

// report returns the errors in order, those of included files first.
func (r *reader) report(path string) []*core.Error {
	errs := slices.DeleteFunc(r.errs, elab.Followup)
	file := func(err *core.Error) string { return strings.TrimPrefix(err.Pos.File, path) }
	slices.SortStableFunc(errs, func(a, b *core.Error) int {
		return cmp.Or(
			cmp.Compare(file(b), file(a)),
			cmp.Compare(a.Pos.Line, b.Pos.Line),
			cmp.Compare(a.Pos.Column, b.Pos.Column),
		)
	})
	if len(errs) > MaxErrors {
		more := core.Errorf(errs[MaxErrors].Pos, "%d more errors, from here on", len(errs)-MaxErrors)
		errs = append(errs[:MaxErrors], more)
	}
	return errs
}

func (r *reader) read(path string) {
	r.ok(r.root.Unknown(allKeys...)...)
	if v := r.root.Get("requirement"); v != nil && r.ok(v.Want(tomlfile.String)) {
		r.spec.Requirement = strings.TrimSpace(v.Source.Text)
	}
	r.proofs()
	r.waivers()
	if !r.definitions(path) {
		return
	}
	r.spec.Datas, r.spec.Defs = r.env.Datas, r.env.Defs
	if !r.functions() {
		return
	}
	r.conditions()
	closed := elab.Context{Vars: r.spec.Unknowns(), Absent: map[string]string{
		"result": "`result` is known in [ensures] only: here, call " + r.spec.Functions[0].Var.Name}}
	for _, p := range r.spec.Functions[0].Params {
		cure := "this formula is closed, so start it with ∀ " + p.Name + ","
		closed.Absent[p.Name] = "`" + p.Name + "` is not bound: " + cure
	}
	r.spec.Laws, r.spec.Expect = r.clauses("laws", closed), r.clauses("expect", closed)
	r.tests(closed)
	r.implementations()
	r.argument()
}

// functions reads the signatures, and reports whether all are good.
func (r *reader) functions() bool {
	v := r.root.Get("function")
	if len(v.List()) == 0 {
		r.noFunction()
		return false
	}
	r.spec.Pos = v.KeyPos
	for _, item := range v.List() {
		if !r.ok(item.Want(tomlfile.String)) {
			continue
		}
		h, err := parse.Signature(item.Source)
		if !r.ok(err) {
			continue
		}
		if r.env.Declares(h.Name) || r.spec.Function(h.Name) != nil {
			const cure = "a body for the spec's function goes under [implementations]"
			r.fail(h.Pos(), "`%s` is already declared; %s", h.Name, cure)
		} else if f, err := r.env.Function(h); r.ok(err) {
			r.spec.Functions = append(r.spec.Functions, f)
		}
	}
	return len(r.spec.Functions) == len(v.List())
}

func (r *reader) noFunction() {
	for _, table := range r.root.Items {
		if v := table.Get("function"); v != nil {
			r.ok(misplaced(v))
			return
		}
	}
	pos := cmp.Or(r.root.Get("function"), r.root).KeyPos
	r.fail(pos, `the key function is missing or empty: want a signature, as in function = "half (n : Nat) : Nat"`)
}

// misplaced returns an error if v, an entry of a table, has a key of the file's head.
func misplaced(v *tomlfile.Value) *core.Error {
	if !slices.Contains(headKeys, v.Key) {
		return nil
	}
	return &core.Error{Pos: v.KeyPos, Message: "`" + v.Key + "` must stand above the first [table] of the file"}
}

// entries returns the entries of one of the file's tables.
func (r *reader) entries(key string) []*tomlfile.Value {
	v := r.root.Get(key)
	if v == nil {
		return nil
	}
	if v.Kind != tomlfile.Table {
		r.fail(v.KeyPos, `%s: got %s, want a table: a line [%[1]s], then lines name = "..."`, key, v.Kind)
		return nil
	}
	return v.Items
}
