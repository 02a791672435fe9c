package engine

import (
	"context"
	"math"
	"math/big"
	"time"

	"lifebench/engine/internal/pattern"
	"lifebench/engine/internal/quadtree"
	"lifebench/engine/internal/tiles"
	"lifebench/internal/sysmem"
)

// The auto engine moves between tiles and hashlife.
//
// Tiles show their speed in a few passes. HashLife starts slowly and may then speed up
// without limit, so it can be judged only after a fair try. Hence:
//   - On tiles, give hashlife a try worth a small share of the time that tiles would still need.
//   - On hashlife, when the try is up and whenever the time has doubled since, time
//     a copy on tiles for a moment, and move if that is faster.
//
// Reviews grow further apart, so all of this costs a bounded share of a run.
const (
	tryShare = 8 // a try takes this fraction of the time ahead
	// longestTry, or a quarter of the time so far if that is more, keeps a chaotic start on tiles.
	longestTry = 2 * time.Second
	// worthMoving is how many times longer than a move the time at stake must be.
	worthMoving = 4
	// leafTime is about what moving a 32x32 square between engines takes.
	leafTime = 800 * time.Nanosecond
	// bestTilesLeafRate is the generations times leaves that a thread of tiles makes in a
	// second when nine tenths of them sleep. Past that, there is no need to time them.
	bestTilesLeafRate = 2e9
	// A pattern with this few squares that are not empty starts on tiles, whatever its form.
	fewLeaves = 2000
	// A pattern too large for tiles is tried as a tree if it has at most this many, some seconds' worth.
	manyLeaves = 1 << 25
)

// A chooser is what the auto engine has measured.
type chooser struct {
	worked, reviewAt time.Duration
	stintBegan       time.Duration // when the engine last changed
	tilesLeafRate    float64       // generations times leaves a second, when tiles were last left
	recent           [2]lap
	// escaped is true from a move for lack of memory until a generation has been made.
	escaped bool
}

// A lap is one call of a runner.
type lap struct {
	generations float64
	took        time.Duration
}

func (c *chooser) note(done *big.Int, took time.Duration) {
	generations, _ := done.Float64()
	c.worked += took
	c.recent = [2]lap{c.recent[1], {generations, took}}
	c.escaped = c.escaped && generations == 0
}

func (c *chooser) due() bool { return c.worked > max(c.reviewAt, tick) }

// rate returns the recent generations a second.
func (c *chooser) rate() float64 {
	return (c.recent[0].generations + c.recent[1].generations) / (c.recent[0].took + c.recent[1].took).Seconds()
}

func (u *Universe) firstRunner(ctx context.Context, start pattern.Parts) (runner, error) {
	leaves := start.Squares(quadtree.LeafSide)
	if start.Tree == nil || leaves <= fewLeaves {
		r, err := u.newFlatRunner(ctx, start)
		if err == nil {
			return r, nil
		}
		if leaves > manyLeaves {
			return nil, err
		}
		sysmem.ReleaseGarbage(u.memory)
	}
	u.chooser.reviewAt = 5 * tick
	return u.newTreeRunner(ctx, start, u.memory)
}

// review changes the engine if that looks better, and sets the time of the next review.
func (u *Universe) review(left *big.Int, w *watch) {
	c := u.chooser
	c.reviewAt = c.worked + max(c.worked-c.stintBegan, tick)
	generations, _ := left.Float64()
	if tree, ok := u.runner.(*treeRunner); ok {
		tree.pace = min((c.reviewAt-c.worked)/2, usualPace)
		u.reviewHashLife(tree, generations, w)
		return
	}
	try := u.tryLength(generations, c.rate())
	moveTime := time.Duration(u.plane().TileCount()) * leafTime / 2
	if try < max(worthMoving*moveTime, tick) {
		return
	}
	if rate := c.rate(); u.switchEngine(w.ctx) == nil {
		tree := u.runner.(*treeRunner)
		tree.pace, c.reviewAt = min(try/4, usualPace), c.worked+try
		c.tilesLeafRate = rate * tree.cells().Squares(quadtree.LeafSide)
	}
}

