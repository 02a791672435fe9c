//go:build !purego

package hashlife

import "unsafe"

// prefetchIndexed ignores the top bit of each index, which is quadtree.LeafBit.
//
//go:noescape
func prefetchIndexed(base unsafe.Pointer, size uintptr, indices []uint32)

// probeGroups is probeGroupsPortable in SSE2, which every amd64 CPU has.
//
//go:noescape
func probeGroups(slots []uint32, shift uint, hashes []uint64, spots []uint32, indices []ID)
