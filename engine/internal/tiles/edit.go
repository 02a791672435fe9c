package tiles

import (
	"lifebench/engine/internal/cells"
	"lifebench/engine/internal/kernel"
)

// load fills a new plane.
func (p *Plane) load(start cells.Set) error {
	var last *page
	for span := range start.Spans(cells.Everywhere) {
		tileY, y := cells.FloorDiv(span.Y, kernel.TileSide)
		tileX, _ := cells.FloorDiv(span.X, kernel.TileSide)
		for ; tileX*kernel.TileSide < span.End(); tileX++ {
			row := uint32(span.Word(tileX*kernel.TileSide)) & (1<<kernel.TileSide - 1)
			if row == 0 {
				continue
			}
			at, square := locate(point{tileX, tileY})
			if last == nil || last.at != at {
				if p.overBudget() {
					return p.shortage()
				}
				last = p.pageAfter(last, at)
			}
			p.revive(last, square, int(y), row)
		}
	}
	if p.overBudget() {
		return p.shortage()
	}
	p.listAll()
	p.sortActive()
	return nil
}

// pageAfter returns the page at a position, without a look-up if it is just east of last.
func (p *Plane) pageAfter(last *page, at point) *page {
	if last != nil && last.at.plus(1, 0) == at && last.neighbour(1, 0) != &nowhere {
		return last.neighbour(1, 0)
	}
	return p.page(at)
}

// revive brings to life cells of one row of a tile, and allocates the tiles that read them.
func (p *Plane) revive(page *page, square, y int, row uint32) {
	readers := tileSet(kernel.Readers(p.phase, y, row)) << windowCorner(square, 1-p.phase)
	if readers&^page.allocated != 0 {
		p.allocate(page, readers)
	}
	page.board[square][p.phase][y] |= row
}

// A spot is where a cell is kept in the current phase.
type spot struct {
	page      point
	square, y int
	bit       uint32
}

func (p *Plane) spotOf(x, y int64) spot {
	tileX, column := cells.FloorDiv(x-p.offset(), kernel.TileSide)
	tileY, row := cells.FloorDiv(y-p.offset(), kernel.TileSide)
	at, square := locate(point{tileX, tileY})
	return spot{at, square, int(row), 1 << (int(column) + kernel.TileShift(p.phase))}
}

// offset returns how far right and down the current phase's tiles lie.
func (p *Plane) offset() int64 { return int64(p.phase) * kernel.TileGenerations }

// Alive reports whether a cell is alive.
func (p *Plane) Alive(x, y int64) bool {
	s := p.spotOf(x, y)
	page := p.index[s.page]
	return page != nil && page.board[s.square][p.phase][s.y]&s.bit != 0
}

// Set changes a cell.
func (p *Plane) Set(x, y int64, alive bool) error {
	s := p.spotOf(x, y)
	switch {
	case p.Alive(x, y) == alive:
		return nil
	case !alive:
		p.index[s.page].board[s.square][p.phase][s.y] &^= s.bit
	case p.overBudget():
		return p.shortage()
	default:
		p.revive(p.page(s.page), s.square, s.y, s.bit)
	}
	p.lastDepth = [2]int{}
	return nil
}
