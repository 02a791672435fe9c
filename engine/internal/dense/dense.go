// Package dense runs bounded grids, at about one bit a cell. It may import kernel,
// cells, rule and parallel, and no other engine.
//
// The grid is cut into stripes of rows. A pass first gives every stripe a halo, a
// copy of the rows above and below it, and then advances each stripe by as many
// generations as the halo is deep, with no further meeting between threads.
//
// Cells are addressed from the grid's top-left corner.
package dense

import (
	"fmt"

	"lifebench/engine/internal/cells"
	"lifebench/engine/internal/kernel"
	"lifebench/engine/internal/rule"
	"lifebench/internal/sysmem"
	"lifebench/parallel"
)

// A Grid is a bounded plane or a torus. Many goroutines may read it, or one change it.
type Grid struct {
	width, height int
	wraps         bool
	kernel        *kernel.Kernel
	layout        *kernel.Layout
	pool          *parallel.Pool
	plan          plan
	stripes       []stripe

	// The pass under way, and its two rounds, made once so that passes allocate nothing.
	depth                 int
	fillTask, advanceTask func(worker, stripe int)
}

// New returns a grid that holds start, whose (0, 0) is the grid's top-left corner
// and whose cells all lie on the grid.
func New(start cells.Set, shape rule.Grid, k *kernel.Kernel, pool *parallel.Pool, budget int64) (*Grid, error) {
	g := &Grid{width: shape.Width, height: shape.Height, wraps: shape.Topology == rule.Torus, kernel: k, pool: pool}
	g.layout = k.NewLayout(g.width, g.wraps)
	g.plan = newPlan(g.layout.Words(), g.height, pool.Workers())
	if err := g.allocate(budget); err != nil {
		return nil, err
	}
	g.fillTask = func(_, i int) { g.fillHalo(&g.stripes[i]) }
	g.advanceTask = func(_, i int) { g.advanceStripe(&g.stripes[i]) }
	pool.Run(len(g.stripes), func(_, i int) { g.load(&g.stripes[i], start) })
	return g, nil
}

func (g *Grid) allocate(budget int64) error {
	count, words, spare := g.plan.stripes, g.layout.Words(), spareRows(g.plan.depth)
	if need := 8 * float64(words) * (float64(g.height) + float64(count*spare)); need > float64(budget) {
		return sysmem.Shortage(fmt.Sprintf("a %dx%d grid needs", g.width, g.height), need, budget)
	}
	memory := sysmem.Alloc[uint64](words * (g.height + count*spare))
	for i := range count {
		first, end := g.firstRowOf(i), g.firstRowOf(i+1)
		size := words * (end - first + spare)
		g.stripes = append(g.stripes, newStripe(memory[:size], words, first, end-first, g.plan.depth))
		memory = memory[size:]
	}
	return nil
}

func (g *Grid) firstRowOf(stripe int) int {
	count := int64(g.plan.stripes)
	return int((int64(stripe)*int64(g.height) + count - 1) / count)
}

// row returns row y of the grid.
func (g *Grid) row(y int) []uint64 {
	s := &g.stripes[0]
	if len(g.stripes) > 1 {
		s = &g.stripes[int64(y)*int64(len(g.stripes))/int64(g.height)]
	}
	return s.row(y - s.first)
}

// Step makes one pass, of at least one generation and at most the given number,
// and returns how many it made.
func (g *Grid) Step(most int64) (int64, error) {
	g.depth = int(min(most, int64(g.plan.depth)))
	g.pool.Run(len(g.stripes), g.fillTask)
	g.pool.Run(len(g.stripes), g.advanceTask)
	return int64(g.depth), nil
}

// Period returns 0: a grid does not notice when it repeats.
func (g *Grid) Period() int64 { return 0 }
