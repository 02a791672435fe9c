package solver_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"lifebench/bitboard"
	"lifebench/bitboard/solver"
)

func TestTheMostStubbornMoveLastsLongestInTheTable(t *testing.T) {
	p, err := bitboard.Parse("o..o........x..o......x..xx..........xo...x.....o..x........o..o")
	require.NoError(t, err)
	a, moves := solver.New(solver.Options{Threads: 1, Memory: 64 << 20}).AnalyseMoves(t.Context(), p, nil)
	require.Equal(t, solver.Loss, a.Value())
	plies := map[bitboard.Cell]int{}
	for _, m := range moves {
		plies[m.Cell] = m.Plies
	}
	for _, m := range moves {
		assert.LessOrEqual(t, m.Plies, plies[a.Best])
	}
	for _, cell := range a.Line {
		p, err = p.Play(cell)
		require.NoError(t, err)
	}
	assert.True(t, p.Finished())
}
