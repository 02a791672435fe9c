package tiles

import (
	"iter"
	"math/bits"
	"slices"

	"lifebench/engine/internal/cells"
	"lifebench/engine/internal/kernel"
)

// box returns the cells that a page holds in the current phase.
func (p *Plane) box(page *page) cells.Rect {
	square := cells.Rect{Right: pageCells, Bottom: pageCells}
	return square.Moved(page.at.x*pageCells+p.offset(), page.at.y*pageCells+p.offset())
}

// Extent implements cells.Set.
func (p *Plane) Extent() (extent cells.Rect) {
	for _, page := range p.pages {
		extent = extent.Union(p.box(page))
	}
	return extent
}

// Squares implements cells.Set.
func (p *Plane) Squares(side int) float64 { return float64(p.Population()) / float64(side*side) }

// Population returns the number of live cells.
func (p *Plane) Population() (n int64) {
	for _, page := range p.pages {
		for square := range (page.allocated & ownTiles).squares {
			rows := &page.board[square][p.phase]
			for y := 0; y < len(rows); y += 2 {
				n += int64(bits.OnesCount64(uint64(rows[y]) | uint64(rows[y+1])<<32))
			}
		}
	}
	return n
}

// Bounds returns the smallest box that holds every live cell.
func (p *Plane) Bounds() (bounds cells.Rect) {
	for _, page := range p.pages {
		if !bounds.Holds(p.box(page)) {
			for square := range (page.allocated & ownTiles).squares {
				bounds = bounds.Union(p.tileBounds(page, square))
			}
		}
	}
	return bounds
}

func (p *Plane) tileBounds(page *page, square int) cells.Rect {
	var columns, rows uint32
	for y, row := range &page.board[square][p.phase] {
		columns |= row >> kernel.TileShift(p.phase)
		rows |= min(row, 1) << y
	}
	box := cells.Rect{
		Left: int64(bits.TrailingZeros32(columns)), Right: int64(bits.Len32(columns)),
		Top: int64(bits.TrailingZeros32(rows)), Bottom: int64(bits.Len32(rows)),
	}
	tile := page.tileAt(square)
	return box.Moved(tile.x*kernel.TileSide+p.offset(), tile.y*kernel.TileSide+p.offset())
}

// A pageRow holds a row of a page's cells.
type pageRow [(pageCells + 63) / 64]uint64

// readRow returns row y of a page, counted from its top.
func (p *Plane) readRow(page *page, y uint) (words pageRow) {
	band := tileSet(1<<boardSide-1) << ((y/kernel.TileSide + 1) * boardSide)
	for square := range (page.allocated & ownTiles & band).squares {
		row := page.board[square][p.phase][y%kernel.TileSide] >> kernel.TileShift(p.phase)
		cells.Span{Words: words[:]}.Or(int64(square%boardSide-1)*kernel.TileSide, uint64(row))
	}
	return words
}

// Spans implements cells.Set.
func (p *Plane) Spans(within cells.Rect) iter.Seq[cells.Span] {
	return func(yield func(cells.Span) bool) {
		for pages := p.pagesIn(within); len(pages) > 0; {
			count := 1
			for count < len(pages) && pages[count].at.y == pages[0].at.y {
				count++
			}
			if !p.yieldRows(pages[:count], p.box(pages[0]).Intersect(within), yield) {
				return
			}
			pages = pages[count:]
		}
	}
}

// yieldRows yields the given rows of pages that stand side by side.
func (p *Plane) yieldRows(pages []*page, rows cells.Rect, yield func(cells.Span) bool) bool {
	var words pageRow
	top := p.box(pages[0]).Top
	for y := rows.Top; y < rows.Bottom; y++ {
		for _, page := range pages {
			words = p.readRow(page, uint(y-top))
			if words != (pageRow{}) && !yield(cells.Span{X: p.box(page).Left, Y: y, Words: words[:]}) {
				return false
			}
		}
	}
	return true
}

// pagesIn returns the pages that meet a rectangle, in reading order.
func (p *Plane) pagesIn(within cells.Rect) (pages []*page) {
	if within.Empty() {
		return nil
	}
	first, last := p.spotOf(within.Left, within.Top).page, p.spotOf(within.Right-1, within.Bottom-1).page
	if float64(last.x-first.x+1)*float64(last.y-first.y+1) < float64(len(p.pages)) {
		for y := first.y; y <= last.y; y++ {
			for x := first.x; x <= last.x; x++ {
				if page := p.index[point{x, y}]; page != nil {
					pages = append(pages, page)
				}
			}
		}
		return pages
	}
	for _, page := range p.pages {
		if !p.box(page).Intersect(within).Empty() {
			pages = append(pages, page)
		}
	}
	slices.SortFunc(pages, inReadingOrder)
	return pages
}
