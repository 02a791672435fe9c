package engine

import (
	"fmt"
	"math/big"

	"lifebench/engine/internal/cells"
	"lifebench/engine/internal/dense"
	"lifebench/engine/internal/kernel"
	"lifebench/engine/internal/pattern"
	"lifebench/engine/internal/tiles"
	"lifebench/parallel"
)

// A Universe is a pattern being run. One goroutine at a time may use it.
type Universe struct {
	start      pattern.Parts // without its cells: the rule, the name and so on
	options    Options
	kernel     *kernel.Kernel
	pool       *parallel.Pool
	generation *big.Int

	origin origin
	space  cells.Rect // where cells can be set
	board  board
	// lent is true while a Pattern shares the board, which must then be copied before a change.
	lent bool
}

// A board is an engine's hold on the cells.
type board interface {
	cells.Set
	// Step advances by at least one generation and at most the given number, for a
	// time short enough to stop after. It leaves a whole generation even when it fails.
	Step(most int64) (int64, error)
	// Period returns a number of generations after which the board is known to repeat, or 0.
	Period() int64
	Alive(x, y int64) bool
	Set(x, y int64, alive bool) error
}

// New returns a universe that starts as p, under p's rule; see [Pattern.WithRule].
// It refuses a pattern that does not lie on the rule's grid, and one that does not
// fit in memory. Close the universe when done with it.
func New(p *Pattern, options Options) (*Universe, error) {
	parts := p.parts()
	options, err := options.resolve(parts.Rule)
	if err != nil {
		return nil, err
	}
	k, err := kernel.New(options.Kernel, parts.Rule)
	if err != nil {
		return nil, err
	}
	u := &Universe{start: parts, options: options, kernel: k, generation: p.Generation()}
	u.start.Cells = nil
	start, err := u.place(parts)
	if err != nil {
		return nil, err
	}
	u.pool = parallel.NewPool(options.Threads)
	if err := u.load(start); err != nil {
		u.Close()
		return nil, err
	}
	return u, nil
}

// place settles the origin, and returns the pattern's cells as seen from it.
func (u *Universe) place(parts pattern.Parts) (cells.Set, error) {
	u.origin = origin{parts.X, parts.Y}
	grid := parts.Rule.Grid
	if !grid.Bounded() {
		u.space = cells.Rect{Left: -cells.Reach, Top: -cells.Reach, Right: cells.Reach, Bottom: cells.Reach}
		return parts.Cells, nil
	}
	left, top := grid.Corner()
	onGrid := u.origin.local(NewRect(left, top, int64(grid.Width), int64(grid.Height)))
	if x, y, found := cells.FirstOutside(parts.Cells, onGrid); found {
		cell, _ := u.origin.absolute(cells.Rect{Left: x, Top: y, Right: x + 1, Bottom: y + 1})
		return nil, fmt.Errorf("the pattern does not fit: %w", u.outside(cell.X, cell.Y))
	}
	u.origin = origin{big.NewInt(left), big.NewInt(top)}
	u.space = cells.Rect{Right: int64(grid.Width), Bottom: int64(grid.Height)}
	return cells.Move(parts.Cells, -onGrid.Left, -onGrid.Top), nil
}

func (u *Universe) outside(x, y *big.Int) error {
	grid := u.start.Rule.Grid
	if !grid.Bounded() {
		return fmt.Errorf("cell %v,%v is more than 2^60 cells from the pattern", x, y)
	}
	left, top := grid.Corner()
	return fmt.Errorf("cell %v,%v is outside the grid of %v, which runs from %d,%d to %d,%d",
		x, y, u.start.Rule, left, top, left+int64(grid.Width)-1, top+int64(grid.Height)-1)
}

// load replaces the board with a new one that holds the given cells.
func (u *Universe) load(start cells.Set) (err error) {
	var fresh board
	if u.options.Engine == denseEngine {
		fresh, err = dense.New(start, u.start.Rule.Grid, u.kernel, u.pool, u.options.Memory)
	} else {
		fresh, err = tiles.New(start, u.kernel, u.pool, u.options.Memory)
	}
	if err == nil {
		u.board, u.lent = fresh, false
	}
	return err
}

// own makes the board safe to change.
func (u *Universe) own() error {
	if !u.lent {
		return nil
	}
	return u.load(u.board)
}

// Close ends the universe's threads. Patterns taken from it stay valid.
func (u *Universe) Close() { u.pool.Close() }

// Options returns the engine, kernel, threads and memory limit now in use.
func (u *Universe) Options() Options {
	options := u.options
	options.Kernel = u.kernel.Name
	return options
}

// Rule returns the universe's rule.
func (u *Universe) Rule() Rule { return Rule{parsed: new(u.start.Rule)} }

// Generation returns the current generation, counted on from the pattern's.
func (u *Universe) Generation() *big.Int { return new(big.Int).Set(u.generation) }

// Population returns the number of live cells.
func (u *Universe) Population() *big.Int { return big.NewInt(cells.Population(u.board)) }

// Bounds returns the smallest box that holds every live cell, and false if there is none.
func (u *Universe) Bounds() (Rect, bool) { return u.origin.absolute(cells.Bounds(u.board)) }

// Cell returns a cell's state. Cells off a bounded grid are dead.
func (u *Universe) Cell(x, y *big.Int) uint8 {
	at := u.origin.cell(x, y)
	if (u.space.Holds(at) || !u.start.Rule.Grid.Bounded()) && u.board.Alive(at.Left, at.Top) {
		return 1
	}
	return 0
}

// SetCell changes a cell's state. It refuses a cell off the grid, and a state that the rule lacks.
func (u *Universe) SetCell(x, y *big.Int, state uint8) error {
	if state > 1 {
		return fmt.Errorf("%v has no state %d", u.start.Rule, state)
	}
	at := u.origin.cell(x, y)
	if !u.space.Holds(at) {
		return u.outside(x, y)
	}
	if err := u.own(); err != nil {
		return err
	}
	return u.board.Set(at.Left, at.Top, state == 1)
}

// Pattern returns the universe as it is now. That costs nothing at once: the cells
// are copied only if the universe changes afterwards.
func (u *Universe) Pattern() *Pattern {
	u.lent = true
	parts := u.start
	parts.Cells, parts.Generation = u.board, u.Generation()
	parts.X, parts.Y, parts.Placed = u.origin.x, u.origin.y, true
	return newPattern(parts)
}

// Borrow calls use with the universe as it is now, and returns its error. Unlike
// Pattern it never causes a copy, since the pattern must not be used after the call.
func (u *Universe) Borrow(use func(*Pattern) error) error {
	defer func(lent bool) { u.lent = lent }(u.lent)
	return use(u.Pattern())
}
