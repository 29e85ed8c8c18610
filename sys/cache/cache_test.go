package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

func TestAnotherBuildMisses(t *testing.T) {
	c := Open(t.TempDir())
	c.Put("key", []byte("old"))
	c.Put("key", []byte("new"))
	if got, ok := c.Get("key"); !ok || string(got) != "new" {
		t.Errorf("got %q, %v", got, ok)
	}
	c.build[0]++
	if got, ok := c.Get("key"); ok {
		t.Errorf("another build got %q", got)
	}
}

// A process that is killed leaves a file empty or cut short.
func TestDamageIsAMissAndIsMended(t *testing.T) {
	dir := t.TempDir()
	c, value := Open(dir), []byte(`"refuted"`)
	c.Put("key", value)
	files, _ := filepath.Glob(filepath.Join(dir, "*", "*"))
	if len(files) == 0 {
		t.Fatal("nothing was stored")
	}
	for _, file := range files {
		whole, _ := os.ReadFile(file)
		for _, damaged := range [][]byte{nil, whole[:len(whole)/2], bytes.ToUpper(whole)} {
			if err := os.WriteFile(file, damaged, 0o600); err != nil {
				t.Fatal(err)
			}
			if got, ok := c.Get("key"); ok {
				t.Errorf("with %q in %s, got %q", damaged, file, got)
			}
			c.Put("key", value)
			if got, _ := c.Get("key"); !bytes.Equal(got, value) {
				t.Errorf("after putting it again, got %q", got)
			}
		}
	}
}

func TestWritersShareAFolder(t *testing.T) {
	dir := t.TempDir()
	var group sync.WaitGroup
	for i := range 4 {
		group.Go(func() {
			c := Open(dir)
			for range 30 {
				c.Put("key", bytes.Repeat([]byte{byte(i)}, 50_000))
				if got, ok := c.Get("key"); ok && bytes.Count(got, got[:1]) != 50_000 {
					t.Error("got a mixture of two values")
				}
			}
		})
	}
	group.Wait()
}

func TestFolderDropsOldFiles(t *testing.T) {
	c := Open(t.TempDir())
	for name, age := range map[string]time.Duration{"new": 0, "old": 2 * folderAge} {
		path := filepath.Join(c.Folder("kept"), name)
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(path, time.Time{}, time.Now().Add(-age)); err != nil {
			t.Fatal(err)
		}
	}
	left, _ := os.ReadDir(c.Folder("kept"))
	if len(left) != 1 || left[0].Name() != "new" {
		t.Errorf("got %v, want the new file alone", left)
	}
}
