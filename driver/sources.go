package driver

import (
	"os"
	"path/filepath"

	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/specfile"
)

// Sources returns the files that a run on paths reads: those that it finds,
// what they include, and what Lake needs of their projects.
func Sources(paths []string) (sources []string) {
	files, _ := walk(paths, "", isInput) // the run reports what is wrong
	for _, path := range files {
		sources = append(sources, path)
		if root := toolchain.Root(path); root != "" {
			sources = append(sources, filepath.Join(root, "lake-manifest.json"), filepath.Join(root, "lean-toolchain"))
		}
		sources = append(sources, included(path)...)
	}
	return sources
}

// included returns the files that a spec file includes. It leaves a pipe unread.
func included(path string) []string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || isLean(path) {
		return nil
	}
	return specfile.Included(path)
}
