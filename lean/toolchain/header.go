package toolchain

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/sys/proc"
	"github.com/tightspec/tightspec/sys/tools"
)

// header returns the file's imports in Lake's JSON, or "" where Lake can be left
// to read them. Lake reads them from the disk, and sees none after a byte order mark.
func (r *Runner) header(ctx context.Context, lean *tools.Lean, file File) (string, error) {
	stored, _ := os.ReadFile(file.Path) // Lake reports a file that is not there
	startsWith := func(mark string) bool { return strings.HasPrefix(string(stored), mark) }
	if !slices.ContainsFunc([]string{"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"}, startsWith) {
		return "", nil
	}
	scratch, err := os.MkdirTemp("", "tightspec-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	plain := filepath.Join(scratch, "Header.lean")
	if err := os.WriteFile(plain, []byte(file.Source), 0o600); err != nil {
		return "", err
	}
	out, err := proc.Run(ctx, r.command(lean, "lean", nil, "--deps-json", plain))
	if err != nil {
		return "", stopped(err)
	}
	var reply struct {
		Imports []struct{ Result json.RawMessage }
	}
	if json.Unmarshal([]byte(out.Stdout), &reply) != nil || len(reply.Imports) != 1 || reply.Imports[0].Result == nil {
		return "", nil // the header does not parse, which elaborating it reports
	}
	return string(reply.Imports[0].Result) + "\n", nil
}
