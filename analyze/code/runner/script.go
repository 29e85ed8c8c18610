package runner

import (
	"context"
	"embed"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tightspec/tightspec/analyze/code/wire"
	"github.com/tightspec/tightspec/sys/tools"
)

//go:embed python/*.py javascript/*.mjs
var scripts embed.FS

// A job is the argument of the runner of an interpreted language.
type job struct {
	File      string          `json:"file"`
	Source    string          `json:"source"` // a file with the text to run as that of File
	Project   string          `json:"project"`
	Name      string          `json:"name"`
	Signature *wire.Signature `json:"signature"` // nil asks for one
	Optional  bool            `json:"optional"`
	Integers  string          `json:"integers"`
}

// Python returns the interpreter for a file: the one that TIGHTSPEC_PYTHON3 names, or else that of a virtual
// environment in the file's project or in the folder that the command runs in, or else the one on PATH.
func Python(file, workDir string) (string, error) {
	tool := tools.Tool{Name: "python3", Title: "Python"}
	workDir, _ = filepath.Abs(workDir) // without it, only the project is searched
	project := Project(file)
	for _, dir := range Ancestors(file) {
		if len(dir) < len(project) && dir != workDir || os.Getenv(tool.Variable()) != "" {
			continue
		}
		environments, _ := fs.Glob(os.DirFS(dir), "*/pyvenv.cfg") // the pattern is sound
		for _, config := range environments {
			if python := filepath.Join(dir, filepath.Dir(config), "bin", "python"); exists(python) {
				return python, nil
			}
		}
	}
	return tools.Finder{}.Solver(tool)
}

// Node returns the path of Node.js.
func Node() (string, error) { return tools.Finder{}.Solver(tools.Tool{Name: "node", Title: "Node.js"}) }

func preparePython(_ context.Context, r *Runner, o Options) (err error) {
	r.command.Env = []string{"PYTHONDONTWRITEBYTECODE=1", "PYTHONIOENCODING=utf-8:backslashreplace"}
	r.command.Path, err = Python(r.file, o.Dir)
	if err != nil {
		return r.fault("cannot be run: %v", err)
	}
	return r.interpret("python", "tightspec_runner.py", o, "")
}

func prepareJavaScript(_ context.Context, r *Runner, o Options) (err error) {
	integers := "number"
	if literals, converts := r.Text.UsesBigInt(); converts {
		integers = "mixed"
	} else if literals {
		integers = "bigint"
	}
	r.command.Path, err = Node()
	if err != nil {
		return r.fault("cannot be run: %v", err)
	}
	return r.interpret("javascript", "runner.mjs", o, integers)
}

// interpret writes out a folder of scripts, and gives the one named main its job.
func (r *Runner) interpret(folder, main string, o Options, integers string) error {
	j := job{File: r.file, Source: filepath.Join(r.scratch, "source"), Project: Project(r.file),
		Name: o.Name, Optional: o.Optional, Integers: integers}
	if r.function != nil {
		j.Signature = new(r.spelling.Describe(r.function))
	}
	text, _ := json.Marshal(j) // it holds only strings and numbers
	r.command.Args = []string{filepath.Join(r.scratch, main), string(text)}
	files, _ := fs.Sub(scripts, folder) // the name is sound
	if err := os.CopyFS(r.scratch, files); err != nil {
		return err
	}
	return os.WriteFile(j.Source, []byte(r.code), 0o600)
}
