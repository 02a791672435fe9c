package prover

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"lifebench/bitboard/internal/forcing"
	"lifebench/bitboard/internal/scorer"
)

const (
	// broad is the fewest answers to a move that threatens nothing, given symmetry.
	broad = 16
	// planEffort is the most search for each entry that a plan should have.
	planEffort   = 10000
	annealSweeps = 1000
)

// replan chooses the first moves of the proof, where they are broad. Two of them
// often lead to the same position, so neither entry gains by changing its move
// alone. They are chosen together, by simulated annealing.
func (p *Prover) replan(ctx context.Context) {
	first := p.root.next
	for len(first) == 1 && first[0].chosen != nil {
		first = first[0].chosen.next
	}
	first = slices.DeleteFunc(slices.Clone(first), func(e *entry) bool { return e.chosen == nil || len(e.chosen.next) < broad })
	if len(first) < 2 {
		return
	}
	if deadline, ok := ctx.Deadline(); ok { // leave half the time for the rest
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Until(deadline)/2)
		defer cancel()
	}
	share := p.size / len(first)
	p.forEach(ctx, first, func(t *thread, e *entry) { t.addPlans(e, uint64(share)*planEffort) })
	p.anneal(first, float64(share))
}

// addPlans tries to prove each of the scorer's favourite moves.
func (t *thread) addPlans(e *entry, budget uint64) {
	b, scores := forcing.NewBoard(e.winner, e.loser), scorer.Scores(e.winner, e.loser)
	favourite := slices.Max(scores[:]) - 1
	for _, cell := range distinctMoves(&b, e.settled) {
		if after := b.Play(cell); scores[cell] >= favourite && t.solve(&after, false, budget).Wins {
			if next, ok := t.reach(&after, false, nil); ok {
				t.settle(e, cell, t.newOption(cell, next))
			}
		}
	}
}

// anneal switches options at random, accepting less growth as the heat falls, and
// keeps the smallest proof it has seen.
func (p *Prover) anneal(entries []*entry, heat float64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	random := rand.New(rand.NewPCG(1, 1))
	present := make(map[*entry]*option)
	for _, e := range entries {
		present[e] = e.chosen
	}
	best, bestSize := maps.Clone(present), p.size
	for sweep := annealSweeps; sweep >= 0; sweep-- {
		for _, e := range entries {
			o := e.options[random.IntN(len(e.options))]
			if e.refs == 0 || o == e.chosen {
				continue
			}
			growth := o.retain() - e.chosen.release()
			if float64(growth) > heat*float64(sweep)/annealSweeps*random.ExpFloat64() {
				e.chosen.retain()
				o.release()
				continue
			}
			if e.chosen, present[e], p.size = o, o, p.size+growth; p.size < bestSize {
				best, bestSize = maps.Clone(present), p.size
			}
		}
	}
	p.root.release()
	for e, o := range best {
		e.chosen = o
	}
	p.size = p.root.retain()
}
