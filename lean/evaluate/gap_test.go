package evaluate

import "testing"

func TestACopyIsCutOnlyBetweenCommands(t *testing.T) {
	const first = "theorem a : p :=\n  b\n"
	for source, want := range map[string]string{
		first + "\ntheorem b : p := c\n":     first,
		first + "\n  where b : p := c\n":     "",
		"mutual " + first + "theorem b\nend": "",
	} {
		if got := commandsUpTo(source, 2); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}
