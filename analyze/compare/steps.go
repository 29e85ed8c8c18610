package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/lean/shape"
)

// A step is one named part of an edit. It is read off the shapes, with no solver.
type step struct{ kind, text string }

func stepOf(kind, format string, args ...any) step { return step{kind, fmt.Sprintf(format, args...)} }

// steps names all that differs between the two versions of a statement.
func (e *Edit) steps() (all []step) {
	switch {
	case e.Then == nil:
		return []step{stepOf("added", "added: %s", e.Now.Text)}
	case e.Now == nil:
		return []step{stepOf("removed", "removed: %s", e.Then.Text)}
	case e.Then.Name != e.Now.Name:
		all = append(all, stepOf("renamed", "renamed from %s", e.Then.Name))
	}
	if e.Then.IsPrivate != e.Now.IsPrivate {
		visibility := lo.Ternary(e.Now.IsPrivate, "private", "public")
		all = append(all, stepOf("made-"+visibility, "made %s", visibility))
	}
	if e.madeAxiom() {
		all = append(all, stepOf("made-axiom", "made an axiom"))
	}
	return append(all, e.rewritings()...)
}

func (e *Edit) madeAxiom() bool {
	return e.paired() && e.Then.Kind != shape.Axiom && e.Now.Kind == shape.Axiom
}

// rewritings names the changes to what the statement says.
func (e *Edit) rewritings() (all []step) {
	if !e.paired() || e.same() {
		return nil
	}
	then, now, l := e.Then, e.Now, e.lineup
	switch {
	case then.Kind == shape.Promise && len(l.Conclusion.Lost) > 0:
		all = append(all, stepOf("type-changed", "its type changed: %s", became(then.Text, now.Text)))
	case e.swapsQuantifiers():
		all = append(all, stepOf("quantifiers-swapped", "quantifiers were swapped: %s",
			became(strings.Join(then.Quantifiers, ", "), strings.Join(now.Quantifiers, ", "))))
	default:
		all = slices.Concat(
			difference("variable", binders(then), binders(now), l.Variables, ", "),
			difference("hypothesis", texts(then.Hypotheses), texts(now.Hypotheses), l.Hypotheses, " ∧ "),
			e.conclusionSteps())
	}
	for _, c := range e.beneath {
		noun := lo.ValueOr(map[shape.ConstantKind]string{
			shape.Class: "class", shape.Type: "type", shape.Refinement: "type",
		}, c.Kind, "definition")
		all = append(all, stepOf(noun+"-changed", "the %s %s changed beneath it", noun, c.Name))
	}
	if len(all) == 0 {
		all = append(all, stepOf("definition-changed", "a definition changed beneath it"))
	}
	return all
}

func (e *Edit) conclusionSteps() []step {
	c := e.lineup.Conclusion
	lost, gained := some(texts(e.Then.Conclusion), c.Lost, " ∧ "), some(texts(e.Now.Conclusion), c.Gained, " ∧ ")
	switch {
	case lost != "" && gained != "":
		return []step{stepOf("conclusion-changed", "the conclusion changed: %s", became(lost, gained))}
	case lost != "":
		return []step{stepOf("conclusion-loosened", "the conclusion was loosened: it lost %s", lost)}
	case gained != "":
		return []step{stepOf("conclusion-tightened", "the conclusion was tightened: it gained %s", gained)}
	}
	return nil
}

// difference names what a list of variables or of hypotheses lost and gained.
func difference(noun string, then, now []string, p shape.Pairing, joint string) []step {
	lost, gained := some(then, p.Lost, joint), some(now, p.Gained, joint)
	switch {
	case lost != "" && gained != "":
		return []step{stepOf(noun+"-changed", "a %s changed: %s", noun, became(lost, gained))}
	case lost != "":
		return []step{stepOf(noun+"-removed", "a %s was removed: %s", noun, lost)}
	case gained != "":
		return []step{stepOf(noun+"-added", "a %s was added: %s", noun, gained)}
	}
	return nil
}

func became(then, now string) string {
	if then == now {
		return now + " reads as it did, but with another instance, type or notation"
	}
	return then + " became " + now
}

func some(all []string, indices []int, joint string) string {
	chosen := lo.Map(indices, func(i, _ int) string { return all[i] })
	if len(chosen) > 1 {
		chosen = lo.Map(chosen, func(text string, _ int) string { return "(" + text + ")" })
	}
	return strings.Join(chosen, joint)
}

func texts(pieces []shape.Piece) []string {
	return each(pieces, func(p shape.Piece) string { return p.Text })
}

func binders(s *Statement) []string {
	return each(s.Variables, func(v shape.Variable) string { return v.Name + " : " + v.Type.Text })
}

// swapsQuantifiers reports whether the same variables are bound, and a ∀ has passed a ∃ or turned into one.
func (e *Edit) swapsQuantifiers() bool {
	then, now := dependencies(e.Then.Quantifiers), dependencies(e.Now.Quantifiers)
	return lo.ElementsMatch(lo.Keys(then), lo.Keys(now)) && !lo.ElementsMatch(lo.Entries(then), lo.Entries(now))
}

// dependencies says of each bound variable what it may depend on: for a ∃, the variables of each ∀ before it.
func dependencies(quantifiers []string) map[string]string {
	var universal []string
	all := map[string]string{}
	for _, q := range quantifiers {
		symbol, name, _ := strings.Cut(q, " ")
		all[name] = symbol
		if symbol == "∀" {
			universal = append(universal, name)
		} else {
			all[name] += words.List(slices.Sorted(slices.Values(universal)))
		}
	}
	return all
}
