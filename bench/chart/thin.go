package chart

import (
	"cmp"
	"iter"
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/plot/plotter"
)

// columns is a little more than a chart has pixels across.
const columns = 1000

// thin places the samples, and keeps the first, lowest, highest and last of each
// column. A line through those looks like one through them all, spikes included.
func thin(samples iter.Seq2[*big.Int, *big.Int], x, y axis) (kept plotter.XYs) {
	const first, lowest, highest, last = 0, 1, 2, 3
	var picks plotter.XYs
	endColumn := func() {
		slices.SortStableFunc(picks, func(a, b plotter.XY) int { return cmp.Compare(a.X, b.X) })
		kept = append(kept, slices.Compact(picks)...)
	}
	left, right := x.ends()
	current := 0
	for generation, population := range samples {
		point := plotter.XY{X: x.place(generation), Y: y.place(population)}
		if math.IsInf(point.X, -1) {
			continue
		}
		if column := int((point.X - left) / (right - left) * columns); picks == nil || column != current {
			endColumn()
			current, picks = column, plotter.XYs{first: point, lowest: point, highest: point, last: point}
		}
		if point.Y < picks[lowest].Y {
			picks[lowest] = point
		}
		if point.Y > picks[highest].Y {
			picks[highest] = point
		}
		picks[last] = point
	}
	endColumn()
	return kept
}
