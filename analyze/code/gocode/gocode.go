// Package gocode reads a Go file together with the rest of its package.
package gocode

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/wire"
	"github.com/tightspec/tightspec/sys/tools"
)

// A Package is a file with its siblings.
type Package struct {
	Compiler     string // the go command
	Dir          string
	Root, Module string // of the module that it is in, or ""
	Files        []File // first the one that was named
	// Alone says that the folder is not the file's package: it holds separate programs, or leaves the file out.
	Alone bool

	positions *token.FileSet
}

// A File is one of a package.
type File struct {
	Path, Text string
	Syntax     *ast.File
}

var (
	packageClause = regexp.MustCompile(`(?m)^\s*package\s+\S`)
	buildLine     = regexp.MustCompile(`(?m)^//(go:build| \+build).*`)
	moduleLine    = regexp.MustCompile(`(?m)^module\s+"?([^\s"]+)`)
)

// Read reads the package of the file at an absolute path, with text for that file's.
// A fault in its syntax is a scanner.ErrorList.
func Read(path, text string) (*Package, error) {
	compiler, err := tools.Finder{}.Solver(tools.Tool{Name: "go", Title: "Go"})
	if err != nil {
		return nil, fmt.Errorf("cannot be run: %w", err)
	}
	p := &Package{Compiler: compiler, Dir: filepath.Dir(path), positions: token.NewFileSet()}
	p.Root, p.Module = enclosingModule(p.Dir)
	p.Alone = !packageClause.MatchString(text) || !slices.Contains(builtFiles(p.Dir), path)
	if !packageClause.MatchString(text) {
		text = "package main;" + text
	}
	own, err := p.parse(path, text)
	if err != nil {
		return nil, err
	}
	p.Files = []File{own}
	declared := own.names()
	for _, other := range lo.Without(builtFiles(p.Dir), path) {
		text, _ := os.ReadFile(other) // what cannot be read does not parse
		sibling, err := p.parse(other, string(text))
		p.Alone = p.Alone || err != nil || sibling.Syntax.Name.Name != own.Syntax.Name.Name ||
			lo.Some(declared, sibling.names())
		if p.Alone {
			p.Files = p.Files[:1]
			break
		}
		p.Files, declared = append(p.Files, sibling), append(declared, sibling.names()...)
	}
	return p, nil
}

// builtFiles returns the Go files of a folder that a build on this machine takes.
func builtFiles(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name := entry.Name()
		taken, _ := build.Default.MatchFile(dir, name)
		if taken && strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths
}

func (p *Package) parse(path, text string) (File, error) {
	syntax, err := parser.ParseFile(p.positions, path, text, parser.SkipObjectResolution)
	return File{path, text, syntax}, err
}

func enclosingModule(dir string) (root, module string) {
	for ; ; dir = filepath.Dir(dir) {
		if text, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
			if m := moduleLine.FindSubmatch(text); m != nil {
				return dir, string(m[1])
			}
		}
		if dir == filepath.Dir(dir) {
			return "", ""
		}
	}
}

// Offset returns the index in the file's text of one of its positions.
func (f File) Offset(pos token.Pos) int { return int(pos - f.Syntax.FileStart) }

// AsMain returns the file as part of package main, less its own main, with its lines where they were.
func (f File) AsMain() string {
	code := f.Text
	rename := func(id *ast.Ident, name string) { code = code[:f.Offset(id.Pos())] + name + code[f.Offset(id.End()):] }
	for _, function := range f.Functions() {
		if function.Name == "main" {
			rename(function.Decl.Name, "_   ") // of the same length, so that other positions hold
		}
	}
	rename(f.Syntax.Name, "main")
	return fmt.Sprintf("//line %s:1:1\n%s", f.Path, buildLine.ReplaceAllString(code, ""))
}

// names returns what the file declares that no sibling may declare too.
func (f File) names() []string {
	names := lo.Map(f.Functions(), func(function Function, _ int) string { return function.Name })
	for _, spec := range f.Specs(token.TYPE) {
		names = append(names, spec.(*ast.TypeSpec).Name.Name)
	}
	for _, spec := range slices.Concat(f.Specs(token.CONST), f.Specs(token.VAR)) {
		for _, id := range spec.(*ast.ValueSpec).Names {
			names = append(names, id.Name)
		}
	}
	return lo.Without(names, "_", "init")
}

