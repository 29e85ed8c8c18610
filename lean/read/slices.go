package read

import "github.com/tightspec/tightspec/core"

// The fields of a String.Slice, as sliceData in the Lean program declares them.
const (
	sliceBefore = iota
	sliceText
	sliceAfter
)

// cut returns the part of the slice args[0] whose text the library's function
// gives. That part is at the front of the slice, or else at its back.
func (b *builder) cut(function string, args []core.Term, front bool) (core.Term, error) {
	slice := &core.Var{Name: "slice", T: args[0].Type()}
	kept := &core.Var{Name: "kept", T: core.StringType}
	field := func(index int) core.Term { return &core.Field{Of: slice, Index: index} }
	text, err := b.libraryCall(function, append([]core.Term{field(sliceText)}, args[1:]...))
	if err != nil {
		return nil, err
	}
	call := func(name string, args ...core.Term) core.Term {
		t, _ := b.library.Call(name, args...) // at the types that the library declares
		return t
	}
	length := core.NewPrim(core.OpLength, &core.Field{Of: kept})
	parts := []core.Term{field(sliceBefore), kept, field(sliceAfter)}
	if front {
		parts[sliceAfter] = call("String.append", call("String.drop", field(sliceText), length), field(sliceAfter))
	} else {
		parts[sliceBefore] = call("String.append", field(sliceBefore), call("String.dropEnd", field(sliceText), length))
	}
	part := &core.Let{Var: kept, Value: text, Body: &core.Construct{T: slice.T, Args: parts}}
	return &core.Let{Var: slice, Value: args[0], Body: part}, nil
}
