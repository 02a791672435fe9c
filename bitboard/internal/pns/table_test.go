package pns

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"lifebench/bitboard/internal/forcing"
)

func TestASolvedRecordIsNeverReplacedByItsOwnNode(t *testing.T) {
	var b bucket
	k := makeKey(0, 0, false) // all zeros, like an empty slot
	_, ok := b.load(k)
	require.False(t, ok)
	open := record{numbers: numbers{2, 3}, moves: 6, work: 1, plies: 4, partial: true, tried: neverAgain}
	solved := record{numbers: succeeded, moves: 2, work: 9, plies: 7}
	for _, step := range [][2]record{{open, open}, {solved, solved}, {open, solved}} {
		b.store(k, &step[0])
		got, _ := b.load(k)
		assert.Equal(t, step[1], got)
	}
	_, ok = b.load(makeKey(0, 0, true))
	assert.False(t, ok)
}

func TestTablesGrowToTheirLimitAndKeepTheirRecords(t *testing.T) {
	const memory = 20 << 20
	e := NewEngine(memory, Quickest, nil)
	small, w, b := e.tables.Load().nodes, e.NewWorker(), forcing.NewBoard(0, 2)
	for e.tables.Load().nodes == small {
		require.False(t, w.Search(&b, false, Slice).Solved)
	}
	large, root := e.tables.Load().nodes, newNode(&b, false)
	r, ok := large.bucket(root.key.hash()).load(root.key)
	require.True(t, ok)
	assert.Greater(t, r.work, uint32(Slice))
	assert.LessOrEqual(t, (small.bytes()+large.bytes())*5/4, int64(memory))
	assert.Greater(t, large.bytes()*growthFactor, e.mostBytes)
}
