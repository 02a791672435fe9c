package main

import (
	"fmt"
	"io"
	"math"
	"math/big"
	"time"

	"github.com/dustin/go-humanize"

	"lifebench/cmd/internal/progress"
	"lifebench/engine"
)

// rateWindow is about how far back the rate looks. A growing pattern slows down, so
// the average since the start would promise too early an end.
const rateWindow = 3 * time.Second

// A meter shows a run's progress, rate and time left.
type meter struct {
	line      *progress.Line
	goal      float64
	timeLimit time.Duration
	began     time.Time
	// The rate is measured from older, which recent replaces when that has aged.
	older, recent reading
}

type reading struct {
	at   time.Duration
	done float64
}

func newMeter(w io.Writer, goal *big.Int, timeLimit time.Duration) *meter {
	m := &meter{line: progress.New(w), timeLimit: timeLimit, began: time.Now()}
	m.goal, _ = goal.Float64()
	return m
}

func (m *meter) report(p engine.Progress) {
	m.line.Show(func() string {
		done, _ := p.Done.Float64()
		return m.describe(reading{time.Since(m.began), done})
	})
}

func (m *meter) describe(now reading) string {
	if now.at-m.recent.at > rateWindow {
		m.older, m.recent = m.recent, now
	}
	rate := (now.done - m.older.done) / (now.at - m.older.at).Seconds()
	fraction, secondsLeft := now.done/m.goal, (m.goal-now.done)/rate
	if m.timeLimit > 0 {
		fraction = max(fraction, now.at.Seconds()/m.timeLimit.Seconds())
		secondsLeft = min(secondsLeft, max((m.timeLimit-now.at).Seconds(), 0))
	}
	return fmt.Sprintf("%s  %s gens  %s gens/s  %s left", progress.Bar(fraction),
		humanize.Commaf(now.done), humanize.CommafWithDigits(rate, decimalsFor(rate)), roughTime(secondsLeft))
}

func decimalsFor(rate float64) int {
	if rate < 100 {
		return 1
	}
	return 0
}

func roughTime(seconds float64) string {
	const day = 24 * 60 * 60
	switch {
	case seconds < 2*day:
		return (time.Duration(math.Ceil(seconds)) * time.Second).String()
	case seconds < 1000*day:
		return fmt.Sprintf("%.0f days", seconds/day)
	default:
		return "years"
	}
}
