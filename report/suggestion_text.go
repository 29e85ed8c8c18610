package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core/words"
)

func (t *printer) suggestion(s Suggestion) {
	section := func(entries int, heading string) {
		if entries > 0 {
			t.paragraph()
			fmt.Fprintln(t, t.Paint(Bold, Plain(s.Function+" in "+s.File+": "+heading)))
		}
	}
	section(len(s.Regions), "the gap")
	for _, r := range s.Regions {
		t.region(r)
	}
	if len(s.Regions) > 0 && !s.Complete {
		t.entry(Yellow, "unknown", "there may be other inputs")
	}
	where := lo.Ternary(s.PasteInto == "", "", ", and to paste at the end of "+s.PasteInto)
	section(len(s.Closings), "closing clauses, to choose from"+where)
	for _, c := range s.Closings {
		t.closing(c)
	}
	section(len(s.Properties), "general properties")
	for _, status := range []Standing{PropertyNew, PropertyImplied, PropertyContradicts} {
		for _, p := range s.Properties {
			if p.Status == status {
				t.property(p)
			}
		}
	}
	unknown := lo.FilterMap(s.Properties, func(p Property, _ int) (string, bool) {
		return p.Name, p.Status == PropertyUnknown
	})
	if len(unknown) > 0 {
		t.entry(Faint, string(PropertyUnknown), few(unknown), "--format json has the reason for each")
	}
	section(len(s.Redundant), "clauses that others imply")
	for _, r := range s.Redundant {
		by := cmp.Or(words.List(r.By), "no other clause")
		line := fmt.Sprintf("%s (line %d) follows from %s%s", r.Name, r.Line, by, r.limit())
		t.entry(r.Verdict.style(), "implied", line)
	}
}

// entry writes a labelled line, and more lines under it.
func (t *printer) entry(style Style, label, line string, more ...string) {
	const width = 14
	indent := strings.Repeat(" ", width+4)
	fmt.Fprintf(t, "  %s  %s\n", t.Paint(style, fmt.Sprintf("%-*s", width, label)), Indented(line, indent))
	for _, line := range more {
		if line != "" {
			fmt.Fprintln(t, indent+"  "+Indented(line, indent+"  "))
		}
	}
}

// limit qualifies a claim that is only bounded.
func (g Grade) limit() string {
	if g.Verdict != Bounded {
		return ""
	}
	return " (bounded: " + g.Bound + ")"
}

func (t *printer) region(r Region) {
	where, allowed, example := "on every input", cmp.Or(r.AllowedText, "any result"), r.Reason
	if r.WhereText != "" {
		where = "when " + r.WhereText
	}
	if !r.Exact && !strings.HasPrefix(allowed, "result = ") {
		allowed += ", as far as the laws allow"
	}
	if w := r.Witness; w != nil {
		var input []string
		for _, name := range slices.Sorted(maps.Keys(w.Input)) {
			input = append(input, name+" = "+w.Input[name])
		}
		example = "such as " + cmp.Or(words.List(w.Results), "two results")
		if input != nil {
			example += " on " + strings.Join(input, ", ")
		}
	}
	t.entry(r.Verdict.style(), strings.ReplaceAll(r.Status, "-", " "), where+r.limit()+": "+allowed, example)
}

func (t *printer) property(p Property) {
	line := fmt.Sprintf("%s (%s)%s", p.Name, p.Kind, p.limit())
	switch p.Status {
	case PropertyNew:
		more := []string{p.Expr}
		if p.Section != "" {
			more[0] = "under [" + p.Section + "]: " + p.Paste
		}
		for _, r := range p.RulesOut {
			more = append(more, "rules out "+r.Implementation+": "+r.Message)
		}
		t.entry(Cyan, string(p.Status), line, more...)
		return
	case PropertyContradicts:
		if p.Clash != "" {
			line += " on " + p.Clash
		}
	case PropertyImplied, PropertyUnknown:
	}
	if len(p.RulesOut) > 0 {
		line += "; rules out " + p.ruledOut()
	}
	t.entry(Faint, string(p.Status), line, p.Reason)
}

var roleNames = map[string]string{
	"frame": "what stays as it was", "converse": "the converse", "missing-case": "the missing case",
}

func (t *printer) closing(c Closing) {
	effect := map[Verdict]string{Proved: "makes it determined", Bounded: "makes it determined" + c.Determined.limit(),
		Refuted: "leaves a gap", Unknown: "may leave a gap"}[c.Determined.Verdict]
	if c.Realizable.Verdict == Unknown {
		effect += "; no clash with the spec was found"
	} else {
		effect += "; keeps it realizable" + c.Realizable.limit()
	}
	if role := roleNames[c.Role]; role != "" {
		effect = role + ": " + effect
	}
	if len(c.RulesOut) > 0 {
		effect += "; rules out " + c.ruledOut()
	}
	comment := "--"
	if c.Section != "" {
		comment, effect = "#", "under ["+c.Section+"]: "+effect
	}
	fmt.Fprintln(t, " ", t.Paint(c.Determined.Verdict.style(), Plain(comment+" "+effect)))
	fmt.Fprintln(t, " ", Indented(cmp.Or(c.Paste, "-- to state as a theorem: "+c.Expr), "  "))
}
