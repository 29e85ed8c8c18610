package driver

import (
	"context"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/sys/paths"
)

// confine refuses a file that reaches out of the copy, and builds its imports there.
func (leanFiles) confine(ctx context.Context, b *base, path string) error {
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
		} else if !paths.Within(b.Dir, dir) { // both versions read it as it is now
			continue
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
	return core.Errorf(pos, "cannot tell what %s held: its path is absolute", content[at[2]:at[3]])
}
