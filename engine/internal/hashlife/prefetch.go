package hashlife

import "unsafe"

// prefetch starts loading the first and the last byte of each indexed value.
func prefetch[T any, I ~uint32](values []T, indices []I) {
	prefetchIndexed(unsafe.Pointer(unsafe.SliceData(values)), unsafe.Sizeof(values[0]),
		unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(indices))), len(indices)))
}
