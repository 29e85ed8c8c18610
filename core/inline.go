package core

import "slices"

// Writing out a name copies its value to each use, so forty names that each use
// the last one twice make 2^40 terms. A name is therefore looked through only
// where all that follows from that stays small, and is otherwise kept.

// MaxInlined is the size to which a term may grow by having names written out.
const MaxInlined = 10_000

// Inlinable reports whether d has a body and cannot call itself, so that writing
// out its calls comes to an end.
func (d *Def) Inlinable() bool { return d.Body() != nil && !d.Recursive() }

// Inlined returns the body of the definition, which must have one, at the call's arguments.
// A caller that goes on into the result needs a limit: see Inline and Modest.
func (t *Call) Inlined() Term { return Replace(t.Def.Body(), t.Def.Params, t.Args) }

// Inlined returns the body with the value in place of the variable. It needs a limit likewise.
func (t *Let) Inlined() Term { return Replace(t.Body, []*Var{t.Var}, []Term{t.Value}) }

// Expand returns body with args for params. An argument that named picks gets a let, and is not copied.
func Expand(params []*Var, body Term, args []Term, named func(param *Var, arg Term) bool) Term {
	args = slices.Clone(args)
	var lets []*Let
	for i, arg := range args {
		if named(params[i], arg) {
			name := &Var{params[i].Name, params[i].T}
			lets, args[i] = append(lets, &Let{Var: name, Value: arg}), name
		}
	}
	body = Replace(body, params, args)
	for _, let := range slices.Backward(lets) {
		let.Body, body = body, let
	}
	return body
}

// maxRepeated is the size of the largest argument that Spelt copies.
const maxRepeated = 8

// Spelt returns the body of the definition, for a printer that cannot name it. A large argument
// is named and not copied, so nested calls stay about as long as they were.
func (t *Call) Spelt() Term {
	large := func(_ *Var, arg Term) bool { return Size(arg, maxRepeated+1) > maxRepeated }
	return Expand(t.Def.Params, t.Def.Body(), t.Args, large)
}

// Modest reports whether t has fewer than MaxInlined subterms.
func Modest(t Term) bool { return Size(t, MaxInlined) < MaxInlined }

// Inline looks through a name that the user gave: it writes out t if that is a
// let, or a call of an Inlinable definition that is not the library's. It does so
// only if t stays Modest with all such names written out, so it may be repeated.
func Inline(t Term) (Term, bool) {
	if let, ok := t.(*Let); ok && staysModest(t) {
		return let.Inlined(), true
	}
	if call, ok := t.(*Call); ok && usersName(call.Def) && staysModest(t) {
		return call.Inlined(), true
	}
	return t, false
}

func usersName(d *Def) bool { return !d.Library && d.Inlinable() }

// staysModest measures t with the user's names written out, and builds nothing.
func staysModest(t Term) bool {
	sizes := map[*Var]int{}
	visits := 0
	var size func(Term) int
	size = func(t Term) int {
		visits++
		if visits >= MaxInlined {
			return MaxInlined
		}
		if v, ok := t.(*Var); ok {
			return max(sizes[v], 1)
		}
		if let, ok := t.(*Let); ok {
			sizes[let.Var] = size(let.Value)
			return size(let.Body)
		}
		if call, ok := t.(*Call); ok && usersName(call.Def) {
			args := make([]int, len(call.Args))
			for i, arg := range call.Args {
				args[i] = size(arg)
			}
			for i, param := range call.Def.Params {
				sizes[param] = args[i]
			}
			return size(call.Def.Body())
		}
		n := 1
		Children(t, func(child Term, _ []*Var) { n = min(n+size(child), MaxInlined) })
		return n
	}
	return size(t) < MaxInlined && visits < MaxInlined
}
