package certify

import (
	"maps"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/print"
	"github.com/tightspec/tightspec/lean/prove"
	"github.com/tightspec/tightspec/specfile/spell"
	"github.com/tightspec/tightspec/verdict"
)

// negated starts the name of the theorem that refutes a property.
const negated = "not_"

// scripts returns a spec's proofs by the name of their theorem. One that names
// no obligation, or the same one as another, is an error.
func scripts(spec *core.Spec, results []verdict.Result) (map[string]*core.Proof, []*core.Error) {
	known := map[string]bool{}
	add := func(title string) {
		known[print.Identifier(title)], known[negated+print.Identifier(title)] = true, true
	}
	for _, r := range results {
		add(r.Title())
	}
	// Those of checks that did not run are no mistake.
	ofWholeSpec := []string{
		verdict.Satisfiable, verdict.Nondegenerate, verdict.Realizable, verdict.RejectsStubs, verdict.Determined,
	}
	for _, name := range ofWholeSpec {
		add(name)
	}
	for _, impl := range spec.Implementations {
		add(verdict.Conforms + " " + impl.Name)
	}
	for _, c := range spec.Expect {
		add(verdict.Implied + " " + c.Name)
	}
	for _, c := range spec.Clauses() {
		add(verdict.Reachable + " " + c.Name)
		add(verdict.WellDefined + " " + c.Name)
	}
	found := map[string]*core.Proof{}
	var errs []*core.Error
	for i, proof := range spec.Proofs {
		switch name := print.Identifier(proof.Name); {
		case Argued(spec, proof):
		case !known[name]:
			errs = append(errs, core.Errorf(proof.Pos, "[proofs] names no obligation %q%s",
				proof.Name, spell.Hint(name, slices.Sorted(maps.Keys(known)))))
		case found[name] != nil:
			errs = append(errs, core.Errorf(proof.Pos, "%q and %q are proofs of one obligation: keep one",
				found[name].Name, proof.Name))
		default:
			found[name] = &spec.Proofs[i]
		}
	}
	return found, errs
}

// dedented returns a script without the margin that all its lines share, and with as many lines.
func dedented(script string) string {
	text := strings.Split(strings.ReplaceAll(strings.TrimRight(script, " \t\r\n"), "\r\n", "\n"), "\n")
	margin := len(script)
	for _, line := range text {
		if rest := strings.TrimLeft(line, " \t"); rest != "" {
			margin = min(margin, len(line)-len(rest))
		}
	}
	for i, line := range text {
		text[i] = line[min(margin, len(line)):]
	}
	if margin == len(script) {
		return "skip"
	}
	return strings.Join(text, "\n")
}

// Failure says why a written proof does not count, at its lines in the spec
// file. opening is what came before the script.
func Failure(opening string, proof *core.Proof, answer prove.Answer) []*core.Error {
	if len(answer.Faults) == 0 || answer.Malformed {
		return []*core.Error{core.Errorf(proof.Pos, "the proof of %s does not count: %s", proof.Name, answer.Reason)}
	}
	var problems []*core.Error
	for _, fault := range answer.Faults {
		pos, line := proof.Pos, fault.Line-1
		if opening != "" {
			line -= strings.Count(opening, "\n") + 1
		}
		if line >= 0 && len(proof.Lines) > 0 {
			pos = proof.Lines[min(line, len(proof.Lines)-1)]
		}
		problems = append(problems, core.Errorf(pos, "the proof of %s fails: %s", proof.Name, fault.Message))
	}
	return problems
}
