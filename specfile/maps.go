package specfile

import (
	_ "embed"
	"fmt"
	"sync"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/parse"
)

//go:embed maps.lean
var mapsSource string

var mapModels = sync.OnceValue(func() core.Library {
	decls, faults := parse.Declarations(parse.Source{Text: mapsSource, Origin: core.Pos{File: "maps.lean"}}, true)
	env := standard().env.Extend()
	faults = append(faults, env.Declare(decls)...)
	if len(faults) > 0 {
		panic(fmt.Sprint("specfile: the embedded models of maps are broken: ", faults))
	}
	models := core.Library{}
	for _, d := range env.Defs {
		d.Library, models[d.Name] = true, d
	}
	return models
})

// MapModels returns what the operations of Lean's maps do to a list of entries. That of
// Std.HashMap.insert is Entries.insert. They are for the Lean reader, and no spec file can name them.
func MapModels() core.Library { return mapModels() }
