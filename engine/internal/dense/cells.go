package dense

import (
	"iter"
	"math/bits"

	"lifebench/engine/internal/cells"
)

// load fills a stripe with its rows of start.
func (g *Grid) load(s *stripe, start cells.Set) {
	line, y := g.layout.NewSpan(), -1
	flush := func() {
		if y >= 0 {
			g.layout.Pack(s.row(y), line)
			clear(line.Words)
		}
	}
	for span := range start.Spans(cells.Rect{Top: int64(s.first), Right: int64(g.width), Bottom: int64(s.first + s.height)}) {
		if next := int(span.Y) - s.first; next != y {
			flush()
			y = next
		}
		for i, word := range span.Words {
			line.Or(span.X+64*int64(i), word)
		}
	}
	flush()
}

// Alive reports whether a cell of the grid is alive.
func (g *Grid) Alive(x, y int64) bool {
	word, bit := g.layout.Locate(int(x))
	return g.row(int(y))[word]>>bit&1 != 0
}

// Set changes a cell of the grid.
func (g *Grid) Set(x, y int64, alive bool) error {
	if g.Alive(x, y) != alive {
		row := g.row(int(y))
		word, bit := g.layout.Locate(int(x))
		row[word] ^= 1 << bit
		g.layout.Join(row)
	}
	return nil
}

// Extent returns the whole grid.
func (g *Grid) Extent() cells.Rect {
	return cells.Rect{Right: int64(g.width), Bottom: int64(g.height)}
}

// Squares implements cells.Set.
func (g *Grid) Squares(side int) float64 { return float64(g.Population()) / float64(side*side) }

// Spans implements cells.Set.
func (g *Grid) Spans(within cells.Rect) iter.Seq[cells.Span] {
	return func(yield func(cells.Span) bool) {
		box, line, mask := within.Intersect(g.Extent()), g.layout.NewSpan(), g.layout.CellMask()
		for line.Y = box.Top; line.Y < box.Bottom; line.Y++ {
			if row := g.row(int(line.Y)); anyAlive(row, mask) {
				g.layout.Unpack(line, row)
				if !yield(line) {
					return
				}
			}
		}
	}
}

// Population returns the number of live cells.
func (g *Grid) Population() (n int64) {
	mask := g.layout.CellMask()
	for y := range g.height {
		for i, word := range g.row(y) {
			n += int64(bits.OnesCount64(word & mask[i]))
		}
	}
	return n
}

// Bounds returns the smallest box that holds every live cell.
func (g *Grid) Bounds() cells.Rect {
	mask := g.layout.CellMask()
	top, bottom := 0, g.height
	for top < bottom && !anyAlive(g.row(top), mask) {
		top++
	}
	if top == bottom {
		return cells.Rect{}
	}
	for !anyAlive(g.row(bottom-1), mask) {
		bottom--
	}
	shadow := make([]uint64, len(mask))
	for y := top; y < bottom; y++ {
		for i, word := range g.row(y) {
			shadow[i] |= word
		}
	}
	line := g.layout.NewSpan()
	g.layout.Unpack(line, shadow)
	box := line.Bounds()
	box.Top, box.Bottom = int64(top), int64(bottom)
	return box
}

func anyAlive(row, mask []uint64) bool {
	for i, word := range row {
		if word&mask[i] != 0 {
			return true
		}
	}
	return false
}
