package gocode

import (
	"context"
	"fmt"
	"go/ast"
	"go/importer"
	"go/types"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/sys/proc"
)

// A Checker knows the types in a package.
type Checker struct {
	*Package
	Types *types.Package

	config types.Config
}

// BuildTimeout is long, as a first build fetches and compiles all dependencies.
const BuildTimeout = 15 * time.Minute

// NewChecker has the go command compile what the package imports, and checks the package against that.
func NewChecker(ctx context.Context, p *Package) (*Checker, error) {
	list := []string{"list", "-export", "-f", "{{.ImportPath}}={{.Export}}", "--", "errors"}
	for _, f := range p.Files {
		for _, spec := range f.Syntax.Imports {
			path, _ := strconv.Unquote(spec.Path.Value) // it has parsed
			list = append(list, path)
		}
	}
	list = lo.Without(lo.Uniq(list), "C")
	out, err := proc.Succeed(ctx, proc.Command{Path: p.Compiler, Args: list, Dir: p.Dir, Timeout: BuildTimeout})
	if err != nil {
		return nil, fmt.Errorf("does not load: %w", err)
	}
	compiled := map[string]string{}
	for line := range strings.Lines(out) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		compiled[path] = file
	}
	open := func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) }
	c := &Checker{Package: p}
	c.config = types.Config{Importer: importer.ForCompiler(p.positions, "gc", open), FakeImportC: true}
	c.Types, err = c.check(p.Files[0])
	if err != nil {
		return nil, fmt.Errorf("does not load: %w", err)
	}
	return c, nil
}

func (c *Checker) check(first File) (*types.Package, error) {
	files := lo.Map(slices.Concat([]File{first}, c.Files[1:]), func(f File, _ int) *ast.File { return f.Syntax })
	return c.config.Check(first.Syntax.Name.Name, c.positions, files, nil)
}

// Compiles reports whether the package would compile with text for its first file.
func (c *Checker) Compiles(text string) bool {
	changed, err := c.parse(c.Files[0].Path, text)
	if err == nil {
		_, err = c.check(changed)
	}
	return err == nil
}

// TypeOf returns the type of one of the package's functions.
func (c *Checker) TypeOf(f Function) *types.Signature {
	name, method, _ := strings.Cut(f.Name, ".")
	object := c.Types.Scope().Lookup(name)
	if f.IsMethod() {
		object, _, _ = types.LookupFieldOrMethod(object.Type(), true, c.Types, method)
	}
	return object.Type().(*types.Signature)
}
