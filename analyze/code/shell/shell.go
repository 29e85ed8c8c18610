// Package shell holds a user's shell command so that its text is run, and never shown.
//
// A key can be in any word of a command, and nothing tells it from other words.
// So every word is private but for those that cannot be a key: the name of a
// program or a file that exists, of a variable, or of an option. A command is
// identified by those public words alone, so its digest gives no key away,
// however short. Private words are cut out of whatever the command prints.
package shell

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/tightspec/tightspec/sys/proc"
)

// A Command is a line for /bin/sh. Its zero value has no private words.
type Command struct {
	text    string
	program string // the first that exists, or ""
	files   []string
	public  []string
	private []string
}

// Parse sorts the words of a command. One that does not parse is private as a
// whole, and the shell will say what is wrong with it.
func Parse(text string) Command {
	c := Command{text: text}
	file, err := syntax.NewParser(syntax.KeepComments(true)).Parse(strings.NewReader(text), "")
	if err != nil {
		c.addPrivate(text)
		return c
	}
	sorted := map[*syntax.Word]bool{}
	for node := range syntax.Preorder(file) {
		switch n := node.(type) {
		case *syntax.Comment:
			c.addPrivate(n.Text)
		case *syntax.Redirect:
			sorted[n.Word] = n.Op == syntax.DplOut || n.Op == syntax.DplIn // the number of a descriptor
		case *syntax.Assign:
			if n.Name != nil {
				c.public = append(c.public, n.Name.Value)
			}
		case *syntax.CallExpr:
			if word := programOf(n); word != nil {
				sorted[word] = true
				c.addProgram(value(word))
			}
		case *syntax.Word:
			if !sorted[n] {
				c.addWord(value(n))
			}
		}
	}
	return c
}

// value returns a word without its quotes, and with the values of this process's variables. It runs nothing.
func value(word *syntax.Word) string {
	config := &expand.Config{
		Env:      expand.ListEnviron(os.Environ()...),
		CmdSubst: func(io.Writer, *syntax.CmdSubst) error { return nil },
	}
	var written strings.Builder
	_ = syntax.NewPrinter().Print(&written, word) // a Builder takes every write
	for node := range syntax.Preorder(word) {
		if _, starts := node.(*syntax.ProcSubst); starts {
			return written.String()
		}
	}
	fields, err := expand.Fields(config, word)
	if err != nil {
		return written.String()
	}
	return strings.Join(fields, " ")
}

// programOf returns the word that names the program of a call, past any `env`, or nil if there is no such program.
func programOf(call *syntax.CallExpr) *syntax.Word {
	afterEnv := false
	for _, word := range call.Args {
		name := value(word)
		_, err := exec.LookPath(name)
		switch {
		case filepath.Base(name) == "env":
			afterEnv = true
		case err == nil:
			return word
		case !afterEnv:
			return nil
		}
	}
	return nil
}

func (c *Command) addProgram(name string) {
	c.program = cmp.Or(c.program, filepath.Base(name))
	c.public = append(c.public, name)
	c.noteFile(name)
}

var (
	optionName = regexp.MustCompile(`^(-[A-Za-z]|--[a-z-]*)$`)
	assignment = regexp.MustCompile(`(?s)^(--[a-z-]+|[A-Z_]+)=(.*[^=].*)$`)
)

func (c *Command) addWord(word string) {
	if parts := assignment.FindStringSubmatch(word); parts != nil {
		c.public = append(c.public, parts[1])
		word = parts[2]
	} else if optionName.MatchString(word) {
		c.public = append(c.public, word)
		return
	}
	if _, err := os.Stat(word); err != nil {
		c.addPrivate(word)
		return
	}
	c.public = append(c.public, word)
	c.noteFile(word)
}

func (c *Command) addPrivate(text string) {
	c.private = append(c.private, text)
	// The text may be a command itself, as after `sh -c`.
	for word := range strings.FieldsSeq(text) {
		c.noteFile(strings.Trim(word, `"';`))
		if len(word) > len("-p") && word[0] == '-' && word[1] != '-' {
			c.private = append(c.private, word[len("-p"):])
		}
	}
}

func (c *Command) noteFile(path string) {
	info, err := os.Stat(path)
	if err == nil && info.Mode().IsRegular() && !slices.Contains(c.files, path) {
		c.files = append(c.files, path)
	}
}

// Text returns the command as it was typed. It is for running, and must reach no output.
func (c Command) Text() string { return c.text }

// Process returns the process that runs a line, such as a command's Text.
func Process(line string) proc.Command {
	return proc.Command{Path: "/bin/sh", Args: []string{"-c", line}}
}

// Files returns the existing files that the command names.
func (c Command) Files() []string { return c.files }

// Program returns the base name of the first program that the command runs.
func (c Command) Program() string { return cmp.Or(c.program, "sh") }

// Digest returns a short hash of the command's public words.
func (c Command) Digest() string {
	return fmt.Sprintf("%.4x", sha256.Sum256(fmt.Appendf(nil, "%q", c.public)))
}

// String identifies the command, as in python3#5d41402a.
func (c Command) String() string { return c.Program() + "#" + c.Digest() }
