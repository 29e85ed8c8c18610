package specfile

import (
	"embed"
	"errors"
	"io/fs"
	"sync"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/elab"
	"github.com/tightspec/tightspec/specfile/parse"
)

//go:embed library/*.lean
var libraryFiles embed.FS

type library struct {
	env  *elab.Env
	defs core.Library
}

// standard is read on first use, and never changes after that.
var standard = sync.OnceValue(func() library {
	lib, err := loadLibrary()
	if err != nil {
		panic("syntax: the embedded library is broken:\n" + err.Error())
	}
	return lib
})

// Library returns the definitions that every spec may use, by their Lean names.
// Callers share the map, and must not change it.
func Library() core.Library { return standard().defs }

func loadLibrary() (library, error) {
	var decls []parse.Decl
	var faults []*core.Error
	err := fs.WalkDir(libraryFiles, "library", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := libraryFiles.ReadFile(path)
		parsed, errs := parse.Declarations(parse.Source{Text: string(text), Origin: core.Pos{File: path}}, true)
		decls, faults = append(decls, parsed...), append(faults, errs...)
		return err
	})
	env, errs := elab.NewLibrary(decls)
	for _, fault := range append(faults, errs...) {
		err = errors.Join(err, fault)
	}
	return library{env, lo.KeyBy(env.Defs, func(d *core.Def) string { return d.Name })}, err
}
