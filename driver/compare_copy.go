package driver

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/specfile"
)

// prepare makes a file of the copy fit to be read: all that it takes in is then the commit's own.
func (b *base) prepare(ctx context.Context, path string) error {
	if err, done := b.prepared[path]; done {
		return err
	}
	b.prepared[path] = nil // ends a circle of includes, which reading reports
	if isLean(path) {
		b.prepared[path] = b.prepareLean(ctx, path)
	} else {
		b.prepared[path] = b.redirectIncludes(ctx, path)
	}
	return b.prepared[path]
}

// redirectIncludes points each include at the copy, however it is written.
func (b *base) redirectIncludes(ctx context.Context, path string) error {
	for i := range specfile.Includes(path) {
		include := specfile.Includes(path)[i] // as it is after those before it were rewritten
		now := include.Path
		if !filepath.IsAbs(include.Written) || strings.HasPrefix(now, b.Dir+"/") {
			now = b.Now(now)
		}
		then, err := b.Then(now)
		if err != nil {
			return &core.Error{Pos: include.Pos, Message: fmt.Sprintf("cannot tell what this include held: %v", err)}
		}
		if then != include.Path {
			if err := rewriteInclude(path, i, include, then); err != nil {
				return err
			}
		}
		if !isLean(then) {
			if err := b.prepare(ctx, then); err != nil {
				return err
			}
		}
	}
	return nil
}

// rewriteInclude makes the include at an index name target. Every line of the file keeps its number.
func rewriteInclude(path string, index int, include specfile.Include, target string) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	spellings := strings.NewReplacer(
		strconv.Quote(include.Written), strconv.Quote(target),
		"'"+include.Written+"'", strconv.Quote(target))
	if err := os.WriteFile(path, []byte(spellings.Replace(string(content))), 0o600); err != nil {
		return err
	}
	if includes := specfile.Includes(path); len(includes) <= index || includes[index].Path != target {
		return &core.Error{Pos: include.Pos, Message: "cannot point this include at the commit's own file: " +
			"check the commit out with `git worktree`, make the path relative there, and compare the two folders"}
	}
	return nil
}

func (b *base) prepareLean(ctx context.Context, path string) error {
	root := toolchain.Root(path)
	if root == "" {
		return b.keepsInside(path)
	}
	if _, done := b.prepared[root]; !done {
		b.prepared[root] = b.projectKeepsInside(root)
	}
	if err := b.prepared[root]; err != nil {
		return err
	}
	return b.driver.Lean.BuildCopy(ctx, path, b.Tree)
}

func (b *base) projectKeepsInside(root string) error {
	byPath, _, _ := toolchain.Dependencies(root) // building reports a fault
	for _, dir := range append(byPath, root) {
		if then, err := b.Then(dir); err == nil { // an absolute path
			dir = then
		}
		files, _ := walk([]string{dir}, "", isLean)
		for _, file := range files {
			if err := b.keepsInside(file); err != nil {
				return err
			}
		}
	}
	return nil
}

var absoluteText = regexp.MustCompile(`\binclude_(?:str|bytes)[\s(]*"(/[^"]*)"`)

// keepsInside fails if a Lean file of the copy would read a text as it is now.
func (b *base) keepsInside(path string) error {
	content, _ := os.ReadFile(path) // reading it reports that
	at := absoluteText.FindSubmatchIndex(content)
	if at == nil {
		return nil
	}
	lines := strings.Split(string(content[:at[0]]), "\n")
	pos := core.Pos{File: path, Line: len(lines), Column: utf8.RuneCountInString(lines[len(lines)-1]) + 1}
	return &core.Error{Pos: pos, Message: fmt.Sprintf("cannot tell what %s held: its path is absolute", content[at[2]:at[3]])}
}

func isSource(path string) bool {
	return isLean(path) || strings.EqualFold(filepath.Ext(path), ".toml")
}

func fileExists(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
