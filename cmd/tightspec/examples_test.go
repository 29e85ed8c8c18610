package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/report"
)

// TestExamples runs the code blocks of each page in order, in a folder of the
// page's own. The opening fence says what a block is:
//
//	sh            commands
//	console       commands after "$ ", and part of what they print
//	text          part of what the last commands printed
//	file=NAME     a file, which is written; a later command must name it or its folder
//	from=PATH     part of that file
//	run="LINE"    beside text, file or from: a command that the page does not show
//	skip="WHY"    not run
//
// Any other block fails. So does a command, unless it is tightspec and exits 1
// or 3; `command tightspec` must exit 0. In a part, "..." stands for any text,
// and alone on a line for any lines.
//
// The folder starts with the files of testdata/examples/PAGE.txtar, whose comment
// is run as a script and whose bin is on PATH. A page that speaks of specs/ and has
// none there gets a copy of the example library.
func TestExamples(t *testing.T) {
	vars := toolVariables(t)
	for path, page := range pages(t) {
		name := strings.TrimSuffix(filepath.Base(path), ".md")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := &reader{T: t, dir: t.TempDir()}
			r.env = slices.Concat(os.Environ(), vars, []string{"TIGHTSPEC_RESULTS=" + t.TempDir()})
			r.prepare(name, page)
			for _, b := range blocks(page) {
				r.follow(b)
			}
			for name, line := range r.unread {
				t.Errorf("line %d: no command reads %s", line, name)
			}
		})
	}
}

type block struct {
	line           int
	language, text string
	attributes     map[string]string
}

// blocks returns the code blocks of a page, those with no fence too.
func blocks(page string) (all []block) {
	source := []byte(page)
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		fenced, ok := node.(*ast.FencedCodeBlock)
		if !entering || !ok && node.Kind() != ast.KindCodeBlock || node.Lines().Len() == 0 {
			return ast.WalkContinue, nil
		}
		b := block{line: strings.Count(page[:node.Lines().At(0).Start], "\n"), text: string(node.Lines().Value(source)), attributes: map[string]string{}}
		if ok && fenced.Info != nil {
			b.language = string(fenced.Language(source))
			for _, found := range regexp.MustCompile(`(\w+)=(?:"([^"]*)"|(\S+))`).FindAllStringSubmatch(string(fenced.Info.Value(source)), -1) {
				b.attributes[found[1]] = found[2] + found[3]
			}
		}
		all = append(all, b)
		return ast.WalkContinue, nil
	})
	return all
}

// A reader does what a page says.
type reader struct {
	*testing.T
	dir     string
	env     []string
	printed string         // by the last commands
	unread  map[string]int // files that the page showed, with their lines
}

func (r *reader) prepare(name, page string) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", "examples", name+".txtar"))
	if errors.Is(err, fs.ErrNotExist) {
		archive, err = &txtar.Archive{}, nil
	}
	must(r.T, err)
	must(r.T, txtar.Write(archive, r.dir))
	if _, err := os.Stat(filepath.Join(r.dir, "specs")); err != nil && strings.Contains(page, "specs/") {
		must(r.T, os.CopyFS(filepath.Join(r.dir, "specs"), os.DirFS("../../specs")))
	}
	r.run(0, string(archive.Comment))
	r.unread = map[string]int{}
}

func (r *reader) follow(b block) {
	file, from, script, shown := b.attributes["file"], b.attributes["from"], b.attributes["run"], ""
	switch {
	case b.attributes["skip"] != "":
		r.Logf("line %d is not run: %s", b.line, b.attributes["skip"])
		return
	case file != "":
		must(r.T, driver.WriteFile(report.New(), filepath.Join(r.dir, file), b.text))
		r.unread[file] = b.line
	case from != "", b.language == "text":
		shown = b.text
	case b.language == "sh":
		script = b.text
	case b.language == "console" && strings.HasPrefix(b.text, "$ "):
		for line := range strings.Lines(b.text) {
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				script += command
			} else {
				shown += line
			}
		}
	default:
		r.Errorf("line %d: the fence does not say how to test this block: see TestExamples", b.line)
	}
	if script != "" {
		r.run(b.line, script)
	}
	whole := r.printed
	if from != "" {
		content, err := os.ReadFile(filepath.Join(r.dir, from))
		must(r.T, err)
		whole = string(content)
	}
	if !isPart(shown, whole) {
		r.Errorf("line %d: the page shows\n%s\nwhich is not in\n%s", b.line, shown, whole)
	}
}

// findingsPass lets a script go on after a verdict, and not after an error.
const findingsPass = `tightspec() { command tightspec "$@" || case $? in 1 | 3) ;; *) exit 2 ;; esac; }` + "\n"

func (r *reader) run(line int, script string) {
	cmd := exec.CommandContext(r.Context(), "sh", "-ec", findingsPass+`PATH=$PWD/bin:$PATH`+"\n"+script)
	cmd.Dir, cmd.Env = r.dir, r.env
	out, err := cmd.CombinedOutput()
	if r.printed = string(out); err != nil {
		r.Errorf("line %d: %v from\n%s\nwhich printed\n%s", line, err, script, out)
	}
	for _, word := range strings.Fields(strings.NewReplacer("'", " ", `"`, " ").Replace(script)) {
		for name := range r.unread {
			if word == name || word == filepath.Dir(name) {
				delete(r.unread, name)
			}
		}
	}
}

// isPart reports whether the lines of part stand together in whole.
func isPart(part, whole string) bool {
	pattern := "(?m)^"
	for line := range strings.Lines(part) {
		if strings.TrimSpace(line) == "..." {
			pattern += `(?:.*\n)+`
		} else {
			pattern += strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, ".*")
		}
	}
	return regexp.MustCompile(pattern).MatchString(whole)
}

func TestOnlyWholeLinesInOrderAreAPart(t *testing.T) {
	for part, want := range map[string]bool{
		"one\ntwo\n": true, "one\n  ...\nfour\n": true, "t...e\n": true,
		"one\nthree\n": false, "two\n...\none\n": false, "hree\n": false, "thre\n": false, "o.e\n": false, "one\n...\ntwo\n": false,
	} {
		if isPart(part, "one\ntwo\nthree\nfour\n") != want {
			t.Errorf("%q: want %t", part, want)
		}
	}
}
