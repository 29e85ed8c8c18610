package read_test

import (
	"slices"
	"strings"
	"testing"
)

func TestTargetsAndHelpers(t *testing.T) {
	t.Parallel()
	const measures = " is no target: theorems use it only as a condition or a reference"
	want := []string{
		"Digest.digest is a target; its spec is Digest.digest_lt, Digest.digest_join_eq; " +
			"these keep their bodies: Digest.digest_join, Digest.modulus",
		"Digest.digest_join is a target; its spec is Digest.digest_join_eq; these keep their bodies: Digest.digest",
		"Digest.modulus" + measures,
		"Money.plus is a target; its spec is commutes",
		"above is no target, as no theorem mentions it; to check what its type says, pass --function above",
		"acceptable" + measures,
		"cents" + measures,
		"count.go is no target: it is a local helper of count",
		"double is a target; its spec is named",
		"encode and decode are targets together; their spec is back_again",
		"example1" + measures,
		"fetch" + measures,
		"hidden is no target: it is private",
		"insertOne is a target; its spec is insertOne_length, ordered, nothing_lost, on_example; " +
			"these keep their bodies: example1, isSorted, sortAll, tally; it is advisory, since sortAll calls it",
		"isSorted" + measures,
		"matching is a target; its spec is nothing_lost, tally_def, matching_nil; these keep their bodies: sortAll, tally",
		"search is a target; its spec is found_is_good; these keep their bodies: acceptable",
		"sortAll is a target; its spec is ordered, nothing_lost, on_example; these keep their bodies: example1, isSorted, tally",
		"spend is a target; its spec is cents_spend; these keep their bodies: cents",
		"store is a target; its spec is read_back; these keep their bodies: fetch",
		"tally" + measures,
		"total is a target; its spec is total_one, total_append",
		"total_cons is set aside: it only repeats the definition of total",
		"total_nil is set aside: it only repeats the definition of total",
	}
	_, outcome := load(t, "testdata/Choice.lean")
	var got []string
	for _, note := range outcome.Notes {
		got = append(got, note.Message)
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}
