package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/samber/lo"
)

// longestComment leaves room under GitHub's limit of 65,536 characters.
const longestComment = 60_000

// A comment is Markdown that stays short enough to be posted. Users' text goes
// in as code, where it cannot become markup, a link or a mention.
type comment struct {
	strings.Builder
	heading string // written before the next block
	omitted int
}

// Markdown writes what is not proved, as a comment for a pull request. What has changed comes first.
func Markdown(w io.Writer, r *Report) error {
	var c comment
	fmt.Fprintf(&c, "## tightspec: %s\n", r.caption())
	c.changes(r)
	remarks := r.remarks()
	c.remarks(remarks[0])
	known, fresh := lo.FilterReject(r.entries(), func(e entry, _ int) bool { return e.Known })
	c.heading = lo.Ternary(len(known) > 0, "New findings", "Findings")
	for _, e := range fresh {
		c.result(e.Result)
	}
	c.heading = "Not decided"
	for _, group := range r.obstacles() {
		if len(group) > 1 {
			group[0].Details = append([]string{"this holds for " + asked(group)}, group[0].Details...)
		}
		c.result(group[0])
	}
	c.heading = "Known from the baseline"
	for _, e := range known {
		c.result(e.Result)
	}
	c.heading = "Details"
	rest := Report{Comparison: r.Comparison, Suggestions: r.Suggestions}
	if rest.tables() != "" {
		c.add(fenced(rest.tables()))
	}
	c.remarks(remarks[1])
	isPlain := func(note Remark, _ int) bool { return note.Topic == "" }
	remarks[2].Remarks = condensed(lo.Filter(remarks[2].Remarks, isPlain))
	c.remarks(remarks[2])
	if c.omitted > 0 {
		fmt.Fprintf(&c, "\n**Left out, to fit a comment: %d more.** The other formats have them all.\n", c.omitted)
	}
	if len(r.Tools) > 0 {
		fmt.Fprintf(&c, "\nChecked by %s.\n", code(r.versions()))
	}
	_, err := io.WriteString(w, c.String())
	return err
}

// changes lists what compare found to differ, and what is mended since the baseline.
func (c *comment) changes(r *Report) {
	c.heading = "What changed"
	for _, result := range r.Results {
		if result.Relation != "" && result.Relation != "equivalent" {
			c.add(fmt.Sprintf("- %s: %s", code(Plain(result.about())), code(Plain(result.Relation))))
		}
	}
	for _, e := range r.Edits {
		c.add(fmt.Sprintf("- %s at %s: %s", code(Plain(e.Name)), code(Plain(e.String())), code(Plain(e.Text))))
	}
	for _, note := range r.Notes {
		if note.Topic == Mended {
			c.add("- " + code(Plain(note.Message)))
		}
	}
}

func (c *comment) add(block string) {
	if c.Len()+len(block) > longestComment {
		c.omitted++
		return
	}
	if c.heading != "" {
		fmt.Fprintf(c, "\n### %s\n", c.heading)
	}
	c.heading = ""
	fmt.Fprintf(c, "\n%s\n", block)
}

func (c *comment) result(r Result) {
	verdict := string(r.Verdict) + lo.Ternary(r.Advisory, " (advisory)", "")
	block := fenced(folded(r.story()))
	c.add(fmt.Sprintf("**%s** %s at %s\n\n%s", verdict, code(r.title()), code(Plain(r.String())), block))
}

func (c *comment) remarks(kind kindOfRemark) {
	c.heading = kind.Title
	for _, remark := range kind.Remarks {
		c.add(fenced(folded(remark.Lines())))
	}
}

// folded breaks long lines, which a block of code would hide behind a scroll bar.
func folded(text string) string {
	const columns = 100
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		first, rest := fit(line, columns)
		lines = append(lines, first)
		for rest != "" {
			first, rest = fit(rest, columns)
			lines = append(lines, "    "+first)
		}
	}
	return strings.Join(lines, "\n")
}

// backticks returns a run of them that text does not hold.
func backticks(text string, least int) string {
	run, longest := 0, 0
	for _, r := range text {
		run++
		if r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return strings.Repeat("`", max(longest+1, least))
}

func code(line string) string {
	ticks := backticks(line, 1)
	if len(ticks) > 1 {
		line = " " + line + " "
	}
	return ticks + line + ticks
}

func fenced(text string) string {
	fence := backticks(text, 3)
	return fence + "text\n" + text + "\n" + fence
}
