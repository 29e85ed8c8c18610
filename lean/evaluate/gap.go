package evaluate

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/lean"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/verdict"
)

// The types down to standGoal mirror TightspecGap.lean.

type gapGoal struct {
	Subject read.Subject    `json:"subject"`
	Gap     bool            `json:"gap"`
	Stub    bool            `json:"stub"`
	Body    json.RawMessage `json:"body"`
}

type gaps struct {
	Allowed    *Difference
	Rivals     []rival
	Statements []string
	LastLines  []int
}

// A Difference is an input with two results.
type Difference struct {
	Input   []Value
	Results []string
}

type rival struct {
	Text       string
	IsStub     bool
	Difference *Difference
	Edit       *edit // nil if it is proved to meet the theorems
}

type edit struct {
	Start, Stop  int
	Text, Effect string
}

type standGoal struct {
	Theorems   []read.Named `json:"theorems"`
	Statements []string     `json:"statements"`
	Effect     string       `json:"effect"`
}

// A Gap is what Lean found that the theorems about one function leave open.
type Gap struct {
	// Evidence is Found if there is a Difference, and otherwise Open.
	Evidence verdict.Evidence
	// Difference has two results that the theorems allow or, with Other, those of the user's function and of that.
	Difference *Difference
	Other      string // a second function
	// Edited says that the user's own proofs showed Other, or Stub, to meet the theorems.
	Edited bool
	Stub   string // a function that does nothing and meets the theorems, or ""
	// Candidate is a second function that passed the tests and was not proved, or "".
	Candidate string
}

// Sought says what FindGap is to look for.
type Sought struct {
	Gap, Stub bool
	// Theorems are those of the target that count. With Shared, the hypotheses that all have are preconditions.
	Theorems []read.Stated
	Shared   bool
}

// FindGap has Lean seek a gap in the spec of a target that SpeaksForItself. Every part of a gap is the kernel's word.
// That the theorems can be met at all, or that the user's function meets them, is for the caller to know or assume.
func FindGap(ctx context.Context, target *read.Target, sought Sought) (Gap, error) {
	goal := gapGoal{Subject: target.Subject(sought.Theorems, sought.Shared), Gap: sought.Gap, Stub: sought.Stub}
	if sought.Shared && goal.Subject.Assumed == "" {
		return Gap{}, nil
	}
	files := lo.Uniq(lo.Map(sought.Theorems, func(t read.Stated, _ int) *read.File { return t.File }))
	// One file has to see all the theorems, which a later one is likelier to.
	for _, file := range slices.Backward(files) {
		goal.Body = file.Body(goal.Subject.Functions[0])
		replies, err := Ask[gaps](ctx, file.Session(), lean.Gap, []gapGoal{goal}, Options{Audit: file.Trust()})
		if err != nil {
			return Gap{}, err
		}
		if replies[0].Failure == "" {
			return settle(ctx, file, goal, replies[0].Answer)
		}
	}
	return Gap{}, nil
}

func settle(ctx context.Context, file *read.File, goal gapGoal, found gaps) (Gap, error) {
	g := Gap{Difference: found.Allowed}
	for _, r := range found.Rivals {
		givesGap := g.Difference == nil && r.Difference != nil
		givesStub := r.IsStub && goal.Stub
		if !givesGap && !givesStub {
			continue
		}
		if r.Edit != nil {
			whole := standGoal{goal.Subject.Theorems, found.Statements, r.Edit.Effect}
			stands, err := r.Edit.stands(ctx, file, whole, found.LastLines)
			if err != nil {
				return Gap{}, err
			}
			if !stands {
				g.Candidate = r.Text
				continue
			}
			g.Edited = true
		}
		if r.IsStub {
			g.Stub = r.Text
		}
		if givesGap {
			g.Difference, g.Other = r.Difference, r.Text
		}
	}
	if g.Difference != nil {
		g.Evidence = verdict.Witnessed(verdict.ByKernel, nil)
	}
	return g, nil
}

// stands elaborates a copy of the file with the edit made. The user's own file is not touched.
// Most edits break the first of several theorems, so the copy is first cut off after that.
func (e edit) stands(ctx context.Context, file *read.File, goal standGoal, lastLines []int) (bool, error) {
	ask := func(source string, goal standGoal) (bool, error) {
		session := file.Session()
		session.File.Source, session.File.Quiet = source[:e.Start]+e.Text+source[e.Stop:], true
		replies, err := Ask[bool](ctx, session, lean.Stand, []standGoal{goal}, Options{Audit: file.Trust()})
		return err == nil && replies[0].Answer, err
	}
	source := file.Source().Source
	if own := lo.Compact(lastLines); len(own) > 1 {
		i := slices.Index(lastLines, slices.Min(own))
		if start := commandsUpTo(source, lastLines[i]); len(start) >= e.Stop {
			stands, err := ask(start, standGoal{goal.Theorems[i : i+1], goal.Statements[i : i+1], goal.Effect})
			if !stands {
				return false, err
			}
		}
	}
	return ask(source, goal)
}

// commandsUpTo returns source up to the last line of a declaration, or "" if that may lie within a longer command.
func commandsUpTo(source string, line int) string {
	start := strings.Join(lo.Subset(strings.SplitAfter(source, "\n"), 0, uint(line)), "")
	rest := strings.TrimLeft(source[len(start):], "\n")
	if strings.HasPrefix(rest, " ") || strings.Contains(start, "mutual") {
		return ""
	}
	return start
}
