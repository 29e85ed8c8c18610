// Package library_test holds the library, the reader of expressions, the
// evaluator and the printer to the one oracle for all four: Lean itself.
package library_test

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/sys/proc"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

//go:embed testdata/prelude.lean
var prelude string

// A message is something that Lean said about a line.
type message struct {
	Severity, Data string
	Pos            struct{ Line int }
}

func runLean(t *testing.T, source string) []message {
	t.Helper()
	out, err := proc.Run(t.Context(), proc.Command{
		Path: toolstest.Lean(t), Args: []string{"--stdin", "--json", "-DmaxErrors=1000000"},
		Env: []string{"LEAN_BACKTRACE=0"}, Stdin: source,
	})
	if err != nil || out.ExitCode != 0 && out.ExitCode != 1 {
		t.Fatalf("lean: %v: %v", err, out.Failure())
	}
	var messages []message
	for line := range strings.Lines(out.Stdout) {
		var m message
		if err := json.Unmarshal([]byte(line), &m); err != nil {
			t.Fatalf("lean wrote %q: %v", line, err)
		}
		messages = append(messages, m)
	}
	return messages
}

// A question asks Lean for the values of an expression in count cases. The
// bindings define its variables from the number of the case, k.
type question struct {
	bindings, expr string
	count          int
}

// An answer has a value for each case, or says why Lean refused the question.
type answer struct {
	values  []string
	refusal string
}

func askLean(t *testing.T, header string, questions []question) []answer {
	t.Helper()
	var source strings.Builder
	source.WriteString(prelude + header + "\n")
	first := strings.Count(source.String(), "\n") + 1
	for i, q := range questions {
		// It stands in a def, since #eval recovers from some errors that a def reports.
		fmt.Fprintf(&source, "def q%d (k : Nat) : String := %s let value := (%s); text value #eval report %d q%[1]d\n",
			i, q.bindings, q.expr, q.count)
	}
	answers := make([]answer, len(questions))
	for _, m := range runLean(t, source.String()) {
		if m.Pos.Line < first {
			t.Fatalf("line %d of the header: %s", m.Pos.Line, m.Data)
		}
		a := &answers[min(m.Pos.Line-first, len(answers)-1)]
		if _, values, ok := strings.Cut(m.Data, "\nvalues:"); ok && m.Severity == "information" {
			values, _, _ = strings.Cut(values, "\n")
			a.values = strings.Split(values, ";")
		} else if m.Severity == "error" && a.refusal == "" {
			a.refusal = m.Data
		}
	}
	for i, a := range answers {
		if a.refusal == "" && len(a.values) != questions[i].count {
			t.Fatalf("Lean gave %d values of %s, want %d", len(a.values), questions[i].expr, questions[i].count)
		}
	}
	return answers
}

// printed returns core.Format's text for t, in a place that expects t's type.
// A formula is printed as a condition, so that Lean can run it.
func printed(t core.Term) string {
	if t.Type().Kind == core.KindBool {
		t = &core.If{Cond: t, Then: core.True, Else: core.False}
	}
	return "(" + core.Format(t) + " : " + t.Type().String() + ")"
}

// values evaluates t in each case, and writes the results as the prelude does.
func values(t core.Term, cases []core.Bindings) []string {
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

// difference describes the first case in which the answer is not ours, if there is one.
func (a answer) difference(ours []string, cases []core.Bindings) string {
	if a.refusal != "" {
		return "refused: " + a.refusal
	}
	for i, value := range a.values {
		if value != ours[i] && !strings.Contains(ours[i], "only where its result is exact") {
			return fmt.Sprintf("gives %s, and we give %s, on %s", value, ours[i], cases[i])
		}
	}
	return ""
}
