package pns

import "sync/atomic"

const busyBits = 14

// busyNodes counts the threads inside each node, by hash. Threads all start at
// the root and share one table; they spread out by treating a busy child as
// less promising. A collision only changes the order of the search.
type busyNodes [1 << busyBits]atomic.Int32

func (b *busyNodes) enter(hash uint64) { b[hash>>(64-busyBits)].Add(1) }
func (b *busyNodes) leave(hash uint64) { b[hash>>(64-busyBits)].Add(-1) }

func (b *busyNodes) count(hash uint64) float32 { return float32(b[hash>>(64-busyBits)].Load()) }

// crowding is how much worse each thread makes a child look. Where the side to
// move seems to fail, every child needs solving, so threads part. Where it
// seems to succeed, one child is enough, so they stay together.
func crowding(r *record) float32 {
	const apart, together = 100, 0.2
	if r.fail < r.succeed {
		return apart
	}
	return together
}
