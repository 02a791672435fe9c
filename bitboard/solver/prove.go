package solver

import (
	"context"
	"errors"
	"time"

	"lifebench/bitboard"
	"lifebench/bitboard/internal/pns"
	"lifebench/bitboard/internal/prover"
	"lifebench/bitboard/proof"
)

// ErrDraw is returned by Prove for a drawn position.
var ErrDraw = errors.New("the position is a draw, so neither side has a win to prove")

// Prove finds which side wins, with no book, and returns a proof. It spends up
// to shrink on making the proof smaller; if ctx ends during that, the proof is
// returned as it stands.
func Prove(ctx context.Context, p bitboard.Position, shrink time.Duration, options Options) (*proof.Proof, error) {
	if winner, over := p.Winner(); over {
		return &proof.Proof{Position: p, Winner: winner}, nil
	}
	options.NoBook = true
	s := newSolver(options, pns.Smallest)
	s.begin()
	t := s.newTask(p)
	s.settle(ctx, []*task{t}, nil)
	result := &proof.Proof{Position: p, Winner: p.ToMove()}
	switch t.outcome.Value() {
	case Unknown:
		return nil, ctx.Err()
	case Draw:
		return nil, ErrDraw
	case Loss:
		result.Winner = result.Winner.Opponent()
	case Win:
	}

	graph, nodes, built := prover.New(s.workers), s.nodes(), false
	done := make(chan struct{})
	go func() {
		defer close(done)
		if built = graph.Build(ctx, &t.board, result.Winner == p.ToMove()); built {
			limited, cancel := context.WithTimeout(ctx, shrink)
			defer cancel()
			graph.Shrink(limited)
		}
	}()
	s.wait(done, func() Progress { return Progress{Nodes: nodes, Entries: graph.Size()} })
	if !built {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, errors.New("internal error: the search found a win that it cannot write down")
	}
	var err error
	graph.Moves(func(winner, loser uint64, cell int) {
		x, o := winner, loser
		if result.Winner == bitboard.O {
			x, o = o, x
		}
		position, invalid := bitboard.NewPosition(x, o)
		result.Entries, err = append(result.Entries, proof.Entry{Position: position, Move: bitboard.Cell(cell)}), errors.Join(err, invalid)
	})
	return result, err
}
