package driver

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/report"
)

// Moves are found by what files declare, and not by git's measure of likeness:
// the more a spec was changed as it moved, the more its comparison matters.

// A move is a function or a theorem that one file has lost, and another has gained.
type move struct {
	name     string
	from, to string // in the copy, and in the working tree
}

// follow adds to before the files from which something came to the present
// ones, and to after whatever else became of those files. It returns the new
// path of each file that was renamed.
func (b *base) follow(ctx context.Context, before, after *version, present []string) map[string]string {
	isPresent := map[string]bool{}
	for _, path := range present {
		isPresent[b.name(path)] = true
	}
	moves := b.moves(ctx, before.paths, present)
	renamed, added := map[string]string{}, map[string]bool{}
	for _, m := range moves {
		if _, known := renamed[m.from]; !known && !fileExists(b.Now(m.from)) && !fileExists(b.then(m.to)) {
			renamed[m.from] = m.to
		}
		if isPresent[b.name(m.to)] && !slices.Contains(before.paths, m.from) {
			before.paths, added[m.from] = append(before.paths, m.from), true
		}
	}
	for _, m := range moves {
		for _, path := range []string{m.to, b.Now(m.from)} {
			if added[m.from] && !isPresent[b.name(path)] && fileExists(path) && isInput(path) {
				after.paths, isPresent[b.name(path)] = append(after.paths, path), true
				if then := b.then(path); fileExists(then) && isInput(then) && !slices.Contains(before.paths, then) {
					before.paths = append(before.paths, then)
				}
			}
		}
	}
	return renamed
}

// moves returns the moves out of each file that may have lost something to a present one, the likeliest first.
func (b *base) moves(ctx context.Context, past, present []string) []move {
	changed := b.changed()
	// Files that are slow to read are searched only for a move that comparing the two sides would miss.
	worthSearching := slices.ContainsFunc(changed, func(path string) bool {
		return traitsOf(path).slow && (!slices.Contains(past, path) || !fileExists(b.Now(path)))
	})
	arrivals := slices.DeleteFunc(slices.Clone(present), func(path string) bool {
		return sameBytes(path, b.then(path)) || traitsOf(path).slow && !worthSearching
	})
	if len(changed) == 0 || len(arrivals) == 0 {
		return nil
	}
	gained := b.only(ctx, arrivals, b.then)
	sources := mentioning(changed, gained)
	lost := b.only(ctx, sources, b.Now)
	for _, path := range sources {
		if len(b.declared[path]) == 0 && !fileExists(b.Now(path)) && !b.isReadable(ctx, path) {
			lost[path] = mentioned(path, gained) // comparing it will say why it cannot be read
		}
	}
	elsewhere := slices.DeleteFunc(slices.Clone(b.Working()), func(path string) bool {
		return !isCandidate(path) || sameBytes(path, b.then(path)) || !isInput(path) ||
			slices.ContainsFunc(arrivals, func(arrival string) bool { return b.name(arrival) == b.name(path) })
	})
	for path, names := range b.only(ctx, mentioning(elsewhere, lost), b.then) {
		gained[path] = names
	}
	return b.pair(lost, gained)
}

// pair gives each lost name to one file at most, and each gained name to one.
func (b *base) pair(lost, gained map[string][]string) (moves []move) {
	var possible []move
	likeness := map[move][]int{}
	for from, names := range lost {
		for to := range gained {
			for _, name := range names {
				if slices.Contains(gained[to], name) {
					m := move{name, from, to}
					possible, likeness[m] = append(possible, m), b.likeness(from, to)
				}
			}
		}
	}
	slices.SortFunc(possible, func(m, n move) int {
		if order := slices.Compare(likeness[n], likeness[m]); order != 0 {
			return order
		}
		return slices.Compare([]string{m.from, m.to, m.name}, []string{n.from, n.to, n.name})
	})
	taken := map[[2]string]bool{}
	for _, m := range possible {
		from, to := [2]string{m.from, m.name}, [2]string{m.to, m.name}
		if !taken[from] && !taken[to] {
			moves, taken[from], taken[to] = append(moves, m), true, true
		}
	}
	return moves
}

