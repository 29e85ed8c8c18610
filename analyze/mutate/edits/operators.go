package edits

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/tightspec/tightspec/analyze/code/wire"
	"github.com/tightspec/tightspec/analyze/mutate"
)

// A change puts one of its texts in the place of a range.
type change struct {
	operator   mutate.Operator
	start, end int
	texts      []string // the later ones are for where the first does not compile
}

// opposites lists the words that stand in for each other, by the operator that exchanges them.
// In a pair with an arrow, only the first gives way.
var opposites = []struct {
	operator mutate.Operator
	pairs    []string
}{
	{mutate.Boundary, []string{"< | <=", "> | >="}},
	{mutate.Comparison, []string{"< | >=", "> | <=", "== | !=", "=== | !==", "is | is not", "in | not in"}},
	{mutate.Arithmetic, []string{"+ | -", "* → +", "/ → *", "// → *", "% → *", "** → *", "<< | >>", "& → ^", "^ → &",
		"+= | -=", "*= → +=", "/= → *=", "//= → *=", "++ | --"}},
	{mutate.Connective, []string{"and | or", "&& | ||"}},
	{mutate.Constant, []string{"True | False", "true | false"}},
	{mutate.WrongCall, []string{"min | max", "Min | Max", "all | any", "every | some", "floor | ceil", "Floor | Ceil",
		"startswith | endswith", "startsWith | endsWith", "HasPrefix | HasSuffix",
		"lower | upper", "toLowerCase | toUpperCase", "ToLower | ToUpper"}},
}

// exchanges returns the changes of a word that lies at a range.
func exchanges(word string, start, end int, padded bool) (all []change) {
	for _, row := range opposites {
		for _, pair := range row.pairs {
			a, b, mutual := strings.Cut(pair, " | ")
			if !mutual {
				a, b, _ = strings.Cut(pair, " → ")
			} else if word == b {
				a, b = b, a
			}
			if word == a && padded {
				all = append(all, change{row.operator, start, end, []string{" " + b + " "}})
			} else if word == a {
				all = append(all, change{row.operator, start, end, []string{b}})
			}
		}
	}
	return all
}

func (l language) changes(s Subject, at site) []change {
	written := s.Text[at.Start:at.End]
	by := func(operator mutate.Operator, texts ...string) change {
		return change{operator, at.Start, at.End, texts}
	}
	// Go refuses a variable that is no longer used, so a condition may have to stay.
	always := []string{l.yes, fmt.Sprintf("(%s || (%s))", l.yes, written)}
	never := []string{l.no, fmt.Sprintf("(%s && (%s))", l.no, written)}
	switch at.Kind {
	case operator:
		spelt := strings.ReplaceAll(regexp.QuoteMeta(at.Word), " ", `\s+`)
		found := regexp.MustCompile(`^[\s)\\]*?( *` + spelt + ` *)`).FindStringSubmatchIndex(written)
		if found == nil { // a comment comes first
			return nil
		}
		return exchanges(at.Word, at.Start+found[2], at.Start+found[3], true)
	case name:
		return exchanges(written, at.Start, at.End, false)
	case condition:
		return []change{by(mutate.CaseGone, always...), by(mutate.CaseGone, never...)}
	case loop:
		return []change{by(mutate.CaseGone, never...)}
	case operand:
		if at.Word == "and" || at.Word == "&&" {
			return []change{by(mutate.Connective, always...)}
		}
		return []change{by(mutate.Connective, never...)}
	case negation:
		return []change{by(mutate.Connective, "")}
	case number:
		var all []change
		for _, n := range neighbours(written) {
			all = append(all, by(mutate.OffByOne, n))
		}
		return all
	case text:
		if strings.Trim(written, "rRuU\"'`") == "" {
			return []change{by(mutate.Constant, `"x"`)}
		}
		return []change{by(mutate.Constant, `""`)}
	case statement:
		return []change{by(mutate.StatementGone, l.nothing)}
	case body:
		return l.stubChanges(s, at)
	}
	return nil
}

// neighbours returns a numeral plus 1 and minus 1, of the same type.
func neighbours(numeral string) (all []string) {
	digits, isBig := strings.CutSuffix(strings.ReplaceAll(numeral, "_", ""), "n")
	n, whole := new(big.Int).SetString(digits, 0)
	x, err := strconv.ParseFloat(digits, 64)
	for _, step := range []int64{1, -1} {
		var next string
		switch {
		case whole && isBig:
			next = new(big.Int).Add(n, big.NewInt(step)).String() + "n"
		case whole:
			next = new(big.Int).Add(n, big.NewInt(step)).String()
		case err != nil || x+float64(step) == x:
			continue
		default:
			next = strconv.FormatFloat(x+float64(step), 'g', 15, 64)
			if !strings.ContainsAny(next, ".e") {
				next += ".0"
			}
		}
		if strings.HasPrefix(next, "-") {
			next = "(" + next + ")"
		}
		all = append(all, next)
	}
	return all
}

// stubChanges returns the bodies that give an empty value, or a parameter as it is.
func (l language) stubChanges(s Subject, at site) (all []change) {
	returning := func(operator mutate.Operator, value string) {
		all = append(all, change{operator, at.Start, at.End, []string{fmt.Sprintf(l.returns, value)}})
	}
	empty := map[wire.Kind][]string{
		wire.Bool: {l.no, l.yes}, wire.Int: {"0"}, wire.Float: {"0.0"}, wire.String: {`""`}, wire.List: {"[]"},
	}
	values := l.stubs
	if values == nil {
		values = empty[wire.KindOf(s.Function.Result.T)]
	}
	if values == nil {
		values = []string{l.noValue}
	}
	for _, value := range values {
		returning(mutate.Stub, value)
	}
	for i, p := range s.Function.Params {
		if i < len(at.Params) && at.Params[i] != "" && p.T.Equal(s.Function.Result.T) {
			returning(mutate.Argument, at.Params[i])
		}
	}
	return all
}
