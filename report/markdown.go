package report

import (
	"fmt"
	"io"
	"strings"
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

// Markdown writes what is not proved, as a comment for a pull request.
func Markdown(w io.Writer, r *Report) error {
	var c comment
	fmt.Fprintf(&c, "## tightspec: %s\n", r.headline(Palette{}))
	remarks := r.remarks()
	c.remarks(remarks[0])
	c.heading = "Findings"
	for _, result := range r.findings() {
		c.result(result)
	}
	c.heading = "Not decided"
	for _, result := range r.Results {
		if result.Verdict != Proved && !result.IsFinding() {
			c.result(result)
		}
	}
	c.heading = "Details"
	if r.tables() != "" {
		c.add(fenced(r.tables()))
	}
	c.remarks(remarks[1])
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
	c.add(fmt.Sprintf("**%s** %s at %s\n\n%s", r.Verdict, code(r.title()), code(Plain(r.String())), fenced(r.story())))
}

func (c *comment) remarks(kind kindOfRemark) {
	c.heading = kind.Title
	for _, remark := range kind.Remarks {
		c.add(fenced(remark.Lines()))
	}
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
