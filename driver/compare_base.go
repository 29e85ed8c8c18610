package driver

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/sys/git"
)

// CompareBase is Compare for the files under paths, as they are and as they were at a git ref.
func (d Driver) CompareBase(ctx context.Context, rep *report.Report, ref string, paths []string,
	lean LeanOptions, options CheckOptions) {
	tree, err := git.Open(ctx, ref, paths[0])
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
	b := &base{Tree: tree, driver: d, lean: lean, prepared: map[string]error{}, declared: map[string][]string{}}
	before, after := &version{}, &version{}
	var present []string
	for _, path := range paths {
		then, now, ok := b.inputs(rep, path)
		if ok && (len(now) > 0 || len(then) == 0) { // reading a path that neither side has reports it
			after.paths = append(after.paths, path)
		}
		before.paths, present = append(before.paths, then...), append(present, now...)
	}
	if len(rep.Errors) > 0 {
		return
	}
	renamed := b.follow(ctx, before, after, present)
	before.name = func(path string) string {
		if now, ok := renamed[path]; ok {
			return b.name(now)
		}
		return b.name(tree.Now(path))
	}
	after.name = b.name
	for _, path := range before.paths {
		err := b.prepare(ctx, path)
		if input, ok := errors.AsType[*core.Error](err); ok {
			rep.Reject(input)
			return
		} else if err != nil {
			rep.Fail(core.Pos{File: path}, err)
			return
		}
	}
	d.compare(ctx, rep, before, after, lean, options)
}

// A base is the copy of a commit, from which OLD is read.
type base struct {
	*git.Tree
	driver   Driver
	lean     LeanOptions
	prepared map[string]error    // by file of the copy
	declared map[string][]string // by file of either side: see declare
}

// prepare makes a file of the copy fit to be read: all that it takes in is then the commit's own.
func (b *base) prepare(ctx context.Context, path string) error {
	if err, done := b.prepared[path]; done {
		return err
	}
	b.prepared[path] = nil // ends a circle of includes, which reading reports
	b.prepared[path] = readerOf(path).confine(ctx, b, path)
	return b.prepared[path]
}

// name returns a path of the working tree as one from its top.
func (b *base) name(path string) string {
	relative, _ := b.Relative(path) // inputs has refused one that is outside
	return relative
}

// inputs returns the files under path, in the copy and in the working tree.
// It reports what is missing of either version there, and whether the path is left to compare.
func (b *base) inputs(rep *report.Report, path string) (then, now []string, ok bool) {
	relative, err := b.Relative(path)
	if err != nil {
		rep.Reject(&core.Error{Message: err.Error()})
		return nil, nil, false
	}
	if gap := b.GapAt(relative); gap != nil {
		rep.Reject(&core.Error{Message: "cannot compare " + path + ": " + gap.Path + " " + gap.Reason})
		return nil, nil, false
	}
	then, _ = walk([]string{filepath.Join(b.Dir, relative)}, "", isInput) // none, for a path that is new
	now, _ = walk([]string{path}, "", isInput)
	for _, gap := range b.Gaps {
		rest, _ := filepath.Rel(relative, gap.Path) // both are from the top
		if !filepath.IsLocal(rest) || !b.mayHoldInput(gap, rest) {
			continue
		}
		place := core.Pos{File: filepath.Join(path, rest)}
		if gap.Same {
			rep.Note(place, "unchanged, and not read: it %s", gap.Reason)
		} else {
			rep.Reject(&core.Error{Pos: place, Message: "cannot be compared: it " + gap.Reason})
		}
	}
	return slices.DeleteFunc(then, b.inGap), now, true
}

// inGap reports whether the working tree cannot say what became of a file of the copy.
func (b *base) inGap(then string) bool { return b.GapAt(b.name(b.Now(then))) != nil }

// mayHoldInput reports whether a walk would look for a file to compare in a gap, which it meets at path.
func (b *base) mayHoldInput(gap git.Gap, path string) bool {
	for ; path != "."; path = filepath.Dir(path) {
		if isSkipped(filepath.Base(path)) && filepath.Base(path) != settingsName {
			return false
		}
	}
	copied := filepath.Join(b.Dir, gap.Path)
	switch {
	case gap.Target != "":
		there, _ := walk([]string{gap.Target}, "", isInput)
		return isClaimed(gap.Path) || isFolder(gap.Target) && len(there) > 0
	case fileExists(copied):
		return isInput(copied)
	}
	return true
}
