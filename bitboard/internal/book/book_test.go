package book

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"lifebench/bitboard"
	"lifebench/bitboard/internal/cube"
)

func TestTheBookIsProven(t *testing.T) {
	if testing.Short() {
		t.Skip("checks a million forcing sequences")
	}
	for i, p := range Proofs() {
		assert.Equal(t, []string{"", "1x"}[i], p.Position.Compact())
		assert.Equal(t, bitboard.X, p.Winner)
		require.NoError(t, p.Verify(t.Context(), runtime.GOMAXPROCS(0)))
	}
}

func TestLookupTurnsTheMoveWithThePosition(t *testing.T) {
	for _, e := range Proofs()[0].Entries[:50] {
		want := map[[2]uint64]bool{}
		for s := range cube.Symmetry(cube.NumSymmetries) {
			x, o := s.Apply(e.Position.Stones(bitboard.X)), s.Apply(e.Position.Stones(bitboard.O))
			cell, plies, ok := Lookup(x, o)
			require.True(t, ok)
			require.Equal(t, 1, plies%2)
			x, o, _ = cube.Canonical(x|cube.Bit(cell), o)
			want[[2]uint64{x, o}] = true
		}
		assert.Len(t, want, 1)
	}
}
