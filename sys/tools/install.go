package tools

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/tightspec/tightspec/sys/proc"
)

// Installed returns the executable that Install put in the cache, if any.
func (f Finder) Installed(t Tool) (path string, ok bool) {
	prefix, err := f.prefix(t)
	if err != nil || !isFinished(prefix) {
		return "", false
	}
	path, err = exec.LookPath(filepath.Join(prefix, "bin", t.Name))
	return path, err == nil
}

func (f Finder) prefix(t Tool) (string, error) {
	cache, err := f.Cache()
	return filepath.Join(cache, "tools", t.Name+"-"+t.Version), err
}

// Install puts t in the cache, from conda-forge alone, and returns its executable.
func (f Finder) Install(ctx context.Context, t Tool) (string, error) {
	prefix, err := f.prefix(t)
	if err != nil {
		return "", err
	}
	path := filepath.Join(prefix, "bin", t.Name)
	if _, ok := f.Installed(t); !ok && isFinished(prefix) {
		_ = os.Remove(filepath.Join(prefix, finished)) // damaged since; a failure shows below
	}
	err = Fill(ctx, prefix, func() error {
		installer, err := findInstaller(t)
		if err != nil {
			return err
		}
		_, err = proc.Succeed(ctx, proc.Command{Path: installer, Timeout: time.Hour, Args: []string{
			"create", "--yes", "--quiet", "--prefix", prefix,
			"--override-channels", "--channel", "conda-forge", t.Package + "=" + t.Version,
		}})
		if err != nil {
			return err
		}
		_, err = proc.Succeed(ctx, proc.Command{Path: path, Args: []string{"--version"}, Timeout: time.Minute})
		return err
	})
	if err != nil {
		return "", fmt.Errorf("could not install %s %s: %w", t.Title, t.Version, err)
	}
	return path, nil
}

func findInstaller(t Tool) (string, error) {
	// Shells that were set up for one of them often have it as a function only.
	candidates := []string{"micromamba", "mamba", os.Getenv("MAMBA_EXE"), "conda", os.Getenv("CONDA_EXE")}
	for _, name := range candidates {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("none of micromamba, mamba and conda is on PATH. "+
		"Install micromamba (one file, no root) and run `tightspec setup` again; "+
		"or install %s %s yourself, and put `%s` on PATH", t.Title, t.Version, t.Name)
}
