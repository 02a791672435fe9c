package alphabeta

import (
	"lifebench/bitboard/internal/cube"
	"lifebench/bitboard/internal/forcing"
)

const tableBits = 14

// A table keeps bounds on scores and the best move, for one call of Best.
type table struct {
	search  uint64 // entries of earlier searches are stale
	entries [1 << tableBits]entry
}

type entry struct {
	mover, waiter, search uint64
	lower, upper          int16
	depth, move           int8
}

func (t *table) forget() { t.search++ }

func (t *table) slot(b *forcing.Board) *entry {
	return &t.entries[cube.Hash(b.Mover.Stones, b.Waiter.Stones)>>(64-tableBits)]
}

// probe returns a score if the entry is enough to settle the window, and else
// the move to try first, or -1.
func (t *table) probe(e *entry, b *forcing.Board, depth, alpha, beta int) (score, move int, enough bool) {
	if e.search != t.search || e.mover != b.Mover.Stones || e.waiter != b.Waiter.Stones {
		return 0, -1, false
	}
	if int(e.depth) >= depth {
		if lower := int(e.lower); lower >= beta || e.lower == e.upper {
			return lower, 0, true
		}
		if upper := int(e.upper); upper <= alpha {
			return upper, 0, true
		}
	}
	return 0, int(e.move), false
}

func (t *table) store(e *entry, b *forcing.Board, depth, alpha, beta, score, move int) {
	*e = entry{b.Mover.Stones, b.Waiter.Stones, t.search, -won, won, int8(depth), int8(move)}
	if score > alpha {
		e.lower = int16(score)
	}
	if score < beta {
		e.upper = int16(score)
	}
}
