package tiles

import (
	"encoding/binary"
	"math/bits"
)

const maxVisits = maxTaskPages * pageSide * pageSide

// A visitList turns sets of tiles into a list of visits without a branch. A visit is a
// page's place in its task and the corner of a window on that page's board.
type visitList struct {
	// Each row of a board writes eight bytes to both, and keeps as many as it has tiles.
	pages, corners [maxVisits + 8]uint8
	count          int
}

const everyByte = 0x0101010101010101

// rowColumns has, for each set of a page's six columns, its members in the low bytes
// and their number in the top byte.
var rowColumns = func() (table [1 << pageSide]uint64) {
	for row := range table {
		for column := pageSide - 1; column >= 0; column-- {
			if row>>column&1 == 1 {
				table[row] = table[row]<<8 | uint64(column)
			}
		}
		table[row] |= uint64(bits.OnesCount(uint(row))) << 56
	}
	return table
}()

// add lists a page's own tiles, for a pass that reads the given phase.
func (l *visitList) add(page int, tiles tileSet, phase int) {
	const firstOwn = boardSide + 1
	count, pages, first := l.count, uint64(page)*everyByte, uint64(windowCorner(firstOwn, phase))*everyByte
	tiles >>= firstOwn
	for range pageSide {
		columns := rowColumns[tiles%(1<<pageSide)]
		binary.LittleEndian.PutUint64(l.pages[count:count+8], pages)
		binary.LittleEndian.PutUint64(l.corners[count:count+8], first+columns)
		count += int(columns >> 56)
		tiles, first = tiles>>boardSide, first+boardSide*everyByte
	}
	l.count = count
}
