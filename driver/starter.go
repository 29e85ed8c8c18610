package driver

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"text/template"

	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/specfile"
)

//go:embed starter.toml.tmpl
var starter string

// WriteStarter writes a commented spec to a new file.
func WriteStarter(path string) error {
	name := strings.TrimSuffix(filepath.Base(path), ".toml")
	if name == "" || strings.HasPrefix(name, ".") || name == "tightspec" {
		return errors.New("a spec cannot have this name: name it after its function, as in `tightspec init refund`")
	}
	// The function is named after the file, unless the language refuses that name.
	text, err := starterText(path, regexp.MustCompile(`[^\pL0-9_]+`).ReplaceAllString(name, "_"))
	if _, errs := specfile.Read(path, text); err == nil && errs != nil {
		text, err = starterText(path, "discounted")
	}
	if err != nil {
		return err
	}
	return create(path, text)
}

var errExists = errors.New("the file exists, and was left as it is")

// create writes a file that is not there yet.
func create(path string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return errExists
	} else if err != nil {
		return fmt.Errorf("cannot write the file: %w", errors.Unwrap(err))
	}
	_, err = file.Write(text)
	err = errors.Join(err, file.Close())
	if err != nil {
		_ = os.Remove(path) // ours, and half written
	}
	return err
}

func starterText(path, function string) ([]byte, error) {
	var text bytes.Buffer
	data := struct{ File, Function string }{report.Plain(filepath.Base(path)), function}
	err := template.Must(template.New("starter").Parse(starter)).Execute(&text, data)
	return text.Bytes(), err
}
