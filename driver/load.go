package driver

import (
	"context"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/shape"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// A Project is what the files under some paths hold.
type Project struct {
	core.Project
	// Unread stand for the functions of which no spec could be made.
	Unread []verdict.Result
	// Audits say which axioms each theorem rests on.
	Audits []verdict.Result
	// Builds are the results for the errors that no audit covers, such as a failing #guard.
	Builds []verdict.Result
	// Offered are the names and patterns with which --spec would judge the interfaces that were passed over.
	Offered []string

	dealer       *dealer // or nil
	origins      map[*core.Spec]origin
	leanVersions string // another Lean may answer otherwise
	leanFiles    []*read.File
	unspecified  []*read.Target         // the functions for which Unread stand
	shapes       map[string]*shape.File // by path, where LeanOptions ask for them
	elaborated   []string               // the files whose commands can be run and timed
	wholeFolders bool                   // every path that was given is a folder
}

func (p *Project) add(spec *core.Spec, from origin) {
	if p.origins == nil {
		p.origins = map[*core.Spec]origin{}
	}
	p.Specs = append(p.Specs, spec)
	p.origins[spec] = from
}

// places returns where each spec is, for each.
func (p Project) places() []core.Pos {
	places := make([]core.Pos, len(p.Specs))
	for i, spec := range p.Specs {
		places[i] = spec.Pos
	}
	return places
}

// Load reads the files under paths. What cannot be read, and notes on what was, go to rep.
func (d Driver) Load(ctx context.Context, rep *report.Report, paths []string, options LeanOptions) Project {
	w := newWalker(paths, "spec (a .toml file with a `function` key) and no .lean file", isInput)
	rep.Reject(w.errs...)
	if !d.earlier {
		for _, r := range readers() {
			rep.Reject(r.strays(w)...)
		}
	}
	var project Project
	if files := d.share(rep, w.files); d.ByFunction && d.Shard.Count > 0 {
		project = d.readShard(ctx, rep, files, options)
	} else {
		project = d.read(ctx, rep, files, options)
	}
	project.wholeFolders = !slices.ContainsFunc(paths, func(path string) bool { return !isFolder(path) })
	return project
}

// read gives each reader its files.
func (d Driver) read(ctx context.Context, rep *report.Report, files []string, options LeanOptions) (project Project) {
	for _, r := range readers() {
		own := slices.DeleteFunc(slices.Clone(files), func(path string) bool { return readerOf(path) != r })
		if len(own) > 0 {
			r.read(ctx, d, rep, own, options, &project)
		}
	}
	return project
}

// sources returns the files that a run on paths reads: those that it finds,
// what they take in, and what Lake needs of the projects that they lie in.
func sources(paths []string) (all []string) {
	files, _ := walk(paths, "", isInput) // the run reports what is wrong
	for _, path := range files {
		all = append(all, path)
		all = append(all, lakeFiles(path)...)
		all = append(all, readerOf(path).sources(path)...)
	}
	return all
}
