package main

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/sys/cache"
	"github.com/tightspec/tightspec/sys/tools"
)

// cacheFlag adds --no-cache, for a command that calls cache.
func (a *app) cacheFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.noCache, "no-cache", false, "use no result of an earlier run, and keep none")
}

// cache returns the cache of results, or nil, which keeps nothing.
func (a *app) cache() *cache.Cache {
	if a.noCache {
		return nil
	}
	if dir := os.Getenv("TIGHTSPEC_RESULTS"); dir != "" {
		return cache.Open(dir)
	}
	dir, err := tools.Finder{}.Cache()
	if err != nil {
		return nil
	}
	return cache.Open(filepath.Join(dir, "results"))
}
