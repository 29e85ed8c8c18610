package git

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/tightspec/tightspec/sys/paths"
)

// maxLinks ends a circle of links.
const maxLinks = 40

// closeLinks points each link of the copy at the copy of its target. One that leaves the repository becomes a gap.
func (t *Tree) closeLinks() error {
	for _, link := range t.links {
		path := filepath.Join(t.Dir, link)
		target, err := os.Readlink(path)
		if err != nil {
			continue // under core.symlinks=false it is a plain file, in the working tree too
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(t.Top, filepath.Dir(link), target)
		}
		if err := os.Remove(path); err != nil {
			return err
		}
		relative, err := t.Relative(target)
		if err != nil {
			reason := fmt.Sprintf("is a link to %s, outside the repository, of which %s holds no version",
				target, t.ref)
			t.Gaps = append(t.Gaps, Gap{Path: link, Reason: reason, Target: target})
			continue
		}
		if err := os.Symlink(filepath.Join(t.Dir, relative), path); err != nil {
			return err
		}
	}
	// A walk of a folder must learn of a gap that one of its links leads into.
	for _, link := range t.links {
		if gap := t.GapAt(link); gap != nil && gap.Path != link {
			t.Gaps = append(t.Gaps, Gap{link, "leads to " + gap.Path + ", which " + gap.Reason, gap.Same, gap.Target})
		}
	}
	return nil
}

// followLink returns a path from the top with a link of the copy in it replaced by its target, if it has one.
func (t *Tree) followLink(path string) string {
	for _, link := range t.links {
		if !paths.Within(link, path) {
			continue
		}
		if target, err := os.Readlink(filepath.Join(t.Dir, link)); err == nil {
			rest, _ := filepath.Rel(link, path) // it is within
			followed, _ := filepath.Rel(t.Dir, filepath.Join(target, rest))
			return followed
		}
	}
	return path
}
