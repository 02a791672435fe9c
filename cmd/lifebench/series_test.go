package main

import (
	"math/big"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"lifebench/engine"
)

func TestSchedule(t *testing.T) {
	for every, due := range map[string][]int64{"1": {10, 11, 12}, "7": {10, 17, 24, 31}, "X2": {10, 11, 12, 14, 18, 26, 42}} {
		s, err := parseSchedule(every)
		require.NoError(t, err)
		s.start = big.NewInt(due[0])
		last := due[len(due)-1]
		for generation := due[0]; generation <= last; generation++ {
			next, _ := slices.BinarySearch(due, generation)
			assert.Equal(t, due[next], s.from(big.NewInt(generation)).Int64(), every)
			assert.EqualValues(t, len(due)-next, s.count(big.NewInt(generation), big.NewInt(last)).Int64(), every)
		}
	}
}

func TestTheRowLimitStopsARun(t *testing.T) {
	universe, err := engine.New(t.Context(), new(engine.Pattern), engine.Options{})
	require.NoError(t, err)
	defer universe.Close()
	s := &series{schedule: &schedule{start: new(big.Int), step: one}}
	j := &job{cmd: runCommand(), universe: universe, start: new(big.Int), goal: big.NewInt(9), checkpoint: new(checkpoint), series: s}
	j.cmd.SetContext(t.Context())
	require.NoError(t, s.open(j.cmd, universe, false))
	defer s.close()
	s.table.rows = maxRows - 2
	assert.ErrorContains(t, j.advance(0), "stopped at generation 2: the limit is 10,000,000 rows")
}
