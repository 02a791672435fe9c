package library

// A stream is random words that can be read in any order, so that threads can make
// their own parts of a pattern. It is the SplitMix64 generator of Steele, Lea and
// Flood. Users rely on a seed's cells, so nothing here may ever change.
type stream uint64

func (s stream) word(index uint64) uint64 {
	z := uint64(s) + (index+1)*0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// branch returns a stream of its own for each index.
func (s stream) branch(index uint64) stream { return stream(s.word(index)) }
