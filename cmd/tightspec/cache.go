package main

import (
	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/driver"
)

// cacheFlag adds --no-cache, for a command that calls cachingDriver.
func (a *app) cacheFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.noCache, "no-cache", false, "use no result of an earlier run, and keep none")
}

// cachingDriver returns a driver with the cache of results, unless --no-cache forbids that.
func (a *app) cachingDriver() driver.Driver {
	d := a.driver()
	if !a.noCache {
		d.Cache = driver.OpenCache()
	}
	return d
}
