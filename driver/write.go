package driver

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
)

// stems gives each spec a name for its files: that of its own file, numbered where several share one.
func stems(specs []*core.Spec) map[*core.Spec]string {
	names, taken := map[*core.Spec]string{}, map[string]bool{}
	for _, spec := range specs {
		base := strings.TrimSuffix(filepath.Base(spec.Pos.File), filepath.Ext(spec.Pos.File))
		name := base
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%s_%d", base, n)
		}
		names[spec], taken[strings.ToLower(name)] = name, true
	}
	return names
}

// WriteFile writes a file, and its folder if need be, and lists it in rep.
func WriteFile(rep *report.Report, path, text string) error {
	if err := replaceFile(path, []byte(text)); err != nil {
		return unwritable(path, err)
	}
	rep.Written = append(rep.Written, path)
	return nil
}

// writeLean writes a Lean file under a line with its checksum. It replaces only
// a file whose checksum still holds: any other may have somebody's proofs in it.
func writeLean(rep *report.Report, path, source string) error {
	if old, err := os.ReadFile(path); err == nil && len(old) > 0 {
		text := strings.ReplaceAll(strings.TrimPrefix(string(old), "\ufeff"), "\r\n", "\n")
		if _, rest, _ := strings.Cut(text, "\n"); stamped(rest) != text {
			return fileError(path, "this file was edited, or is not one of tightspec's, so it stays: "+
				"move it, or name another folder")
		}
	}
	return WriteFile(rep, path, stamped(source))
}

func stamped(source string) string {
	const stamp = "-- Written by tightspec, which will not replace this file once it is edited (%x).\n"
	sum := sha256.Sum256([]byte(source))
	return fmt.Sprintf(stamp, sum[:6]) + source
}

func unwritable(path string, err error) *core.Error {
	return fileError(path, "cannot write the file: %v", cmp.Or(errors.Unwrap(err), err))
}

// pending returns a file that will take the place of path, or of what that links to.
func pending(path string) (*renameio.PendingFile, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	return renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)),
		renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
}

// replaceFile puts content at path whole, or leaves what was there. A device or a pipe is written to.
func replaceFile(path string, content []byte) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, content, 0)
	}
	file, err := pending(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Cleanup() }() // it does nothing if all went well
	if _, err := file.Write(content); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}
