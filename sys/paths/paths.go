// Package paths tells how two paths are related.
package paths

import "path/filepath"

// Within reports whether path is the folder dir, or lies under it. No path is within "". Links are not followed.
func Within(dir, path string) bool {
	absoluteDir, _ := filepath.Abs(dir) // without a working folder, Rel fails too
	absolutePath, _ := filepath.Abs(path)
	relative, err := filepath.Rel(absoluteDir, absolutePath)
	return dir != "" && path != "" && err == nil && filepath.IsLocal(relative)
}
