package read_test

import (
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/settings"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

var (
	seed     = flag.Uint64("seed", 1, "the seed of the generated declarations and their values")
	examples = flag.Int("examples", 60, "how many functions to generate, each with a theorem")
	draws    = flag.Int("draws", 100, "at how many values to try each function and each theorem")
	from     = flag.Int("from", 0, "the first line of forms.txt whose forms may be the whole of a body")
	keep     = flag.String("keep", "", "a folder in which to keep the generated files")
)

//go:embed testdata/generated/Observe.lean
var observer string

const (
	examplesPerFile = 100
	fuelPerRun      = 300_000
)

// A row is what Lean found at one draw. It draws from left to right, and stops at a binder that is not met.
type row struct {
	Values   map[string]*erased
	Result   *erased // of the function, or whether the conclusion holds; nil if Lean stopped
	Stranger *erased // any erased result
	Admitted bool    // whether the result's type admits the stranger
}

// A census counts what was compared, and what was not.
type census struct {
	statements, compiled, read int
	// Of the draws on statements that were read: we and Lean both have a result; both stop; we have no answer.
	results, stopped, undecided int
	forms                       map[int]bool // by line, those in statements with a result compared
}

// Lean runs generated functions and decides generated theorems, and our evaluator must agree on what the
// reader made of them: on which values meet the binders, and on the result. The reader may refuse a
// statement and the evaluator may have no answer, but only seldom.
func TestReaderAgreesWithLean(t *testing.T) {
	t.Setenv("LEAN_BACKTRACE", "0")
	g, count := newGenerator(*seed), &census{forms: map[int]bool{}}
	g.roots = slices.DeleteFunc(g.roots, func(entry []form) bool { return entry[0].line < *from })
	for done := 0; done < *examples; done += examplesPerFile {
		dir := t.TempDir()
		if *keep != "" {
			dir = filepath.Join(*keep, fmt.Sprint(*seed, "-", done))
		}
		compareFile(t, g, dir, min(examplesPerFile, *examples-done), count)
	}
	compared := count.results + count.stopped
	t.Logf("seed %d: %d statements, %d compiled, %d read, from %d forms", *seed,
		count.statements, count.compiled, count.read, len(count.forms))
	t.Logf("%d evaluations compared: %d with a result, %d that stop at a binder; %d more undecided",
		compared, count.results, count.stopped, count.undecided)
	atLeast := func(what string, part, whole, percent int) {
		if part*100 < whole*percent {
			t.Errorf("too few %s: %d of %d, want %d%%", what, part, whole, percent)
		}
	}
	atLeast("statements compiled", count.compiled, count.statements, 95)
	atLeast("statements were read", count.read, count.statements, 90)
	atLeast("draws were compared", compared, count.statements**draws, 85)
	atLeast("draws had a result", count.results, count.statements**draws, 45)
	atLeast("draws stopped at a binder", count.stopped, count.statements**draws, 10)
}

func compareFile(t *testing.T, g *generator, dir string, size int, count *census) {
	t.Helper()
	options := read.Options{KeepRestated: true}
	source := observer + g.world()
	all := make([]example, size)
	for i := range all {
		all[i] = g.example()
		options.Functions = append(options.Functions, all[i].function)
		source += "\n" + all[i].source
		for _, name := range []string{all[i].function, all[i].theorem} {
			source += fmt.Sprintf("#observe %s %d %d %q\n", name, g.random.Uint32(), *draws, filepath.Join(dir, name))
		}
	}
	outcome := readSource(t, dir, source, options)
	for _, e := range all {
		c := &comparison{example: e, census: count}
		for _, target := range outcome.Targets {
			if target.Spec != nil && target.Spec.Name() == e.function {
				c.spec = target.Spec
			}
		}
		before := *count
		if err := c.compare(rowsOf(t, dir, e.function), rowsOf(t, dir, e.theorem)); err != nil {
			t.Errorf("%s\n%v", e.source, err)
		} else if count.read < before.read+2 || count.undecided > before.undecided+*draws/2 {
			t.Logf("%s is not wholly compared: %v\n%s", e.function, c.obstacle, notesOn(outcome, e.function))
		}
	}
}

// readSource has one Lean process elaborate the source, which writes the rows, and read it.
func readSource(t *testing.T, dir, source string, options read.Options) read.Outcome {
	t.Helper()
	path := filepath.Join(dir, "Generated.lean")
	if err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(path, []byte(source), 0o600)); err != nil {
		t.Fatal(err)
	}
	lean := toolchain.New(toolchain.Options{Finder: toolstest.Finder(t), Timeout: time.Hour})
	file, err := read.Elaborate(t.Context(), lean, path, &settings.File{}, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range file.Errors {
		t.Log(e)
	}
	for _, w := range file.Warnings {
		t.Log(w.Pos, w.Message)
	}
	return read.Specs([]*read.File{file}, options, func(string) bool { return true })
}

// rowsOf returns nothing for a declaration that does not compile.
func rowsOf(t *testing.T, dir, name string) (rows []row) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err = errors.Join(err, json.Unmarshal(text, &rows)); err != nil {
		t.Fatal(err)
	}
	return rows
}

