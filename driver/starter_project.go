package driver

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"path/filepath"
	"strconv"
	"text/template"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/settings"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
)

//go:embed settings.toml.tmpl
var starterSettings string

// A starterEntry is the commented table of one function.
type starterEntry struct {
	Name, Theorems string
	Shared         []string // the hypotheses that all its theorems have
}

// WriteSettings writes a tightspec.toml for what the Lake project around the working folder holds.
// Only the choice of interfaces is in force: a precondition is the owner's decision, so it is left as a comment.
func (d Driver) WriteSettings(ctx context.Context, rep *report.Report) error {
	root := toolchain.Root(settings.FileName)
	if root == "" {
		return errors.New("this folder is in no Lake project: for a spec file, run `tightspec init NAME`")
	}
	working, _ := filepath.Abs(".") // Root has just found it
	root, _ = filepath.Rel(working, root)
	path := filepath.Join(root, settings.FileName)
	if !IsMissing(path) {
		return fileError(path, "%v", errExists)
	}
	reading := report.New()
	project := d.Load(ctx, reading, []string{root}, LeanOptions{WholeProject: true})
	if len(reading.Errors) > 0 || ctx.Err() != nil {
		rep.Errors = reading.Errors
		return ctx.Err()
	}
	data := struct {
		Specs     []string
		Functions []starterEntry
	}{Specs: project.Offered}
	for _, spec := range project.Specs {
		if len(spec.Functions) == 1 && !traitsOf(spec.Pos.File).selfContained {
			data.Functions = append(data.Functions, starterEntryOf(spec))
		}
	}
	var text bytes.Buffer
	functions := template.FuncMap{"quoted": strconv.Quote, "plain": report.Plain}
	if err := template.Must(template.New("").Funcs(functions).Parse(starterSettings)).Execute(&text, data); err != nil {
		return Failure{err}
	}
	if err := create(path, text.Bytes()); err != nil {
		return fileError(path, "%v", err)
	}
	rep.Written = append(rep.Written, path)
	return nil
}

func starterEntryOf(spec *core.Spec) starterEntry {
	f := spec.Only()
	theorems := lo.Map(spec.Theorems, func(t core.Theorem, _ int) string { return t.Name })
	e := starterEntry{Name: f.Var.Name, Theorems: words.List(theorems)}
	for _, v := range spec.Variants {
		if v.Subject == read.WithinHypotheses {
			shared := v.Spec.Only().Requires[len(f.Requires):]
			e.Shared = lo.Map(core.Conjuncts(spec.Fold(core.All(shared))), func(t core.Term, _ int) string {
				return core.Format(t)
			})
		}
	}
	return e
}
