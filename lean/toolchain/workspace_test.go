package toolchain_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/sys/git"
	"github.com/tightspec/tightspec/sys/proc"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

// shell runs a script in dir, with Lake on its PATH.
func shell(t *testing.T, dir, script string) {
	t.Helper()
	env := []string{
		"PATH=" + filepath.Dir(toolstest.Lean(t)) + ":" + os.Getenv("PATH"),
		"GIT_AUTHOR_NAME=t", "GIT_AUTHOR_EMAIL=t@example.invalid",
		"GIT_COMMITTER_NAME=t", "GIT_COMMITTER_EMAIL=t@example.invalid",
	}
	script = "commit() { git init -q; git add -A; git commit -qm one; }\n" + script
	command := proc.Command{Path: "sh", Args: []string{"-ec", script}, Dir: dir, Env: env}
	if _, err := proc.Succeed(t.Context(), command); err != nil {
		t.Fatal(err)
	}
}

// snapshot has the mode, the time and the bytes of everything under dir.
func snapshot(t *testing.T, dir string) (lines []string) {
	t.Helper()
	err := filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			content, _ := os.ReadFile(path) // a folder has none
			lines = append(lines, fmt.Sprintf("%s %v %v %x", path, info.Mode(), info.ModTime(), sha256.Sum256(content)))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

// untouched fails the test if action changes anything under dir.
func untouched(t *testing.T, dir string, action func()) {
	t.Helper()
	before := snapshot(t, dir)
	action()
	after := snapshot(t, dir)
	for _, line := range slices.Concat(before, after) {
		if !slices.Contains(before, line) || !slices.Contains(after, line) {
			t.Error("changed:", line)
		}
	}
}

// builtProject returns a folder with a built project, app, and its dependencies: Dep
// from a folder of a git repository, Deep by way of Dep, and Near by path.
func builtProject(t *testing.T) string {
	library := func(name string) string {
		return fmt.Sprintf("name = %q\ndefaultTargets = [%[1]q]\nlean_lib = [{name = %[1]q}]\n", name)
	}
	dir := folder(t, map[string]string{
		"deep/lakefile.toml": library("Deep"),
		"deep/Deep.lean":     "def deep := 1\n",
		"dep/in/Dep.lean":    "import Deep\ndef dep := deep\n",
		"repo/.gitignore":    ".lake\n.out\nvendor\n",

		"repo/near/lakefile.toml": library("Near") + `buildDir = ".out"`,
		"repo/near/Near.lean":     "def near := 1\n",
		"repo/app/App.lean":       "import App.Base\ndef myApp := base\n",
		"repo/app/App/Base.lean":  "import Dep\nimport Near\ndef base := dep + near\n",
	})
	t.Setenv("LAKE_CACHE_DIR", filepath.Join(dir, "cache"))
	shell(t, dir, `
		(cd deep; commit)
		printf 'import Lake\nopen Lake DSL\npackage Dep\nrequire Deep from git "%s"\nlean_lib Dep' \
			"$PWD/deep" > dep/in/lakefile.lean
		(cd dep; commit)
		printf '`+library("App")+`packagesDir = "vendor"
			require = [{name = "Dep", git = "%s", subDir = "in"}, {name = "Near", path = "../near"}]' \
			"$PWD/dep" > repo/app/lakefile.toml
		(cd repo/app; lake build; echo mine > vendor/Dep/notes.txt)
		(cd repo; commit)
		cp -a repo built`)
	return dir
}

func TestLakeChangesNothing(t *testing.T) {
	dir := builtProject(t)
	app := filepath.Join(dir, "repo", "app")
	origins := toolchain.Program{Sources: os.DirFS("testdata"), Main: "TightspecOrigins"}
	// This compiles the program while there is a PATH.
	if _, err := runner(t).Run(t.Context(), origins, toolchain.File{}, nil, new([]string)); err != nil {
		t.Fatal(err)
	}
	reset := func(t *testing.T) { shell(t, dir, "chmod -R u+w repo; rm -rf repo away cache; cp -a built repo") }
	const cached = "LAKE_ARTIFACT_CACHE=true lake build; "
	for _, c := range []struct {
		name, script, variable string
		from                   string // the project's folder, from app
		fails                  string
	}{
		{name: "built", script: `printf '\nmoreLeanArgs = []' >> lakefile.toml`},
		{name: "GIT_DIR", variable: "GIT_DIR=" + filepath.Join(dir, "repo", ".git")},
		{name: "malformed git configuration", variable: "GIT_CONFIG_GLOBAL=" + filepath.Join(app, "App.lean")},
		{name: "no git", variable: "PATH=" + t.TempDir()},
		{name: "another owner", script: "git -C vendor/Dep checkout -qb mine; git -C vendor/Dep pack-refs --all",
			variable: "GIT_TEST_ASSUME_DIFFERENT_OWNER=1"},
		{name: "read-only, with no hashes", script: "find .. -name '*.hash' -delete; chmod -R a-w .."},
		{name: "no compiled lakefile", script: "rm -r .lake/config"},
		{name: "cache turned on", variable: "LAKE_ARTIFACT_CACHE=true"},
		{name: "stale, and in the cache", script: cached + "rm vendor/Deep/.lake/build/lib/lean/Deep.trace"},
		{name: "all is linked", from: "../../away/root", script: `mkdir ../../away; ln -s "$PWD" ../../away/root
			for d in vendor/Deep/.lake vendor/Deep .lake/build .lake vendor; do
				to=$(mktemp -d ../../away/XXXX); to=$(cd $to; pwd)/it; mv $d "$to"; ln -s "$to" $d
			done
			find ../../away -name '*.hash' -delete`},
		{name: "a copied dependency by path", script: `cp -a ../near vendor/Near; rm -r ../near/.out
			sed -i.old 's/"type": "path"/"copy": true, &/' lake-manifest.json`},
		{name: "stale module", script: "echo >> App/Base.lean", fails: "run `lake build App.Base`"},
		{name: "stale dependency", script: "echo >> vendor/Deep/Deep.lean", fails: "run `lake build Deep`"},
		{name: "stale by path", script: "echo >> ../near/Near.lean", fails: "run `lake build Near`"},
		{name: "half built", script: "rm vendor/Deep/.lake/build/lib/lean/Deep.olean", fails: "run `lake build Deep`"},
		{name: "not in the manifest", script: `sed -i.old 's/"Deep"/"Other"/' lake-manifest.json; mv vendor/Deep vendor/Other`,
			fails: "'Deep' of 'Dep' not in manifest"},
		{name: "another revision", script: "cd vendor/Dep; commit", fails: "Dep is not at the revision"},
		{name: "no repository", script: "rm -rf vendor/Dep/.git", fails: "mend that before you run Lake, which deletes"},
		{name: "absolute build folder", script: `sed -i.old "s|.out|$PWD/../near/.out|" ../near/lakefile.toml`,
			fails: "sets buildDir to what may be an absolute path"},
	} {
		t.Run(c.name, func(t *testing.T) {
			reset(t)
			shell(t, app, c.script)
			r := runner(t)
			if name, value, ok := strings.Cut(c.variable, "="); ok {
				t.Setenv(name, value)
			}
			file, _ := toolchain.ReadFile(filepath.Join(app, c.from, "App.lean"))
			untouched(t, dir, func() {
				var fetched []string
				messages, err := r.Run(t.Context(), origins, file, nil, &fetched)
				if c.fails != "" {
					wantInputError(t, err, c.fails)
				} else if err != nil || messages != nil || !slices.Equal(fetched, []string{"Deep", "Dep"}) {
					t.Errorf("got %v, %v, %v; want Deep and Dep fetched, and no other", fetched, messages, err)
				}
			})
		})
	}

	// The commit has all to build: a stale dependency, one that was never built, and its own modules.
	t.Run("building a commit", func(t *testing.T) {
		reset(t)
		shell(t, app, `echo 'def deep := 2' > vendor/Deep/Deep.lean; rm -r vendor/Dep/in/.lake
			echo 'def near := 10' > ../near/Near.lean`)
		untouched(t, dir, func() {
			tree, err := git.Open(t.Context(), "HEAD", app)
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = tree.Close() }()
			r, path := runner(t), filepath.Join(tree.Dir, "app", "App.lean")
			if err := r.BuildCopy(t.Context(), path, tree); err != nil {
				t.Fatal(err)
			}
			var fetched []string
			file := toolchain.File{Path: path, Source: "import App.Base\n#guard base = 3"}
			messages, err := r.Run(t.Context(), origins, file, nil, &fetched)
			if err != nil || messages != nil || !slices.Equal(fetched, []string{"Deep", "Dep"}) {
				t.Errorf("got %v, %v, %v; want the commit's Near, and Deep and Dep fetched", fetched, messages, err)
			}
		})
	})

	t.Run("a commit with a dependency outside the repository", func(t *testing.T) {
		reset(t)
		shell(t, app, `mkdir ../../away; mv ../near ../../away; echo 'def near := 10' > ../../away/near/Near.lean
			sed -i.old 's|[.][.]/near|../../away/near|' lakefile.toml lake-manifest.json; cd ..; commit`)
		untouched(t, dir, func() {
			tree, err := git.Open(t.Context(), "HEAD", app)
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = tree.Close() }()
			r, path := runner(t), filepath.Join(tree.Dir, "app", "App.lean")
			if err := r.BuildCopy(t.Context(), path, tree); err != nil {
				t.Fatal(err)
			}
			file := toolchain.File{Path: path, Source: "import App.Base\n#guard base = 11"}
			messages, err := r.Run(t.Context(), origins, file, nil, new([]string))
			if said := fmt.Sprint(r.Warnings()); err != nil || messages != nil || !strings.Contains(said, "Near is outside") {
				t.Errorf("got %v, %v, %s; want Near as it is now, and a warning", messages, err, said)
			}
		})
	})

	t.Run("rebuilding in the cache", func(t *testing.T) {
		reset(t)
		shell(t, app, `echo 'def deep := 2' > vendor/Deep/Deep.lean; echo leanprover/lean4:v4.9.0 > lean-toolchain
			sed -i.old /buildDir/d ../near/lakefile.toml`)
		for _, wantsBuild := range []bool{true, false} {
			var built bool
			r := toolchain.New(toolchain.Options{Finder: toolstest.Finder(t), Rebuild: true, Waiting: func(reason string) {
				built = built || strings.HasPrefix(reason, "building imports")
			}})
			untouched(t, filepath.Join(dir, "repo"), func() {
				defer r.Close()
				var fetched []string
				file := toolchain.File{Path: filepath.Join(app, "App.lean"), Source: "import App.Base\n#guard base = 3"}
				messages, err := r.Run(t.Context(), origins, file, nil, &fetched)
				if err != nil || messages != nil || !slices.Equal(fetched, []string{"Deep", "Dep"}) || built != wantsBuild {
					t.Errorf("got %v, %v, %v, built: %v; want the new Deep, built once", fetched, messages, err, built)
				}
			})
		}
	})

	t.Run("cache turned on by the lakefile", func(t *testing.T) {
		reset(t)
		shell(t, app, "printf '\nenableArtifactCache = true' >> lakefile.toml")
		untouched(t, filepath.Join(dir, "repo"), func() {
			if lines, _, err := run(t, runner(t), filepath.Join(app, "App.lean")); lines["myApp"] != 2 {
				t.Errorf("got %v, %v; want myApp on line 2", lines, err)
			}
		})
	})

	t.Run("a setup names the user's files, and the mirror goes", func(t *testing.T) {
		reset(t)
		temporary := t.TempDir()
		t.Setenv("TMPDIR", temporary)
		r := runner(t)
		job, err := r.Prepare(t.Context(), origins, toolchain.File{Path: filepath.Join(app, "App.lean")}, nil)
		if err != nil {
			t.Fatal(err)
		}
		job.Close()
		r.Close()
		if setup := string(job.Setup); strings.Contains(setup, temporary) || !strings.Contains(setup, "/vendor/Deep/") {
			t.Errorf("got the setup %s", setup)
		}
		if left, _ := os.ReadDir(temporary); len(left) > 0 {
			t.Errorf("left %v", left)
		}
	})
}
