package breaker

import "lifebench/bitboard/internal/cube"

// A game is what is left of a position when only Maker's open lines count.
type game struct {
	lines  []uint64 // whole lines, Maker's stones included
	stones uint64   // Maker's

	// Set by reduce:
	cells  uint64 // the empty cells of the lines
	shared uint64 // those on two lines or more
}

// reduce shrinks a game with Maker to move, in place, without changing who wins
// it. It returns false if Maker then has a line to complete. A private cell, p
// below, is an empty cell on no other line:
//
//	? ? p p    Breaker answers one p with the other, so the line can go.
//	x x s p    Maker takes s for free, since Breaker must waste a move on p.
func (g *game) reduce() bool {
	for {
		var once, twice uint64
		for _, line := range g.lines {
			twice |= once & line
			once |= line
		}
		empty, kept := ^g.stones, 0
		for _, line := range g.lines {
			cells := line &^ g.stones
			private := cells &^ twice
			switch {
			case !cube.Several(cells):
				return false
			case cube.Several(private):
			case private != 0 && !cube.Several(cells^private):
				g.stones |= cells ^ private
			default:
				g.lines[kept] = line
				kept++
			}
		}
		if kept == len(g.lines) {
			g.stones &= once
			g.cells, g.shared = once&empty, twice&empty
			return true
		}
		g.lines = g.lines[:kept]
	}
}

// shortfall is how many cells a reduced game lacks for a pairing, at the least.
func (g *game) shortfall() int { return 2*len(g.lines) - cube.Count(g.cells) }
