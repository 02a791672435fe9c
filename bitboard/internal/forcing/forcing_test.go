package forcing

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"lifebench/bitboard/internal/cube"
	"lifebench/bitboard/internal/reference"
)

func TestPlayAgreesWithNewBoard(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		mover, waiter := reference.Position(random, random.IntN(45), 2)
		b := NewBoard(mover, waiter)
		require.Equal(t, reference.Threats(mover, waiter), b.Mover.Threats())
		for _, move := range reference.Cells(b.Empty() &^ b.Mover.Threats()) {
			require.Equal(t, NewBoard(waiter, mover|move), b.Play(cube.First(move)))
		}
	}
}

func TestSequencesAgreeWithThePlainSearch(t *testing.T) {
	random, finder, found := rand.New(rand.NewPCG(2, 2)), new(Finder), map[bool]int{}
	for range 3000 {
		mover, waiter := reference.Position(random, 34+random.IntN(16), random.IntN(2))
		b := NewBoard(mover, waiter)
		want := reference.Forces(mover, waiter, cube.NumCells)
		found[want]++
		if quick, ok := finder.Quick(&b); ok {
			require.True(t, reference.Forces(mover, waiter, quick.Plies))
		}
		win, ok := finder.Shortest(&b)
		require.Equal(t, want, ok, "%#x %#x", mover, waiter)
		if ok {
			require.True(t, reference.Forces(mover, waiter, win.Plies))
			require.False(t, reference.Forces(mover, waiter, win.Plies-2))
		}
	}
	assert.Greater(t, min(found[true], found[false]), 50)
}

func TestEveryMoveLeftOutOfTheDefencesLoses(t *testing.T) {
	random, finder, refuted := rand.New(rand.NewPCG(3, 3)), new(Finder), 0
	for range 300 {
		mover, waiter := reference.Position(random, 8+random.IntN(36), 0)
		b := NewBoard(mover, waiter)
		d := finder.Threatened(&b, b.Empty())
		finder.Check(&b, &d, cube.NumCells)
		for _, move := range reference.Cells(b.Empty() &^ d.Safe) {
			next := b.Play(cube.First(move))
			finder.stopAt = finder.Nodes + shortestNodes
			_, ok := finder.find(&next, true, d.Plies/2)
			require.True(t, ok, "%#x %#x, move %d", mover, waiter, cube.First(move))
			refuted++
		}
	}
	assert.Greater(t, refuted, 1000)
}

func TestWorthwhileMovesKeepTheValue(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 100 {
		mover, waiter := reference.Balanced(random, 54)
		b, plain, best := NewBoard(mover, waiter), reference.Exhaustive{}, -1
		for _, move := range reference.Cells(b.Worthwhile()) {
			best = max(best, -plain.Value(waiter, mover|move))
		}
		if b.Mover.Threats() == 0 {
			require.Equal(t, plain.Value(mover, waiter), best, "%#x %#x", mover, waiter)
		}
	}
}

func BenchmarkQuick(b *testing.B) {
	random, finder := rand.New(rand.NewPCG(5, 5)), new(Finder)
	boards := make([]Board, 4096)
	for i := range boards {
		boards[i] = NewBoard(reference.Position(random, 14, 0))
	}
	for i := 0; b.Loop(); i++ {
		finder.Quick(&boards[i%len(boards)])
	}
}
