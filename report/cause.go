package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/verdict"
)

// This file decides what a reader is told once: one cause is one finding, and one obstacle is one entry.

// worstFirst orders the checks by how much a refutation takes away. With the first ones, nothing is proved at all.
var worstFirst = []string{
	verdict.Consistent, verdict.Holds, verdict.Satisfiable, verdict.Conforms, verdict.Test, verdict.Realizable,
	verdict.RunsAsProved, verdict.Nontrivial, verdict.RejectsStubs, verdict.Determined, verdict.Implied,
	verdict.Nondegenerate, verdict.Reachable, verdict.WellDefined, verdict.AxiomClean,
}

func (r Result) rank() int {
	rank := slices.Index(worstFirst, r.Check)
	switch {
	case r.ToolFailed:
		return -2
	case r.Inexcusable:
		return -1
	case rank < 0:
		rank = len(worstFirst)
	}
	return rank + (len(worstFirst)+1)*(lo.Ternary(r.Advisory, 1, 0)+lo.Ternary(r.excused(), 2, 0))
}

// An entry is a finding, with the results that it stands for.
type entry struct {
	Result
	members []Result
}

// entries returns one finding for each cause, worst first.
func (r *Report) entries() []entry {
	found := r.findings()
	slices.SortStableFunc(found, func(a, b Result) int { return cmp.Compare(a.rank(), b.rank()) })
	sharers := lo.CountValues(lo.FlatMap(found, func(f Result, _ int) []string {
		return append(lo.Map(f.postulates(), func(a Axiom, _ int) string { return a.Name }), f.sorryHolder())
	}))
	serial := 0
	groups := lo.PartitionBy(found, func(f Result) string {
		serial++
		cause := cmp.Or(f.cause(sharers), fmt.Sprint(serial))
		return fmt.Sprintf("%q %t %t %q", cause, f.Advisory, f.Known, f.Waived)
	})
	return lo.Map(groups, func(group []Result, _ int) entry { return entry{merged(group, sharers), group} })
}

// sorryHolder returns the declaration whose sorry a proof rests on, or "".
func (r Result) sorryHolder() string {
	for _, a := range r.Axioms {
		if a.Name == "sorryAx" && len(a.Chain) > 1 {
			return a.Chain[len(a.Chain)-2]
		}
	}
	return ""
}

// postulates returns the forbidden axioms under a declaration if all are the user's, and not left by a tactic.
func (r Result) postulates() []Axiom {
	forbidden := lo.Reject(r.Axioms, func(a Axiom, _ int) bool { return a.Allowed })
	isLeft := func(a Axiom) bool { return a.Name == "sorryAx" || strings.Contains(a.Name, "._native.") }
	if r.Check != verdict.AxiomClean || r.Inexcusable || slices.ContainsFunc(forbidden, isLeft) {
		return nil
	}
	return forbidden
}

// commonest returns the postulate under r on which most declarations rest.
func (r Result) commonest(sharers map[string]int) Axiom {
	return lo.MaxBy(r.postulates(), func(a, b Axiom) bool { return sharers[a.Name] > sharers[b.Name] })
}

// cause is equal for findings that one change would mend, and empty for one that stands alone.
// sharers counts the proofs that rest on each axiom, and on the sorry of each declaration.
func (r Result) cause(sharers map[string]int) string {
	switch {
	case r.ToolFailed || r.Inexcusable:
	case r.Function != "" && (r.Check == verdict.RejectsStubs || r.Check == verdict.Determined):
		return fmt.Sprintf("gap %q %q %q", r.Place, r.Function, r.Subject)
	case r.Check == verdict.Satisfiable || r.Check == verdict.Reachable:
		return fmt.Sprintf("condition %q %q", r.Place, r.Subject)
	case r.Check == verdict.WellDefined && r.reached() != "":
		return "operation " + r.reached()
	case len(r.postulates()) > 0:
		return r.commonest(sharers).Name
	case r.Check == verdict.AxiomClean:
		var causes []string
		for _, a := range lo.Reject(r.Axioms, func(a Axiom, _ int) bool { return a.Allowed }) {
			causes = appendNew(causes, r.causeOf(a, sharers))
		}
		return strings.Join(causes, " ")
	}
	return ""
}

// reached returns the ill-defined operation of a finding with its place, if that lies in a definition, or "".
func (r Result) reached() string {
	site := cmp.Or(r.Witness, &Witness{}).Site
	_, place, ok := strings.Cut(lo.FirstOrEmpty(r.Details), site+", at ")
	return lo.Ternary(ok && site != "" && r.Function == "", site+" "+place, "")
}

func (r Result) causeOf(a Axiom, sharers map[string]int) string {
	_, made, isNative := strings.Cut(a.Name, "._native.")
	switch holder := r.sorryHolder(); {
	case isNative: // the tactic makes a new axiom each time
		tactic, _, _ := strings.Cut(made, ".")
		return tactic
	case a.Name != "sorryAx":
		return a.Name
	case sharers[holder] > 1:
		return "sorry of " + holder
	}
	return "unfinished proofs in " + r.File
}