// Specs returns the declarations of one kind at the top of the file.
func (f File) Specs(kind token.Token) (specs []ast.Spec) {
	for _, decl := range f.Syntax.Decls {
		if d, ok := decl.(*ast.GenDecl); ok && d.Tok == kind {
			specs = append(specs, d.Specs...)
		}
	}
	return specs
}

// Constants returns those that can be members of an enumeration.
func (p *Package) Constants() (names []string) {
	for _, f := range p.Files {
		typed := false
		for _, spec := range f.Specs(token.CONST) {
			v := spec.(*ast.ValueSpec)
			if len(v.Values) > 0 {
				_, converted := v.Values[0].(*ast.CallExpr)
				counter, _ := v.Values[0].(*ast.Ident)
				typed = v.Type != nil || converted || counter != nil && counter.Name == "iota"
			}
			for _, id := range v.Names {
				if typed && id.Name != "_" {
					names = append(names, id.Name)
				}
			}
		}
	}
	return names
}

// A Function is a function or a method that a package declares.
type Function struct {
	Name string // Type.Method for a method
	File string
	Line int
	Decl *ast.FuncDecl
}

// IsMethod reports whether it has a receiver.
func (f Function) IsMethod() bool { return f.Decl.Recv != nil }

// Expression returns it as a value. That of a method takes a pointer to the receiver first.
func (f Function) Expression() string {
	if receiver, method, ok := strings.Cut(f.Name, "."); ok {
		return "(*" + receiver + ")." + method
	}
	return f.Name
}

// Functions returns those that the file declares.
func (f File) Functions() (all []Function) {
	for _, decl := range f.Syntax.Decls {
		d, ok := decl.(*ast.FuncDecl)
		if !ok {
			continue
		}
		line := 1 + strings.Count(f.Text[:f.Offset(d.Pos())], "\n")
		function := Function{Name: d.Name.Name, File: f.Path, Line: line, Decl: d}
		if d.Recv != nil && len(d.Recv.List) == 1 {
			function.Name = firstName(d.Recv.List[0].Type) + "." + function.Name
		}
		all = append(all, function)
	}
	return all
}

func firstName(node ast.Node) string {
	for n := range ast.Preorder(node) {
		if id, ok := n.(*ast.Ident); ok {
			return id.Name
		}
	}
	return ""
}

// named returns the function that name spells, or else the method.
func named(all []Function, name string) (Function, bool) {
	i := wire.Find(lo.Map(all, func(f Function, _ int) string { return f.Name }), name)
	methods := lo.Filter(all, func(f Function, _ int) bool { return wire.Fold(f.Decl.Name.Name) == wire.Fold(name) })
	switch {
	case i >= 0:
		return all[i], true
	case len(methods) == 1:
		return methods[0], true
	}
	return Function{}, false
}

// Find returns the function of that name, in the file or else in a sibling.
// With no name, the file must have one function, or one that is exported.
func (p *Package) Find(name string) (Function, error) {
	special := func(f Function) bool { return f.Name == "main" || f.Name == "init" }
	own := slices.DeleteFunc(p.Files[0].Functions(), special)
	names := lo.Map(own, func(f Function, _ int) string { return f.Name })
	found := cmp.Or(strings.Join(names, ", "), "none")
	public := lo.Filter(own, func(f Function, _ int) bool { return f.Decl.Name.IsExported() })
	all := lo.FlatMap(p.Files, func(f File, _ int) []Function { return f.Functions() })
	for _, among := range [][]Function{own, all} {
		if function, ok := named(among, name); ok && name != "" {
			return function, nil
		}
	}
	switch {
	case name != "":
		return Function{}, fmt.Errorf("has no function named %s; found: %s", name, found)
	case len(own) == 1:
		return own[0], nil
	case len(public) == 1:
		return public[0], nil
	}
	return Function{}, fmt.Errorf("does not have just one function: name one, as in FILE:NAME; found: %s", found)
}

// Declaring returns the file in a folder that declares the function of that name. If none does,
// it returns any Go file there, which Find will then say; and with no such file, "".
func Declaring(dir, name string) string {
	p, paths := &Package{positions: token.NewFileSet()}, builtFiles(dir)
	var all []Function
	for _, path := range paths {
		text, _ := os.ReadFile(path) // what cannot be read does not parse
		if f, err := p.parse(path, string(text)); err == nil {
			all = append(all, f.Functions()...)
		}
	}
	function, _ := named(all, name)
	return cmp.Or(function.File, lo.FirstOrEmpty(paths))
}
