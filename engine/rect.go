package engine

import (
	"math/big"

	"lifebench/engine/internal/cells"
)

// A Rect is a box of cells, whose top-left cell is at X, Y. No field may be nil.
type Rect struct{ X, Y, Width, Height *big.Int }

// NewRect returns a Rect of small numbers.
func NewRect(x, y, width, height int64) Rect {
	return Rect{big.NewInt(x), big.NewInt(y), big.NewInt(width), big.NewInt(height)}
}

// An origin is where the (0, 0) of a set of cells lies. Engines and sets work in
// 64-bit coordinates around it.
type origin struct{ x, y *big.Int }

func (o origin) absolute(box cells.Rect) (Rect, bool) {
	if box.Empty() {
		return Rect{}, false
	}
	r := NewRect(box.Left, box.Top, box.Width(), box.Height())
	r.X.Add(r.X, o.x)
	r.Y.Add(r.Y, o.y)
	return r, true
}

// local returns the part of r that is within reach of the origin.
func (o origin) local(r Rect) cells.Rect {
	left, top := new(big.Int).Sub(r.X, o.x), new(big.Int).Sub(r.Y, o.y)
	right, bottom := new(big.Int).Add(left, r.Width), new(big.Int).Add(top, r.Height)
	return cells.Rect{Left: clamp(left), Top: clamp(top), Right: clamp(right), Bottom: clamp(bottom)}
}

// cell returns a position as a box of one cell, which lies out of reach if the position does.
func (o origin) cell(x, y *big.Int) cells.Rect {
	return cells.Rect{Right: 1, Bottom: 1}.Moved(clamp(new(big.Int).Sub(x, o.x)), clamp(new(big.Int).Sub(y, o.y)))
}

// clamp returns n, or the nearest edge of cells.Everywhere.
func clamp(n *big.Int) int64 {
	limit := cells.Everywhere.Right
	if !n.IsInt64() {
		return int64(n.Sign()) * limit
	}
	return min(max(n.Int64(), -limit), limit)
}
