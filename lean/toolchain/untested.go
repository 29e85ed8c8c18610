package toolchain

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/sys/tools"
)

func unsupported(lean *tools.Lean, reason string) error {
	return fmt.Errorf("this Lean, %s, %s: %s", lean.Version, reason, tools.UseTestedLean())
}

func checkAge(lean *tools.Lean) error {
	if lean.TooOld() {
		return unsupported(lean, "is older than "+tools.OldestLean+", the first that tightspec supports")
	}
	return nil
}

// fit returns the modules of a program that lean is to run. An untested Lean compiles them first,
// and each optional one that it rejects is left out, with a warning. If the question needs that one, it is Stopped.
func (r *Runner) fit(ctx context.Context, lean *tools.Lean, p Program, step func(*module)) ([]*module, error) {
	modules, err := p.modules()
	if err != nil || lean.Tested() {
		return modules, err
	}
	imports := modules[:len(modules)-1]
	_, errs := r.compileEach(ctx, lean, imports, step)
	var leftOut, purposes []string
	for i, m := range imports {
		if _, rejected := errors.AsType[compileError](errs[i]); rejected && p.Optional[m.name] != "" {
			leftOut, purposes = append(leftOut, m.name), append(purposes, p.Optional[m.name])
		}
	}
	if leftOut != nil {
		r.Warn("left out, since Lean %s does not compile it: %s. To have that, %s",
			lean.Version, strings.Join(purposes, "; "), tools.UseTestedLean())
	}
	if slices.Contains(leftOut, p.Needs) {
		cause := fmt.Errorf("%s does not compile the code for %s", lean.Version, p.Optional[p.Needs])
		return nil, &Stopped{Cause: cause}
	}
	return p.modules(leftOut...)
}

// Once returns what a test of lean found. The test is run once for each toolchain and build of this tool.
func (r *Runner) Once(ctx context.Context, lean *tools.Lean, name string, test func() ([]byte, error)) ([]byte, error) {
	self, _ := os.Executable() // then it has no hash
	key := sha256.Sum256(fmt.Appendln(nil, r.digest(self), lean.Banner, lean.Prefix))
	const file = "found"
	dir, err := r.build(ctx, fmt.Sprintf("%s-%.10x", name, key), func(dir string) error {
		r.wait(fmt.Sprintf("testing the %s of Lean %s: this is done once", name, lean.Version))
		found, err := test()
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, file), found, 0o644)
	})
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, file))
}
