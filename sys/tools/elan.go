package tools

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
)

// Elan's proxy for lean downloads whatever toolchain it resolves to, even for
// --version. So elan's folder is read here, and the proxy is not run.

// noToolchain is for a lean that may be a script around the proxy. Elan heeds
// this variable before all else, and refuses a name with a space in it.
const noToolchain = "ELAN_TOOLCHAIN=tightspec downloads nothing"

func elanHome() string {
	home, _ := os.UserHomeDir() // without one, nothing is found there
	return cmp.Or(os.Getenv("ELAN_HOME"), filepath.Join(home, ".elan"))
}

// isElanProxy reports whether the program at path is elan under another name.
func isElanProxy(path string) bool {
	path, _ = filepath.EvalSymlinks(path) // or the next step fails
	program, err := os.Stat(path)
	if err != nil {
		return false
	}
	elan, err := os.Stat(filepath.Join(filepath.Dir(path), "elan"))
	return err == nil && os.SameFile(program, elan)
}

// elanDefault returns the name of elan's default toolchain, or "".
func elanDefault() string {
	var settings struct {
		Default string `toml:"default_toolchain"`
	}
	_, _ = toml.DecodeFile(filepath.Join(elanHome(), "settings.toml"), &settings) // elan need not be installed
	return settings.Default
}

// Pin returns the toolchain that elan would take where the lean-toolchain in dir holds written,
// which may be empty. One that is named by its folder comes as an absolute path.
func Pin(dir, written string) string {
	if override := os.Getenv("ELAN_TOOLCHAIN"); override != "" {
		dir, written = ".", override
	}
	if written == "" || filepath.IsAbs(written) {
		return written
	}
	folder, _ := filepath.Abs(filepath.Join(dir, written)) // without a working folder, nothing is found there
	_, err := os.Stat(filepath.Join(folder, "bin", "lean"))
	if err == nil || strings.HasPrefix(written, "./") || strings.HasPrefix(written, "../") {
		return folder
	}
	return written
}

// elanLean returns the lean of the toolchain of that name, or "" if elan has not installed it.
func elanLean(name string) string {
	if name == "" {
		return ""
	}
	toolchains := filepath.Join(elanHome(), "toolchains")
	origin, release := splitPin(name)
	prefix := strings.ReplaceAll(origin, "/", "--") + "---"
	// A toolchain from `elan toolchain link` has a folder without an origin.
	linked := strings.ReplaceAll(name[strings.Index(name, ":")+1:], "/", "--")
	folders := []string{linked, prefix + release}
	if isChannel(release) {
		folders = append(folders, newestFirst(toolchains, prefix, release)...)
	}
	for _, folder := range folders {
		if path, err := exec.LookPath(filepath.Join(toolchains, folder, "bin", "lean")); err == nil {
			return path
		}
	}
	return ""
}

// newestFirst returns the folders of the installed releases of a channel.
func newestFirst(toolchains, prefix, channel string) (folders []string) {
	entries, _ := os.ReadDir(toolchains) // elan need not be installed
	for _, entry := range entries {
		release, ok := strings.CutPrefix(entry.Name(), prefix)
		if isFinal := !strings.Contains(release, "-"); ok && isFinal == (channel == "stable") {
			folders = append(folders, entry.Name())
		}
	}
	slices.SortFunc(folders, func(a, b string) int { return slices.Compare(numbers(b), numbers(a)) })
	return folders
}

func numbers(text string) (all []int) {
	for _, digits := range regexp.MustCompile(`\d+`).FindAllString(text, -1) {
		n, _ := strconv.Atoi(digits) // too large a one counts as the largest
		all = append(all, n)
	}
	return all
}

// isChannel reports whether a release names no version.
func isChannel(release string) bool {
	return slices.Contains([]string{"stable", "beta", "nightly"}, release)
}

// splitPin reads the name of a toolchain as elan does.
func splitPin(pin string) (origin, release string) {
	origin, release, ok := strings.Cut(pin, ":")
	if !ok {
		origin, release = "leanprover/lean4", pin
	}
	if strings.HasPrefix(release, "nightly") && !strings.HasSuffix(origin, "-nightly") {
		origin += "-nightly"
	}
	if release != "" && '0' <= release[0] && release[0] <= '9' {
		release = "v" + release
	}
	return origin, release
}
