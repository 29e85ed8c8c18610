package diverge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/analyze/code/shell"
	"github.com/tightspec/tightspec/analyze/diverge/agent"
	"github.com/tightspec/tightspec/core"
)

// InputFiles returns the files that a run rests on: implementations, agent
// records, case tables, and those that commands name.
func (o Options) InputFiles() []string {
	paths := slices.Clone(o.Cases)
	for _, text := range o.Files {
		folder := runner.ParseTarget(text).Path
		paths = append(paths, folder)
		record, _ := agent.Read(folder)
		entries, _ := os.ReadDir(folder) // a file has none
		for _, entry := range entries {
			_, isCode := runner.LanguageOf(entry.Name())
			if isCode || slices.Contains(record.Kept, entry.Name()) {
				paths = append(paths, filepath.Join(folder, entry.Name()))
			}
		}
	}
	for _, command := range o.Commands {
		paths = append(paths, command.Files()...)
	}
	return paths
}

// load starts the implementations of the options at once, beside those that are given, and returns those that loaded.
func (r *run) load(ctx context.Context, given []core.Implementation) ([]*implementation, error) {
	var impls []*implementation
	for _, own := range given {
		shown := Implementation{own.Name, own.Pos}
		impls = append(impls, &implementation{Implementation: shown, body: own.Bodies[0], text: own.Text})
	}
	files := r.sourceFiles()
	others, errs := make([]*implementation, len(files)+len(r.Commands)), make([]error, len(files)+len(r.Commands))
	options := runner.Options{Spec: r.spec, Timeout: r.Timeout, Lean: r.Lean}
	var loading sync.WaitGroup
	for i := range others {
		impl := &implementation{retries: true}
		others[i] = impl
		if i < len(files) {
			file := files[i]
			impl.Name, impl.Pos.File = shortName(file, files), file.Path
			options := options
			options.Name, options.Author = file.Name, r.authors[file.Path]
			loading.Go(func() { impl.runner, errs[i] = runner.Open(ctx, file.Path, options) })
			continue
		}
		command := r.Commands[i-len(files)]
		impl.Name = fmt.Sprint("exec", i-len(files)+1)
		impl.Pos.File = fmt.Sprintf("%s (%s)", impl.Name, command)
		loading.Go(func() { impl.runner, errs[i] = runner.Exec(ctx, command, options) })
	}
	loading.Wait()
	var failures []error
	for i, impl := range others {
		if fault, ok := errors.AsType[*core.Error](errs[i]); ok {
			if fault.Pos.File == "" || i >= len(files) {
				fault = &core.Error{Pos: impl.Pos, Message: fault.Message}
			}
			r.Errors = append(r.Errors, fault)
		} else if errs[i] != nil {
			failures = append(failures, fmt.Errorf("%s: %w", impl.Pos, errs[i]))
		} else {
			for slices.ContainsFunc(impls, func(other *implementation) bool { return other.Name == impl.Name }) {
				impl.Name += "'"
			}
			impls = append(impls, impl)
		}
	}
	return impls, errors.Join(failures...)
}

// sourceFiles returns the files that were named, and those in the folders that were, each once.
func (r *run) sourceFiles() (files []runner.Target) {
	r.authors = map[string]shell.Command{}
	for _, text := range r.Files {
		named := runner.ParseTarget(text)
		for _, path := range r.expand(named.Path) {
			file := runner.Target{Path: path, Name: named.Name}
			if slices.ContainsFunc(files, func(other runner.Target) bool { return sameTarget(file, other) }) {
				r.Warn(core.Pos{File: path}, "was given twice, and counts once")
			} else {
				files = append(files, file)
			}
		}
	}
	return files
}

func sameTarget(a, b runner.Target) bool {
	first, errFirst := os.Stat(a.Path)
	second, errSecond := os.Stat(b.Path)
	return a.Name == b.Name && errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// Infer returns a spec with the signature that the first of the files to have one gives in its types.
func Infer(ctx context.Context, o Options) (*core.Spec, error) {
	var first error
	for _, file := range (&run{Options: o}).sourceFiles() {
		spec, err := runner.Infer(ctx, file.Path, runner.Options{Name: file.Name})
		if err == nil {
			return spec, nil
		}
		if language, _ := runner.LanguageOf(file.Path); language.HasTypes() {
			first = cmp.Or(first, err)
		}
	}
	return nil, cmp.Or(first, errors.New("no spec was given, and only Python and Go give a signature without one: "+
		"run `tightspec diverge SPEC --impl FILE...`"))
}

func (r *run) expand(path string) (files []string) {
	entries, err := os.ReadDir(path)
	if err != nil {
		return []string{path}
	}
	if record, ok := agent.Read(path); ok {
		r.Errors, r.Warnings = append(r.Errors, record.Errors...), append(r.Warnings, record.Warnings...)
		for _, file := range record.Files {
			r.authors[file] = record.Command
		}
		return record.Files
	}
	var others []string
	for _, entry := range entries {
		_, isCode := runner.LanguageOf(entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), "."):
		case isCode && !entry.IsDir():
			files = append(files, filepath.Join(path, entry.Name()))
		default:
			others = append(others, entry.Name())
		}
	}
	if others != nil {
		r.Note(core.Pos{File: path}, "left out, as no Python, JavaScript, Go or Lean file: %s",
			strings.Join(others, ", "))
	}
	if files == nil {
		r.Reject(core.Pos{File: path}, "the folder holds no Python, JavaScript, Go or Lean file")
	}
	return files
}

// shortName returns a target with as much of the end of its path as tells it from the others.
func shortName(file runner.Target, all []runner.Target) string {
	parts := strings.Split(filepath.Clean(file.Path), "/")
	// The entry of a package is known by its folder.
	isEntry := slices.Contains([]string{"index.js", "index.mjs", "index.cjs", "__init__.py"}, parts[len(parts)-1])
	for keep := lo.Ternary(isEntry, 2, 1); keep < len(parts); keep++ {
		name := strings.Join(parts[len(parts)-keep:], "/")
		if !slices.ContainsFunc(all, func(other runner.Target) bool {
			return other.Path != file.Path && strings.HasSuffix("/"+filepath.Clean(other.Path), "/"+name)
		}) {
			return runner.Target{Path: name, Name: file.Name}.String()
		}
	}
	return file.String()
}

func (r *run) warnOfCopies() {
	first := map[string]string{}
	for _, impl := range r.impls {
		var mark string
		if impl.body != nil {
			mark = strings.Join(strings.Fields(impl.text), "")
		} else {
			mark = impl.runner.Fingerprint
		}
		if original, ok := first[mark]; ok {
			const format = "%s is a copy of %s, but for names, comments and layout: their agreement shows nothing"
			r.Warn(impl.Pos, format, impl.Name, original)
		} else {
			first[mark] = impl.Name
		}
	}
}
