package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/tightspec/tightspec/core"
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

// Text decodes UTF-8 or UTF-16, drops a byte order mark, and ends all lines in \n.
func Text(path string, source []byte) (string, *core.Error) {
	start := core.Pos{File: path, Line: 1, Column: 1}
	if len(source) > MaxBytes {
		return "", &core.Error{Pos: start, Message: fmt.Sprintf("this file is larger than the limit of %d bytes", MaxBytes)}
	}
	if order, ok := utf16Order(source); ok {
		decoded, err := unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(source)
		if err != nil || bytes.ContainsRune(decoded, utf8.RuneError) || bytes.ContainsRune(decoded, 0) {
			return "", &core.Error{Pos: start, Message: "this file is neither UTF-8 nor UTF-16: save it as UTF-8"}
		}
		source = decoded
	}
	text := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(strings.TrimLeft(string(source), "\uFEFF"))
	text = strings.TrimRight(text, "\x1a") // the end-of-file mark of DOS
	for i, r := range text {
		if _, size := utf8.DecodeRuneInString(text[i:]); r == utf8.RuneError && size == 1 {
			return "", &core.Error{Pos: locate(path, text, i),
				Message: fmt.Sprintf("got the byte 0x%X, want UTF-8: save the file as UTF-8", text[i])}
		}
	}
	return text, nil
}

// utf16Order recognises UTF-16 by its mark, or by the zero half of its first character.
func utf16Order(source []byte) (unicode.Endianness, bool) {
	if len(source) < 2 {
		return unicode.BigEndian, false
	}
	if source[0] == 0xFF && source[1] == 0xFE || source[0] != 0 && source[1] == 0 {
		return unicode.LittleEndian, true
	}
	return unicode.BigEndian, source[0] == 0xFE && source[1] == 0xFF || source[0] == 0
}

func locate(path, text string, offset int) core.Pos {
	before := text[:max(0, min(offset, len(text)))]
	line := before[strings.LastIndex(before, "\n")+1:]
	return core.Pos{File: path, Line: 1 + strings.Count(before, "\n"), Column: 1 + utf8.RuneCountInString(line)}
}
