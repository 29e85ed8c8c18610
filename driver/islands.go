package driver

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"regexp"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/settings"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
)

// An island is some modules of a project that are joined by imports, and to no other. Its results depend on no
// other module, so only one shard has to read it. Where whole islands would make the shares uneven,
// the largest are still read by all, and split by function.

// islands has the shard, from 0, of each file that goes to one with its island.
type islands map[string]int

func (i islands) isForeign(shard report.Shard, path string) bool {
	owner, ok := i[path]
	return ok && owner != shard.Index-1
}

// readShard reads those of files that the jobs of this shard need.
func (d Driver) readShard(ctx context.Context, rep *report.Report, files []string, options LeanOptions) Project {
	apart := d.dealIslands(ctx, files)
	// Shards that have dealt otherwise, as with other modules built, must not be merged.
	if len(apart) > 0 {
		rep.Shard.Inputs = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, rep.Shard.Inputs, apart)))
	}
	foreign, own := lo.FilterReject(files, func(path string, _ int) bool { return apart.isForeign(d.Shard, path) })
	var part report.Report
	project := d.read(ctx, &part, own, options)
	partlyRead := lo.UniqMap(foreign, func(path string, _ int) string { return toolchain.Root(path) })
	if !lo.EveryBy(partlyRead, project.standsAlone) {
		part = report.Report{}
		project = d.read(ctx, &part, files, options)
	}
	rep.Append(&part)
	project.dealer = newDealer(d.Shard, apart, project)
	return project
}

// standsAlone reports whether a part of the Lake project at root was read as it would be with the rest. What is
// said of a project as a whole needs all of it: that it has no target, and which interfaces it offers. So do the
// statements about what lies outside it, and replaced code there, which is reported once.
func (p Project) standsAlone(root string) bool {
	within := func(pos core.Pos) bool { return toolchain.Root(pos.File) == root }
	files := lo.Filter(p.leanFiles, func(f *read.File, _ int) bool { return toolchain.Root(f.Source().Path) == root })
	reachesOut := func(d *core.Declaration) bool {
		return slices.ContainsFunc(d.Unknowns, func(u core.Unknown) bool { return u.Pos.File == "" }) && within(d.Pos)
	}
	modules := lo.Map(files, func(f *read.File, _ int) string { return f.Module() })
	isApart := func(f *read.File) bool { return lo.Every(modules, f.Replacing()) }
	return len(files) == 0 || len(files) > 1 && len(p.Offered) == 0 && slices.ContainsFunc(p.places(), within) &&
		lo.EveryBy(files, isApart) && !slices.ContainsFunc(p.Declarations, reachesOut)
}

// dealIslands gives as many islands to one shard each as leaves the shares even.
// The names in settings are matched against a whole project, so one that has settings has no islands.
func (d Driver) dealIslands(ctx context.Context, files []string) islands {
	files = lo.Filter(files, func(path string, _ int) bool {
		return d.Shard.Count > 1 && readerOf(path).divisible(path) && !hasSettings(path)
	})
	if len(files) == 0 {
		return nil
	}
	d.Lean.SetUp(ctx, files)
	var whole [][]string
	for _, project := range lo.PartitionBy(files, toolchain.Root) {
		whole = append(whole, d.joined(ctx, project)...)
	}
	sizes := lo.Map(whole, func(island []string, _ int) int64 { return sizeOf(island) })
	dealt := islands{}
	for i, owner := range spread(sizes, sizeOf(files), d.Shard.Count) {
		for _, path := range whole[i] {
			dealt[path] = owner
		}
	}
	return dealt
}

// slack is the part of an even share by which the islands of a shard may exceed it.
const slack = 0.05

// spread returns the shard of each island that goes to one, by its index in sizes. Each in turn, the largest first,
// goes to the shard that has least. While that gives a shard too much of the total, the largest is left out.
func spread(sizes []int64, total int64, shards int) map[int]int {
	order := lo.Range(len(sizes))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sizes[b], sizes[a]) })
	for ; len(order) > 0; order = order[1:] {
		owners, loads := map[int]int{}, make([]int64, min(shards, len(order)))
		for _, i := range order {
			owners[i] = slices.Index(loads, slices.Min(loads))
			loads[owners[i]] += sizes[i]
		}
		if float64(slices.Max(loads)) <= (1+slack)*float64(total)/float64(shards) {
			return owners
		}
	}
	return nil
}

// joined returns the islands among the files of one project. There are none unless all are built, nor if another
// file of the project may have to be read with some of them: only their shard would know what that holds.
// A file that only imports, as the root of a library does, joins nothing. Every shard reads it.
func (d Driver) joined(ctx context.Context, files []string) [][]string {
	places, imports := map[string]int{}, make([][]string, len(files))
	for i, path := range files {
		module, under, built := d.Lean.Imports(ctx, path)
		if !built {
			return nil
		}
		places[module], imports[i] = i, under
	}
	modules := lo.Union(append(imports, lo.Keys(places))...)
	isConcerned := func(f unreadFile) bool { return slices.ContainsFunc(modules, f.isOrMayImport) }
	if slices.ContainsFunc(filesBesides(toolchain.Root(files[0]), files), isConcerned) {
		return nil
	}
	leaders := lo.Range(len(files))
	leader := func(i int) int {
		for leaders[i] != i {
			leaders[i] = leaders[leaders[i]]
			i = leaders[i]
		}
		return i
	}
	joins := lo.Map(files, func(path string, _ int) bool { return !onlyImports(path) })
	for i, under := range imports {
		for _, module := range under {
			if other, given := places[module]; given && joins[i] {
				leaders[leader(other)] = leader(i)
			}
		}
	}
	joining := lo.Filter(files, func(_ string, i int) bool { return joins[i] })
	return lo.PartitionBy(joining, func(path string) int { return leader(slices.Index(files, path)) })
}

// header matches a text that is surely no more than imports and comments.
var header = regexp.MustCompile(`\A(?:\s|--.*(?:\n|\z)|/-(?:[^-/]|(?:-+|/+)[^-/])*-/|` +
	`module|(?:(?:public|meta) )*import (?:all )?` + namePattern + `)*\z`)

func onlyImports(path string) bool {
	text, err := os.ReadFile(path)
	return err == nil && header.Match(text)
}

func hasSettings(path string) bool {
	s, errs := settings.Read(settings.Path(path))
	return len(errs)+len(s.Specs)+len(s.Entries) > 0
}

func sizeOf(files []string) int64 {
	return lo.SumBy(files, func(path string) int64 {
		info, err := os.Stat(path)
		if err != nil {
			return 0 // reading it reports that
		}
		return info.Size()
	})
}
