package text

import (
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	const want = "é\r\n𝔸"
	for name, data := range map[string]string{
		"UTF-8":              want,
		"with a mark":        "\uFEFF" + want,
		"with two marks":     "\uFEFF\uFEFF" + want,
		"UTF-16":             "\xFF\xFE\xE9\x00\r\x00\n\x00\x35\xD8\x38\xDD",
		"UTF-16, big-endian": "\xFE\xFF\x00\xE9\x00\r\x00\n\xD8\x35\xDD\x38",
	} {
		if got, err := Decode([]byte(data)); got != want || err != nil {
			t.Errorf("%s: got %q and %v", name, got, err)
		}
	}
	for _, same := range []string{"", "a", "a\uFFFD", strings.Repeat("é→", 9000)} {
		if got, err := Decode([]byte(same)); got != same || err != nil {
			t.Errorf("%.9q: got %.9q and %v", same, got, err)
		}
	}
}

func TestWhatIsNotTextIsRefusedAtItsPosition(t *testing.T) {
	const nul, invalid = "found a NUL", "found bytes that are not UTF-8"
	for name, c := range map[string]struct {
		data         string
		line, column int
		reason       string
	}{
		"Windows-1252":           {"a\r\n→ Jos\xE9 b", 2, 6, invalid},
		"after a mark":           {"\uFEFFa\rb\xE9", 2, 2, invalid},
		"far into the file":      {strings.Repeat("é→\n", 9000) + "a\xE9\n", 9001, 2, invalid},
		"cut inside a character": {"ab\xE2\x86", 1, 3, invalid},
		"UTF-16, no mark":        {"a\x00b\x00\xE9\x00", 1, 2, nul},
		"big-endian, no mark":    {"\x00a\x00b", 1, 1, nul},
		"UTF-32":                 {"\xFF\xFE\x00\x00a\x00\x00\x00", 1, 1, nul},
		"UTF-32, big-endian":     {"\x00\x00\xFE\xFF\x00\x00\x00a", 1, 1, nul},
		"half a surrogate pair":  {"\xFF\xFEa\x00\x35\xD8b\x00", 1, 2, "found damaged UTF-16"},
		"an odd length":          {"\xFF\xFEa\x00b", 1, 2, "found damaged UTF-16"},
	} {
		got, err := Decode([]byte(c.data))
		if got != "" || err == nil || err.Line != c.line || err.Column != c.column ||
			!strings.HasPrefix(err.Message, c.reason) || !strings.HasSuffix(err.Message, ": save the file as UTF-8") {
			t.Errorf("%s: got %.9q and %+v, want %q at %d:%d", name, got, err, c.reason, c.line, c.column)
		}
	}
}
