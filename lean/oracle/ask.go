package oracle

import (
	"context"
	_ "embed"
	"fmt"
	"math"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/sys/tools"
)

//go:embed prelude.lean
var prelude string

// A Question asks Lean for the values of an expression in Count cases. The
// bindings define its variables from the number of the case, k.
type Question struct {
	Bindings, Expr string
	Count          int
}

// An Answer has a value for each case, or says why Lean refused the question.
type Answer struct {
	Values  []string
	Refusal string
}

// Ask has lean run each question, after the definitions in header.
// A definition that it rejects costs only the questions that use it.
func Ask(
	ctx context.Context, runner *toolchain.Runner, lean *tools.Lean, header string, questions []Question,
) ([]Answer, error) {
	var source strings.Builder
	source.WriteString(prelude + header + "\n")
	first := strings.Count(source.String(), "\n") + 1
	for i, q := range questions {
		// It stands in a def, since #eval recovers from some errors that a def reports.
		fmt.Fprintf(&source, "def q%d (k : Nat) : String := %s let value := (%s); text value #eval report %d q%[1]d\n",
			i, q.Bindings, q.Expr, q.Count)
	}
	messages, err := runner.CheckWith(ctx, lean, toolchain.File{Source: source.String()})
	if err != nil {
		return nil, err
	}
	answers := make([]Answer, len(questions))
	for _, m := range messages {
		if m.Pos.Line < first {
			continue
		}
		a := &answers[min(m.Pos.Line-first, len(answers)-1)]
		if _, values, ok := strings.Cut("\n"+m.Text, "\nvalues:"); ok && m.Severity == toolchain.Info {
			values, _, _ = strings.Cut(values, "\n")
			a.Values = strings.Split(values, ";")
		} else if m.Severity == toolchain.Error && a.Refusal == "" {
			a.Refusal = m.Text
		}
	}
	for i, a := range answers {
		if a.Refusal == "" && len(a.Values) != questions[i].Count {
			return nil, fmt.Errorf("got %d values of %s, want %d", len(a.Values), questions[i].Expr, questions[i].Count)
		}
	}
	return answers, nil
}

// Printed returns core.Format's text for t, in a place that expects t's type.
// A formula is printed as a condition, so that Lean can run it.
func Printed(t core.Term) string {
	if t.Type().Kind == core.KindBool {
		t = &core.If{Cond: t, Then: core.True, Else: core.False}
	}
	return "(" + core.Format(t) + " : " + t.Type().String() + ")"
}

// Values evaluates t in each case, and writes the results as the prelude does.
func Values(t core.Term, cases []core.Bindings) []string {
	out := make([]string, len(cases))
	for i, env := range cases {
		if v, err := eval.Run(t, env); err != nil {
			out[i] = err.Error()
		} else {
			out[i] = text(v, t.Type())
		}
	}
	return out
}

func text(v core.Value, t *core.Type) string {
	if f, ok := v.(core.Float); ok && math.IsNaN(f.Float64()) {
		return "NaN"
	} else if ok {
		return fmt.Sprint(math.Float64bits(f.Float64()))
	}
	node, ok := v.(*core.Node)
	if !ok {
		return fmt.Sprint(v)
	}
	if elem, ok := t.Sequence(); ok {
		var parts []string
		for _, e := range core.Elements(t, v) {
			parts = append(parts, text(e, elem))
		}
		return "[" + strings.Join(parts, " ") + "]"
	}
	parts := []string{fmt.Sprint(node.Ctor)}
	for i, field := range t.Fields(node.Ctor) {
		parts = append(parts, text(node.Fields[i], field))
	}
	return "(" + strings.Join(parts, " ") + ")"
}

// Difference describes the first case in which the answer is not ours, if there is one.
func (a Answer) Difference(ours []string, cases []core.Bindings) string {
	if a.Refusal != "" {
		return "refused: " + a.Refusal
	}
	for i, value := range a.Values {
		if value != ours[i] && !strings.Contains(ours[i], "only where its result is exact") {
			return fmt.Sprintf("gives %s, and we give %s, on %s", value, ours[i], cases[i])
		}
	}
	return ""
}
