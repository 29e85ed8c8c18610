package shell

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// Each of these gives a key to cat, in the place of KEY.
var forms = []string{
	"TOKEN=KEY cat", "env -u HOME api_key=KEY cat", "export A=KEY; cat", "cat --token KEY", "cat --token=KEY",
	"cat -pKEY", "cat KEY", "cat https://me:KEY@host.invalid/v1", "cat 'https://host.invalid/?a=b&key=KEY'",
	`cat -H "Authorization: Bearer KEY"`, `cat '{"key":"KEY"}'`, "sh -c 'A=KEY cat'", "A= KEY cat", "cat # KEY",
	"cat <<END\nKEY\nEND", "cat 'KEY", "cat $(echo KEY)", "cat <(echo KEY)", "cat ${UNSET:-KEY}", `cat "$HELD"`,
}

func TestAKeyIsNeitherShownNorHashed(t *testing.T) {
	for _, form := range forms {
		var identities []string
		for _, key := range []string{"7391", "hunter", "sk-made-up-12345", "bWFkZSB1cA+/x==", "пароль"} {
			t.Setenv("HELD", key)
			c := Parse(strings.ReplaceAll(form, "KEY", key))
			got := c.Redact("refused: " + key + ", in `" + c.Text() + "`")
			if strings.Contains(got, key[:4]) || !strings.HasPrefix(got, "refused:") {
				t.Errorf("%s: got %s", c.Text(), got)
			}
			identities = append(identities, c.String())
		}
		if len(slices.Compact(identities)) != 1 {
			t.Errorf("%s: got %v, want one identity whatever the key", form, identities)
		}
	}
}

func TestAKeyIsFoundAsTheProgramGetsIt(t *testing.T) {
	for command, printed := range map[string]string{
		`cat se"cr"e\t`:        "secret",
		"cat sk-made-up-12345": "xsk-made-u…",
	} {
		if got := Parse(command).Redact(printed); strings.Trim(got, "x…") != "[redacted]" {
			t.Errorf("%s: got %s", command, got)
		}
	}
}

func TestPublicWordsIdentifyACommand(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"a.txt", "b c.txt", "d.txt", "e.txt"} {
		if err := os.WriteFile(name, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	c := Parse(`env A=1 /bin/cat --number 'b c.txt' --from=d.txt <a.txt 2>&1 | sh -c 'cat e.txt'`)
	want := []string{"/bin/cat", "a.txt", "b c.txt", "d.txt", "e.txt"}
	if got := slices.Sorted(slices.Values(c.Files())); c.Program() != "cat" || !slices.Equal(got, want) {
		t.Errorf("got the program %s and the files %q", c.Program(), got)
	}
	const complaint = "unknown option --number, in line 2 of a"
	if got := c.Redact(complaint); got != complaint {
		t.Errorf("got %s", got)
	}
	if Parse("cat a.txt").String() == Parse("cat d.txt").String() {
		t.Error("commands on different files have one identity")
	}
}

func TestCodeLosesOnlyKeys(t *testing.T) {
	c := Parse(`A=sk-made-up-12345 cat --turns 1 --name half_price --program 'return enumerate'`)
	got := c.RedactCode("def half_price(n): return enumerate(n, 1) # sk-made-up-12345", "Write half_price.")
	if got != "def half_price(n): return enumerate(n, 1) # redacted1" {
		t.Errorf("got %s", got)
	}
}
