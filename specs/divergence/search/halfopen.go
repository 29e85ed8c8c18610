// Package search is model-written: binary search on a half-open interval.
package search

// FirstIndex returns where target first is in the sorted xs, and whether it is there.
func FirstIndex(xs []int, target int) (int, bool) {
	low, high := 0, len(xs)
	for low < high {
		if middle := low + (high-low)/2; xs[middle] < target {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(xs) && xs[low] == target
}
