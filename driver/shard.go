package driver

import (
	"cmp"
	"crypto/sha256"
	"fmt"

	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/sys/cache"
)

// share returns those of files that are this run's to work on, and says so in
// rep. Units are dealt out in turn: a unit is a file, or the Lean files that
// share a project or settings, which are judged together.
func (d Driver) share(rep *report.Report, files []string) (mine []string) {
	if d.Shard.Count == 0 {
		return files
	}
	inputs, turns := sha256.New(), map[string]int{}
	for _, path := range files {
		unit, sources := path, []string{path}
		if isLean(path) {
			settings := read.SettingsPath(path)
			unit, sources = cmp.Or(toolchain.Root(path), settings, path), append(sources, settings)
		}
		sources = append(sources, included(path)...)
		for _, source := range sources {
			fmt.Fprintf(inputs, "%q %x\n", source, cache.HashFile(source))
		}
		if _, ok := turns[unit]; !ok {
			turns[unit] = len(turns)
		}
		if turns[unit]%d.Shard.Count == d.Shard.Index-1 {
			mine = append(mine, path)
		}
	}
	rep.Shard = new(d.Shard)
	rep.Shard.Inputs = fmt.Sprintf("%x", inputs.Sum(nil))
	return mine
}
