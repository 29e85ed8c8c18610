package smt

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
)

// A Sort is Bool, Int, Float, or one that NewSort made.
type Sort string

// The built-in sorts.
const (
	Bool Sort = "Bool"
	Int  Sort = "Int"
)

// A Domain is the set of values that a variable or a function's result may take.
type Domain struct {
	Sort  Sort
	Range core.Range // of an Int
	Gap   core.Range // if finite, left out of Range
}

// A Fun is an uninterpreted function or constant.
type Fun struct {
	name   string
	params []Sort
	domain Domain
}

type op byte

const (
	opLiteral op = iota
	opBound
	opApply
	opNot
	opAnd
	opOr
	opIte
	opEq
	opLe
	opAdd
	opMul
	opDiv
	opMod
	opClamp
	opForall
	opFloat  // a literal, whose text is the name of its fun
	opTheory // an operation on floats, likewise
)

// A Term belongs to one Builder, in which equal terms are one pointer.
type Term struct {
	op       op
	id       int
	sort     Sort
	args     []*Term
	fun      *Fun // opApply, and the name and domain of an opBound
	span     core.Range
	float    core.Float // opFloat
	free     []*Term    // the bound variables that occur free, by id
	leaves   int        // if a tree of ites over numerals, how many it has
	vars     []*Term    // opForall
	triggers [][]*Term
}

// ID returns a number that no other term of the builder has.
func (t *Term) ID() int { return t.id }

// Sort returns t's sort.
func (t *Term) Sort() Sort { return t.sort }

// Range returns a range that holds the integer t.
func (t *Term) Range() core.Range { return t.span }

// Ground reports whether t has no free bound variable.
func (t *Term) Ground() bool { return len(t.free) == 0 }

// Literal reports whether t is a numeral, a float or a truth value.
func (t *Term) Literal() bool { return t.op == opLiteral || t.op == opFloat }

// Variable reports whether t is a variable that Bound made.
func (t *Term) Variable() bool { return t.op == opBound }

// Constant reports whether t is a declared constant.
func (t *Term) Constant() bool { return t.op == opApply && len(t.args) == 0 }

// Number returns the value of t if it is a numeral.
func (t *Term) Number() (core.Int, bool) { return t.span.Lo, t.op == opLiteral && t.sort == Int }

// A Builder makes terms. It is not safe for concurrent use.
type Builder struct {
	True, False *Term
	// Meter, if not nil, is charged for each term that is made or visited. While
	// there is one, the builder also gives up on too many terms.
	Meter *core.Meter

	shared map[string]*Term
	count  int
	names  map[string]int
	sorts  []Sort
	key    []byte
}

// NewBuilder returns an empty builder.
func NewBuilder() *Builder {
	b := &Builder{shared: map[string]*Term{}, names: map[string]int{}}
	b.True, b.False = b.add(&Term{sort: Bool}), b.add(&Term{sort: Bool})
	return b
}

const (
	maxTerms = 120_000
	// stepsPerWord is charged for memory that a term holds, so that the steps limit that too.
	stepsPerWord = 2
)

// visit charges for a look at t.
func (b *Builder) visit(t *Term) { b.Meter.Spend(1 + len(t.args) + len(t.free)/8) }

func (b *Builder) add(t *Term) *Term {
	b.count++
	bits := max(t.span.Lo.BitLen(), t.span.Hi.BitLen())
	if b.Meter != nil && (b.count > maxTerms || bits > 2*core.MaxBits) {
		panic(core.TooLarge)
	}
	b.Meter.Spend(stepsPerWord * (len(t.args) + len(t.free) + bits/16))
	t.id = b.count
	return t
}

// name returns a new symbol like hint. Its suffix keeps it apart from SMT-LIB's own words.
func (b *Builder) name(hint string) string {
	base := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '.' {
			return r
		}
		return '_'
	}, hint[:min(len(hint), 60)])
	if base == "" || base[0] <= '9' {
		base = "_" + base
	}
	b.names[base]++
	return fmt.Sprintf("%s!%d", base, b.names[base])
}

// NewSort declares an uninterpreted sort.
func (b *Builder) NewSort(hint string) Sort {
	b.sorts = append(b.sorts, Sort(b.name(hint)))
	return b.sorts[len(b.sorts)-1]
}

// NewFun declares a function that takes arguments of the sorts of like.
func (b *Builder) NewFun(hint string, like []*Term, result Domain) *Fun {
	f := &Fun{name: b.name(hint), domain: result}
	for _, arg := range like {
		f.params = append(f.params, arg.sort)
	}
	return f
}

// Const declares a constant.
func (b *Builder) Const(hint string, d Domain) *Term { return b.Apply(b.NewFun(hint, nil, d)) }

// Bound returns a new variable for a quantifier to bind.
func (b *Builder) Bound(hint string, d Domain) *Term {
	t := b.add(&Term{op: opBound, sort: d.Sort, fun: b.NewFun(hint, nil, d), span: d.Range})
	t.free = []*Term{t}
	return t
}

// Apply returns f applied to args.
func (b *Builder) Apply(f *Fun, args ...*Term) *Term {
	return b.share(Term{op: opApply, sort: f.domain.Sort, fun: f, span: f.domain.Range, args: args})
}

// Number returns the numeral n.
func (b *Builder) Number(n core.Int) *Term {
	b.Meter.Spend(1 + n.BitLen()/8)
	key := "#" + n.String()
	if b.shared[key] == nil {
		b.shared[key] = b.add(&Term{sort: Int, span: core.Exactly(n), leaves: 1})
	}
	return b.shared[key]
}

// Small returns the numeral n.
func (b *Builder) Small(n int) *Term { return b.Number(core.IntOf(int64(n))) }

// Truth returns True or False.
func (b *Builder) Truth(v bool) *Term {
	if v {
		return b.True
	}
	return b.False
}

func (b *Builder) share(t Term) *Term {
	if t.sort == Int && t.span.Point() {
		return b.Number(t.span.Lo)
	}
	b.visit(&t)
	b.key = append(b.key[:0], byte(t.op))
	if t.fun != nil {
		b.key = append(append(b.key, t.fun.name...), 0)
	}
	for _, arg := range t.args {
		b.key = binary.AppendUvarint(b.key, uint64(arg.id))
	}
	if old := b.shared[string(b.key)]; old != nil {
		return old
	}
	made := t
	made.args = slices.Clone(t.args)
	for _, arg := range t.args {
		b.Meter.Spend(len(made.free) / 8)
		made.free = union(made.free, arg.free)
	}
	b.shared[string(b.key)] = b.add(&made)
	return &made
}

func union(a, b []*Term) []*Term {
	if subset(a, b) {
		return b
	}
	if subset(b, a) {
		return a
	}
	all := slices.Concat(a, b)
	slices.SortFunc(all, func(x, y *Term) int { return x.id - y.id })
	return slices.Compact(all)
}

// subset takes two lists in order of id.
func subset(a, b []*Term) bool {
	for _, t := range b {
		if len(a) > 0 && a[0] == t {
			a = a[1:]
		}
	}
	return len(a) == 0
}