// A comparison holds the reading of one example to Lean's rows.
type comparison struct {
	example
	*census
	spec     *core.Spec
	function core.Value  // the implementation
	defs     []*core.Def // all under the spec
	obstacle error       // the last reason why the evaluator had no answer
}

// A claim is a function or a theorem: for all vars that meet the conditions, it has a result.
type claim struct {
	vars       []*core.Var
	conditions []core.Clause
	result     core.Term
	// more makes further comparisons at a row that has a result.
	more func(row, core.Bindings) error
}

// compare returns the first difference.
func (c *comparison) compare(functionRows, theoremRows []row) error {
	c.statements += 2
	if functionRows == nil || theoremRows == nil {
		return nil
	}
	c.compiled += 2
	if c.spec == nil || len(c.spec.Implementations) == 0 || c.spec.Implementations[0].Bodies == nil {
		return nil
	}
	f, body := c.spec.Functions[0], c.spec.Implementations[0].Bodies[0]
	c.function = &core.Lambda{Params: f.Params, Body: body}
	c.defs = core.Definitions([]core.Term{body, core.All(c.spec.Requires()), core.All(c.spec.Closed())})
	if err := c.terminates(); err != nil {
		return err
	}
	if err := c.agree(claim{f.Params, c.spec.Requires(), body, c.resultType}, functionRows); err != nil {
		return fmt.Errorf("%s: %w", c.example.function, err)
	}
	for _, theorem := range c.spec.Theorems {
		if err := c.agree(claim{theorem.Vars, theorem.Hypotheses, theorem.Conclusion, c.ensures}, theoremRows); err != nil {
			return fmt.Errorf("%s: %w", theorem.Name, err)
		}
	}
	return nil
}

func (c *comparison) agree(s claim, rows []row) error {
	c.read++
	for _, r := range rows {
		env, err := c.bind(s.vars, r)
		if err == nil {
			err = c.agreeAt(s, r, env)
		}
		if err != nil {
			var at []string
			for _, name := range slices.Sorted(maps.Keys(r.Values)) {
				at = append(at, name+" = "+r.Values[name].String())
			}
			return fmt.Errorf("at %s: %w", strings.Join(at, ", "), err)
		}
	}
	return nil
}

func (c *comparison) agreeAt(s claim, r row, env core.Bindings) error {
	undrawn := slices.DeleteFunc(slices.Clone(s.vars), func(v *core.Var) bool { return env.Of(v) != nil })
	conditions := core.All(slices.DeleteFunc(slices.Clone(s.conditions), func(h core.Clause) bool {
		return core.Mentions(h.Term, undrawn...)
	}))
	met := c.run(conditions, env)
	switch {
	case met == nil:
		c.undecided++
		return nil
	case met != core.Bool(r.Result != nil):
		return fmt.Errorf("we say %v of the binders, and Lean does not; we read %s", met, core.Format(conditions))
	case r.Result == nil:
		c.stopped++
		return nil
	}
	want, err := r.Result.value(s.result.Type())
	if err != nil {
		return err
	}
	got := c.run(s.result, env)
	if got == nil {
		c.undecided++
		return nil
	}
	if t := s.result.Type(); !core.EqualValues(got, want) {
		return fmt.Errorf("we give %s, and Lean %s; we read %s", show(got, t), show(want, t), core.Format(s.result))
	}
	c.results++
	for _, f := range c.example.forms {
		c.census.forms[f.line] = true
	}
	return s.more(r, env)
}

