package git

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/sys/paths"
	"github.com/tightspec/tightspec/sys/proc"
)

// A repository is a git folder, and the working tree that goes with it.
type repository struct{ gitDir, top string }

// git runs git in dir, with further variables. It fetches nothing, and
// heeds none of the variables with which a hook is told of its repository.
func git(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	var command []string
	for _, name := range []string{
		"GIT_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX",
		"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH", "GIT_ATTR_SOURCE",
	} {
		command = append(command, "-u", name)
	}
	command = append(command,
		"GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1", "GIT_OPTIONAL_LOCKS=0", "GIT_LFS_SKIP_SMUDGE=1")
	// These settings would write to the repository, or run its programs.
	quiet := []string{"-c", "core.splitIndex=false", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull}
	command = slices.Concat(command, env, []string{"git"}, quiet, args)
	out, err := proc.Run(ctx, proc.Command{Path: "/usr/bin/env", Args: command, Dir: dir})
	if err == nil && out.ExitCode != 0 {
		err = out.Failure()
	}
	if err != nil {
		return "", fmt.Errorf("git %w", err)
	}
	return strings.TrimSuffix(out.Stdout, "\n"), nil
}

func (r repository) git(ctx context.Context, env []string, args ...string) (string, error) {
	return git(ctx, r.top, env, append([]string{"--git-dir=" + r.gitDir, "--work-tree=" + r.top}, args...)...)
}

// records splits what git prints under -z.
func records(out string) []string {
	return strings.FieldsFunc(out, func(c rune) bool { return c == 0 })
}

// find returns the repository that holds dir. For a submodule, that is the
// repository around it in which the user stands, since refs are meant as there.
func find(ctx context.Context, dir string) (repository, error) {
	if os.Getenv("GIT_DIR") != "" && os.Getenv("GIT_WORK_TREE") != "" {
		named := repository{realFolder(os.Getenv("GIT_DIR")), realFolder(os.Getenv("GIT_WORK_TREE"))}
		if paths.Within(named.top, dir) {
			return named, nil
		}
	}
	out, err := git(ctx, dir, nil, "rev-parse",
		"--absolute-git-dir", "--show-toplevel", "--show-superproject-working-tree")
	lines := strings.Split(out, "\n")
	if err != nil {
		return repository{}, err
	}
	found, here := repository{lines[0], lines[1]}, realFolder(".")
	if len(lines) > 2 && !paths.Within(found.top, here) {
		if outer, err := find(ctx, lines[2]); err == nil && paths.Within(outer.top, here) {
			return outer, nil
		}
	}
	return found, nil
}

// Head returns the commit that is checked out in the repository at dir.
func Head(ctx context.Context, dir string) (string, error) {
	// As a clone or a checkout leaves it, the head is told without git.
	read := func(name string) string {
		text, _ := os.ReadFile(filepath.Join(dir, ".git", name))
		return strings.TrimSpace(string(text))
	}
	head := read("HEAD")
	if branch, ok := strings.CutPrefix(head, "ref: "); ok {
		head = read(branch)
	}
	if head != "" {
		return head, nil
	}
	return repository{filepath.Join(dir, ".git"), dir}.git(ctx, nil, "rev-parse", "--verify", "HEAD")
}

// realFolder returns the real path of the longest leading part of path that is a folder.
func realFolder(path string) string {
	dir, _ := filepath.Abs(path) // without a working folder, git fails too
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		info, errStat := os.Stat(dir)
		actual, errLinks := filepath.EvalSymlinks(dir)
		if errStat == nil && errLinks == nil && info.IsDir() {
			return actual
		}
	}
	return dir
}
