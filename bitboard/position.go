// Package bitboard is the game of Qubic, 4×4×4 tic-tac-toe: positions, lines,
// symmetries, notations and the heuristic scorer. It does no search; see the
// packages solver and proof.
//
// A set of cells is a uint64 whose bit n is cell n:
//
//	layer 1        layer 2        layer 3        layer 4
//	 0  1  2  3    16 17 18 19    32 33 34 35    48 49 50 51
//	 4  5  6  7    20 21 22 23    36 37 38 39    52 53 54 55
//	 8  9 10 11    24 25 26 27    40 41 42 43    56 57 58 59
//	12 13 14 15    28 29 30 31    44 45 46 47    60 61 62 63
package bitboard

import (
	"errors"
	"fmt"

	"lifebench/bitboard/internal/cube"
)

// A Player is X or O.
type Player uint8

// X moves first.
const (
	X Player = iota
	O
)

// Opponent returns the other player.
func (p Player) Opponent() Player { return p ^ 1 }

// String returns "x" or "o".
func (p Player) String() string { return [...]string{"x", "o"}[p&1] }

// A Cell is one of the 64 places on the board, (layer-1)*16 + row*4 + col.
type Cell int

// NoCell stands for a move where there is none.
const NoCell Cell = -1

// Lines returns the cells of each of the 76 lines.
func Lines() [76]uint64 { return cube.Lines }

// A Position is the stones of both players, in numbers that a game can have.
// Its zero value is the empty board. Positions can be compared with ==.
type Position struct{ stones [2]uint64 }

// NewPosition returns the position with the given stones, or says why no game has it.
func NewPosition(x, o uint64) (Position, error) {
	p := Position{[2]uint64{x, o}}
	if both := x & o; both != 0 {
		return Position{}, fmt.Errorf("cell %v holds a stone of both sides", Cell(cube.First(both)))
	}
	if lead := cube.Count(x) - cube.Count(o); lead != 0 && lead != 1 {
		return Position{}, fmt.Errorf("no game has these stone counts, %d of x and %d of o: x has as many as o, or one more",
			cube.Count(x), cube.Count(o))
	}
	if mover := p.ToMove(); completeLines(p.stones[mover]) != 0 {
		if p.WinningCells() != 0 {
			return Position{}, errors.New("both sides have a line of four")
		}
		return Position{}, fmt.Errorf("no game has these stone counts: %v has a line of four, yet %v moved after it", mover, mover.Opponent())
	}
	return p, nil
}

// Stones returns the cells that a player holds.
func (p Position) Stones(player Player) uint64 { return p.stones[player&1] }

// Empty returns the cells without a stone.
func (p Position) Empty() uint64 { return ^(p.stones[X] | p.stones[O]) }

// ToMove returns the player whose turn it is, or would be if the game is finished.
func (p Position) ToMove() Player { return Player(cube.Count(p.Empty()) & 1) }

// Play returns the position after the side to move takes a cell.
func (p Position) Play(c Cell) (Position, error) {
	switch {
	case c < 0 || c >= cube.NumCells:
		return p, fmt.Errorf("there is no cell %d: cells are 0 to 63", int(c))
	case p.Finished():
		return p, errors.New("the game is already over")
	case p.Empty()&cube.Bit(int(c)) == 0:
		return p, fmt.Errorf("cell %v is occupied", c)
	}
	p.stones[p.ToMove()] |= cube.Bit(int(c))
	return p, nil
}

// WinningCells returns the cells of the completed lines, or 0 if there are none.
func (p Position) WinningCells() uint64 { return completeLines(p.stones[p.ToMove().Opponent()]) }

// Winner returns the player who has completed a line, if one has.
func (p Position) Winner() (winner Player, ok bool) {
	return p.ToMove().Opponent(), p.WinningCells() != 0
}

// Finished reports whether a line is complete or the board is full.
func (p Position) Finished() bool { return p.Empty() == 0 || p.WinningCells() != 0 }

// Threats returns the empty cells that would complete a line for a player.
func (p Position) Threats(player Player) (cells uint64) {
	for _, line := range &cube.Lines {
		if missing := line &^ p.Stones(player); !cube.Several(missing) {
			cells |= missing
		}
	}
	return cells & p.Empty()
}

func completeLines(stones uint64) (cells uint64) {
	for _, line := range &cube.Lines {
		if line&^stones == 0 {
			cells |= line
		}
	}
	return cells
}
