package engine

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"sync/atomic"
	"time"
)

// Progress is a report from [Universe.Advance].
type Progress struct {
	// Done is how many of the generations asked for are complete.
	Done *big.Int
}

const reportEvery = 50 * time.Millisecond

// Advance runs the universe for exactly the given number of generations.
//
// If ctx ends or memory runs out first, it returns an error that wraps ctx.Err() or
// [ErrMemory]. The universe is then whole, at the generation that Generation returns.
//
// Unless it is nil, progress is called some twenty times a second, on the calling
// goroutine. It may read the universe, but not change it.
func (u *Universe) Advance(ctx context.Context, generations *big.Int, progress func(Progress)) error {
	if generations.Sign() < 0 {
		return errors.New("cannot advance by a negative number of generations")
	}
	goal := new(big.Int).Add(u.generation, generations)

	// A pass can take less time than reading the clock does, so a timer raises a flag.
	var reportDue atomic.Bool
	var timer *time.Timer
	if progress != nil {
		timer = time.AfterFunc(reportEvery, func() { reportDue.Store(true) })
		defer timer.Stop()
	}

	for left := new(big.Int).Set(generations); left.Sign() > 0; left.Sub(goal, u.generation) {
		if reportDue.Swap(false) {
			progress(Progress{Done: new(big.Int).Sub(generations, left)})
			timer.Reset(reportEvery)
		}
		if period := big.NewInt(u.board.Period()); period.Sign() > 0 && left.Cmp(period) >= 0 {
			u.generation.Sub(goal, left.Mod(left, period))
			continue
		}
		most := int64(math.MaxInt64)
		if left.IsInt64() {
			most = left.Int64()
		}
		done, err := u.stepUntil(ctx, most, &reportDue)
		u.generation.Add(u.generation, big.NewInt(done))
		if err != nil {
			return fmt.Errorf("stopped at generation %v: %w", u.generation, err)
		}
	}
	return nil
}

// stepUntil makes passes until most generations are done, a report is due, or the board repeats.
func (u *Universe) stepUntil(ctx context.Context, most int64, reportDue *atomic.Bool) (done int64, err error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	if err := u.own(); err != nil {
		return 0, err
	}
	for {
		stepped, err := u.board.Step(most - done)
		done += stepped
		if err != nil || done == most || reportDue.Load() || ctx.Err() != nil || u.board.Period() != 0 {
			return done, err
		}
	}
}
