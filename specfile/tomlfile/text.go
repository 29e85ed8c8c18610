package tomlfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/sys/text"
)

// MaxBytes limits the size of a file.
const MaxBytes = 1 << 20

// Load returns a file's bytes, but never more than shows that it is too large.
func Load(path string) ([]byte, *core.Error) {
	f, err := os.Open(path) //nolint:gosec // the user names the file
	var source []byte
	if err == nil {
		source, err = io.ReadAll(io.LimitReader(f, MaxBytes+1))
		err = errors.Join(err, f.Close())
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return nil, &core.Error{Pos: core.Pos{File: path}, Message: "cannot read the file: " + err.Error()}
	}
	return source, nil
}

// Text decodes a file, and ends all its lines in \n.
func Text(path string, source []byte) (string, *core.Error) {
	if len(source) > MaxBytes {
		message := fmt.Sprintf("this file is larger than the limit of %d bytes", MaxBytes)
		return "", &core.Error{Pos: core.Pos{File: path, Line: 1, Column: 1}, Message: message}
	}
	decoded, bad := core.Decode(path, source)
	if bad != nil {
		return "", bad
	}
	return strings.TrimRight(text.UnixLines(decoded), text.EndOfFile), nil
}

func locate(path, source string, offset int) core.Pos {
	line, column := text.Locate(source, offset)
	return core.Pos{File: path, Line: line, Column: column}
}