// bind gives the row's values to the variables, and to the fields of instances, which are read as opaque constants.
func (c *comparison) bind(vars []*core.Var, r row) (core.Bindings, error) {
	env := core.Bindings{{Var: c.spec.Functions[0].Var, Value: c.function}}
	for _, v := range vars {
		if drawn := r.Values[v.Name]; drawn != nil {
			value, err := drawn.value(v.T)
			if err != nil {
				return nil, err
			}
			env = append(env, core.Binding{Var: v, Value: value})
		}
	}
	for _, d := range c.defs {
		if drawn := r.Values[d.Name]; drawn != nil {
			value, err := drawn.value(d.Result)
			if err != nil {
				return nil, err
			}
			d.Define(core.Code{Body: core.Literal(value, d.Result)})
		}
	}
	return env, nil
}

// run returns nil where the evaluator has no answer.
func (c *comparison) run(t core.Term, env core.Bindings) core.Value {
	v, err := (&eval.Machine{Fuel: fuelPerRun}).Run(t, env)
	if err != nil {
		c.obstacle = err
	}
	return v
}

// resultType compares what the type of the function's result admits.
func (c *comparison) resultType(r row, env core.Bindings) error {
	result := c.spec.Functions[0].Result
	stranger, err := r.Stranger.value(result.T)
	if err != nil {
		return err
	}
	typing := core.All(slices.DeleteFunc(slices.Clone(c.spec.Ensures()), func(e core.Clause) bool { return !e.Typing }))
	if c.run(typing, append(env, core.Binding{Var: result, Value: stranger})) == core.Bool(!r.Admitted) {
		return fmt.Errorf("Lean says %v of %s as a result; we read %s", r.Admitted, r.Stranger, core.Format(typing))
	}
	return nil
}

// ensures compares the theorem as the spec restates it, over the function's parameters and its result.
func (c *comparison) ensures(r row, theorem core.Bindings) error {
	f := c.spec.Functions[0]
	env, err := c.bind(f.Params, r)
	if err != nil || len(c.spec.Laws) > 0 {
		return err
	}
	// With further variables, one draw can only show that the restatement is false.
	holds := r.Result.number.Sign() != 0
	if holds && len(theorem) > len(env) {
		return nil
	}
	restated := &core.Let{Var: f.Result, Value: core.App(f.Var, core.Terms(f.Params)...), Body: core.All(c.spec.Ensures())}
	if (&eval.Machine{Fuel: fuelPerRun / 30}).Is(!holds, restated, env) {
		return fmt.Errorf("Lean says %v; the spec has %s", holds, core.Format(restated))
	}
	return nil
}

// terminates runs the user's recursive definitions on small values, also on those that their types or instances
// forbid. Lean has no value there, but solvers are given the equation, and one that never ends can prove anything.
func (c *comparison) terminates() error {
	for _, d := range c.defs {
		if d.Library || d.Body() == nil || !d.Recursive() {
			continue
		}
		call := &core.Call{Def: d, Args: core.Terms(d.Params)}
		sampler := eval.NewSampler(core.True, *seed)
		for range 40 {
			input, _ := eval.Rewrite(sampler.Input(d.Params), func(v core.Value, t *core.Type) core.Value {
				if t.Kind == core.KindNat {
					return core.IntOf(sampler.Rand.Int64N(6))
				}
				return v
			})
			if _, err := eval.Run(call, input); eval.OutOfFuel(err) {
				return fmt.Errorf("as we read it, %s does not end on %s", d.Name, input)
			}
		}
	}
	return nil
}
