package driver

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/gitref"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
)

// CompareBase is Compare for the files under paths, as they are and as they were at a git ref.
func (d Driver) CompareBase(ctx context.Context, rep *report.Report, ref string, paths []string, lean LeanOptions, options CheckOptions) {
	tree, err := gitref.Open(ctx, ref, paths[0])
	if err != nil {
		rep.Reject(&core.Error{Message: err.Error()})
		return
	}
	defer func() {
		rep.Relabel(tree.Dir+string(filepath.Separator), ref+":")
		if err := tree.Close(); err != nil {
			rep.Warn(core.Pos{}, "%v", err)
		}
	}()
	before := &version{name: func(path string) string { relative, _ := filepath.Rel(tree.Dir, path); return relative }}
	after := &version{name: func(path string) string { relative, _ := tree.Relative(path); return relative }}
	for _, path := range paths {
		relative, err := tree.Relative(path)
		if err != nil {
			rep.Reject(&core.Error{Message: err.Error()})
			continue
		}
		then := filepath.Join(tree.Dir, relative)
		files, _ := walk([]string{then}, "", isInput) // none, for a path that is new
		if now, _ := walk([]string{path}, "", isInput); len(now) > 0 || len(files) == 0 {
			after.paths = append(after.paths, path)
		}
		before.paths = append(before.paths, files...)
	}
	for _, path := range before.paths {
		if root := toolchain.Root(path); root != "" && isLean(path) {
			err := d.Lean.BuildCopy(ctx, path, filepath.Join(tree.Top, before.name(root)))
			if input, ok := errors.AsType[*core.Error](err); ok {
				rep.Reject(input)
				return
			} else if err != nil {
				rep.Fail(core.Pos{File: path}, err)
				return
			}
		}
	}
	d.compare(ctx, rep, before, after, lean, options)
}
