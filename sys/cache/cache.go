// Package cache keeps what one run found for later runs of the same build of
// the tool. It may forget anything: a damaged entry is a miss, and a folder
// that cannot be written keeps nothing. Processes may share a folder, and may
// be killed at any time.
package cache

import (
	"crypto/sha256"
	"io"
	"os"
	"path/filepath"
	"time"

	store "github.com/rogpeppe/go-internal/cache"
)

// A Cache may be used from several goroutines. The nil Cache keeps nothing.
type Cache struct {
	store *store.Cache
	build []byte
	dir   string
}

// Open returns the cache in dir, or nil if there can be none. Entries that have
// not been used for some days are dropped.
func Open(dir string) *Cache {
	self, _ := os.Executable() // then there is no hash
	build := HashFile(self)
	if build == nil || os.MkdirAll(dir, 0o777) != nil {
		return nil
	}
	s, err := store.Open(dir)
	if err != nil {
		return nil
	}
	_ = s.Trim() // it is tried again next time
	return &Cache{s, build, dir}
}

func (c *Cache) id(key string) store.ActionID {
	return sha256.Sum256(append([]byte(key), c.build...))
}

// Get returns the value that was last put under key.
func (c *Cache) Get(key string) ([]byte, bool) {
	if c == nil {
		return nil, false
	}
	value, _, err := c.store.GetBytes(c.id(key))
	return value, err == nil
}

// Put keeps value under key, if it can.
func (c *Cache) Put(key string, value []byte) {
	if c != nil {
		_ = c.store.PutBytes(c.id(key), value)
	}
}

// folderAge is how long a file in a Folder lasts after it was last written.
const folderAge = 30 * 24 * time.Hour

// Folder returns a folder in which another process may keep files, or "" if
// there can be none. It drops those that are old.
func (c *Cache) Folder(name string) string {
	if c == nil {
		return ""
	}
	dir, err := filepath.Abs(filepath.Join(c.dir, name))
	if err != nil || os.MkdirAll(dir, 0o777) != nil {
		return ""
	}
	entries, _ := os.ReadDir(dir) // they are dropped another time
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > folderAge {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	return dir
}

// HashFile returns the SHA-256 of a plain file, or nil if it cannot be read. It
// leaves a pipe unread.
func HashFile(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return nil
	}
	return hash.Sum(nil)
}
