package agent

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/core"
)

//go:embed prompt.txt.tmpl
var promptTemplate string

func fileName(language runner.Language) string { return "solution" + language.Extensions[0] }

// prompt returns what every run is told: the requirement as written, the
// signature and its types. It holds no clause and no definition, since those
// are decisions.
func prompt(spec *core.Spec, language runner.Language) (string, error) {
	f := spec.Only()
	signature := f.Var.Name
	for _, p := range f.Params {
		signature += fmt.Sprintf(" (%s : %s)", p.Name, p.T)
	}
	var types []string
	for _, d := range spec.Datas {
		uses := func(v *core.Var) bool { return v.T.Has(func(t *core.Type) bool { return t.Is(d) }) }
		if uses(f.Result) || slices.ContainsFunc(f.Params, uses) {
			types = append(types, declaration(d))
		}
	}
	signature += " : " + f.Result.T.String()
	var text strings.Builder
	err := template.Must(template.New("prompt").Parse(promptTemplate)).Execute(&text, struct {
		Language                     runner.Language
		Requirement, Signature, File string
		Types                        []string
	}{language, strings.TrimSpace(spec.Requirement), signature, fileName(language), types})
	return text.String(), err
}

func declaration(d *core.Data) string {
	text := "inductive " + d.Name
	if d.Structure {
		text = "structure " + d.Name
	}
	for _, p := range d.Params {
		text += fmt.Sprintf(" (%s : Type)", p)
	}
	text += " where"
	for _, ctor := range d.Ctors {
		format := "\n  %s : %s"
		if !d.Structure {
			text, format = text+"\n  | "+ctor.Name, " (%s : %s)"
		}
		for _, field := range ctor.Fields {
			text += fmt.Sprintf(format, field.Name, field.Type)
		}
	}
	return text
}
