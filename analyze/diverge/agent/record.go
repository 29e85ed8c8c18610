package agent

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tightspec/tightspec/analyze/code/shell"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
)

const manifestName = "agent.json"

// A manifest lists what the agent was given, and what each run of it left.
type manifest struct {
	// Command is the program's name. In a record that has no Digest, it is the command's whole text.
	Command  string `json:"command"`
	Digest   string `json:"command_digest"`
	Language string `json:"language"`
	Prompt   kept   `json:"prompt"`
	Runs     []run  `json:"runs"`
}

type run struct {
	Name    string `json:"name"`
	Code    kept   `json:"code,omitzero"`
	Stdout  kept   `json:"stdout"`
	Stderr  kept   `json:"stderr"`
	Failure string `json:"failure,omitempty"`
	// Redacted says that the code held a private word of the command, and was kept without it.
	Redacted bool `json:"code_redacted,omitempty"`
}

type kept struct {
	File   string `json:"file"`
	SHA256 string `json:"sha256"`
}

func hash(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func keep(dir, name, text string) (kept, error) {
	return kept{name, hash([]byte(text))}, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644)
}

func (m manifest) write(dir string) error {
	text, err := json.MarshalIndent(m, "", "  ")
	return errors.Join(err, os.WriteFile(filepath.Join(dir, manifestName), append(text, '\n'), 0o644))
}

// A Record is what Write left in a folder.
type Record struct {
	Files []string // the implementations, from the runs that ended well
	Kept  []string // the names of all its files
	// Command is the agent's, if the record holds its text. Nothing in such a record was redacted.
	Command shell.Command
	// The errors are the other runs, and the warnings files that are not as the agent wrote them.
	report.Diagnostics
}

// Read returns the record in a folder, if it has one.
func Read(dir string) (r Record, ok bool) {
	path := filepath.Join(dir, manifestName)
	text, err := os.ReadFile(path)
	if err != nil {
		return r, false
	}
	var m manifest
	if err := json.Unmarshal(text, &m); err != nil {
		r.Reject(core.Pos{File: path}, "is not a record of agent runs: %v", err)
		return r, true
	}
	if m.Digest == "" {
		r.Command = shell.Parse(m.Command)
	}
	if len(m.Runs) == 0 {
		r.Reject(core.Pos{File: path}, "is not a record of agent runs: it lists none")
	}
	r.Kept = []string{manifestName, m.Prompt.File}
	for _, run := range m.Runs {
		r.Kept = append(r.Kept, run.Code.File, run.Stdout.File, run.Stderr.File)
		if run.Failure != "" {
			r.Reject(core.Pos{File: path}, "%s %s", run.Name, r.redact(run.Failure))
			continue
		}
		file := filepath.Join(dir, filepath.Base(run.Code.File))
		if code, err := os.ReadFile(file); err == nil && hash(code) != run.Code.SHA256 {
			r.Warn(core.Pos{File: file}, "has changed since the agent wrote it")
		}
		if run.Redacted {
			r.Warn(core.Pos{File: file}, "held a word of the agent's command, which was redacted")
		}
		r.Files = append(r.Files, file)
	}
	return r, true
}

// redact leaves the first line of a failure, which says how the run ended. The rest is what it printed.
func (r Record) redact(failure string) string {
	ending, _, _ := strings.Cut(failure, "\n")
	return ending + r.Command.Redact(failure[len(ending):])
}
