package toolchain

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tightspec/tightspec/core"
)

// A File is Lean source. Path picks the toolchain and the Lake options, and is
// the file of each message. Source need not be what is stored there.
type File struct {
	Path   string // empty for a file of no project
	Source string
}

// maxFile limits the size of a Lean file, in MiB.
const maxFile = 16

// ReadFile reads a Lean file. It may start with a byte order mark.
func ReadFile(path string) (File, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxFile<<20 {
		return File{}, inputError(path, "this file is larger than the limit of %d MiB", maxFile)
	}
	source, err := readText(path)
	if err != nil {
		return File{}, inputError(path, "cannot read the file: %v", errors.Unwrap(err))
	}
	for i, line := range strings.Split(source, "\n") {
		if !utf8.ValidString(line) {
			valid, _, _ := strings.Cut(strings.ToValidUTF8(line, "\n"), "\n")
			pos := core.Pos{File: path, Line: i + 1, Column: utf8.RuneCountInString(valid) + 1}
			return File{}, &core.Error{Pos: pos, Message: "found bytes that are not UTF-8: save the file as UTF-8"}
		}
	}
	return File{path, source}, nil
}

func readText(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	if text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
		data = text
	}
	return string(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))), nil
}
