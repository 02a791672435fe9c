package solver

import (
	"context"
	"fmt"
	"time"

	"lifebench/bitboard"
)

// A ReviewedMove is one move of a game, with what is proven for the side that
// made it.
type ReviewedMove struct {
	Cell          bitboard.Cell
	Before, After Outcome
	// Lost is Win or Draw if the move is proven to have thrown that away, and
	// Better is then a move that keeps it. Otherwise they are Unknown and NoCell.
	Lost   Value
	Better bitboard.Cell
}

// Review values every move of a game from the empty board, giving each position
// at most the given time. If ctx ends, the rest get only a glance.
func (s *Solver) Review(ctx context.Context, moves []bitboard.Cell, each time.Duration) ([]ReviewedMove, error) {
	positions := make([]bitboard.Position, len(moves)+1)
	for i, cell := range moves {
		var err error
		if positions[i+1], err = positions[i].Play(cell); err != nil {
			return nil, fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	s.begin()
	// Backwards, because each position's proof is part of the one before.
	tasks := make([]*task, len(positions))
	for i := len(moves); i >= 0; i-- {
		t := s.newTask(positions[i])
		if i < len(moves) {
			if played := tasks[i+1].outcome.before(); played.AtLeast > t.outcome.AtLeast {
				t.outcome.AtLeast, t.outcome.Plies, t.move = played.AtLeast, played.Plies, int(moves[i])
			}
		}
		limited, cancel := context.WithTimeout(ctx, each)
		s.settle(limited, []*task{t}, nil)
		cancel()
		tasks[i] = t
	}
	review := make([]ReviewedMove, len(moves))
	for i, cell := range moves {
		m := ReviewedMove{Cell: cell, Before: tasks[i].outcome, After: tasks[i+1].outcome.before(), Better: bitboard.NoCell}
		if m.After.AtMost < m.Before.AtLeast {
			m.Lost, m.Better = m.Before.AtLeast, bitboard.Cell(tasks[i].move)
		}
		review[i] = m
	}
	return review, nil
}
