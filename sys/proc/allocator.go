package proc

import (
	"os"
	"strings"
)

// QuickAllocation returns the environment for a program that makes many small objects, as Lean and the solvers do.
// It has the GNU C library keep the memory that is freed, and take more in huge pages. That saves up to half of
// a short run. Other libraries ignore it, and the user's own setting stands.
func QuickAllocation() []string {
	const name = "GLIBC_TUNABLES"
	if _, set := os.LookupEnv(name); set {
		return nil
	}
	settings := []string{
		"hugetlb=1", "tcache_count=1000", "top_pad=0x800000", "mmap_threshold=0x2000000", "trim_threshold=0x10000000",
	}
	return []string{name + "=glibc.malloc." + strings.Join(settings, ":glibc.malloc.")}
}
