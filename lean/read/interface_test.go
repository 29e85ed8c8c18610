package read_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/settings"
)

// loadWith reads a file under the given text of a settings file, and returns the errors in the outcome.
func loadWith(t *testing.T, path, toml string, options read.Options) read.Outcome {
	t.Helper()
	at := filepath.Join(t.TempDir(), settings.FileName)
	if err := os.WriteFile(at, []byte(toml), 0o600); err != nil {
		t.Fatal(err)
	}
	config, errs := settings.Read(at)
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	file, err := read.Elaborate(t.Context(), runner(t), path, config, options)
	if err != nil || len(file.Errors) > 0 {
		t.Fatal(err, file.Errors)
	}
	return read.Specs([]*read.File{file}, options, func(string) bool { return true })
}

// outline writes a spec's parts, one a line.
func outline(spec *core.Spec) (lines []string) {
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	for _, f := range spec.Functions {
		params := lo.Map(f.Params, func(v *core.Var, _ int) string { return v.Name })
		observers := lo.Map(f.Observers, func(o core.Observer, _ int) string { return " seen by " + o.Name })
		add("%s%v%s%s", f.Var.Name, params, lo.Ternary(f.Auxiliary, " auxiliary", ""), strings.Join(observers, ""))
	}
	for _, c := range spec.Ensures() {
		add("%s of its result", c.Name)
	}
	for _, law := range spec.Laws {
		used := lo.Filter(spec.Unknowns(), func(v *core.Var, _ int) bool { return core.Mentions(law.Term, v) })
		add("%s of %v", law.Name, lo.Map(used, func(v *core.Var, _ int) string { return v.Name }))
	}
	for _, o := range spec.Dropped {
		add("%s dropped, of %v", o.Name, o.Functions)
	}
	for _, impl := range spec.Implementations {
		add("implemented by %s%s", impl.Name, lo.Ternary(impl.Proved, ", proved", ""))
	}
	for _, abstract := range spec.Abstract {
		add("abstract %s", abstract)
	}
	return lines
}

func wantOutlines(t *testing.T, outcome read.Outcome, want string) {
	t.Helper()
	var got []string
	for _, e := range outcome.Errors {
		got = append(got, "error: "+e.Message)
	}
	for _, target := range outcome.Targets {
		if target.Spec == nil {
			got = append(got, "unread: "+target.Result.Message)
		} else {
			got = slices.Concat(got, []string{"# " + target.Spec.Name()}, outline(target.Spec))
		}
	}
	if text := strings.Join(got, "\n"); text != strings.TrimSpace(want) {
		t.Errorf("got:\n%s\nwant:%s", text, want)
	}
}

func TestPredicatesOnRecords(t *testing.T) {
	t.Parallel()
	outcome := loadWith(t, "testdata/interfaces/Records.lean", "", read.Options{Specs: []string{"spec_*"}})
	wantOutlines(t, outcome, `
# App
Counter.start[]
Counter.step[a]
Codec.wrap[n]
Codec.spare[a]
spec_start of [Counter.start]
spec_step of [Counter.step]
spec_run of [Counter.start Counter.step]
spec_halve of [Counter.step]
spec_wrap of [Codec.wrap]
spec_types dropped, of [Codec.wrap]
spec_spin dropped, of [Counter.start Counter.step Codec.wrap Codec.spare]
implemented by reference
implemented by lazy
`)
	const source = "∀ (n : Nat), app.codec.wrap n = some n"
	if got := outcome.Targets[0].Spec.Laws[4].Text; got != source {
		t.Errorf("spec_wrap reads %s, want %s", got, source)
	}
}

func TestStructuresWithLaws(t *testing.T) {
	t.Parallel()
	outcome := loadWith(t, "testdata/interfaces/Laws.lean", `specs = "*"`, read.Options{})
	wantOutlines(t, outcome, `
# Stack
Stack.empty[]
Stack.push[a a2]
Stack.top[a]
Stack.top_empty of [Stack.empty Stack.top]
Stack.top_push of [Stack.push Stack.top]
abstract β
# Sealed
Sealed.init[]
Sealed.read[a]
Sealed.read_init of [Sealed.init Sealed.read]
abstract α
# Ticker
Ticker.zero[]
Ticker.tick[a]
Ticker.count[a]
LawfulTicker.count_zero of [Ticker.zero Ticker.count]
LawfulTicker.count_tick of [Ticker.tick Ticker.count]
abstract α
# Doubler.run
Doubler.run[x]
Doubler.even of its result
implemented by doubling, proved
# Shuffler.shuffle
Shuffler.shuffle[a]
Shuffler.keeps of its result
# Base.f
Base.f[x]
Base.zero of its result
implemented by flat, proved
# Base.f
Base.f[x]
Base.zero of its result
Even.evens of its result
implemented by flat, proved
# Base.f
Base.f[x]
Base.zero of its result
Odd.odds of its result
`)
}

func TestWhatIsNoSpecIsRefused(t *testing.T) {
	t.Parallel()
	options := read.Options{
		Specs: []string{"spek_*", "spec_at", "spec_startt"}, Functions: []string{"bump"}, NeedsSpec: true,
	}
	wantOutlines(t, loadWith(t, "testdata/interfaces/Records.lean", "", options), strings.Join([]string{
		"error: --spec: found spec_at : App → Nat → Prop, " +
			"want a predicate on functions alone or on a record of functions, or a structure with laws",
		"error: --function bump: it has no spec, since no theorem says anything of it",
		"error: --spec spek_*: it matches no predicate on functions, and no structure with laws; did you mean `spec_*`?",
		"error: --spec spec_startt: the files define no such predicate; did you mean `spec_start`?",
	}, "\n"))
}

func TestInterfacesAreOffered(t *testing.T) {
	t.Parallel()
	outcome := loadWith(t, "testdata/interfaces/Records.lean", "", read.Options{})
	const command = "run `tightspec check testdata/interfaces/Records.lean --spec 'spec_*'`"
	if notesOn(outcome, command) == "" || len(outcome.Targets) > 0 {
		t.Errorf("got %d targets and the notes %v, want none and %s", len(outcome.Targets), outcome.Notes, command)
	}
}

func TestFurtherUnknownsAndSettings(t *testing.T) {
	t.Parallel()
	const toml = `
fee.implementations = "flatFee"
Table.put.up_to = "observers"
`
	wantOutlines(t, loadWith(t, "testdata/Unknowns.lean", toml, read.Options{}), `
# strikes
strikes[log]
strikes_le of its result
banned_many of its result
# banned
banned[log]
strikes[log] auxiliary
banned_many of [banned strikes]
strikes_le of [strikes]
# sign
sign[n]
stamp[a] auxiliary
sign_le of [sign stamp]
stamp_pos of [stamp]
implemented by sign
# fee
fee[n]
fee_le of its result
implemented by fee, proved
implemented by flatFee
# Table.put
Table.put[t k v] seen by Table.get
Table.get_put of its result
implemented by Table.put, proved
# bagOf
bagOf[n] seen by Bag.size seen by Bag.Has seen by Bag.tag
bagOf_spec of its result
implemented by bagOf
`)
}
