package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/verdict"
)

// A Replacement is other code that the compiler puts in the place of a function on which a theorem rests.
type Replacement struct {
	Name     string // of the function, as the user wrote it
	Pos      toolchain.Position
	Module   string // in which it was replaced
	Kind     string // the attribute that does it
	CodeName string // the Lean function that runs, if there is one
	// Function and Code are the two names as Lean has them.
	Function, Code string
	// IsOpaque says that there is no definition to evaluate, and IsSame that the code unfolds to it.
	IsOpaque, IsSame bool
	Equations        []Declaration // which state that the two are equal
	Below            []string      // the other replaced functions that the code calls

	docketed bool
	trial    trial
}

// equation returns a clean proof that the code is the definition, in words, or "".
func (f File) equation(r Replacement, allow []string) string {
	if r.IsSame {
		return "unfolding"
	}
	for _, e := range r.Equations {
		if f.judge(e, "", allow).Verdict() == verdict.Proved {
			return e.Name
		}
	}
	return ""
}

// Doubtful returns the replacements that are not proved equal to their definitions.
func (f File) Doubtful(allow []string) []Replacement {
	return slices.DeleteFunc(slices.Clone(f.Replaced), func(r Replacement) bool { return f.equation(r, allow) != "" })
}

func (f File) judgeReplacement(r Replacement, path string, allow []string) verdict.Result {
	result := verdict.Ask(r.Pos.In(path), "", verdict.RunsAsProved, r.Name)
	result.Pos.Line = max(result.Pos.Line, 1)
	result.Details = []string{r.describe()}
	code := cmp.Or(r.CodeName, "code outside Lean")
	proof := f.equation(r, allow)
	doubtful := slices.IndexFunc(f.Replaced, func(other Replacement) bool {
		return slices.Contains(r.Below, other.Name) && f.equation(other, allow) == ""
	})
	switch {
	case r.trial.Defined != "":
		result = result.On(verdict.Witnessed(verdict.ByReplay, nil),
			"%s does not run as it is defined: %s runs in its place, and differs", r.Name, code)
		result.Details = append(result.Details, fmt.Sprintf("%s is %s by its definition, and %s when it runs",
			r.trial.Input, r.trial.Defined, cmp.Or(r.trial.Ran, "something else")))
		result.Witness = &verdict.Witness{Clauses: []string{r.Name, r.CodeName}}
	case proof != "" && doubtful >= 0:
		result.Message = fmt.Sprintf("%s is equal to it, but calls %s, which may not run as it is defined",
			code, f.Replaced[doubtful].Name)
	case proof != "":
		equal := verdict.Excluded(verdict.ByKernel)
		result = result.On(equal, "%s runs in its place, and is equal to it by %s", code, proof)
	default:
		result.Message = code + " runs in its place, and is not proved equal to it"
		for _, e := range r.Equations {
			result.Details = append(result.Details, f.judge(e, "", allow).Message)
		}
		advice := "prove that the two are equal, or waive " + verdict.RunsAsProved
		result.Details = append(result.Details, r.obstacle(), advice)
	}
	return verdict.Alone(result)
}

// describe names the replacement alike from every file of a project.
func (r Replacement) describe() string {
	text := "replacement: " + r.Kind
	if r.CodeName != "" {
		text += " " + r.CodeName
	}
	if !strings.HasPrefix(r.Module, "_") { // as the modules of no library are called
		text += inModule + r.Module
	}
	return text
}

const inModule = ", in "

// obstacle says why no difference was shown.
func (r Replacement) obstacle() string {
	switch {
	case r.IsOpaque:
		return r.Name + " has no definition to compare with"
	case r.Code == "":
		return "that code cannot be run from here"
	case r.trial.Input != "":
		return "the search for a difference ended at " + r.trial.Input + ", which crashed or took too long"
	case r.trial.Agreed == 0:
		return "no input was found on which both could be evaluated"
	}
	return fmt.Sprintf("inputs tried, with no difference: %d", r.trial.Agreed)
}

// An identity is the same for a replacement in every file that rests on it.
type identity struct{ project, function, replacement string }

func identify(path, function, description string) identity {
	if strings.Contains(description, inModule) {
		path = toolchain.Root(path)
	}
	return identity{path, function, description}
}

// Distinct keeps one result for each replacement that several files of a project rest on.
// A settled one wins, since the proof that the two are equal may be in only one file's reach.
func Distinct(results []verdict.Result) (kept []verdict.Result) {
	places := map[identity]int{}
	for _, r := range results {
		if r.Check != verdict.RunsAsProved {
			kept = append(kept, r)
			continue
		}
		id := identify(r.Pos.File, r.Subject, r.Details[0])
		at, known := places[id]
		switch {
		case !known:
			places[id] = len(kept)
			kept = append(kept, r)
		case r.Verdict() == kept[at].Verdict():
		case r.Verdict() == verdict.Refuted, kept[at].Verdict() == verdict.Unknown:
			kept[at] = r
		}
	}
	return kept
}
