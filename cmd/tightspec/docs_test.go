package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// pages returns the text of the README and of each page of the manual, by path.
func pages(t *testing.T) map[string]string {
	top, _ := filepath.Glob("../../*.md")
	manual, _ := filepath.Glob("../../docs/*.md")
	texts := map[string]string{}
	for _, path := range slices.Concat(top, manual) {
		text, err := os.ReadFile(path)
		must(t, err)
		texts[path] = string(text)
	}
	return texts
}

// TestHelpExamplesAreAccepted gives each command line in the help to the parser of flags.
func TestHelpExamplesAreAccepted(t *testing.T) {
	fresh := func() *cobra.Command {
		root := newRoot(newApp(t.Context(), io.Discard, io.Discard))
		root.InitDefaultCompletionCmd()
		return root
	}
	texts := map[string]string{}
	var gather func(*cobra.Command)
	gather = func(cmd *cobra.Command) {
		texts["the help of "+cmd.CommandPath()] = cmd.Example
		for _, sub := range cmd.Commands() {
			gather(sub)
		}
	}
	gather(fresh())
	line := regexp.MustCompile(`(?m)^ *tightspec ([a-z][^|>#\n]*)`)
	word := regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)
	seen := 0
	for place, text := range texts {
		for _, found := range line.FindAllStringSubmatch(text, -1) {
			seen++
			cmd, args, err := fresh().Find(word.FindAllString(found[1], -1))
			if err == nil {
				cmd.InitDefaultHelpFlag()
				err = cmd.ParseFlags(args)
			}
			if err != nil {
				t.Errorf("%s: tightspec %s: %v", place, found[1], err)
			}
		}
	}
	if seen == 0 {
		t.Error("found no example")
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	texts := pages(t)
	code := regexp.MustCompile("(?s)```.*?```")
	link := regexp.MustCompile("`[^`\n]*`|\\]\\(([^):#]*)(?:#([^)]+))?\\)")
	heading, punctuation := regexp.MustCompile(`(?m)^#+ (.*)`), regexp.MustCompile(`[^\pL\d _-]`)
	for path, text := range texts {
		for _, found := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			target, anchor := path, found[2]
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(path), found[1])
			}
			_, err := os.Stat(target)
			if err != nil || anchor != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(texts[target], -1), func(h []string) bool {
				return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == anchor
			}) {
				t.Errorf("%s: the link %s leads nowhere", path, found[0])
			}
		}
	}
}
