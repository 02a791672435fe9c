package bench

import (
	"io/fs"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"lifebench/engine"
	"lifebench/engine/format"
)

// debianPatterns is where Debian's golly package keeps its collection.
const debianPatterns = "/usr/share/golly/Patterns"

// Every RLE file of Golly's gives Golly's population, or is refused for its rule.
func TestGollysOwnPatterns(t *testing.T) {
	if _, err := os.Stat(debianPatterns); err != nil || testing.Short() {
		t.Skip("needs Debian's golly package, and no -short")
	}
	const generations = 203
	compared := 0
	require.NoError(t, filepath.WalkDir(debianPatterns, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(strings.TrimSuffix(path, ".gz"), ".rle") {
			return err
		}
		file, err := os.Open(path)
		require.NoError(t, err)
		defer file.Close()
		reinterpreted := false
		p, err := format.Read(file, format.ReadOptions{Name: path, Notice: func(string) { reinterpreted = true }})
		if err != nil {
			assert.ErrorContains(t, err, `: rule "`)
		} else if !reinterpreted {
			_, want := findGolly(t, path).run(t, p.Generation().Int64()+generations, 1)
			u, err := engine.New(t.Context(), p, engine.Options{})
			require.NoError(t, err, path)
			defer u.Close()
			require.NoError(t, u.Advance(t.Context(), big.NewInt(generations), nil))
			assert.Equal(t, want.String(), u.Population().String(), path)
			compared++
		}
		return nil
	}))
	assert.Greater(t, compared, 140)
}

// What we write, Golly reads to the same population, also where the position matters.
func TestGollyRunsWhatWeWrite(t *testing.T) {
	for _, text := range []string{"B3/S23", "B3/S23:P91,70", "B3/S23:T67,64", "B3678/S34678:P64,65", "B25/S4"} {
		rule, err := engine.ParseRule(text)
		require.NoError(t, err)
		start := soup(t, 64).WithRule(rule)
		_, want := newGolly(t, start).run(t, 150, 1)
		_, end := timeRun(t, start, 150, "auto", 1)
		assert.Equal(t, want.String(), end.Population().String(), text)
	}
}

// Golly's HashLife gives our cells, from its own macrocell files and from ours.
func TestGollysHashLifePatterns(t *testing.T) {
	paths, _ := filepath.Glob(debianPatterns + "/HashLife/*.mc*")
	if len(paths) == 0 || testing.Short() {
		t.Skip("needs Debian's golly package, and no -short")
	}
	const generations = 3 << 11
	for _, path := range paths {
		if strings.Contains(path, "wolfram") {
			continue // not a B/S rule
		}
		start := load(t, path)
		_, end := timeRun(t, start, generations, "hashlife", 0)
		for _, file := range []string{path, save(t, start, "ours.mc")} {
			peer, out := findGolly(t, file).hashLife(), filepath.Join(t.TempDir(), "theirs.mc")
			peer.run(t, generations, generations, "-o", out)
			assert.Equal(t, end.Hash(), load(t, out).Hash(), path)
		}
	}
}
