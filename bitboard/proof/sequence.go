package proof

import (
	"context"
	"math/bits"

	"lifebench/bitboard"
)

var lines = bitboard.Lines()

var linesThrough = func() (through [64][]uint64) {
	for cell := range through {
		for _, line := range lines {
			if line>>cell&1 != 0 {
				through[cell] = append(through[cell], line)
			}
		}
	}
	return through
}()

// An attack is a position in a forcing sequence. The owner of mine is to move,
// and has no three.
type attack struct {
	mine, theirs uint64
	pairs        []uint64 // the empty cells of each line with two of mine and none of theirs
	threats      uint64   // where they would complete a line
}

func (a *attack) findPairs(lines []uint64) {
	for _, line := range lines {
		if bits.OnesCount64(line&a.mine) == 2 && line&a.theirs == 0 {
			a.pairs = append(a.pairs, line&^a.mine)
		}
	}
}

func (a *attack) findThreats(lines []uint64) {
	for _, line := range lines {
		if bits.OnesCount64(line&a.theirs) == 3 {
			a.threats |= line &^ (a.theirs | a.mine)
		}
	}
}

// force makes next the attack after a three and its block. Only lines through those
// two cells change; an earlier threat is gone, since the move had to block it.
func (a *attack) force(move, block uint64, next *attack) {
	next.mine, next.theirs, next.pairs, next.threats = a.mine|move, a.theirs|block, next.pairs[:0], 0
	for _, pair := range a.pairs {
		if pair&(move|block) == 0 {
			next.pairs = append(next.pairs, pair)
		}
	}
	next.findPairs(linesThrough[firstCell(move)])
	next.findThreats(linesThrough[firstCell(block)])
}

// A sequenceFinder is the checker's own search for forcing sequences: complete,
// and written to be read.
type sequenceFinder struct {
	ctx     context.Context // once it ends, every search fails
	recent  [32]sequence
	allowed uint64 // the cells that the present search may play
	cutOff  bool   // whether its budget has mattered
	failed  map[[2]uint64]bool
	path    [33]attack // by the number of my stones
}

// A sequence is the winner's cells, and a budget that finds their order.
type sequence struct {
	cells  uint64
	budget int
}

const (
	// A move costs 1 of the budget, or idleCost if it leaves me fewer twos.
	idleCost = 5
	// mostFailures bounds the memory of the rare search that runs very long.
	mostFailures = 1 << 22
)

// exists reports whether the owner of mine, who is to move and has no three,
// wins by making a three on every move.
func (f *sequenceFinder) exists(mine, theirs uint64) bool {
	start := attack{mine: mine, theirs: theirs}
	start.findPairs(lines[:])
	start.findThreats(lines[:])

	// Neighbouring positions mostly fall to the same sequence.
	f.failed = nil
	for i, s := range f.recent {
		if f.allowed = s.cells; s.cells&(mine|theirs) == 0 && f.search(&start, s.budget) != 0 {
			f.remember(s, i)
			return true
		}
	}
	// Cheap sequences first, since a wrong start can wander for very long. The
	// budget grows until it cuts nothing off.
	f.allowed, f.cutOff = ^uint64(0), true
	for budget := 1; f.cutOff; budget += 2 {
		f.failed, f.cutOff = make(map[[2]uint64]bool), false
		if cells := f.search(&start, budget); cells != 0 {
			f.remember(sequence{cells, budget}, len(f.recent)-1)
			return true
		}
	}
	return false
}

// remember puts a sequence first, in place of the one at index.
func (f *sequenceFinder) remember(s sequence, index int) {
	copy(f.recent[1:], f.recent[:index])
	f.recent[0] = s
}

// search returns the winner's cells in a sequence within the budget, or 0.
func (f *sequenceFinder) search(a *attack, budget int) uint64 {
	var forcing, forks uint64
	for _, pair := range a.pairs {
		forks |= forcing & pair
		forcing |= pair
	}
	moves := forcing & f.allowed
	switch bits.OnesCount64(a.threats) {
	case 0:
	case 1:
		moves &= a.threats // the move must block as well
	default:
		return 0
	}
	if forks &= moves; forks != 0 {
		return forks & -forks // two threes, and only one can be blocked
	}
	if budget <= 1 || moves == 0 {
		f.cutOff = f.cutOff || moves != 0
		return 0
	}
	if f.failed != nil {
		if f.failed[[2]uint64{a.mine, a.theirs}] || f.ctx.Err() != nil {
			return 0
		}
		if len(f.failed) == mostFailures {
			clear(f.failed)
		}
		f.failed[[2]uint64{a.mine, a.theirs}] = true // or it wins, and the search ends
	}
	for _, pair := range a.pairs {
		for cells := pair & moves; cells != 0; cells &= cells - 1 {
			move := cells & -cells
			next, cost := &f.path[bits.OnesCount64(a.mine)], 1
			a.force(move, pair&^move, next)
			if len(next.pairs) < len(a.pairs) {
				cost = idleCost
			}
			if rest := f.search(next, budget-cost); rest != 0 {
				return move | rest
			}
		}
	}
	return 0
}
