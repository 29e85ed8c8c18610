package read

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/spell"
)

// A form mirrors the structure of that name in TightspecReadForm.lean.
type form struct {
	Hollow, Absurd, Dependent, Named bool
	Opened                           []string
	Repeats, Autobound               []struct{ Name, Text string }
	Binders                          []string
}

// in returns the form of a statement in a file that declares those names.
func (f form) in(declared []string) core.Form {
	out := core.Form{Hollow: f.Hollow, Opened: f.Opened, Absurd: f.Absurd, Dependent: f.Dependent, Named: f.Named}
	for _, h := range f.Repeats {
		out.Repeats = append(out.Repeats, core.Clause{Name: cmp.Or(h.Name, h.Text), Text: h.Text})
	}
	for _, v := range f.Autobound {
		scope := slices.Clone(f.Binders)
		for _, name := range declared {
			scope = append(scope, name[strings.LastIndexByte(name, '.')+1:])
		}
		near, _ := spell.Closest(v.Name, slices.DeleteFunc(scope, func(name string) bool { return name == v.Name }))
		out.Autobound = append(out.Autobound, core.Autobound{Name: v.Name, Type: v.Text, Near: near})
	}
	return out
}
