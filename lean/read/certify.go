package read

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/lean/prove"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/verdict"
)

// A Certification is a target's results after Lean has seen them.
type Certification struct {
	Results []verdict.Result
	// Snippets has, for each result that Lean confirmed, the text that shows it when added to the user's files.
	Snippets [][]Snippet
	// Certificates are copies of the user's files with all that was proved in each.
	Certificates []string
}

// A Snippet is Lean source for the end of a file.
type Snippet struct {
	Path, Text string
}

// A ruling is what Lean said of one result in one file.
type ruling struct {
	snippet  Snippet // empty unless it was proved
	confirms string  // as in goal
	reason   string
	proof    verdict.Evidence
}

// Certify has Lean confirm the refutations against the user's own definitions,
// and try to prove determined. The files must have been read with Options.Certify.
func (t *Target) Certify(ctx context.Context, results []verdict.Result, options certify.Options) (*Certification, error) {
	c := &Certification{Results: slices.Clone(results), Snippets: make([][]Snippet, len(results))}
	rulings := make([][]ruling, len(results))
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
		certificate, err := t.certifyIn(ctx, f, results, options, rulings)
		if err != nil {
			return nil, err
		}
		if certificate != "" {
			c.Certificates = append(c.Certificates, certificate)
		}
	}
	for i, all := range rulings {
		r := &c.Results[i]
		// Of the reasons, that a file has no part in the finding says least.
		failed := slices.IndexFunc(all, func(v ruling) bool { return v.reason != "" && v.reason != errNoStatement.Error() })
		if failed < 0 {
			failed = slices.IndexFunc(all, func(v ruling) bool { return v.reason != "" })
		}
		var proofs []verdict.Evidence
		for _, v := range all {
			if v.reason == "" {
				proofs = append(proofs, v.proof)
				c.Snippets[i] = append(c.Snippets[i], v.snippet)
			}
		}
		// A witness must meet the theorems of every file. For the rest, those of one are enough.
		witness := r.Verdict() == verdict.Refuted && slices.Contains([]string{verdict.Determined, verdict.RejectsStubs, verdict.WellDefined}, r.Check)
		switch {
		case all == nil:
		case failed < 0 || !witness && c.Snippets[i] != nil:
			*r = r.Confirmed(verdict.All(proofs...), "Lean proved it for inputs of every size")
			for _, v := range all {
				if v.confirms != "" && !slices.Contains(r.Details, confirmed+v.confirms) {
					r.Details = append(slices.Clip(r.Details), confirmed+v.confirms)
				}
			}
		default:
			r.Details, c.Snippets[i] = append(slices.Clip(r.Details), certify.Unconfirmed+all[failed].reason), nil
		}
	}
	certify.InferStubs(c.Results)
	return c, nil
}

const confirmed = "confirmed by Lean: "

func asked(r verdict.Result) bool {
	return !r.Moot() && !r.Failed() && r.Basis() != verdict.ByKernel && (r.Verdict() == verdict.Refuted || r.Check == verdict.Determined)
}

// names are those declared in one job, each with what it stands for.
type names map[string]string

// nameFor returns wish, or if that stands for something else, a name like it.
func (n names) nameFor(wish, meaning string) string {
	name := wish
	for i := 2; n[name] != "" && n[name] != meaning; i++ {
		name = fmt.Sprint(wish, ".v", i)
	}
	n[name] = meaning
	return name
}

// A hearing is the goals that Lean is given at the end of one file.
type hearing struct {
	job      prove.Job
	declared names
	abbrevs  []string
	goals    map[string]goal // by name
}

// rivalShare is the part of the budget that a goal gets when it may well be false.
const rivalShare = 10

