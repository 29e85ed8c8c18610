package argue

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/shell"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/sys/proc"
)

// A Judge is a program of the user's that gives its opinion of a step in prose. The zero value is none.
type Judge struct {
	Command shell.Command
	Timeout time.Duration // for one opinion
}

// DefaultJudgeTimeout is the usual value of Judge.Timeout.
const DefaultJudgeTimeout = 5 * time.Minute

// longestOpinion is how many characters of one are shown.
const longestOpinion = 2000

//go:embed opinion.txt.tmpl
var opinionPrompt string

// hear adds the judge's opinion to each step in prose. It touches only what a person reads.
func (r *run) hear(ctx context.Context, steps []Step) (unheard []*core.Error) {
	if r.Judge.Command.Text() == "" {
		return nil
	}
	for i, s := range steps {
		if s.State != report.StepAssumed {
			continue
		}
		opinion, err := r.Judge.opinion(ctx, r.prompt(s.Step))
		if err != nil {
			const format = "the judge %s gave no opinion of %s: it %v"
			return []*core.Error{core.Errorf(s.Pos, format, r.Judge.Command, s.Name, err)}
		}
		steps[i].Result.Details = append(s.Result.Details, opinion)
	}
	return nil
}

// opinion returns what the judge says of a prompt, as a line to show.
func (j Judge) opinion(ctx context.Context, prompt string) (string, error) {
	process := shell.Process(j.Command.Text())
	process.Stdin, process.Timeout, process.MaxOutput = prompt, j.Timeout, 1<<20
	out, err := proc.Run(ctx, process)
	follows := strings.EqualFold(strings.Trim(out.Stdout, " \t\r\n.*`"), "follows")
	out.Stdout, out.Stderr = j.Command.Redact(out.Stdout), j.Command.Redact(out.Stderr)
	said := strings.TrimSpace(out.Stdout)
	switch {
	case err != nil:
		return "", err
	case out.ExitCode != 0:
		return "", out.Failure()
	case said == "":
		return "", errors.New("printed nothing")
	case follows:
		return "in the judge's opinion it follows, which is no proof", nil
	}
	return "the judge doubts it, which is its opinion and no verdict: " + lo.Ellipsis(said, longestOpinion), nil
}

// prompt returns a step with its own premises, and nothing else of the argument.
func (r *run) prompt(s *core.Step) string {
	var data struct {
		Requirement, Variables, Step string
		Premises                     []string
	}
	data.Requirement, data.Step = r.Requirement, told(s)
	if s == r.spec.Step {
		data.Requirement, data.Step = "", r.Requirement
	}
	data.Variables = strings.Join(lo.Map(r.Argument.Vars, func(v *core.Var, _ int) string {
		return fmt.Sprintf("(%s : %s)", v.Name, v.T)
	}), " ")
	for _, e := range s.Edges {
		data.Premises = append(data.Premises, r.premise(e))
	}
	var text strings.Builder
	_ = template.Must(template.New("").Parse(opinionPrompt)).Execute(&text, data) // the fields are there
	return text.String()
}

func (r *run) premise(e core.Edge) string {
	switch {
	case e.Kind == core.Hypothesis:
		return "the induction hypothesis of " + told(e.Step)
	case e.Step != nil:
		at := lo.Map(e.With, func(a core.Assignment, _ int) string {
			return ", at " + a.Var.Name + " := " + core.Format(a.Value)
		})
		return told(e.Step) + strings.Join(at, "")
	case e.Requires != nil:
		return e.Name + ": " + words.Text(*e.Requires)
	}
	d, found := lo.Find(slices.Concat(r.functions, r.Defs), func(d *core.Def) bool { return d.Name == e.Name })
	if !found || d.Code().Body == nil {
		return e.Name
	}
	return e.Name + " is defined as " + core.Format(core.Fun(d.Params, d.Code().Body))
}

// told returns a step in its prose, with its formulas.
func told(s *core.Step) string {
	text := s.Name + ": " + s.Why
	if s.When != nil {
		text += "; when " + words.Text(*s.When)
	}
	if s.Claim != nil {
		text += "; as a formula, " + words.Text(*s.Claim)
	}
	return text
}
