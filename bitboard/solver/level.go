package solver

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"lifebench/bitboard"
	"lifebench/bitboard/internal/alphabeta"
	"lifebench/bitboard/internal/book"
	"lifebench/bitboard/internal/cube"
)

// A Level is a strength of play.
type Level uint8

// The levels, weakest first.
const (
	Classic Level = iota // the scorer alone
	Easy                 // looks three plies ahead
	Medium               // sees forcing sequences, its own and the reply's
	Hard                 // sees them three plies deep
	Perfect              // the book and the solver: moving first, it always wins
)

var levelNames = []string{"classic", "easy", "medium", "hard", "perfect"}

var levelLimits = map[Level]alphabeta.Limits{
	Easy:   {Depth: 3},
	Medium: {Depth: 1, Sequences: true},
	Hard:   {Depth: 3, Sequences: true},
}

// String returns the level's name, in lower case.
func (l Level) String() string { return levelNames[l] }

// ParseLevel returns the level of a name, in either case.
func ParseLevel(name string) (Level, error) {
	i := slices.Index(levelNames, strings.ToLower(name))
	if i < 0 {
		return 0, fmt.Errorf("there is no level %.20q: the levels are %s", name, strings.Join(levelNames, ", "))
	}
	return Level(i), nil
}

// Move returns the move that a level plays, or NoCell if the game is finished.
// Only Perfect takes long enough to heed ctx, and only outside its book.
func (s *Solver) Move(ctx context.Context, p bitboard.Position, level Level) bitboard.Cell {
	if level == Classic || p.Finished() {
		return p.ScorerMove()
	}
	b := boardOf(p)
	if level >= Medium {
		if win, ok := s.workers[0].Finder().Shortest(&b); ok {
			return bitboard.Cell(win.Move)
		}
	}
	if level < Perfect {
		return bitboard.Cell(s.alphabeta.Best(&b, b.Worthwhile(), levelLimits[level]).Move)
	}
	if blocks := b.Waiter.Threats(); blocks != 0 {
		return bitboard.Cell(cube.First(blocks))
	}
	if !s.options.NoBook {
		if cell, _, ok := book.Lookup(b.Mover.Stones, b.Waiter.Stones); ok {
			return bitboard.Cell(cell)
		}
	}
	return s.Analyse(ctx, p).Best
}