// merged returns the finding that tells of a group with one cause. The worst comes first.
func merged(group []Result, sharers map[string]int) Result {
	head := group[0]
	postulates := lo.Uniq(lo.FlatMap(group, func(r Result, _ int) []string {
		return lo.Map(r.postulates(), func(a Axiom, _ int) string { return a.Name })
	}))
	switch {
	case len(postulates) > 1:
		head = lo.MinBy(group, func(a, b Result) bool { return len(a.postulates()) < len(b.postulates()) })
		common := head.commonest(sharers)
		head.Message = head.Subject + " rests on the axiom " + common.Name
		head.Details = append([]string{"chain: " + strings.Join(common.Chain, " → ")}, sameOf(head, group)...)
		head.Details = append(head.Details, "further axioms: "+few(lo.Without(postulates, common.Name)))
	case len(group) == 1:
	case head.Check == verdict.RejectsStubs:
		gap := group[1]
		head.Details = lo.Uniq(slices.Concat(head.Details, gap.Details))
		head.Question, head.Gap = gap.Question, gap.Gap
	case head.Check == verdict.AxiomClean, head.Check == verdict.WellDefined:
		head = lo.MinBy(group, func(a, b Result) bool { return len(a.clauses()) < len(b.clauses()) })
		head.Details = slices.Concat(head.Details, sameOf(head, group))
	}
	return head
}

// sameOf returns the line that names the rest of a group, if there is any.
func sameOf(head Result, group []Result) []string {
	names := lo.FilterMap(group, func(r Result, _ int) (string, bool) {
		return r.Subject, r.Place != head.Place || r.Subject != head.Subject
	})
	if len(names) == 0 {
		return nil
	}
	return []string{"the same holds of " + few(names)}
}

func (r Result) clauses() []string { return cmp.Or(r.Witness, &Witness{}).Clauses }

// namesShown is how many of a long list a reader is shown.
const namesShown = 5

func few(names []string) string {
	if len(names) <= namesShown+1 {
		return words.List(names)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:namesShown], ", "), len(names)-namesShown)
}

// obstaclesApart is how many obstacles are told one by one. More are told by their kind.
const obstaclesApart = 8

// obstacle is equal for results that the same thing kept open.
func (r Result) obstacle() string {
	if r.Verdict == Bounded {
		return r.Bound
	}
	if r.Candidate != nil {
		return r.Message
	}
	return fmt.Sprintf("%q %q", r.Message, r.Details)
}

// kindOfObstacle goes by how a reason starts, since the names come later.
func (r Result) kindOfObstacle() string {
	const opening = 5 // words
	if r.Verdict == Bounded {
		return r.Bound
	}
	return strings.Join(lo.Subset(strings.Fields(r.Message), 0, opening), " ")
}

// obstacles groups the results that are neither proved nor findings, and that count, by what stood in their way.
func (r *Report) obstacles() [][]Result {
	// Where nothing meets a spec or its conditions, that finding says why the rest was not judged.
	whose := func(result Result) string { return result.File + " " + cmp.Or(result.Function, result.Subject) }
	empty := lo.Keyify(lo.FilterMap(r.Results, func(result Result, _ int) (string, bool) {
		isOfAll := result.Check == verdict.Satisfiable || result.Check == verdict.Realizable
		return whose(result), isOfAll && result.Verdict == Refuted && r.counts(result) && !result.excused()
	}))
	open := lo.Filter(r.Results, func(result Result, _ int) bool {
		told := lo.HasKey(empty, whose(result)) && strings.HasPrefix(result.Message, "not judged: no ")
		return result.Verdict != Proved && !result.IsFinding() && r.counts(result) && !result.excused() && !told
	})
	groups := lo.PartitionBy(open, Result.obstacle)
	if len(groups) > obstaclesApart {
		groups = lo.PartitionBy(open, Result.kindOfObstacle)
		for _, group := range groups { // the briefest speaks for all
			slices.SortStableFunc(group, func(a, b Result) int { return len(a.obstacle()) - len(b.obstacle()) })
		}
	}
	// Whoever can read only one entry should read an unknown.
	slices.SortStableFunc(groups, func(a, b []Result) int { return cmp.Compare(b[0].Verdict, a[0].Verdict) })
	return groups
}

// asked says what some results are about: check by check if that is short, and else in sum.
func asked(results []Result) string {
	const short = 80
	names := func(results []Result, name func(Result) string) string {
		return few(lo.Uniq(lo.Map(results, func(r Result, _ int) string { return name(r) })))
	}
	check := func(r Result) string { return r.Check }
	var parts []string
	for _, alike := range lo.PartitionBy(results, check) {
		parts = append(parts, alike[0].Check+" of "+names(alike, Result.about))
	}
	if text := strings.Join(parts, "; "); width(text) <= short || len(results) == 1 {
		return text
	}
	return names(results, check) + " of " + names(results, func(r Result) string {
		return cmp.Or(r.Function, r.Subject, r.File)
	})
}

func (r Result) about() string {
	if r.Function == "" || r.Subject == "" || r.Subject == r.Function {
		return cmp.Or(r.Subject, r.Function, r.File)
	}
	return r.Function + " (" + r.Subject + ")"
}
