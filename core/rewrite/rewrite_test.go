package rewrite_test

import (
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/rewrite"
)

func TestACopyCallsItselfAndLeavesTheOriginal(t *testing.T) {
	kept := &core.Def{Name: "kept", Result: core.BoolType}
	loop := &core.Def{Name: "loop", Result: core.BoolType}
	body := core.And(&core.Call{Def: kept}, &core.Call{Def: loop})
	loop.Define(core.Code{Body: body})

	copier := rewrite.NewCopier(
		func(d *core.Def) bool { return d == loop },
		func(d *core.Def) core.Code { return core.Code{Body: core.Not(d.Body())} })
	copied := copier.Term(&core.Call{Def: loop}).(*core.Call).Def

	want := core.Not(core.And(&core.Call{Def: kept}, &core.Call{Def: copied}))
	if copied == loop || !core.Same(copied.Body(), want) {
		t.Errorf("the copy is %s, want a negated body that calls the copy", core.Format(copied.Body()))
	}
	if !core.Same(loop.Body(), core.And(&core.Call{Def: kept}, &core.Call{Def: loop})) {
		t.Errorf("the original became %s", core.Format(loop.Body()))
	}
}