// add gives Lean the goals for one result, to try until one is proved, and returns their names.
func (h *hearing) add(wish string, goals []goal, budget int) (added []string) {
	for _, g := range goals {
		for _, abbrev := range g.abbrevs {
			if !slices.Contains(h.abbrevs, abbrev) {
				h.abbrevs, h.job.File.Source = append(h.abbrevs, abbrev), h.job.File.Source+abbrev+"\n"
			}
		}
		name := h.declared.nameFor(wish, fmt.Sprint(len(h.goals)))
		asked := prove.Goal{Name: name, Doc: g.doc, Statement: g.statement, Openings: g.openings, Unless: slices.Clone(added), Budget: budget}
		if len(goals) > 1 {
			asked.Budget = max(1, budget/rivalShare)
		}
		h.job.Goals, h.goals[name], added = append(h.job.Goals, asked), g, append(added, name)
	}
	return added
}

// certifyIn asks Lean about the results, going by the theorems of one file, and adds to rulings.
func (t *Target) certifyIn(ctx context.Context, f *File, results []verdict.Result, options certify.Options, rulings [][]ruling) (certificate string, err error) {
	h := hearing{job: prove.Job{File: f.source, Audit: f.trust}, declared: names{}, goals: map[string]goal{}}
	h.job.File.Source += "\n"
	lines := strings.Count(h.job.File.Source, "\n")
	goalsOf := map[int][]string{}
	for i, r := range results {
		if !asked(r) {
			continue
		}
		theorems := slices.Clone(t.theorems)
		if r.Check == verdict.Satisfiable || r.Check == verdict.Nondegenerate {
			theorems = append(theorems, t.aside...)
		}
		s := &stater{Target: t, result: r, declared: h.declared, theorems: slices.DeleteFunc(theorems, func(th *theorem) bool {
			return th.file != f || r.Subject == ProvedTheorems && !th.clean
		})}
		if goals := s.goals(); s.err != nil {
			rulings[i] = append(rulings[i], ruling{reason: s.err.Error()})
		} else {
			goalsOf[i] = h.add(t.goalName(r), goals, options.Heartbeats())
		}
	}
	if h.job.Goals == nil {
		return "", nil
	}
	outcome, err := prove.Prove(ctx, options.Lean, h.job)
	if err != nil {
		return "", err
	}
	ours := slices.DeleteFunc(toolchain.Errors(outcome.Messages), func(e *core.Error) bool { return e.Pos.Line <= lines })
	for i, names := range goalsOf {
		name := names[max(0, slices.IndexFunc(names, func(name string) bool { return outcome.Answer(name).Proved }))]
		v := ruling{reason: firstLine(outcome.Answer(name).Reason)}
		if len(ours) > 0 {
			v.reason = "Lean rejects the restated theorem: " + firstLine(ours[0].Message)
		} else if outcome.Answer(name).Proved {
			certificate = outcome.Certificate()
			v = ruling{snippet: Snippet{f.source.Path, h.snippet(outcome, name)}, confirms: h.goals[name].confirms,
				proof: outcome.Answer(name).Evidence()}
		}
		rulings[i] = append(rulings[i], v)
	}
	return certificate, nil
}

func (t *Target) goalName(r verdict.Result) string {
	name := strings.Trim(r.Check+"_"+r.Subject, "_")
	if r.Verdict() == verdict.Refuted {
		name = "not_" + name
	}
	plain := func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }
	name = strings.Join(strings.FieldsFunc(name, func(c rune) bool { return !plain(c) }), "_")
	return fmt.Sprintf("Tightspec.%s.%s", core.Quote(t.functions[0].Name), core.Quote(name))
}

// snippet returns the theorem of that name, after all that it needs.
func (h *hearing) snippet(outcome *prove.Outcome, name string) string {
	needed := []string{name}
	for i := 0; i < len(needed); i++ {
		needed = append(needed, outcome.Answer(needed[i]).Uses...)
	}
	part := *outcome
	part.Answers = slices.DeleteFunc(slices.Clone(part.Answers), func(a prove.Answer) bool { return !slices.Contains(needed, a.Name) })
	var parts []string
	for _, a := range part.Answers {
		parts = append(parts, slices.DeleteFunc(slices.Clone(h.goals[a.Name].abbrevs), func(a string) bool { return slices.Contains(parts, a) })...)
	}
	return strings.Join(append(parts, part.Snippet()), "\n")
}
