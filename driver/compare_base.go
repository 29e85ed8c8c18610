package driver

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/gitref"
	"github.com/tightspec/tightspec/lean/read"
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

// sources holds a digest of each Lake project, and of each Lean file outside one.
type sources map[string]string

// same reports whether two Lean files, and all that decides their meaning, have the same text.
func (s sources) same(before, after *version, then, now string) bool {
	return isLean(then) && isLean(now) && s.digest(before, then) == s.digest(after, now)
}

func (s sources) digest(v *version, path string) string {
	root := toolchain.Root(path)
	if root == "" {
		return digestOf(filepath.Dir(path), read.SettingsPath(path)) + digestOf(path, path)
	}
	if s[root] == "" {
		files, _ := walk([]string{root}, "", isLean) // it holds path
		for _, name := range []string{"tightspec.toml", "lakefile.toml", "lakefile.lean", "lake-manifest.json", "lean-toolchain"} {
			files = append(files, filepath.Join(root, name))
		}
		// The theorems that count are those of the files that were read.
		s[root] = digestOf(root, files...)
		for _, r := range v.Audits {
			if toolchain.Root(r.Pos.File) == root {
				s[root] += " " + r.Subject
			}
		}
	}
	return s[root]
}

// digestOf covers the texts of files, and their names below dir. A file that is missing counts as empty.
func digestOf(dir string, files ...string) string {
	hash := sha256.New()
	for _, path := range files {
		name, _ := filepath.Rel(dir, path)
		text, _ := os.ReadFile(path)
		if len(text) > 0 {
			fmt.Fprintf(hash, "%q %q\n", name, text)
		}
	}
	return string(hash.Sum(nil))
}
