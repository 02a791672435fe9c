package engine

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"

	"lifebench/engine/internal/cells"
	"lifebench/engine/internal/dense"
	"lifebench/engine/internal/pattern"
	"lifebench/engine/internal/tiles"
)

// A flatRunner runs the engines that hold every cell, in 64-bit coordinates: dense and tiles.
type flatRunner struct {
	machine
	origin origin
	space  cells.Rect // where cells can be set
	board  board
	// lent is true while a Pattern shares the board, which must then be copied before a change.
	lent bool
}

// A board is such an engine's hold on the cells.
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

func (m machine) newFlatRunner(ctx context.Context, start pattern.Parts) (runner, error) {
	start, err := start.AsCells()
	if err != nil {
		return nil, fmt.Errorf("%w, which only the hashlife engine can hold, on the unbounded plane", err)
	}
	r := &flatRunner{machine: m}
	start.Cells = cells.Until(ctx, start.Cells)
	placed, err := r.place(start)
	if err != nil {
		return nil, err
	}
	err = r.load(placed)
	return r, cmp.Or(ctx.Err(), err) // a load that was stopped has only some of the cells
}

// place settles the origin, and returns the pattern's cells as seen from it.
func (r *flatRunner) place(start pattern.Parts) (cells.Set, error) {
	r.origin = origin{start.X, start.Y}
	grid := r.rule.Grid
	if !grid.Bounded() {
		r.space = cells.Rect{Left: -cells.Reach, Top: -cells.Reach, Right: cells.Reach, Bottom: cells.Reach}
		return start.Cells, nil
	}
	left, top := grid.Corner()
	onGrid := r.origin.local(NewRect(left, top, int64(grid.Width), int64(grid.Height)))
	if x, y, found := cells.FirstOutside(start.Cells, onGrid); found {
		cell, _ := r.origin.absolute(cells.Rect{Left: x, Top: y, Right: x + 1, Bottom: y + 1})
		return nil, fmt.Errorf("the pattern does not fit: %w", r.outside(cell.X, cell.Y))
	}
	r.origin = origin{big.NewInt(left), big.NewInt(top)}
	r.space = cells.Rect{Right: int64(grid.Width), Bottom: int64(grid.Height)}
	return cells.Move(start.Cells, -onGrid.Left, -onGrid.Top), nil
}

func (r *flatRunner) outside(x, y *big.Int) error {
	grid := r.rule.Grid
	if !grid.Bounded() {
		return fmt.Errorf("cell %v,%v is more than 2^60 cells from the pattern", x, y)
	}
	left, top := grid.Corner()
	return fmt.Errorf("cell %v,%v is outside the grid of %v, which runs from %d,%d to %d,%d",
		x, y, r.rule, left, top, left+int64(grid.Width)-1, top+int64(grid.Height)-1)
}

// load replaces the board with a new one that holds the given cells.
func (r *flatRunner) load(start cells.Set) (err error) {
	var fresh board
	if r.rule.Grid.Bounded() {
		fresh, err = dense.New(start, r.rule.Grid, r.kernel, r.pool, r.memory)
	} else {
		fresh, err = tiles.New(start, r.kernel, r.pool, r.memory)
	}
	if err == nil {
		r.board, r.lent = fresh, false
	}
	return err
}

// own makes the board safe to change.
func (r *flatRunner) own() error {
	if !r.lent {
		return nil
	}
	return r.load(r.board)
}

func (r *flatRunner) engine() string {
	if r.rule.Grid.Bounded() {
		return denseEngine
	}
	return tilesEngine
}

func (r *flatRunner) advance(left *big.Int, w *watch) (*big.Int, error) {
	if period := big.NewInt(r.board.Period()); period.Sign() > 0 && left.Cmp(period) >= 0 {
		return period.Sub(left, new(big.Int).Mod(left, period)), nil
	}
	most, done := int64(math.MaxInt64), int64(0)
	if left.IsInt64() {
		most = left.Int64()
	}
	err := r.own()
	for err == nil {
		var stepped int64
		stepped, err = r.board.Step(most - done)
		if done += stepped; done == most || w.needsAttention() || r.board.Period() != 0 {
			break
		}
	}
	return big.NewInt(done), err
}

func (r *flatRunner) cells() pattern.Parts {
	return pattern.Parts{Cells: r.board, X: r.origin.x, Y: r.origin.y}
}

func (r *flatRunner) lend()  { r.lent = true }
func (r *flatRunner) close() {}

func (r *flatRunner) alive(x, y *big.Int) bool {
	at := r.origin.cell(x, y)
	return (r.space.Holds(at) || !r.rule.Grid.Bounded()) && r.board.Alive(at.Left, at.Top)
}

func (r *flatRunner) set(x, y *big.Int, alive bool) error {
	at := r.origin.cell(x, y)
	if !r.space.Holds(at) {
		return r.outside(x, y)
	}
	if err := r.own(); err != nil {
		return err
	}
	return r.board.Set(at.Left, at.Top, alive)
}