// tryLength returns how long to try hashlife for, if tiles make the given generations a second.
func (u *Universe) tryLength(generationsLeft, tilesRate float64) time.Duration {
	// A caller that advances a little at a time will likely go on for as long again.
	worked := u.chooser.worked
	ahead := max(generationsLeft/tilesRate, worked.Seconds())
	if math.IsNaN(ahead) {
		return 0
	}
	return time.Duration(min(ahead/tryShare, max(longestTry, worked/4).Seconds()) * float64(time.Second))
}

func (u *Universe) reviewHashLife(tree *treeRunner, generationsLeft float64, w *watch) {
	c := u.chooser
	rate, stint := c.rate(), c.worked-c.stintBegan
	leaves := tree.cells().Squares(quadtree.LeafSide)
	if leaves == 0 || rate*leaves >= bestTilesLeafRate*float64(u.pool.Workers()) {
		tree.pace = usualPace // no need for short steps to come back on
		return
	}
	if worthMoving*leaves*leafTime.Seconds() > stint.Seconds() {
		return
	}

	// Without room for a copy, go by what tiles made of as many leaves before.
	tilesRate, spare := c.tilesLeafRate/leaves, u.machine
	spare.memory = u.memory - max(tree.memo.Bytes()-u.memory/4, 0)
	if probe, err := spare.newFlatRunner(w.ctx, tree.cells()); err == nil {
		tilesRate = timeTiles(probe.(*flatRunner).board, min(stint/16, longestTry), w)
	}
	if sysmem.ReleaseGarbage(u.memory); tilesRate <= rate {
		return
	}
	// The first review after a start on hashlife may come before its fair try is over.
	if try := u.tryLength(generationsLeft, tilesRate); c.stintBegan == 0 && stint < try {
		c.reviewAt = try
		return
	}
	if u.switchEngine(w.ctx) == nil {
		c.reviewAt = 4 * c.worked
	}
}

// timeTiles returns the generations a second that a board makes, once its quiet tiles are asleep.
func timeTiles(b board, duration time.Duration, w *watch) float64 {
	const warmUp = 4 // passes
	var done int64
	began := w.clock()
	for pass := 1; pass <= warmUp+2 || w.clock()-began < duration; pass++ {
		stepped, err := b.Step(math.MaxInt64)
		if err != nil || w.attend() != nil {
			return 0
		}
		if done += stepped; pass == warmUp {
			done, began = 0, w.clock()
		}
	}
	return float64(done) / (w.clock() - began).Seconds()
}

// escapeShortage tries the other engine after one has run out of memory, unless that just has too.
func (u *Universe) escapeShortage(ctx context.Context) bool {
	c := u.chooser
	if c.escaped || u.switchEngine(ctx) != nil {
		return false
	}
	c.escaped, c.reviewAt = true, 2*c.worked+tick
	return true
}

// switchEngine moves the cells to the other engine, or leaves them where they are and says why.
// For a moment both hold them, for which the memory limit has a quarter to spare.
func (u *Universe) switchEngine(ctx context.Context) (err error) {
	var next runner
	now, limit := u.runner.cells(), u.memory+min(u.memory/4, math.MaxInt64-u.memory)
	if old, ok := u.runner.(*treeRunner); ok {
		if old.memo.Bytes() > limit-u.memory {
			old.memo.Forget()
		}
		next, err = u.newFlatRunner(ctx, now)
	} else {
		// A third is for the memo's copy of the tree.
		next, err = u.newTreeRunner(ctx, now, (limit-u.plane().Bytes())/3*2)
	}
	if err == nil {
		u.runner.close()
		u.runner = next
		u.chooser.stintBegan, u.chooser.recent = u.chooser.worked, [2]lap{}
	}
	sysmem.ReleaseGarbage(u.memory)
	return err
}

func (u *Universe) plane() *tiles.Plane { return u.runner.(*flatRunner).board.(*tiles.Plane) }
