package bench

import (
	"flag"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"lifebench/engine"
	"lifebench/engine/library"
)

var (
	ownFile        = flag.String("pattern", "", "a pattern `file` for the benchmarks called own")
	ownGenerations = flag.Int64("gens", 1000, "the generations for those")
)

// Each iteration of these benchmarks is a round, which times every contestant once, in
// turn. They report medians over the rounds, of times and of ratios within a round.
type rounds map[string][]float64

func (r rounds) add(unit string, value float64) { r[unit] = append(r[unit], value) }

func (r rounds) report(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	for unit, values := range r {
		slices.Sort(values)
		b.ReportMetric((values[(len(values)-1)/2]+values[len(values)/2])/2, unit)
	}
}

// timeRun returns the seconds of stepping alone, and what came of it.
func timeRun(b testing.TB, start *engine.Pattern, generations int64, name string, threads int) (float64, *engine.Pattern) {
	u, err := engine.New(b.Context(), start, engine.Options{Engine: name, Threads: threads, Memory: memory})
	require.NoError(b, err)
	defer u.Close()
	began := time.Now()
	require.NoError(b, u.Advance(b.Context(), big.NewInt(generations), nil))
	return time.Since(began).Seconds(), u.Pattern()
}

// timeThreads times one thread and two, which must agree, and returns the first's result.
func (r rounds) timeThreads(b *testing.B, start *engine.Pattern, generations int64) (float64, *engine.Pattern) {
	name := "tiles"
	if strings.Contains(start.Rule().String(), ":") {
		name = "dense"
	}
	one, end := timeRun(b, start, generations, name, 1)
	two, sharedEnd := timeRun(b, start, generations, name, 2)
	require.Equal(b, end.Hash(), sharedEnd.Hash())
	r.add("s/1thread", one)
	r.add("x/2threads", one/two)
	return one, end
}

func soup(b testing.TB, side int) *engine.Pattern {
	p, err := library.Soup{Width: side, Height: side, Density: 0.5, Seed: 1}.Pattern()
	require.NoError(b, err)
	return p
}

func torus(b *testing.B, side int) *engine.Pattern {
	rule, err := engine.ParseRule(fmt.Sprintf("B3/S23:T%d", side))
	require.NoError(b, err)
	return soup(b, side).WithRule(rule)
}

func crossfire(b *testing.B, side int) *engine.Pattern {
	p, err := library.GunField{Columns: side, Rows: side, Layout: library.Crossfire}.Pattern()
	require.NoError(b, err)
	return p
}

// againstGolly times ours from one start and Golly from another, which may be the same.
func againstGolly(b *testing.B, ours, theirs *engine.Pattern, generations int64) {
	peer, results := newGolly(b, theirs), rounds{}
	for b.Loop() {
		loading, _ := peer.run(b, theirs.Generation().Int64(), 1)
		total, population := peer.run(b, theirs.Generation().Int64()+generations, generations)
		seconds, end := results.timeThreads(b, ours, generations)
		if ours == theirs {
			require.Equal(b, population.String(), end.Population().String())
		}
		results.add("s/golly", (total - loading).Seconds())
		results.add("x/golly", (total-loading).Seconds()/seconds)
	}
	results.report(b)
}

func BenchmarkGolly(b *testing.B) {
	same := func(b *testing.B, p *engine.Pattern, generations int64) { againstGolly(b, p, p, generations) }
	// Golly is much slower on a torus, so it gets the same soup on the plane.
	b.Run("torus4096", func(b *testing.B) { againstGolly(b, torus(b, 4096), soup(b, 4096), 1000) })
	b.Run("soup4096", func(b *testing.B) { same(b, soup(b, 4096), 1000) })
	b.Run("crossfire16", func(b *testing.B) { same(b, crossfire(b, 16), 8192) })
	b.Run("crossfire64", func(b *testing.B) { same(b, crossfire(b, 64), 2048) })
	b.Run("own", func(b *testing.B) {
		if *ownFile == "" {
			b.Skip("no -pattern")
		}
		same(b, load(b, *ownFile), *ownGenerations)
	})
}

// BenchmarkSharing sets two threads on one grid beside the most that this machine gives
// two cores: two grids at once, each with a thread of its own.
func BenchmarkSharing(b *testing.B) {
	const side, generations = 4096, 1000
	results := rounds{}
	for b.Loop() {
		one, _ := results.timeThreads(b, torus(b, side), generations)
		var apart [2]float64
		var both sync.WaitGroup
		for i := range apart {
			both.Go(func() { apart[i], _ = timeRun(b, torus(b, side), generations, "dense", 1) })
		}
		both.Wait()
		results.add("x/2grids", one/apart[0]+one/apart[1])
	}
	results.report(b)
}

// BenchmarkTorus sets the rate at each size beside the rate at 4096x4096.
func BenchmarkTorus(b *testing.B) {
	const yardstick, yardstickGenerations = 4096, 2000
	rate := func(side int, generations int64, seconds float64) float64 {
		return float64(side) * float64(side) * float64(generations) / seconds
	}
	for _, job := range []struct {
		side        int
		generations int64
	}{{64, 200_000}, {256, 80_000}, {512, 40_000}, {1024, 15_000}, {4096, 2000}, {16384, 240}, {65536, 48}} {
		b.Run(fmt.Sprint(job.side), func(b *testing.B) {
			results := rounds{}
			for b.Loop() {
				base, _ := timeRun(b, torus(b, yardstick), yardstickGenerations, "dense", 1)
				seconds, _ := results.timeThreads(b, torus(b, job.side), job.generations)
				results.add("Gcells/s", rate(job.side, job.generations, seconds)/1e9)
				results.add("x/4096", rate(job.side, job.generations, seconds)/rate(yardstick, yardstickGenerations, base))
			}
			results.report(b)
		})
	}
}
