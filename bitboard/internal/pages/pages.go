// Package pages allocates the large hash tables. Their look-ups land anywhere,
// so they run much faster on huge pages.
package pages

import "unsafe"

// Make returns n zeroed elements, on huge pages where the system has them.
func Make[T any](n int) []T {
	table := make([]T, n)
	if n > 0 {
		adviseHuge(unsafe.Slice((*byte)(unsafe.Pointer(&table[0])), uintptr(n)*unsafe.Sizeof(table[0])))
	}
	return table
}
