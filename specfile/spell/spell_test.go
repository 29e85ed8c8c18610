package spell

import "testing"

func TestClosest(t *testing.T) {
	known := []string{"ensures", "requires", "requirement", "up_to", "xs", "n", "getLast?"}
	for name, want := range map[string]string{
		"ensure": "ensures", "ensuers": "ensures", "ENSURES": "ensures", "require": "requires", "requirements": "requirement",
		"upTo": "up_to", "ys": "xs", "get_last": "getLast?", "m": "", "colour": "", "xs": "", "": "",
	} {
		if got, ok := Closest(name, known); got != want || ok != (want != "") {
			t.Errorf("Closest(%q) = %q, %v, want %q", name, got, ok, want)
		}
	}
}
