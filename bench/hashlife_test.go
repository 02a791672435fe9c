package bench

import (
	"testing"

	"github.com/stretchr/testify/require"

	"lifebench/engine"
	"lifebench/engine/library"
)

// againstHashLife times Golly's HashLife, in one step, then ours on one thread and two, then auto.
func againstHashLife(b *testing.B, start *engine.Pattern, generations int64) {
	peer, results := findGolly(b, save(b, start, "start.mc")).hashLife(), rounds{}
	for b.Loop() {
		loading, _ := peer.run(b, start.Generation().Int64(), 1)
		total, population := peer.run(b, start.Generation().Int64()+generations, generations)
		theirs := (total - loading).Seconds()
		ours := func(name string, threads int) float64 {
			seconds, end := timeRun(b, start, generations, name, threads)
			require.Equal(b, population.String(), end.Population().String())
			return seconds
		}
		one, two, auto := ours("hashlife", 1), ours("hashlife", 2), ours("auto", 2)
		results.add("s/golly", theirs)
		results.add("x/1thread", theirs/one)
		results.add("x/2threads", theirs/two)
		results.add("x/auto", theirs/auto)
	}
	results.report(b)
}

func BenchmarkHashLife(b *testing.B) {
	b.Run("crossfire16", func(b *testing.B) { againstHashLife(b, crossfire(b, 16), 2048) })
	for name, side := range map[string]int{"lanes32": 32, "lanes100": 100} {
		b.Run(name, func(b *testing.B) {
			field, err := library.GunField{Columns: side, Rows: side, Seed: new(uint64(1))}.Pattern()
			require.NoError(b, err)
			againstHashLife(b, field, 1<<40)
		})
	}
	for _, job := range []struct {
		file string
		bits int // of the generations
	}{
		{"metapixel-p216-gun.mc.gz", 20}, {"metapixel-galaxy.mc.gz", 20}, {"jagged.mc", 22}, {"catacryst.mc", 24},
		{"metacatacryst.mc", 32}, {"gotts-dots.mc", 34}, {"unlimited-novelty.mc", 18}, {"broken-lines.mc", 20},
		{"hexadecimal.mc.gz", 16}, {"loafer-gun-p8388608-linear.mc.gz", 16},
	} {
		b.Run(job.file, func(b *testing.B) { againstHashLife(b, load(b, debianPatterns+"/HashLife/"+job.file), 1<<job.bits) })
	}
	b.Run("own", func(b *testing.B) {
		if *ownFile == "" {
			b.Skip("no -pattern")
		}
		againstHashLife(b, load(b, *ownFile), *ownGenerations)
	})
}
