package toolchain

import (
	"errors"
	"os"
	"strings"

	"github.com/tightspec/tightspec/core"
)

// A File is Lean source. Path picks the toolchain and the Lake options, and is
// the file of each message. Source need not be what is stored there.
type File struct {
	Path   string // empty for a file of no project
	Source string
	// Quiet leaves out the messages of its commands. The goals in those of broken proofs can take minutes to print.
	Quiet bool
}

// maxFile limits the size of a Lean file, in MiB.
const maxFile = 16

// ReadFile reads a Lean file. It may start with a byte order mark.
func ReadFile(path string) (File, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxFile<<20 {
		return File{}, inputError(path, "this file is larger than the limit of %d MiB", maxFile)
	}
	source, err := readText(path)
	if err != nil && !isUndecodable(err) {
		err = inputError(path, "cannot read the file: %v", errors.Unwrap(err))
	}
	if err != nil {
		return File{}, err
	}
	return File{Path: path, Source: source}, nil
}

// readText returns a file's text with its line ends as Lean takes them: a lone \r stays.
func readText(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	source, bad := core.Decode(path, data)
	if bad != nil {
		return "", bad
	}
	return strings.ReplaceAll(source, "\r\n", "\n"), nil
}

// isUndecodable reports whether an error of readText is about the file's content.
func isUndecodable(err error) bool {
	_, ok := errors.AsType[*core.Error](err)
	return ok
}
