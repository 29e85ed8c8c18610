package driver

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
)

// withRestOfProjects returns the given files, and those others of their Lake projects that can add to a spec.
func (d Driver) withRestOfProjects(ctx context.Context, rep *report.Report, given []*read.File,
	options LeanOptions) []*read.File {
	rootOf := func(f *read.File) string { return toolchain.Root(f.Source().Path) }
	all := slices.Clone(given)
	for _, files := range lo.PartitionBy(given, rootOf) {
		if root := rootOf(files[0]); root != "" {
			all = append(all, d.restOfProject(ctx, rep, root, files, options)...)
		}
	}
	return all
}

// An unreadFile is a file of a project that was not given.
type unreadFile struct {
	path    string
	dotted  string // its path from the root, spelt as a module
	imports []string
}

// restOfProject reads the modules with which the given files are concerned, and all that import
// them. A file can import a module only if its text says so, and so the others are never elaborated.
func (d Driver) restOfProject(ctx context.Context, rep *report.Report, root string, given []*read.File,
	options LeanOptions) (rest []*read.File) {
	unread := filesBesides(root, lo.Map(given, func(f *read.File, _ int) string { return f.Source().Path }))
	if len(unread) == 0 {
		return nil
	}
	modules := lo.FlatMap(given, func(f *read.File, _ int) []string { return f.Concerned(options) })
	for {
		modules = withImporters(modules, given)
		var next []unreadFile
		next, unread = lo.FilterReject(unread, func(f unreadFile, _ int) bool {
			return slices.ContainsFunc(modules, f.isOrMayImport)
		})
		if len(next) == 0 {
			return rest
		}
		paths := lo.Map(next, func(f unreadFile, _ int) string { return f.path })
		d.Lean.SetUp(ctx, paths)
		files := make([]*read.File, len(paths))
		elaborate := func(i int, _ *report.Report) (err error) {
			files[i], err = read.Elaborate(ctx, d.cachedLean(), paths[i], given[0].Settings(), options)
			return err
		}
		d.each(ctx, rep, "reading the rest of the project", filePlaces(paths), elaborate)
		for i, f := range files {
			if f != nil {
				f.Elsewhere = true
				rest = append(rest, f)
				modules = slices.Concat(modules, f.Concerned(options), []string{cmp.Or(f.Module(), next[i].dotted)})
			}
		}
	}
}

// withImporters returns modules, and those of the given files that may import one of them at any remove.
func withImporters(modules []string, given []*read.File) []string {
	for before := -1; before < len(modules); {
		before = len(modules)
		for _, f := range given {
			between := unreadFile{imports: importsIn(f.Source().Source)}
			isNew := f.Module() != "" && !slices.Contains(modules, f.Module())
			if isNew && slices.ContainsFunc(modules, between.isOrMayImport) {
				modules = append(modules, f.Module())
			}
		}
	}
	return modules
}

func (f unreadFile) isOrMayImport(module string) bool {
	module = unquoted(module)
	return strings.HasSuffix("."+f.dotted, "."+module) || slices.Contains(f.imports, module)
}

const namePattern = `(?:«[^»]*»|[\pL\pN_.'!?])+`

var (
	anyName = regexp.MustCompile(namePattern)
	// These match where a text goes on after the word import.
	commented = regexp.MustCompile(`^\s*(?:all\s*)?(?:/-|--)`)
	imported  = regexp.MustCompile(`^\s*(?:all\s+)?(` + namePattern + `)`)
)

// importsIn returns the modules that Lean text imports, and any that it only seems to.
func importsIn(text string) (modules []string) {
	for _, rest, more := strings.Cut(text, "import"); more; _, rest, more = strings.Cut(rest, "import") {
		// Only Lean knows where a comment ends, so any later name may be the module.
		if commented.MatchString(rest) {
			modules = append(modules, anyName.FindAllString(rest, -1)...)
			break
		}
		if found := imported.FindStringSubmatch(rest); found != nil {
			modules = append(modules, found[1])
		}
	}
	return lo.Map(modules, func(name string, _ int) string { return unquoted(name) })
}

// unquoted returns Lean text without the marks that may stand around a part of a name.
func unquoted(text string) string { return strings.NewReplacer("«", "", "»", "").Replace(text) }

// filesBesides returns the Lean files of the project at root, but for the given ones and those of projects within it.
func filesBesides(root string, given []string) (others []unreadFile) {
	w := newWalker(given, "", isLean)
	w.files = nil
	// The paths are spelt as the given one is: from the working folder, or in full.
	first := given[0]
	absolute, _ := filepath.Abs(filepath.Dir(first)) // it has been read
	up, _ := filepath.Rel(absolute, root)
	top := filepath.Join(filepath.Dir(first), up)
	w.visit(top, w.folder)
	for _, path := range w.files {
		if toolchain.Root(path) != root {
			continue
		}
		text, _ := os.ReadFile(path) // one that cannot be read cannot be built, and so says nothing
		relative, _ := filepath.Rel(top, path)
		dotted := strings.ReplaceAll(strings.TrimSuffix(relative, filepath.Ext(path)), string(filepath.Separator), ".")
		others = append(others, unreadFile{path, dotted, importsIn(string(text))})
	}
	return others
}
