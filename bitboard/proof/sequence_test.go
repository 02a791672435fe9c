package proof

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"lifebench/bitboard/internal/reference"
)

func TestSequencesAgreeWithThePlainSearch(t *testing.T) {
	random, finder, found := rand.New(rand.NewPCG(1, 1)), &sequenceFinder{ctx: t.Context()}, map[bool]int{}
	for range 3000 {
		mine, theirs := reference.Position(random, 34+random.IntN(16), random.IntN(2))
		if reference.Threats(mine, theirs) == 0 {
			want := reference.Forces(mine, theirs, 64)
			require.Equal(t, want, finder.exists(mine, theirs), "%#x %#x", mine, theirs)
			found[want]++
		}
	}
	assert.Greater(t, min(found[true], found[false]), 50)
}
