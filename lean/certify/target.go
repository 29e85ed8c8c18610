package certify

import (
	"context"
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/lean/print"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/verdict"
)

// A TargetCertification is the results of a Lean target after Lean has seen them.
type TargetCertification struct {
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

// A fileRuling is what Lean said of one result in one file.
type fileRuling struct {
	ruling
	snippet  Snippet // empty unless it was proved
	confirms string  // as in batchGoal
	witness  string  // as in stated
}

// Target has Lean confirm the refutations against the user's own definitions,
// and try to prove determined.
func Target(
	ctx context.Context, target *read.Target, results []verdict.Result, options Options,
) (*TargetCertification, error) {
	c := &TargetCertification{Results: slices.Clone(results), Snippets: make([][]Snippet, len(results))}
	outline := target.Outline()
	rulings := make([][]fileRuling, len(results))
	for _, file := range filesOf(outline) {
		b, err := newBatch(ctx, target, file, results, options)
		if err != nil {
			return nil, err
		}
		certificate, err := b.settle(ctx, options.Lean)
		if err != nil {
			return nil, err
		}
		for i, ruling := range b.rulings {
			rulings[i] = append(rulings[i], ruling)
		}
		if certificate != "" {
			c.Certificates = append(c.Certificates, certificate)
		}
	}
	for i, all := range rulings {
		if all != nil {
			c.Results[i], c.Snippets[i] = concludeOverFiles(results[i], all)
		}
	}
	inferStubs(c.Results)
	return c, nil
}

// filesOf returns the files that hold the target's theorems, or with none, that of its function.
func filesOf(o read.Outline) (files []*read.File) {
	for _, t := range o.Theorems {
		if !slices.Contains(files, t.File) {
			files = append(files, t.File)
		}
	}
	if files == nil {
		return []*read.File{o.Functions[0].File}
	}
	return files
}

func worthAsking(r verdict.Result) bool {
	if r.Moot() || r.Failed() || r.Basis() == verdict.ByKernel {
		return false
	}
	return r.Verdict() == verdict.Refuted || r.Check == verdict.Determined
}

func goalName(o read.Outline, r verdict.Result) string {
	title := r.Check + "_" + r.Subject
	if r.Verdict() == verdict.Refuted {
		title = negated + title
	}
	function := o.Functions[0].Var.Name
	if o.Spec.Function(r.Function) != nil {
		function = r.Function
	}
	return "Tightspec." + core.Quote(function) + "." + core.Quote(print.Identifier(title))
}

// concludeOverFiles returns r after the rulings of all files, and the snippets that show it if it is confirmed.
func concludeOverFiles(r verdict.Result, all []fileRuling) (verdict.Result, []Snippet) {
	var proofs []verdict.Evidence
	var snippets []Snippet
	var reasons []string
	for _, v := range all {
		if v.proved {
			proofs = append(proofs, v.proof)
			snippets = append(snippets, v.snippet)
		} else {
			reasons = append(reasons, words.FirstLine(v.reason))
		}
	}
	// A witness must meet the theorems of every file. For the rest, those of one are enough.
	byWitness := []string{verdict.Determined, verdict.RejectsStubs, verdict.WellDefined}
	needsAll := r.Verdict() == verdict.Refuted && slices.Contains(byWitness, r.Check)
	if proofs == nil || needsAll && reasons != nil {
		// Of the reasons, that a file has no part in the finding says least.
		telling := slices.IndexFunc(reasons, func(s string) bool { return s != noStatement })
		return unconfirmed(r, reasons[max(0, telling)]), nil
	}
	// Each file reads the text of a witness with its own notation and its own names.
	other := slices.IndexFunc(all, func(v fileRuling) bool { return v.witness != all[0].witness })
	if needsAll && other >= 0 {
		const format = "the text of the witness means one thing in %s, and another in %s"
		return unconfirmed(r, fmt.Sprintf(format, all[0].snippet.Path, all[other].snippet.Path)), nil
	}
	r = r.Confirmed(verdict.All(proofs...), "Lean proved it for inputs of every size")
	for _, v := range all {
		line := "confirmed by Lean: " + v.confirms
		if v.confirms != "" && !slices.Contains(r.Details, line) {
			r.Details = append(slices.Clip(r.Details), line)
		}
	}
	return r, snippets
}
