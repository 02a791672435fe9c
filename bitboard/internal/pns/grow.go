package pns

import (
	"sync"

	"lifebench/bitboard/internal/breaker"
)

const (
	// Tables start small, because most questions are easy and small tables stay in cache.
	firstTableBytes = 8 << 20
	growthFactor    = 4
	// The Maker-Breaker table is a quarter of the other, up to this.
	mostBreakerBytes = 64 << 20
	// promptBytes is the most that is allocated between two slices.
	promptBytes = 64 << 20
	// copyBuckets is how much is copied between two slices: some 10 ms.
	copyBuckets = 1 << 15
)

// tables are the two that all threads share.
type tables struct {
	nodes   *table
	breaker *breaker.Table
}

func newTables(bytes int64) *tables {
	return &tables{newTable(bytes), breaker.NewTable(min(bytes/4, mostBreakerBytes))}
}

// tableSizes returns the first and last size of the node table. Tables of all
// sizes together take at most 5/4 × 4/3 of the last, which leaves some of memory
// for rounding up to huge pages.
func tableSizes(memory int64) (first, last int64) {
	last = memory / 2
	for first = last; first > firstTableBytes; {
		first /= growthFactor
	}
	return first, last
}

// A growth copies a crowded table to a larger one a piece at a time, so that no
// time limit has to wait for it. The search goes on meanwhile, and what it adds
// to the pieces already copied is forgotten.
type growth struct {
	mu     sync.Mutex
	larger *tables
	copied int
	coming chan *tables // from an allocation in the background
}

// allocate returns new tables, or nil if they are not ready yet. Clearing
// gigabytes takes seconds, so that happens in the background.
func (g *growth) allocate(bytes int64) *tables {
	if bytes <= promptBytes {
		return newTables(bytes)
	}
	if g.coming == nil {
		coming := make(chan *tables, 1)
		go func() { coming <- newTables(bytes) }()
		g.coming = coming
	}
	select {
	case ready := <-g.coming:
		g.coming = nil
		return ready
	default:
		return nil
	}
}

// grow does the next piece of growing, if any is due.
func (e *Engine) grow() {
	g := &e.growth
	if !g.mu.TryLock() {
		return
	}
	defer g.mu.Unlock()
	old := e.tables.Load().nodes
	if g.larger == nil {
		size := old.bytes() * growthFactor
		if size > e.mostBytes || !old.crowded() {
			return
		}
		g.larger, g.copied = g.allocate(size), 0
		if g.larger == nil {
			return
		}
	}
	end := min(g.copied+copyBuckets, len(old.buckets))
	for ; g.copied < end; g.copied++ {
		old.buckets[g.copied].copyTo(g.larger.nodes)
	}
	if end == len(old.buckets) {
		e.tables.Store(g.larger)
		g.larger = nil
	}
}
