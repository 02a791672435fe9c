package main

import (
	"fmt"
	"io"
	"math"
	"math/big"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"lifebench/cmd/internal/progress"
)

// rateWindow is about how far back the rate looks. A growing pattern slows down, so
// the average since the start would promise too early an end.
const rateWindow = 3 * time.Second

// A meter shows a run's progress, rate and time left.
type meter struct {
	line      *progress.Line
	goal      *big.Int
	timeLimit time.Duration
	began     time.Time
	// The rate is measured from older, which recent replaces when that has aged.
	first, older, recent reading
}

type reading struct {
	at   time.Duration
	done *big.Int
}

// newMeter returns the meter of a job of goal generations, some of which may be done already.
func newMeter(w io.Writer, done, goal *big.Int, timeLimit time.Duration) *meter {
	first := reading{done: done}
	return &meter{line: progress.New(w), goal: goal, timeLimit: timeLimit, began: time.Now(), first: first, older: first, recent: first}
}

// show calls read only when a redraw is due.
func (m *meter) show(read func() (done *big.Int, speedsUp bool)) {
	m.line.Show(func() string {
		done, speedsUp := read()
		return m.describe(reading{time.Since(m.began), done}, speedsUp)
	})
}

// describe gives only a bound on the time left for a run that speeds up. Such a run
// moves in ever longer leaps, so its rate is taken from the start.
func (m *meter) describe(now reading, speedsUp bool) string {
	if now.at-m.recent.at > rateWindow {
		m.older, m.recent = m.recent, now
	}
	since := m.older
	if speedsUp {
		since = m.first
	}
	rate := difference(now.done, since.done)
	rate.Quo(rate, big.NewFloat((now.at - since.at).Seconds()))
	done := new(big.Float).SetInt(now.done)
	fraction, secondsLeft := ratio(done, new(big.Float).SetInt(m.goal)), ratio(difference(m.goal, now.done), rate)
	if m.timeLimit > 0 {
		fraction = max(fraction, now.at.Seconds()/m.timeLimit.Seconds())
		secondsLeft = min(secondsLeft, max((m.timeLimit-now.at).Seconds(), 0))
	}
	left := roughTime(secondsLeft) + " left"
	if speedsUp && secondsLeft < years {
		left = "at most " + left
	} else if speedsUp {
		left = "unknown time left"
	}
	return fmt.Sprintf("%s  %s gens  %s gens/s  %s", progress.Bar(fraction), shortCount(done), shortRate(rate), left)
}

func difference(a, b *big.Int) *big.Float { return new(big.Float).SetInt(new(big.Int).Sub(a, b)) }

func ratio(a, b *big.Float) float64 {
	if a.Sign() == 0 {
		return 0
	}
	quotient, _ := new(big.Float).SetPrec(64).Quo(a, b).Float64()
	return quotient
}

// shortCount writes a count in full only if that leaves room on a line.
func shortCount(count *big.Float) string {
	if small, _ := count.Float64(); small < 1e9 {
		return humanize.Commaf(math.Floor(small))
	}
	return strings.NewReplacer("e+0", "e", "e+", "e").Replace(new(big.Float).SetPrec(64).Set(count).Text('e', 2))
}

func shortRate(rate *big.Float) string {
	if small, _ := rate.Float64(); small < 100 {
		return fmt.Sprintf("%.1f", small)
	}
	return shortCount(rate)
}

// In seconds.
const (
	day   = 24 * 60 * 60
	years = 1000 * day
)

func roughTime(seconds float64) string {
	switch {
	case seconds < 2*day:
		return (time.Duration(math.Ceil(seconds)) * time.Second).String()
	case seconds < years:
		return fmt.Sprintf("%.0f days", seconds/day)
	default:
		return "years"
	}
}
