package driver

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/specfile/tomlfile"
)

// specFiles is the reader of spec files. Each holds one spec, and its own settings.
type specFiles struct{}

func (specFiles) traits() traits { return traits{noun: "a spec file", selfContained: true} }

// IsSpecFile reports whether a path is named like a spec file.
func IsSpecFile(path string) bool { return hasExtension(path, ".toml") }

func (specFiles) claims(path string) bool { return IsSpecFile(path) }

// finds takes a file that cannot be read too, so that it is reported.
func (specFiles) finds(path string) bool {
	source, err := tomlfile.Load(path)
	return err != nil || specfile.IsSpec(source)
}

func (specFiles) strays(*walker) []*core.Error { return nil }

// read adds the specs of those files that have no error.
func (specFiles) read(ctx context.Context, d Driver, rep *report.Report, files []string,
	_ LeanOptions, project *Project) {
	specs := make([]*core.Spec, len(files))
	d.each(ctx, rep, "reading", filePlaces(files), func(i int, part *report.Report) error {
		spec, errs := specfile.ReadFile(files[i])
		part.Reject(errs...)
		specs[i] = spec
		return nil
	})
	for _, spec := range specs {
		if spec != nil {
			project.add(spec, specFile{spec})
		}
	}
}

func (specFiles) divisible(string) bool { return false }

func (specFiles) unit(path string) string { return path }

// sources leaves a pipe unread.
func (specFiles) sources(path string) []string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	return specfile.Included(path)
}

// confine points each include at the copy, however it is written.
func (r specFiles) confine(ctx context.Context, b *base, path string) error {
	for i := range specfile.Includes(path) {
		include := specfile.Includes(path)[i] // as it is after those before it were rewritten
		now := include.Path
		if !filepath.IsAbs(include.Written) || strings.HasPrefix(now, b.Dir+"/") {
			now = b.Now(now)
		}
		then, err := b.Then(now)
		if err != nil {
			return core.Errorf(include.Pos, "cannot tell what this include held: %v", err)
		}
		if then != include.Path {
			if err := rewriteInclude(path, i, include, then); err != nil {
				return err
			}
		}
		if readerOf(then) == r {
			if err := b.prepare(ctx, then); err != nil {
				return err
			}
		}
	}
	return nil
}

// rewriteInclude makes the include at an index name target. Every line of the file keeps its number.
func rewriteInclude(path string, index int, include specfile.Include, target string) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	spellings := strings.NewReplacer(
		strconv.Quote(include.Written), strconv.Quote(target),
		"'"+include.Written+"'", strconv.Quote(target))
	if err := os.WriteFile(path, []byte(spellings.Replace(string(content))), 0o600); err != nil {
		return err
	}
	if includes := specfile.Includes(path); len(includes) <= index || includes[index].Path != target {
		return &core.Error{Pos: include.Pos, Message: "cannot point this include at the commit's own file: " +
			"check the commit out with `git worktree`, make the path relative there, and compare the two folders"}
	}
	return nil
}
