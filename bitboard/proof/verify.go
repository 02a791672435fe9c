package proof

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"sync"
	"sync/atomic"

	"lifebench/bitboard"
)

// A Flaw is a position that the loser can reach, and where the proof has no win.
type Flaw struct {
	Position bitboard.Position
	Reason   string
}

func (f *Flaw) Error() string { return fmt.Sprintf("the proof fails at %v: %s", f.Position, f.Reason) }

// Verify plays the proof against every defence, on the given number of threads.
// The winner completes a line; else plays the entry's move; else finds a forcing
// sequence; else blocks a three. If none applies, or the loser completes a line,
// the error is a *Flaw: the first of those with the fewest stones.
func (p *Proof) Verify(ctx context.Context, threads int) error {
	moves := make(map[bitboard.Position]bitboard.Cell, len(p.Entries))
	for _, e := range p.Entries {
		if err := e.check(p.Winner); err != nil {
			return err
		}
		canonical, by := e.Position.Canonical()
		if other, twice := moves[canonical]; twice && !sameMove(canonical, other, by.Cell(e.Move)) {
			return &Flaw{e.Position, "two entries give different moves"}
		}
		moves[canonical] = by.Cell(e.Move)
	}
	checkers := make([]checker, max(threads, 1))
	for i := range checkers {
		checkers[i] = checker{winner: p.Winner, moves: moves, sequences: sequenceFinder{ctx: ctx}}
	}

	// A round holds positions with the loser to move, all with as many stones.
	round, err := []bitboard.Position{p.Position}, error(nil)
	if winner, over := p.Position.Winner(); over && winner == p.Winner {
		return nil
	} else if p.Position.ToMove() == p.Winner {
		round, err = checkers[0].attack(p.Position, nil)
	}
	for err == nil && len(round) > 0 {
		round, err = nextRound(ctx, checkers, round)
	}
	return cmp.Or(ctx.Err(), err)
}

func sameMove(p bitboard.Position, a, b bitboard.Cell) bool {
	afterA, _ := play(p, a).Canonical()
	afterB, _ := play(p, b).Canonical()
	return afterA == afterB
}

// nextRound defends every position of a round, and returns the different
// positions that the winner's answers lead to.
func nextRound(ctx context.Context, checkers []checker, round []bitboard.Position) ([]bitboard.Position, error) {
	reached, flaws := make([][]bitboard.Position, len(round)), make([]error, len(round))
	var taken atomic.Int64
	var group sync.WaitGroup
	for c := range min(len(checkers), len(round)) {
		group.Go(func() {
			for i := taken.Add(1) - 1; i < int64(len(round)) && ctx.Err() == nil; i = taken.Add(1) - 1 {
				reached[i], flaws[i] = checkers[c].defend(round[i])
			}
		})
	}
	group.Wait()
	var next []bitboard.Position
	seen := make(map[bitboard.Position]bool)
	for i := range round {
		if flaws[i] != nil {
			return nil, flaws[i]
		}
		for _, position := range reached[i] {
			if canonical, _ := position.Canonical(); !seen[canonical] {
				seen[canonical] = true
				next = append(next, position)
			}
		}
	}
	return next, ctx.Err()
}

// A checker plays both sides for one thread.
type checker struct {
	winner    bitboard.Player
	moves     map[bitboard.Position]bitboard.Cell // by canonical position
	sequences sequenceFinder
}

// defend tries every move of the loser, and returns the positions still to check.
func (c *checker) defend(p bitboard.Position) (open []bitboard.Position, err error) {
	if p.Finished() {
		return nil, &Flaw{p, fmt.Sprintf("the game is over and %v has not won", c.winner)}
	}
	for empty := p.Empty(); empty != 0 && err == nil; empty &= empty - 1 {
		open, err = c.attack(play(p, firstCell(empty)), open)
	}
	return open, err
}

// attack makes the winner's move. Unless that settles the game, it appends the
// new position to open.
func (c *checker) attack(p bitboard.Position, open []bitboard.Position) ([]bitboard.Position, error) {
	loser := c.winner.Opponent()
	if p.Finished() {
		return nil, &Flaw{p, fmt.Sprintf("the game is over and %v has not won", c.winner)}
	}
	if p.Threats(c.winner) != 0 {
		return open, nil
	}
	canonical, by := p.Canonical()
	if move, ok := c.moves[canonical]; ok {
		return append(open, play(p, by.Inverse().Cell(move))), nil
	}
	if c.sequences.exists(p.Stones(c.winner), p.Stones(loser)) {
		return open, nil
	}
	if threats := p.Threats(loser); threats != 0 {
		return append(open, play(p, firstCell(threats))), nil
	}
	return nil, &Flaw{p, fmt.Sprintf("%v has no entry, no forcing sequence and no three to block", c.winner)}
}

func firstCell(cells uint64) bitboard.Cell { return bitboard.Cell(bits.TrailingZeros64(cells)) }

// play makes a move that is known to be legal.
func play(p bitboard.Position, c bitboard.Cell) bitboard.Position {
	next, err := p.Play(c)
	if err != nil {
		panic(err)
	}
	return next
}
