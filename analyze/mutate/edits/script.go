package edits

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/sys/proc"
)

var (
	//go:embed sites.py
	pythonSites string
	//go:embed sites.cjs
	javaScriptSites string
)

func readPython(ctx context.Context, s Subject) (language, error) {
	l := language{yes: "True", no: "False", nothing: "pass", noValue: "None", returns: "return %s"}
	python, err := runner.Python(s.Place.File, s.WorkDir)
	if err == nil {
		l.sites, err = listSites(ctx, s, python, "-I", "-c", pythonSites, strconv.Itoa(s.Place.Line))
	}
	return l, err
}

func readJavaScript(ctx context.Context, s Subject) (language, error) {
	l := language{yes: "true", no: "false", nothing: ";", noValue: "null", returns: "{ return %s }"}
	node, err := runner.Node()
	if err != nil {
		return l, err
	}
	script := []string{"--input-type=commonjs", "-e", javaScriptSites, s.Place.File, strconv.Itoa(s.Place.Offset)}
	// Node.js offers its own parser only under this flag. One that refuses the flag is asked again without it.
	l.sites, err = listSites(ctx, s, node, append([]string{"--expose-internals"}, script...)...)
	if err != nil && strings.Contains(err.Error(), "--expose-internals") {
		l.sites, err = listSites(ctx, s, node, script...)
	}
	return l, err
}

// listSites gives the file's text to a script, which prints its sites as JSON.
func listSites(ctx context.Context, s Subject, interpreter string, args ...string) (sites []site, err error) {
	out, err := proc.Succeed(ctx, proc.Command{Path: interpreter, Args: args, Stdin: s.Text, Timeout: time.Minute})
	if err == nil {
		err = json.Unmarshal([]byte(out), &sites)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot be parsed: %w", err)
	}
	return sites, nil
}
