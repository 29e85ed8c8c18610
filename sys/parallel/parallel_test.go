package parallel

import (
	"slices"
	"strings"
	"testing"
)

func TestAPanicIsAnErrorAndTheRestGoOn(t *testing.T) {
	var done []int
	err := Each(nil, 3, func(i int) {
		if i == 1 {
			panic("at one")
		}
		done = append(done, i)
	})
	if err == nil || !strings.HasPrefix(err.Error(), "at one") || !slices.Equal(done, []int{0, 2}) {
		t.Errorf("did %v, with the error %v", done, err)
	}
}
