package engine

import (
	"fmt"
	"math"
	"math/big"
	"sort"

	"lifebench/engine/internal/cells"
	"lifebench/engine/internal/quadtree"
)

// A Viewport is a picture's place on the universe.
type Viewport struct {
	// X and Y are a cell in the top-left pixel. Pixels lie on a fixed grid, which
	// like the squares of a macrocell file has a corner at x = 0, y = 1.
	X, Y *big.Int
	// Scale makes each pixel 2^Scale cells wide and high.
	Scale int
	// Width and Height are in pixels.
	Width, Height int
}

// A Pixel sums up a square of cells.
type Pixel struct {
	// State is the highest state among the cells.
	State uint8
	// Density is the share of live cells, out of 255. It is 0 only if there are none.
	Density uint8
}

// Limits far past any screen or pattern.
const maxPixels, maxScale = 1 << 28, 1 << 20

// Sample returns a viewport's pixels, row by row. Its cost follows the pixels and the
// live area in view, or with hashlife the pixels, after one pass over the distinct squares.
func (u *Universe) Sample(view Viewport) ([]Pixel, error) {
	if view.Width < 1 || view.Height < 1 || view.Width > maxPixels/view.Height {
		return nil, fmt.Errorf("a viewport has 1 to %d pixels, not %dx%d", maxPixels, view.Width, view.Height)
	}
	if view.Scale < 0 || view.Scale > maxScale {
		return nil, fmt.Errorf("a viewport's scale is 0 to %d, not %d", maxScale, view.Scale)
	}
	pixels := make([]Pixel, view.Width*view.Height)
	plot := func(column, row int, share float64) {
		pixels[row*view.Width+column] = Pixel{State: 1, Density: uint8(max(math.Round(255*share), 1))}
	}
	view.X, view.Y = pixelStart(view.X, 0, view.Scale), pixelStart(view.Y, quadtree.CentreY, view.Scale)
	if now := u.runner.cells(); now.Tree != nil {
		now.Tree.Sample(view.X, view.Y, view.Scale, view.Width, view.Height, plot)
	} else {
		sampleRows(now.Cells, origin{now.X, now.Y}, view, plot)
	}
	return pixels, nil
}

// pixelStart rounds a position down to a grid with a line at the given place.
func pixelStart(position *big.Int, line int64, scale int) *big.Int {
	start := new(big.Int).Sub(position, big.NewInt(line))
	return start.Rsh(start, uint(scale)).Lsh(start, uint(scale)).Add(start, big.NewInt(line))
}

func sampleRows(set cells.Set, from origin, view Viewport, plot func(column, row int, share float64)) {
	columns := pixelEdges(view.X, from.x, view.Scale, view.Width)
	rows := pixelEdges(view.Y, from.y, view.Scale, view.Height)
	inView := cells.Rect{Left: columns[0], Top: rows[0], Right: columns[view.Width], Bottom: rows[view.Height]}

	row, counts := 0, make([]int64, view.Width)
	finishRow := func() {
		for column, count := range counts {
			if count > 0 {
				plot(column, row, math.Ldexp(float64(count), -2*view.Scale))
			}
		}
		clear(counts)
	}
	for span := range cells.Crop(set, inView).Spans(inView) {
		if span.Y >= rows[row+1] {
			finishRow()
			row = rows.pixelOf(span.Y)
		}
		column := columns.pixelOf(span.X)
		for x, end := range span.Runs {
			for x < end {
				for x >= columns[column+1] {
					column++
				}
				stop := min(end, columns[column+1])
				counts[column] += stop - x
				x = stop
			}
		}
	}
	finishRow()
}

// edges holds, along one axis and in the board's coordinates, where each pixel
// starts and where the last one ends.
type edges []int64

func pixelEdges(first, origin *big.Int, scale, pixels int) edges {
	side := new(big.Int).Lsh(big.NewInt(1), uint(scale))
	edge := new(big.Int).Sub(first, origin)
	e := make(edges, pixels+1)
	for i := range e {
		e[i] = clamp(edge)
		edge.Add(edge, side)
	}
	return e
}

func (e edges) pixelOf(position int64) int {
	return sort.Search(len(e), func(i int) bool { return e[i] > position }) - 1
}
