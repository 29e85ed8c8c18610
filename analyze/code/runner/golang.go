package runner

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"text/template"

	"github.com/tightspec/tightspec/analyze/code/wire"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/sys/proc"
	"github.com/tightspec/tightspec/sys/tools"
)

//go:embed main.go.tmpl serve/serve.go serve/read.go serve/write.go
var goSources embed.FS

// A goMain fills main.go.tmpl.
type goMain struct {
	Serve, Function string
	Constants       []string
}

// prepareGo builds the user's file, alone, as a program. An overlay puts it and
// package serve into the file's own module, so that its imports resolve and
// nothing is written there.
func prepareGo(ctx context.Context, r *Runner, _ Options) error {
	compiler, err := r.find(tools.Tool{Name: "go", Title: "Go"})
	if err != nil {
		return err
	}
	path, err := filepath.Abs(r.origin)
	if err != nil {
		return err
	}
	code, main, err := r.asProgram(path)
	if err != nil {
		return err
	}
	dir, files := filepath.Dir(path), map[string]string{}
	root, module := enclosingModule(dir)
	if module == "" {
		dir, root, module = r.scratch, r.scratch, "implementation"
		modInit := proc.Command{Path: compiler, Args: []string{"mod", "init", module}, Dir: dir}
		if _, err := proc.Succeed(ctx, modInit); err != nil {
			return r.fault("cannot be built: %v", err)
		}
	}
	main.Serve = module + "/tightspec_serve"
	var text strings.Builder
	if err := template.Must(template.ParseFS(goSources, "*.tmpl")).Execute(&text, main); err != nil {
		return err
	}
	files[filepath.Join(dir, "tightspec_main", "main.go")] = text.String()
	files[filepath.Join(dir, "tightspec_main", "implementation.go")] = code
	served, _ := goSources.ReadDir("serve") // embedded, so it is there
	for _, entry := range served {
		code, _ := goSources.ReadFile("serve/" + entry.Name())
		files[filepath.Join(root, "tightspec_serve", entry.Name())] = string(code)
	}
	overlay, err := writeOverlay(r.scratch, files)
	if err != nil {
		return err
	}
	r.command = proc.Command{Path: filepath.Join(r.scratch, "program"), Args: []string{r.signature()}}
	build := []string{
		"build", "-overlay", overlay, "-buildvcs=false", "-trimpath", "-ldflags=-s -w",
		"-o", r.command.Path, "./tightspec_main",
	}
	out, err := proc.Run(ctx, proc.Command{Path: compiler, Dir: dir, Timeout: loadTimeout, Args: build})
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return r.fault("does not load: go build %v", err)
	case out.ExitCode != 0:
		out.Stderr = regexp.MustCompile(`(?m)^#.*\n`).ReplaceAllString(out.Stderr, "")
		return r.fault("does not load: go build %v", out.Failure())
	}
	return nil
}

var (
	packageClause = regexp.MustCompile(`(?m)^\s*package\s+\S`)
	buildLine     = regexp.MustCompile(`(?m)^//(go:build| \+build).*`)
	moduleLine    = regexp.MustCompile(`(?m)^module\s+"?([^\s"]+)`)
)

// asProgram returns the file as part of package main, less its own main, with
// its lines where they were.
func (r *Runner) asProgram(path string) (code string, main goMain, err error) {
	code = buildLine.ReplaceAllString(r.code, "")
	if !packageClause.MatchString(code) {
		code = "package main;" + code
	}
	file, err := parser.ParseFile(token.NewFileSet(), path, code, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return "", main, &core.Error{Message: "does not load: " + list[0].Msg,
			Pos: core.Pos{File: r.origin, Line: list[0].Pos.Line, Column: list[0].Pos.Column}}
	}
	rename := func(id *ast.Ident, name string) {
		code = code[:id.Pos()-file.FileStart] + name + code[id.End()-file.FileStart:]
	}
	var functions []string
	for _, decl := range file.Decls {
		switch d := decl.(type) {
		case *ast.FuncDecl:
			if d.Recv == nil && d.Name.Name == "main" {
				rename(d.Name, "_   ") // of the same length, so that other positions hold
			} else if d.Recv == nil {
				functions = append(functions, d.Name.Name)
			}
		case *ast.GenDecl:
			main.Constants = append(main.Constants, typedConstants(d)...)
		}
	}
	rename(file.Name, "main")
	name := r.spelling.Describe(r.function).Function
	i := wire.Find(functions, name)
	if i < 0 {
		found := cmp.Or(strings.Join(functions, ", "), "none")
		return "", main, r.fault("has no function named %s; found: %s", name, found)
	}
	main.Function = functions[i]
	return fmt.Sprintf("//line %s:1:1\n%s", path, code), main, nil
}

// typedConstants returns the constants that can be members of an enumeration.
func typedConstants(d *ast.GenDecl) (names []string) {
	typed := false
	for _, spec := range d.Specs {
		if v, ok := spec.(*ast.ValueSpec); ok && d.Tok == token.CONST {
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

// writeOverlay stores files under scratch, and returns the path of a list that
// tells the go command to see each one at its own path.
func writeOverlay(scratch string, files map[string]string) (string, error) {
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for path, text := range files {
		overlay.Replace[path] = filepath.Join(scratch, filepath.Base(path)+".txt")
		if err := os.WriteFile(overlay.Replace[path], []byte(text), 0o600); err != nil {
			return "", err
		}
	}
	text, _ := json.Marshal(overlay) // it holds only strings
	path := filepath.Join(scratch, "overlay.json")
	return path, os.WriteFile(path, text, 0o600)
}
