package parallel_test

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"lifebench/parallel"
)

func Example() {
	pool := parallel.NewPool(4)
	defer pool.Close()
	squares := make([]int, 6)
	pool.Run(len(squares), func(_, i int) { squares[i] = i * i })
	fmt.Println(squares)
	// Output: [0 1 4 9 16 25]
}

func TestEveryTaskRunsOnceAndWorkersDoNotOverlap(t *testing.T) {
	for _, workers := range []int{0, 1, 2, 3, 17} {
		pool := parallel.NewPool(workers)
		busy := make([]atomic.Bool, pool.Workers())
		for round := range 1000 {
			runs := make([]int, round%41)
			pool.Run(len(runs), func(worker, i int) {
				assert.False(t, busy[worker].Swap(true))
				runs[i]++
				busy[worker].Store(false)
			})
			for _, n := range runs {
				require.Equal(t, 1, n)
			}
		}
		pool.Close()
	}
}

func TestSleepingWorkersWakeAndRunTogether(t *testing.T) {
	const workers = 3
	pool := parallel.NewPool(workers)
	defer pool.Close()
	var finished atomic.Int32
	for range 3 {
		var arrived sync.WaitGroup
		arrived.Add(workers)
		pool.Run(workers, func(worker, _ int) {
			arrived.Done()
			arrived.Wait()
			time.Sleep(time.Duration(worker) * 2 * time.Millisecond) // sends the caller to sleep too
			finished.Add(1)
		})
		assert.EqualValues(t, workers, finished.Swap(0))
		time.Sleep(5 * time.Millisecond)
	}
}

func TestRunAllocatesNothing(t *testing.T) {
	pool := parallel.NewPool(2)
	defer pool.Close()
	task := func(int, int) {}
	assert.Zero(t, testing.AllocsPerRun(100, func() { pool.Run(8, task) }))
}

func TestRunAfterClose(t *testing.T) {
	pool := parallel.NewPool(2)
	pool.Run(2, func(int, int) {})
	pool.Close()
	pool.Close()
	sum := 0
	pool.Run(4, func(_, i int) { sum += i })
	assert.Equal(t, 6, sum)
}

func BenchmarkEmptyRound(b *testing.B) {
	pool := parallel.NewPool(2)
	defer pool.Close()
	task := func(int, int) {}
	for b.Loop() {
		pool.Run(2, task)
	}
}
