package tiles

import (
	"math/bits"

	"lifebench/engine/internal/kernel"
)

const (
	// pagesPerTask makes a kernel call some hundreds of visits: enough to hide the
	// start of its prefetching and its last, partly filled vector.
	pagesPerTask = 32
	// minPagesToShare is the least work that repays a meeting of threads.
	minPagesToShare = 2 * pagesPerTask
)

// A worker is one thread's scratch space, and what it found in a pass.
type worker struct {
	batch    *kernel.Batch
	changed  bool
	deferred []wakeUp
	_        [128]byte // keeps workers out of each other's cache lines
}

// A wakeUp is a set of tiles to wake, on a page's board.
type wakeUp struct {
	page  *page
	tiles tileSet
}

func (p *Plane) taskCount() int {
	if len(p.active) < minPagesToShare {
		return 1
	}
	return (len(p.active) + pagesPerTask - 1) / pagesPerTask
}

// visitPages visits the awake tiles of one task's pages, and wakes the readers of what changed.
func (p *Plane) visitPages(workerIndex, task int) {
	w, pages, phase := &p.workers[workerIndex], p.active, p.phase&1
	if len(pages) >= minPagesToShare {
		pages = pages[task*pagesPerTask : min((task+1)*pagesPerTask, len(pages))]
	}
	if w.batch == nil {
		w.batch = kernel.NewBatch(minPagesToShare * pageSide * pageSide)
	}

	var corners [minPagesToShare]uint64 // of the windows, by page
	for i, page := range pages {
		awake := page.awake(phase)
		page.wake[phase] = [4]tileSet{}
		page.visited |= awake
		corners[i] = uint64(awake) >> -windowCorner(0, phase)
	}
	windows := w.batch.Windows[:0]
	for i, page := range pages {
		for rest := corners[i]; rest != 0; rest &= rest - 1 {
			windows = append(windows, page.window(bits.TrailingZeros64(rest)))
		}
	}
	w.batch.Windows = windows

	p.kernel.StepTiles(w.batch, phase, p.depth)

	changes := w.batch.Changes
	for i, page := range pages {
		var readers tileSet
		next := 0
		for rest := corners[i]; rest != 0; rest &= rest - 1 {
			readers |= tileSet(changes[next]) * tileSet(rest&-rest)
			next++
		}
		changes = changes[next:]
		if readers != 0 {
			w.changed = true
			if !page.tryWake(readers, 1-phase) {
				w.deferred = append(w.deferred, wakeUp{page, readers})
			}
		}
	}
}

// tryWake wakes tiles of the board for when a phase is read. It fails if one of them
// has yet to be allocated or its page to be listed, which only one goroutine may do.
func (p *page) tryWake(tiles tileSet, phase int) bool {
	if tiles&^p.allocated != 0 {
		return false
	}
	p.wake[phase][0] = tiles & ownTiles
	for i := range spills[phase] {
		spill := &spills[phase][i]
		if spilled := spill.take(tiles); spilled != 0 {
			neighbour := p.neighbour(spill.dx, spill.dy)
			if !neighbour.listed {
				return false
			}
			neighbour.wake[phase][1+i] = spilled
		}
	}
	return true
}

// finishPass does the waking that the workers had to leave.
func (p *Plane) finishPass() {
	p.settled = true
	for i := range p.workers {
		w := &p.workers[i]
		for _, wake := range w.deferred {
			p.allocate(wake.page, wake.tiles)
			for _, spill := range spills[p.phase] {
				if spill.take(wake.tiles) != 0 {
					p.list(wake.page.neighbour(spill.dx, spill.dy))
				}
			}
			wake.page.tryWake(wake.tiles, p.phase)
		}
		p.settled = p.settled && !w.changed
		w.deferred, w.changed = w.deferred[:0], false
	}
}
