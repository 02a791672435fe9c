// Package reference steps Life one cell at a time, as the rule is stated. It is the
// oracle that every fast path is tested against, and shares no code with them.
package reference

import "lifebench/engine/internal/rule"

// A Cell is a position.
type Cell struct{ X, Y int64 }

// A World is the set of live cells.
type World map[Cell]bool

// Advance returns the world a number of generations later.
func (w World) Advance(r rule.Rule, generations int) World {
	for range generations {
		w = w.step(r)
	}
	return w
}

func (w World) step(r rule.Rule) World {
	neighbours := make(map[Cell]int, 4*len(w))
	for cell := range w {
		for dy := int64(-1); dy <= 1; dy++ {
			for dx := int64(-1); dx <= 1; dx++ {
				if near, ok := onGrid(r.Grid, Cell{cell.X + dx, cell.Y + dy}); ok && (dx != 0 || dy != 0) {
					neighbours[near]++
				}
			}
		}
	}
	next := make(World, len(w))
	for cell := range w {
		if r.Survival.Has(neighbours[cell]) {
			next[cell] = true
		}
	}
	for cell, count := range neighbours {
		if !w[cell] && r.Birth.Has(count) {
			next[cell] = true
		}
	}
	return next
}

// onGrid returns the cell that a position at most one step off the grid stands for.
func onGrid(g rule.Grid, c Cell) (Cell, bool) {
	left, top := g.Corner()
	x, y, width, height := c.X-left, c.Y-top, int64(g.Width), int64(g.Height)
	switch g.Topology {
	case rule.Torus:
		return Cell{left + (x+width)%width, top + (y+height)%height}, true
	case rule.Plane:
		return c, x >= 0 && x < width && y >= 0 && y < height
	default:
		return c, true
	}
}
