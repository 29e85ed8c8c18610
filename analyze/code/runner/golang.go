package runner

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"go/scanner"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"text/template"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/gocode"
	"github.com/tightspec/tightspec/analyze/code/wire"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/sys/proc"
)

//go:embed main.go.tmpl serve/*.go
var goSources embed.FS

// A goMain fills main.go.tmpl.
type goMain struct {
	gocode.Function
	Serve     string
	Constants []string
}

func (r *Runner) readGo(o Options) (*gocode.Package, gocode.Function, error) {
	p, err := gocode.Read(r.file, r.code)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return nil, gocode.Function{}, &core.Error{Message: "does not load: " + list[0].Msg,
			Pos: core.Pos{File: r.origin, Line: list[0].Pos.Line, Column: list[0].Pos.Column}}
	} else if err != nil {
		return nil, gocode.Function{}, r.fault("%v", err)
	}
	function, err := p.Find(r.name(o))
	if err != nil {
		return nil, function, r.fault("%v", err)
	}
	return p, function, nil
}

// goFault makes an error of package gocode the file's.
func (r *Runner) goFault(ctx context.Context, err error) error {
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	return r.fault("%v", err)
}

// prepareGo builds the file's package as a program. An overlay turns it into package main and puts
// package serve into its module, so that its imports resolve and nothing is written there.
func prepareGo(ctx context.Context, r *Runner, o Options) error {
	p, function, err := r.readGo(o)
	if err != nil {
		return err
	}
	language, _ := LanguageOf(r.file)
	r.Siblings = language.Scan(lo.Map(p.Files[1:], func(f gocode.File, _ int) string { return f.Path }))
	r.Place = wire.Place{File: function.File, Line: function.Line}
	root, dir, module, err := r.goModule(ctx, p)
	if err != nil {
		return err
	}
	var main strings.Builder
	filling := goMain{Function: function, Serve: module + "/tightspec_serve", Constants: p.Constants()}
	if err := template.Must(template.ParseFS(goSources, "*.tmpl")).Execute(&main, filling); err != nil {
		return err
	}
	files, target := map[string]string{}, "."
	if p.Alone {
		target = "./tightspec_main"
	}
	files[filepath.Join(dir, target, "tightspec_main.go")] = main.String()
	for _, f := range p.Files {
		name := lo.Ternary(p.Alone, "implementation.go", filepath.Base(f.Path))
		files[filepath.Join(dir, target, name)] = f.AsMain()
	}
	tests, _ := fs.Glob(os.DirFS(filepath.Join(dir, target)), "*_test.go") // the pattern is sound
	for _, name := range tests {
		files[filepath.Join(dir, target, name)] = "package main" // go build wants one package in a folder
	}
	served, _ := fs.Glob(goSources, "serve/*.go") // the pattern is sound
	for _, name := range served {
		code, _ := goSources.ReadFile(name)
		files[filepath.Join(root, "tightspec_"+name)] = string(code)
	}
	overlay, err := writeOverlay(r.scratch, files)
	if err != nil {
		return err
	}
	r.command.Path, r.command.Args = filepath.Join(r.scratch, "program"), []string{r.signature()}
	// The user's own builds have filled the cache, with paths. A new folder can share only what has none.
	trim := fmt.Sprint("-trimpath=", p.Module == "")
	build := []string{
		"build", "-overlay", overlay, "-buildvcs=false", trim, "-ldflags=-s -w", "-o", r.command.Path, target,
	}
	out, err := proc.Run(ctx, proc.Command{Path: p.Compiler, Dir: dir, Timeout: gocode.BuildTimeout, Args: build})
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

// goModule returns the module to build a package in, with its root and the package's folder.
// Code that is in none gets a new one. One in the module cache is copied, as that takes no overlay.
func (r *Runner) goModule(ctx context.Context, p *gocode.Package) (root, dir, module string, err error) {
	switch {
	case p.Module == "":
		modInit := proc.Command{Path: p.Compiler, Args: []string{"mod", "init", "implementation"}, Dir: r.scratch}
		_, err = proc.Succeed(ctx, modInit)
		return r.scratch, r.scratch, "implementation", r.goFault(ctx, err)
	case strings.Contains(filepath.Base(p.Root), "@v"):
		root = filepath.Join(r.scratch, "module")
		return root, root + strings.TrimPrefix(p.Dir, p.Root), p.Module, os.CopyFS(root, os.DirFS(p.Root))
	}
	return p.Root, p.Dir, p.Module, nil
}

// writeOverlay stores files under scratch, and returns the path of a list that
// tells the go command to see each one at its own path.
func writeOverlay(scratch string, files map[string]string) (string, error) {
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for path, text := range files {
		stored := filepath.Join(scratch, fmt.Sprint(len(overlay.Replace), ".txt"))
		overlay.Replace[path] = stored
		if err := os.WriteFile(stored, []byte(text), 0o600); err != nil {
			return "", err
		}
	}
	text, _ := json.Marshal(overlay) // it holds only strings
	path := filepath.Join(scratch, "overlay.json")
	return path, os.WriteFile(path, text, 0o600)
}
