package pns

import (
	"math"
	"math/bits"

	"lifebench/bitboard/internal/breaker"
)

const (
	// Further than this from a pairing, Maker nearly always wins.
	mostShortfall = 7
	firstBudget   = 32
	neverAgain    = math.MaxUint8
)

// attackIsSpent asks the Maker-Breaker search whether the attacker, to move,
// cannot win. It asks again each time the work on the node has doubled.
func (w *Worker) attackIsSpent(n *node, r *record) bool {
	budget := uint8(bits.Len32(firstBudget + r.work/4))
	if budget <= r.tried {
		return false
	}
	open := n.Open(&n.Mover)
	if r.tried == 0 && w.breaker.Shortfall(n.Mover.Stones, open) > mostShortfall {
		r.tried = neverAgain
		return false
	}
	outcome := w.breaker.MakerToMove(n.Mover.Stones, open, min(uint64(1)<<budget, Slice))
	if r.tried = budget; outcome == breaker.Fails {
		r.tried = neverAgain
	}
	return outcome == breaker.Holds
}
