package toolchain

import (
	"context"
	"encoding/json"
	"regexp"
	"strings"
)

var defineFlag = regexp.MustCompile(`(?:^| )-D ?([^ =]+)=([^ ]*)`)

// withDefines returns q.Setup with the options of defines. Its own win, as in lean.
func (r *Runner) withDefines(ctx context.Context, q question) (json.RawMessage, error) {
	options, err := r.defines(ctx, q)
	if len(options) == 0 {
		return q.Setup, err
	}
	given := struct{ Options map[string]json.RawMessage }{options}
	if err := json.Unmarshal(q.Setup, &given); err != nil {
		return nil, err
	}
	return withField(q.Setup, "options", given.Options)
}

// defines returns the options that the lakefile sets for a file with -D under
// moreLeanArgs. `lake build` passes them, and `lake setup-file` leaves them out.
func (r *Runner) defines(ctx context.Context, q question) (map[string]json.RawMessage, error) {
	config, err := readLakefile(q.workspace.root, "")
	if !strings.Contains(string(config), "moreLeanArgs") {
		return nil, err
	}
	// Lake logs the command that it runs, and lean stops at --version.
	lake := r.lake(q.lean, q.workspace, "lean", q.image, "--no-build", "--verbose", "--", "--version")
	out, err := q.workspace.run(ctx, lake)
	if err != nil {
		return nil, stopped(err)
	}
	command := regexp.MustCompile(`(?m)bin/lean (.*) --setup .* --version$`).FindStringSubmatch(out.Stderr + out.Stdout)
	if command == nil {
		return nil, inputError(q.file.Path, "Lake did not tell what moreLeanArgs gives this file: it %v", out.Failure())
	}
	options := map[string]json.RawMessage{}
	for _, define := range defineFlag.FindAllStringSubmatch(command[1], -1) {
		options[define[1]], _ = json.Marshal(define[2]) // Lean reads a string as the option's type
	}
	return options, nil
}
