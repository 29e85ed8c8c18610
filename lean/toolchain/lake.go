package toolchain

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/sys/proc"
	"github.com/tightspec/tightspec/sys/tools"
)

// Root returns the folder of the Lake project that holds the file at path, or
// "" when there is none.
func Root(path string) string { return above(path, lakefiles()...) }

func lakefiles() []string { return []string{"lakefile.toml", "lakefile.lean"} }

// above returns the nearest folder above the file at path that has one of names.
func above(path string, names ...string) string {
	dir, err := filepath.Abs(path)
	if path == "" || err != nil {
		return ""
	}
	for dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
		for _, name := range names {
			if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
				return dir
			}
		}
	}
	return ""
}

// Pin returns the name of the toolchain that path's project asks for, if any.
func Pin(path string) (string, error) {
	dir := above(path, "lean-toolchain")
	if dir == "" {
		return tools.Pin("", ""), nil
	}
	text, err := readText(filepath.Join(dir, "lean-toolchain"))
	pin, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return tools.Pin(dir, strings.TrimSpace(pin)), err
}

// outOfDate is Lake's exit code when --no-build kept it from building.
const outOfDate = 3

// fullSetup returns a setup that has every compiled module under the file's
// imports, or nil if q.Setup does. For a `module`, Lake leaves out the private ones.
func (r *Runner) fullSetup(ctx context.Context, q question) (json.RawMessage, error) {
	var given struct {
		IsModule   bool
		ImportArts map[string]json.RawMessage
	}
	if json.Unmarshal(q.Setup, &given) != nil || !given.IsModule || len(given.ImportArts) == 0 {
		return nil, nil
	}
	return r.setup(ctx, q, importer(slices.Sorted(maps.Keys(given.ImportArts))))
}

// importer returns the header, in Lake's JSON, of a file that imports modules with nothing hidden.
func importer(modules []string) string {
	var imports []string
	for _, module := range modules {
		name, _ := json.Marshal(module) // a string always encodes
		const entry = `{"module": %s, "importAll": false, "isExported": true, "isMeta": false}`
		imports = append(imports, fmt.Sprintf(entry, name))
	}
	return `{"isModule": false, "imports": [` + strings.Join(imports, ",") + "]}\n"
}

// setup returns what Lake would pass to lean for the file: its module's name,
// its options and its compiled imports. A header, in Lake's JSON,
// stands in for the file's own.
func (r *Runner) setup(ctx context.Context, q question, header string) (json.RawMessage, error) {
	lean, file, root := q.lean, q.file, Root(q.Path)
	if header == "" {
		var err error
		header, err = r.header(ctx, lean, file)
		if err != nil {
			return nil, err
		}
	}
	lake := r.lake(lean, q.workspace, "setup-file", q.image)
	if header != "" {
		lake.Args, lake.Stdin = append(lake.Args, "-"), header
	}
	asking := lake
	asking.Args = append(slices.Clip(lake.Args), "--no-build")
	out, err := q.workspace.run(ctx, asking)
	if err == nil && out.ExitCode == outOfDate && r.options.Rebuild {
		out, err = r.rebuild(ctx, q.workspace, lake)
	}
	switch {
	case err != nil:
		return nil, stopped(err)
	case out.ExitCode != 0 && r.options.Rebuild:
		return nil, inputError(file.Path, "its imports do not build with Lean %s: Lake %v", lean.Version, out.Failure())
	case out.ExitCode == outOfDate:
		return nil, inputError(file.Path,
			"its imports are not built, or have changed since: run `lake build%s` in %s%s",
			unbuilt(out.Stderr), root, builtByAnother(lean, q.Path))
	case out.ExitCode != 0 || !json.Valid([]byte(out.Stdout)):
		return nil, inputError(file.Path,
			"Lake could not set the file up: mend that, and run `lake build` in %s. Lake %v", root, out.Failure())
	}
	return r.unmirror(q.workspace, []byte(out.Stdout)), nil
}

// builtByAnother returns a further cure where lean is not the project's own, so that its builds may never suit.
func builtByAnother(lean *tools.Lean, path string) string {
	if pin, _ := Pin(path); !lean.Is(pin) { // the file has been read before
		return fmt.Sprintf(". If the project is built by another Lean than %s, %s", lean.Version, tools.UseTestedLean())
	}
	return ""
}

// lake returns a run of Lake in a workspace. Neither git nor curl may download anything there.
func (r *Runner) lake(lean *tools.Lean, w *workspace, args ...string) proc.Command {
	packages := "--packages=" + filepath.Join(w.mirror.dir, packagesFile)
	lake := r.command(lean, "lake", nil, append([]string{"--no-cache", packages}, args...)...)
	lake.Dir = w.dir
	lake.Env = append(lake.Env,
		"GIT_ALLOW_PROTOCOL=none",
		"CURL_HOME="+w.mirror.dir,
		"TMPDIR="+w.mirror.dir,        // `lake lean` leaves a file there
		"LAKE_ARTIFACT_CACHE=",        // Lake may read its cache, and stores no link of the mirror's in it
		"LAKE_RESTORE_ARTIFACTS=true", // so a module's path tells its package
	)
	return lake
}

// run lets the first Lake in a workspace finish before others start: two Lakes
// that compile one lakefile.lean at once refuse each other.
func (w *workspace) run(ctx context.Context, lake proc.Command) (proc.Output, error) {
	w.mu.Lock()
	if w.configured {
		w.mu.Unlock()
	} else {
		w.configured = true
		defer w.mu.Unlock()
	}
	out, err := proc.Run(ctx, lake)
	out.Stderr = strings.ReplaceAll(out.Stderr, w.mirror.dir, "")
	return out, err
}

// unbuilt returns the modules that Lake's log lists as out of date, as
// arguments. A plain `lake build` would miss those outside the default targets.
func unbuilt(log string) string {
	var targets string
	for line := range strings.Lines(log) {
		if module, ok := strings.CutPrefix(line, "- "); ok {
			targets += " " + strings.TrimSpace(module)
		}
	}
	return targets
}