// likeness counts the last parts that the paths of two files share, and then their lines.
// Paths come first: a spec that was weakened to the text of its neighbour is still not that one.
func (b *base) likeness(from, to string) []int {
	parts := 0
	for was, is := b.name(b.Now(from)), b.name(to); was != "." && filepath.Base(was) == filepath.Base(is); parts++ {
		was, is = filepath.Dir(was), filepath.Dir(is)
	}
	then, _ := os.ReadFile(from) // both have been read
	now, _ := os.ReadFile(to)
	lines := 0
	for line := range bytes.Lines(then) {
		if bytes.Contains(now, line) {
			lines++
		}
	}
	return []int{parts, lines}
}

// then returns the place in the copy of a path in the working tree.
func (b *base) then(path string) string { return filepath.Join(b.Dir, b.name(path)) }

// changed returns the inputs in the copy that are not now as they were.
func (b *base) changed() (paths []string) {
	_ = filepath.WalkDir(b.Dir, func(path string, _ fs.DirEntry, _ error) error { // all of the copy can be read
		if isCandidate(path) && !sameBytes(path, b.Now(path)) && !b.inGap(path) && isInput(path) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

func isCandidate(path string) bool {
	return isClaimed(path) && !isSkipped(filepath.Base(path)) && fileExists(path)
}

// only returns, for each file, what it declares and its other version does not.
func (b *base) only(ctx context.Context, paths []string, other func(path string) string) map[string][]string {
	var others []string
	for _, path := range paths {
		others = append(others, other(path))
	}
	b.declare(ctx, paths)
	b.declare(ctx, others)
	names := map[string][]string{}
	for _, path := range paths {
		kept := func(name string) bool { return slices.Contains(b.declared[other(path)], name) }
		names[path] = slices.DeleteFunc(slices.Clone(b.declared[path]), kept)
	}
	return names
}

// declare records the functions and the theorems of files of one side, as far as they can be read.
func (b *base) declare(ctx context.Context, paths []string) {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		_, known := b.declared[path]
		return known || !fileExists(path) || strings.HasPrefix(path, b.Dir+"/") && b.prepare(ctx, path) != nil
	})
	project := b.driver.Load(ctx, &report.Report{}, paths, b.lean)
	for _, spec := range project.Specs {
		for _, f := range spec.Functions {
			b.declared[spec.Pos.File] = append(b.declared[spec.Pos.File], f.Var.Name)
		}
	}
	for _, r := range project.Unread {
		b.declared[r.Pos.File] = append(b.declared[r.Pos.File], r.Function)
	}
	for _, r := range project.Audits {
		if r.Subject != "" {
			b.declared[r.Pos.File] = append(b.declared[r.Pos.File], r.Subject)
		}
	}
}

// isReadable reports whether a file of the copy can be read to its end.
func (b *base) isReadable(ctx context.Context, path string) bool {
	if b.prepare(ctx, path) != nil {
		return false
	}
	v := version{paths: []string{path}}
	v.load(ctx, b.driver, &report.Report{}, b.lean)
	return !v.partial
}

// mentioning returns the files that may declare one of the names.
func mentioning(paths []string, names map[string][]string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return mentioned(path, names) == nil })
}

// mentioned returns the names whose last part is in the text of a file.
func mentioned(path string, names map[string][]string) (found []string) {
	text, _ := os.ReadFile(path) // then it mentions nothing
	for _, some := range names {
		for _, name := range some {
			last := strings.Trim(name[strings.LastIndex(name, ".")+1:], "«»")
			if bytes.Contains(text, []byte(last)) {
				found = append(found, name)
			}
		}
	}
	return found
}

func sameBytes(path, other string) bool {
	a, errA := os.ReadFile(path)
	b, errB := os.ReadFile(other)
	return errA == nil && errB == nil && bytes.Equal(a, b)
}
