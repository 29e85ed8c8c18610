package tools

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// finished is the file that marks a folder in the cache as whole. A conda
// prefix cannot be moved, so it is built in place and marked last.
const finished = ".tightspec-finished"

var errUnwritable = errors.New("cannot write to the cache folder (set TIGHTSPEC_CACHE to another)")

// Build returns the folder of that name in the cache, which Fill has had build
// make. Where there is no cache or it cannot be written, the folder is among
// the user's temporary files.
func (f Finder) Build(ctx context.Context, name string, build func(dir string) error) (string, error) {
	under := func(root string) (string, error) {
		dir := filepath.Join(root, name)
		return dir, Fill(ctx, dir, func() error { return build(dir) })
	}
	cache, err := f.Cache()
	if err == nil {
		var dir string
		dir, err = under(cache)
		if !errors.Is(err, errUnwritable) || ctx.Err() != nil {
			return dir, err
		}
	}
	spare := filepath.Join(os.TempDir(), fmt.Sprint("tightspec-", os.Getuid()))
	_ = os.Mkdir(spare, 0o700)
	if !isPrivate(spare) {
		return "", err
	}
	return under(spare)
}

// isPrivate reports whether dir is a folder that only this user can fill. What is in it will be run.
func isPrivate(dir string) bool {
	info, err := os.Lstat(dir)
	if err != nil {
		return false
	}
	owner := int(info.Sys().(*syscall.Stat_t).Uid)
	return info.IsDir() && info.Mode().Perm() == 0o700 && owner == os.Getuid()
}

// Fill has build make the folder dir, which does not exist when build is
// called, unless an earlier call finished it. Parallel calls, from other
// processes too, wait for one another, and what a killed one left is discarded.
func Fill(ctx context.Context, dir string, build func() error) error {
	if isFinished(dir) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return unwritable(err)
	}
	lock := flock.New(dir + ".lock")
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return unwritable(err)
	}
	defer func() { _ = lock.Close() }()
	if isFinished(dir) {
		return nil
	}
	// A lock that was left by an earlier run can be taken in a read-only folder.
	if err := errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o755), os.Remove(dir)); err != nil {
		return unwritable(err)
	}
	if err := build(); err != nil {
		_ = os.RemoveAll(dir) // unmarked, so harmless if it stays
		return err
	}
	return os.WriteFile(filepath.Join(dir, finished), nil, 0o644)
}

func unwritable(err error) error {
	return fmt.Errorf("%w: %w", errUnwritable, err)
}

func isFinished(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, finished))
	return err == nil
}
