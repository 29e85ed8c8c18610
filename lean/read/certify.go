package read

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/lean/ladder"
	"github.com/tightspec/tightspec/lean/toolchain"
)

// A Certification is a target's results after Lean has seen them.
type Certification struct {
	Results []check.Result
	// Snippets has, for each result that Lean confirmed, the text that shows it when added to the user's files.
	Snippets [][]Snippet
	// Certificates are copies of the user's files with all that was proved in each.
	Certificates []string
}

// A Snippet is Lean source for the end of a file.
type Snippet struct {
	Path, Text string
}

// A verdict is what Lean said of one result in one file.
type verdict struct {
	snippet Snippet // empty unless it was proved
	reason  string
}

// Certify has Lean confirm the refutations against the user's own definitions,
// and try to prove determined. The files must have been read with Options.Certify.
func (t *Target) Certify(ctx context.Context, results []check.Result, options certify.Options) (*Certification, error) {
	c := &Certification{Results: slices.Clone(results), Snippets: make([][]Snippet, len(results))}
	verdicts := make([][]verdict, len(results))
	var files []*File
	for _, th := range t.theorems {
		if !slices.Contains(files, th.file) {
			files = append(files, th.file)
		}
	}
	if files == nil {
		files = []*File{t.functions[0].file}
	}
	for _, f := range files {
		certificate, err := t.certifyIn(ctx, f, results, options, verdicts)
		if err != nil {
			return nil, err
		}
		if certificate != "" {
			c.Certificates = append(c.Certificates, certificate)
		}
	}
	for i, all := range verdicts {
		r := &c.Results[i]
		failed := slices.IndexFunc(all, func(v verdict) bool { return v.reason != "" })
		for _, v := range all {
			if v.reason == "" {
				c.Snippets[i] = append(c.Snippets[i], v.snippet)
			}
		}
		// A witness must meet the theorems of every file. For the rest, those of one are enough.
		witness := r.Verdict == core.Refuted && (r.Check == check.Determined || r.Check == check.RejectsStubs)
		switch {
		case all == nil:
		case failed < 0 || !witness && c.Snippets[i] != nil:
			certify.Confirm(r, "Lean proved it for inputs of every size")
		default:
			r.Details, c.Snippets[i] = append(slices.Clip(r.Details), certify.Unconfirmed+all[failed].reason), nil
		}
	}
	certify.InferStubs(c.Results)
	return c, nil
}

func asked(r check.Result) bool {
	return !r.Moot && !r.Failed && r.Evidence != core.ByKernel && (r.Verdict == core.Refuted || r.Check == check.Determined)
}

// certifyIn asks Lean about the results, going by the theorems of one file, and adds to verdicts.
func (t *Target) certifyIn(ctx context.Context, f *File, results []check.Result, options certify.Options, verdicts [][]verdict) (certificate string, err error) {
	job := ladder.Job{File: f.source}
	job.File.Source += "\n"
	lines := strings.Count(job.File.Source, "\n")
	staters := map[int]*stater{}
	var declared []string
	for i, r := range results {
		if !asked(r) {
			continue
		}
		s := &stater{Target: t, result: r, theorems: slices.DeleteFunc(slices.Clone(t.theorems), func(th *theorem) bool {
			return th.file != f || r.Subject == ProvedTheorems && !th.clean
		})}
		statement, doc := s.state()
		if s.err != nil {
			verdicts[i] = append(verdicts[i], verdict{reason: s.err.Error()})
			continue
		}
		for _, abbrev := range s.abbrevs {
			if !slices.Contains(declared, abbrev) {
				declared, job.File.Source = append(declared, abbrev), job.File.Source+abbrev+"\n"
			}
		}
		staters[i] = s
		job.Goals = append(job.Goals, ladder.Goal{Name: t.goalName(r), Doc: doc, Statement: statement, Budget: int(min(options.Budget, math.MaxInt32))})
	}
	if job.Goals == nil {
		return "", nil
	}
	outcome, err := ladder.Prove(ctx, options.Lean, job)
	if err != nil {
		return "", err
	}
	ours := slices.DeleteFunc(toolchain.Errors(outcome.Messages), func(e *core.Error) bool { return e.Pos.Line <= lines })
	for i, s := range staters {
		answer := outcome.Answer(t.goalName(s.result))
		v := verdict{reason: firstLine(answer.Reason)}
		if len(ours) > 0 {
			v.reason = "Lean rejects the restated theorem: " + firstLine(ours[0].Message)
		} else if answer.Proved {
			certificate = outcome.Certificate()
			v = verdict{snippet: Snippet{f.source.Path, snippet(outcome, answer.Name, staters)}}
		}
		verdicts[i] = append(verdicts[i], v)
	}
	return certificate, nil
}

func (t *Target) goalName(r check.Result) string {
	name := strings.Trim(r.Check+"_"+r.Subject, "_")
	if r.Verdict == core.Refuted {
		name = "not_" + name
	}
	return fmt.Sprintf("Tightspec.%s.%s", core.Quote(t.functions[0].Name), core.Quote(strings.NewReplacer("-", "_", ".", "_").Replace(name)))
}

// snippet returns the theorem of that name, after all that it needs.
func snippet(outcome *ladder.Outcome, name string, staters map[int]*stater) string {
	needed := []string{name}
	for i := 0; i < len(needed); i++ {
		needed = append(needed, outcome.Answer(needed[i]).Uses...)
	}
	var parts []string
	for _, i := range slices.Sorted(maps.Keys(staters)) {
		if s := staters[i]; slices.Contains(needed, s.goalName(s.result)) {
			parts = append(parts, slices.DeleteFunc(slices.Clone(s.abbrevs), func(a string) bool { return slices.Contains(parts, a) })...)
		}
	}
	part := *outcome
	part.Answers = slices.DeleteFunc(slices.Clone(part.Answers), func(a ladder.Answer) bool { return !slices.Contains(needed, a.Name) })
	return strings.Join(append(parts, part.Snippet()), "\n")
}
