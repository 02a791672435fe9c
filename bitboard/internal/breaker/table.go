package breaker

import (
	"sync/atomic"

	"lifebench/bitboard/internal/cube"
	"lifebench/internal/sysmem"
)

// A Table remembers reduced games. Its key, Maker's stones and the empty cells
// of the lines that are left, is exact and the same for all the positions that
// reduce to one game. It is safe for concurrent use.
type Table struct{ buckets []bucket }

// A bucket fills one cache line. Its first slot keeps the costliest result, its
// second the latest.
type bucket struct {
	version atomic.Uint64 // odd during a write
	work    atomic.Uint64 // of the first slot
	slots   [2]struct{ stones, cells, zone atomic.Uint64 }
}

const bucketBytes = 64

// NewTable returns a table of at most the given size.
func NewTable(bytes int64) *Table {
	return &Table{sysmem.Alloc[bucket](int(max(1, bytes/bucketBytes)))}
}

func (t *Table) bucket(g *game) *bucket {
	return &t.buckets[cube.Hash(g.stones, g.cells)>>32*uint64(len(t.buckets))>>32]
}

func (t *Table) load(g *game) (outcome Outcome, zone uint64, ok bool) {
	b := t.bucket(g)
	version := b.version.Load()
	for i := range b.slots {
		if slot := &b.slots[i]; slot.cells.Load() == g.cells && slot.stones.Load() == g.stones {
			if zone = slot.zone.Load(); zone == 0 {
				outcome = Holds
			}
			return outcome, zone, version&1 == 0 && b.version.Load() == version
		}
	}
	return Fails, 0, false
}

// store records the zone of Maker's attack, or 0 if Breaker holds.
func (t *Table) store(g *game, zone, work uint64) {
	b := t.bucket(g)
	version := b.version.Load()
	if version&1 != 0 || !b.version.CompareAndSwap(version, version+1) {
		return
	}
	slot := &b.slots[1]
	if kept := b.work.Load(); work >= kept {
		slot = &b.slots[0]
		b.work.Store(work)
	} else {
		b.work.Store(kept - kept/8) // ages, so that old searches make room
	}
	slot.stones.Store(g.stones)
	slot.cells.Store(g.cells)
	slot.zone.Store(zone)
	b.version.Store(version + 2)
}
