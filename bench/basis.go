package bench

import (
	"crypto/sha256"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strings"
)

// Machine describes this computer.
func Machine() string {
	parts := []string{runtime.GOOS + "/" + runtime.GOARCH, fmt.Sprint(runtime.NumCPU(), " cores")}
	info, _ := os.ReadFile("/proc/cpuinfo") // only Linux has it
	if model := regexp.MustCompile(`(?m)^model name\s*: (.*)$`).FindSubmatch(info); model != nil {
		parts = append(parts, string(model[1]))
	}
	return strings.Join(parts, ", ")
}

// Hashes returns the hash of each file that one of subjects comes from. How the text was encoded makes no difference.
func Hashes(subjects []Subject) map[string]string {
	hashes := map[string]string{}
	for _, s := range subjects {
		for _, path := range s.files() {
			if hashes[path] != "" {
				continue
			}
			if text, ok := textOf(path); ok {
				hashes[path] = fmt.Sprintf("%x", sha256.Sum256([]byte(text)))
			}
		}
	}
	return hashes
}
