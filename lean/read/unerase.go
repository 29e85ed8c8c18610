package read

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
)

// argument returns v as a Lean argument of the user's own type n, with the
// wrappers and the proofs put back that erasure took out of it.
func (u *unit) argument(v core.Value, n *node) (string, error) {
	t, err := u.typeOf(n)
	if err != nil {
		return "", err
	}
	if !u.erases(n) {
		return core.FormatArgument(v, t), nil
	}
	if n.Kind == "wrapper" {
		parts, err := u.fields(n.Vars, []core.Value{v}, nil)
		return "⟨" + strings.Join(parts, ", ") + "⟩", err
	}
	built, ok := v.(*core.Node)
	if !ok || n.Name == sliceType {
		return "", fmt.Errorf("a value of type %s cannot be written", t)
	}
	ctor := t.Ctors()[built.Ctor]
	var fields []*node
	if declared := u.source.Datas[n.Name]; declared != nil {
		fields = declared.Ctors[built.Ctor].Vars
	} else {
		for _, slot := range ctor.Fields {
			fields = append(fields, &node{Type: builtinNode(slot.Type)})
		}
	}
	args := map[string]*node{}
	for i, param := range t.Data.Params {
		args[param.Name] = n.Args[i]
	}
	parts, err := u.fields(fields, built.Fields, args)
	if len(parts) == 0 {
		return "." + core.Quote(ctor.Name), err
	}
	return "(" + strings.Join(append([]string{"." + core.Quote(ctor.Name)}, parts...), " ") + ")", err
}

func (u *unit) fields(fields []*node, values []core.Value, args map[string]*node) ([]string, error) {
	return each(fields, func(field *node) (string, error) {
		if !isValue(field) {
			return "(by decide)", nil
		}
		v := values[0]
		values = values[1:]
		return u.argument(v, instantiate(field.Type, args))
	})
}

// builtinNode describes the type of a field of a built-in constructor.
func builtinNode(t *core.Type) *node {
	if t.Kind == core.KindParam {
		return &node{Kind: "param", Name: t.Name}
	}
	n := &node{Kind: "data", Name: t.Data.Name}
	for _, arg := range t.Args {
		n.Args = append(n.Args, builtinNode(arg))
	}
	return n
}

// instantiate replaces the type variables in a type.
func instantiate(n *node, args map[string]*node) *node {
	if n == nil || n.Kind == "param" && args[n.Name] == nil {
		return n
	}
	if n.Kind == "param" {
		return args[n.Name]
	}
	out := &node{Kind: n.Kind, Name: n.Name, Type: instantiate(n.Type, args)}
	for _, arg := range n.Args {
		out.Args = append(out.Args, instantiate(arg, args))
	}
	for _, field := range n.Vars {
		out.Vars = append(out.Vars, instantiate(field, args))
	}
	return out
}

// erases reports whether a value of the type holds a wrapper or a proof.
func (u *unit) erases(n *node) bool {
	seen := map[string]bool{}
	var inType func(*node) bool
	inField := func(field *node) bool { return !isValue(field) || inType(field.Type) }
	inType = func(n *node) bool {
		if n.Kind == "wrapper" || slices.ContainsFunc(n.Args, inType) {
			return true
		}
		declared := u.source.Datas[n.Name]
		if declared == nil || seen[n.Name] {
			return false
		}
		seen[n.Name] = true
		inCtor := func(ctor *node) bool { return slices.ContainsFunc(ctor.Vars, inField) }
		return slices.ContainsFunc(declared.Ctors, inCtor)
	}
	return inType(n)
}
