package cases

import (
	"encoding/json"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/tightspec/tightspec/analyze/code/wire"
	"github.com/tightspec/tightspec/core"
)

// cell reads a value from text. A string is the text itself, spaces and all.
func (r *reader) cell(text string, t *core.Type) (core.Value, error) {
	word, kind := strings.Join(strings.Fields(width.Fold.String(text)), " "), wire.KindOf(t)
	switch lower := strings.ToLower(word); {
	case kind == wire.String:
		r.noteSpaces(text)
		return core.StringOf(text), nil
	case kind == wire.Char && len([]rune(text)) == 1:
		return core.IntOf(int64([]rune(text)[0])), nil
	case kind == wire.Option && (word == "" || !t.Args[0].Is(core.StringData) && r.isNone(lower, t.Args[0])):
		return &core.Node{}, nil
	case kind == wire.Option && (t.Args[0].Is(core.StringData) || !strings.HasPrefix(word, "some ")):
		if r.isNone(lower, t.Args[0]) {
			r.caution("%q is read as that text: for no value, leave the cell empty", text)
		}
		v, err := r.cell(text, t.Args[0])
		return &core.Node{Ctor: core.Some, Fields: []core.Value{v}}, err
	case word == "":
		return nil, fmt.Errorf("the cell is empty, want %s", t)
	case kind == wire.Int:
		return r.integer(word, t)
	case kind == wire.Float:
		if x, err := strconv.ParseFloat(strings.Replace(word, "−", "-", 1), 64); err == nil {
			return core.FloatOf(x), nil
		}
	case kind == wire.Bool:
		if i := slices.Index([]string{"false", "true", "no", "yes", "n", "y", "0", "1"}, lower); i >= 0 {
			return core.Bool(i%2 == 1), nil
		}
		return nil, fmt.Errorf("got %q, want true or false", wire.Excerpt(text))
	}
	text = strings.TrimSpace(text)
	if json.Valid([]byte(text)) {
		return wire.Decode([]byte(text), t)
	} else if v, ok := r.literal(text, t); ok {
		return v, nil
	} else if kind == wire.Choice {
		quoted, _ := json.Marshal(word) // a string always encodes
		return wire.Decode(quoted, t)
	}
	return nil, fmt.Errorf("got %q, want %s written as JSON or as in a spec", wire.Excerpt(text), t)
}

// noteSpaces points out spaces that a user may not know to be in a string.
func (r *reader) noteSpaces(text string) {
	if text != strings.TrimSpace(text) || strings.ContainsAny(text, "\u00a0\u202f") {
		r.caution("%+q is read with its outer or no-break spaces", text[:min(len(text), 100)])
	}
}

// isNone reports whether a word means no value, and is not a constructor of t.
func (r *reader) isNone(word string, t *core.Type) bool {
	isWord := func(c core.Ctor) bool { return wire.Fold(c.Name) == word }
	named := t.Kind == core.KindData && slices.ContainsFunc(t.Ctors(), isWord)
	return (word == "none" || word == "null") && !named
}

var (
	// plain is digits, perhaps with a fraction of zeros that is not three long.
	plain = regexp.MustCompile(`^(\d+)(?:[.,](?:0|00|00000*))?$`)
	// grouped is what no convention reads as a fraction.
	grouped = regexp.MustCompile(`^([1-9]\d{0,2}(?:[ _'’]\d{3})+)(?:[.,]00?)?$|` +
		`^([1-9]\d{0,2}(?:,\d{3}){2,})$|^([1-9]\d{0,2}(?:\.\d{3}){2,})$|` +
		`^([1-9]\d{0,2}(?:,\d{3})+)\.00?$|^([1-9]\d{0,2}(?:\.\d{3})+),00?$`)
	oneGroup = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	exponent = regexp.MustCompile(`^[\d.,]+[eE][-+]?\d{1,3}$`)
	negative = regexp.MustCompile(`^[-−–](.*)$|^\((.*)\)$|^(.*)-$`)
)

func (r *reader) integer(text string, t *core.Type) (core.Value, error) {
	digits, sign := strings.TrimPrefix(text, "+"), ""
	if m := negative.FindStringSubmatch(text); m != nil {
		digits, sign = strings.Join(m[1:], ""), "-"
	}
	switch m := append(plain.FindStringSubmatch(digits), grouped.FindStringSubmatch(digits)...); {
	case m != nil:
		digits = strings.Join(m[1:], "")
	case oneGroup.MatchString(digits) && r.commaGroups && strings.Contains(digits, ","):
	case oneGroup.MatchString(digits):
		return nil, fmt.Errorf("%s may be thousands or a fraction: write the number without a separator", text)
	case exponent.MatchString(digits):
		// A spreadsheet rounds a number of twelve digits to this form unasked.
		exact, ok := new(big.Rat).SetString(strings.ReplaceAll(digits, ",", "."))
		if !ok || !exact.IsInt() || len(exact.RatString()) >= 12 {
			const cure = "format the column as text, and write the number in full"
			return nil, fmt.Errorf("%s may have lost digits: %s", text, cure)
		}
		digits = exact.RatString()
		if digits != "0" && strings.HasSuffix(digits, "0") {
			r.caution("%s is read as %s, but may have been rounded", text, sign+digits)
		}
	default:
		return nil, fmt.Errorf("got %q, want a whole number", wire.Excerpt(text))
	}
	n, _ := new(big.Int).SetString(sign+wire.Fold(digits), 10)
	if !t.Values().Contains(core.IntOfBig(n)) {
		return nil, fmt.Errorf("got %s, want %s", n, t)
	}
	return core.IntOfBig(n), nil
}
