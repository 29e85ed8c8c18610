package driver

import (
	"crypto/sha256"
	"fmt"

	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/sys/cache"
)

// share returns those of files that are this run's to work on, and says so in
// rep. The units of the readers are dealt out in turn, but for those that a dealer will split.
func (d Driver) share(rep *report.Report, files []string) (mine []string) {
	if d.Shard.Count == 0 {
		return files
	}
	inputs, turns := sha256.New(), map[string]int{}
	for _, path := range files {
		r := readerOf(path)
		unit := r.unit(path)
		for _, source := range append([]string{path}, r.sources(path)...) {
			fmt.Fprintf(inputs, "%q %x\n", source, cache.HashFile(source))
		}
		if d.ByFunction && r.divisible(path) {
			mine = append(mine, path)
			continue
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
