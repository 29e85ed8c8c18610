package print_test

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/lean/print"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

func lean(t *testing.T, source string) []toolchain.Message {
	t.Helper()
	messages, err := toolchain.New(toolchain.Options{Finder: toolstest.Finder(t)}).Check(t.Context(), toolchain.File{Source: source})
	if err != nil {
		t.Fatal(err)
	}
	return messages
}

func wantAccepted(t *testing.T, p *print.Printer, commands []string) {
	t.Helper()
	source := p.Preamble() + strings.Join(commands, "\n") + "\n" + p.Closing()
	for _, m := range lean(t, source) {
		t.Errorf("%s\n%s", strings.Split(source, "\n")[m.Pos.Line-1], m.Text)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestLeanGivesEachTermTheEvaluatorsValue(t *testing.T) {
	spec, errs := specfile.ReadFile("testdata/definitions.toml")
	if errs != nil {
		t.Fatal(errs)
	}
	theory := print.NewTheory(spec)
	var commands []string
	for line := range strings.Lines(read(t, "testdata/terms.txt")) {
		term, err := specfile.Expr(line, specfile.Scope{Defs: spec.Defs, Datas: spec.Datas}, nil)
		if err != nil {
			t.Errorf("%s%v", line, err)
			continue
		}
		value, stuck := eval.Run(term, nil)
		if stuck != nil {
			t.Fatal(line, stuck)
		}
		commands = append(commands, "example : "+theory.Prop(core.Eq(term, core.Literal(value, term.Type())))+
			" := by first | decide +kernel | (simp [Small]; try decide +kernel)")
	}
	wantAccepted(t, theory.Printer, commands)
}

func TestEveryLibraryDefinitionIsLeansOwn(t *testing.T) {
	p, library := print.NewPrinter("library"), specfile.Library()
	// These are inlined where a generic function is used on floats, so no term calls them.
	forFloats := regexp.MustCompile(`\.beq\.by$|^Float\.(List\.|Array\.|toUInt\.within$)`)
	var commands []string
	for _, name := range slices.Sorted(maps.Keys(library)) {
		d := library[name]
		if owner := library[name[:max(strings.LastIndex(name, "."), 0)]]; owner != nil {
			continue // a helper, which only library bodies call
		}
		if forFloats.MatchString(name) {
			continue
		}
		d = d.At(slices.Repeat([]*core.Type{core.IntType}, len(d.TypeArgs))...)
		call := &core.Call{Def: d, Args: core.Terms(d.Params)}
		result := &core.Var{Name: "result", T: d.Result}
		commands = append(commands, fmt.Sprintf("axiom use%d : %s", len(commands), p.Prop(core.Forall(append(slices.Clone(d.Params), result), core.Eq(call, result)))))
	}
	wantAccepted(t, p, commands)
}

func TestKeywordsAreLeans(t *testing.T) {
	messages := lean(t, read(t, "testdata/keywords.lean"))
	if len(messages) != 1 || !slices.Equal(strings.Fields(messages[0].Text), strings.Fields(read(t, "../../core/keywords.txt"))) {
		t.Errorf("core/keywords.txt should hold %v", messages)
	}
}
