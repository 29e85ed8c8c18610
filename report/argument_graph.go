package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
)

// A tint is how the steps in one state are drawn. Each box says its state in words too.
type tint struct {
	State      State
	Fill, Line string
	Meaning    string
}

var tints = []tint{
	{StepStands, "#d7f0dc", "#2b7a3d", "proved, with all that it rests on"},
	{StepBroken, "#fbd9d6", "#c0332a", "does not follow from its premises"},
	{StepOpen, "#fdeec4", "#9a6b00", "neither proved nor refuted"},
	{StepAssumed, "#e6dcf7", "#6d45ad", "prose with no claim"},
	{StepBlocked, "#eceef1", "#6b7380", "follows from its premises, one of which does not stand"},
}

func (s Step) tint() tint {
	return tints[max(0, slices.IndexFunc(tints, func(t tint) bool { return t.State == s.State }))]
}

// caption returns the lines of a step's box: its name, its verdict, and the leaves that it cites.
func (s Step) caption() []string {
	verdict := string(s.State)
	if s.State == StepStands || s.State == StepOpen {
		verdict = string(s.Verdict)
	}
	if s.Unused {
		verdict += ", unused"
	}
	var leaves []string
	for _, e := range s.Edges {
		if e.Target != ToStep {
			leaves = append(leaves, e.To)
		}
	}
	if leaves == nil {
		return []string{Plain(s.Name), verdict}
	}
	return []string{Plain(s.Name), verdict, Plain("by " + strings.Join(leaves, ", "))}
}

// An arrow goes from a step to one that uses it, both by their index.
type arrow struct {
	from, to int
	kind     core.EdgeKind
}

func (w arrow) label() string {
	if w.kind == core.Premise {
		return ""
	}
	return string(w.kind)
}

func (a Argument) arrows() (all []arrow) {
	for to, s := range a.Steps {
		for _, e := range s.Edges {
			from := slices.IndexFunc(a.Steps, func(s Step) bool { return s.Name == e.To })
			if from >= 0 && e.Target == ToStep {
				all = appendNew(all, arrow{from, to, e.Kind})
			}
		}
	}
	return all
}

// Title says what the argument is for, and how it ended.
func (a Argument) Title() string {
	return Plain(fmt.Sprintf("%s by %s in %s: %s", a.Function, a.Implementation, a.File, a.Verdict))
}

// dot writes the report's arguments as one Graphviz graph, a cluster each.
func dot(w io.Writer, r *Report) error {
	out := bufio.NewWriter(w)
	escaper := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`)
	quoted := func(lines ...string) string {
		return `"` + escaper.Replace(strings.Join(lines, "\n")) + `"`
	}
	fmt.Fprintln(out, "digraph arguments {\n  graph [fontname=\"sans-serif\"]")
	fmt.Fprintln(out, `  node [shape=box, style="rounded,filled", fontname="sans-serif"]`)
	fmt.Fprintln(out, `  edge [fontname="sans-serif", fontsize=10]`)
	for k, a := range r.Arguments {
		fmt.Fprintf(out, "  subgraph cluster_%d {\n    label=%s\n", k, quoted(a.Title()))
		for i, s := range a.Steps {
			fmt.Fprintf(out, "    a%ds%d [label=%s, tooltip=%s, fillcolor=%q, color=%q]\n",
				k, i, quoted(s.caption()...), quoted(Plain(s.Why)), s.tint().Fill, s.tint().Line)
		}
		for _, e := range a.arrows() {
			style := ""
			if e.kind == core.Hypothesis {
				style = ", style=dashed, constraint=false"
			}
			fmt.Fprintf(out, "    a%ds%d -> a%[1]ds%[3]d [label=%q%s]\n", k, e.from, e.to, e.label(), style)
		}
		fmt.Fprintln(out, "  }")
	}
	fmt.Fprintln(out, "}")
	return out.Flush()
}

// mermaid writes the report's arguments as one flowchart, a subgraph each.
func mermaid(w io.Writer, r *Report) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "flowchart TD")
	for k, a := range r.Arguments {
		fmt.Fprintf(out, "  subgraph a%d[%s]\n", k, mermaidText(a.Title()))
		for i, s := range a.Steps {
			fmt.Fprintf(out, "    a%ds%d[%s]:::%s\n", k, i, mermaidText(s.caption()...), s.tint().State)
		}
		for _, e := range a.arrows() {
			line := "-->"
			if e.kind == core.Hypothesis {
				line = "-.->"
			}
			if e.label() != "" {
				line += "|" + e.label() + "|"
			}
			fmt.Fprintf(out, "    a%ds%d %s a%[1]ds%[4]d\n", k, e.from, line, e.to)
		}
		fmt.Fprintln(out, "  end")
	}
	for _, t := range tints {
		fmt.Fprintf(out, "  classDef %s fill:%s,stroke:%s,color:#1d2129\n", t.State, t.Fill, t.Line)
	}
	return out.Flush()
}

// mermaidText quotes lines, with a code for each sign that Mermaid, Markdown or HTML could read as markup.
func mermaidText(lines ...string) string {
	var text strings.Builder
	for _, r := range strings.Join(lines, "\n") {
		switch {
		case r == '\n':
			text.WriteString("<br>")
		case strings.ContainsRune("\"#$%&*;<>[\\]`{|}~", r):
			fmt.Fprintf(&text, "#%d;", r)
		default:
			text.WriteRune(r)
		}
	}
	return `"` + text.String() + `"`
}
