package breaker

import "lifebench/bitboard/internal/cube"

// chain finds Maker's commonest win without search: two twos joined by a path
// of ones. Maker forces along the path, and its last crossing is a fork.
//
//	two ──a── one ──b── one ──c── two      Maker plays a, b, c
//
// It returns the cells of the path, one of which Breaker had to take, or 0.
func (g *game) chain() uint64 {
	var ones, twos [cube.NumLines]uint64
	var numOnes, numTwos int
	var ends uint64
	for _, line := range g.lines {
		switch cells := line & g.cells; cube.Count(cells) {
		case 2:
			if ends&cells != 0 {
				return cells | meeting(twos[:numTwos], cells)
			}
			ends |= cells
			twos[numTwos] = cells
			numTwos++
		case 3:
			ones[numOnes] = cells
			numOnes++
		}
	}
	// Flood from each two in turn; ones[:used] are the lines flooded, in order.
	used := 0
	for i := 0; i+1 < numTwos; i++ {
		reached, first := twos[i], used
		ends &^= reached
		for before := uint64(0); before != reached; {
			before = reached
			for j := used; j < numOnes; j++ {
				one := ones[j]
				if one&before == 0 {
					continue
				}
				if one&ends != 0 {
					return meeting(twos[i+1:numTwos], one) | pathBack(ones[first:used], one, twos[i])
				}
				reached |= one
				ones[j], ones[used] = ones[used], one
				used++
			}
		}
	}
	return 0
}

// meeting returns the first of lines that shares a cell with line.
func meeting(lines []uint64, line uint64) uint64 {
	for _, other := range lines {
		if other&line != 0 {
			return other
		}
	}
	return 0
}

// pathBack returns the cells of a shortest path from line to start.
func pathBack(flooded []uint64, line, start uint64) uint64 {
	path := line | start
	for line&start == 0 {
		line = meeting(flooded, line)
		path |= line
	}
	return path
}
