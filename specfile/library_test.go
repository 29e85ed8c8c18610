package specfile

import "testing"

func TestLibraryLoads(t *testing.T) {
	if _, err := loadLibrary(); err != nil {
		t.Fatal(err)
	}
}

func BenchmarkLibraryLoad(b *testing.B) {
	for b.Loop() {
		if _, err := loadLibrary(); err != nil {
			b.Fatal(err)
		}
	}
}
