package tiles

import (
	"cmp"
	"math/bits"

	"lifebench/engine/internal/cells"
	"lifebench/engine/internal/kernel"
)

// A page looks after a square of 6x6 tiles. They lie in the middle of an 8x8 board,
// whose rim repeats the nearest tiles of the pages around:
//
//	 0  1  2  3  4  5  6  7
//	 8 ┌9────────────14┐ 15       So any window of four tiles is a slice of the
//	16 │               │ 23       board, and any set of tiles is one word, in which
//	 :  :  own tiles  :   :       waking a neighbour is a shift.
//	48 └49───────────54┘ 55
//	56 57 58 59 60 61 62 63
type page struct {
	// wake[phase][i] holds the tiles to visit when that phase is next read, as told by
	// the page itself (0) or by a neighbour (1 to 3). Each word has one writer in a pass.
	wake [2][4]tileSet

	allocated tileSet // the rest of the board points at the blank tile
	visited   tileSet // since the last sweep
	// around holds the pages on all sides, by direction. The middle is unused.
	around [9]*page
	listed bool    // is it in Plane.active?
	slot   int     // in store.pages
	at     point   // in pages
	_      [8]byte // lines the board's rows up with cache lines

	board [boardSide * boardSide]*kernel.Tile
}

// A tileSet has bit i set for square i of a board.
type tileSet uint64

// A point is a position, in cells, tiles or pages.
type point struct{ x, y int64 }

func (p point) plus(dx, dy int64) point { return point{p.x + dx, p.y + dy} }

const (
	boardSide = kernel.WindowPitch
	pageSide  = boardSide - 2
	pageCells = pageSide * kernel.TileSide

	ownTiles tileSet = 0x007e7e7e7e7e7e00
)

// A spill says which rim squares belong to a neighbouring page, and how far
// to rotate them to get that page's own squares.
type spill struct {
	dx, dy   int64
	rim      tileSet
	rotation int
}

// Writing phase 0 wakes tiles to the north and west, and phase 1 to the south and east.
var spills = [2][3]spill{
	{{-1, 0, 0x0001010101010100, 6}, {0, -1, 0x7e, 48}, {-1, -1, 1, 54}},
	{{1, 0, 0x0080808080808000, -6}, {0, 1, 0x7e << 56, -48}, {1, 1, 1 << 63, -54}},
}

func (s *spill) take(tiles tileSet) tileSet {
	return tileSet(bits.RotateLeft64(uint64(tiles&s.rim), s.rotation))
}

// squares yields the squares of the set.
func (s tileSet) squares(yield func(square int) bool) {
	for ; s != 0 && yield(bits.TrailingZeros64(uint64(s))); s &= s - 1 {
	}
}

// windowCorner returns the north-west square of the window that makes a square's next phase.
func windowCorner(square, phaseRead int) int { return square - phaseRead*kernel.WindowSE }

func (p *page) window(corner int) *kernel.Window {
	return (*kernel.Window)(p.board[corner:])
}

func (p *page) neighbour(dx, dy int64) *page { return p.around[4+3*dy+dx] }

func (p *page) link(dx, dy int64, other *page) { p.around[4+3*dy+dx] = other }

// place puts a tile, or the blank, on one of the page's own squares and on the rims around.
func (p *page) place(square int, tile *kernel.Tile) {
	p.put(square, tile)
	for dy := int64(-1); dy <= 1; dy++ {
		for dx := int64(-1); dx <= 1; dx++ {
			if other := p.neighbour(dx, dy); other != nil {
				p.share(square, other, dx, dy)
			}
		}
	}
}

// share copies one of the page's own squares to the neighbour in a direction, if it is on its rim.
func (p *page) share(square int, other *page, dx, dy int64) {
	column, row := int64(square%boardSide)-dx*pageSide, int64(square/boardSide)-dy*pageSide
	if uint64(column) < boardSide && uint64(row) < boardSide {
		other.put(int(row*boardSide+column), p.board[square])
	}
}

func (p *page) put(square int, tile *kernel.Tile) {
	p.board[square] = tile
	p.allocated &^= 1 << square
	if tile != &blank {
		p.allocated |= 1 << square
	}
}

// awake returns the tiles to visit when a phase is next read.
func (p *page) awake(phase int) tileSet {
	words := &p.wake[phase]
	return words[0] | words[1] | words[2] | words[3]
}

// tileAt returns the position, in tiles, of a square of the board.
func (p *page) tileAt(square int) point {
	return point{p.at.x*pageSide + int64(square%boardSide) - 1, p.at.y*pageSide + int64(square/boardSide) - 1}
}

// locate returns the page that owns a tile, and the tile's square on it.
func locate(tile point) (at point, square int) {
	x, column := cells.FloorDiv(tile.x, pageSide)
	y, row := cells.FloorDiv(tile.y, pageSide)
	return point{x, y}, int((row+1)*boardSide + column + 1)
}

// inReadingOrder compares pages by row, then by column.
func inReadingOrder(a, b *page) int {
	return cmp.Or(cmp.Compare(a.at.y, b.at.y), cmp.Compare(a.at.x, b.at.x))
}
