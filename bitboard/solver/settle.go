package solver

import (
	"context"
	"math"
	"sync"

	"lifebench/bitboard"
	"lifebench/bitboard/internal/alphabeta"
	"lifebench/bitboard/internal/cube"
	"lifebench/bitboard/internal/forcing"
	"lifebench/bitboard/internal/pns"
)

// The two questions about a position.
const (
	moverWins = iota
	waiterWins
)

// A task is a position to be valued.
type task struct {
	board    forcing.Board
	answered [2]bool
	spent    [2]uint64 // the work given to each question
	urgency  uint64    // its share of the work, against other tasks
	outcome  Outcome
	move     int // reaches outcome.AtLeast if that is a draw or a win, else -1
}

// endingCells is the most empty cells at which alpha-beta takes over. It finds
// the shortest win and the longest loss, there within a few milliseconds.
const endingCells = 12

// newTask values at once what is finished or nearly so.
func (s *Solver) newTask(p bitboard.Position) *task {
	t := &task{outcome: Outcome{AtLeast: Loss, AtMost: Win}, move: -1, urgency: 1}
	if _, won := p.Winner(); won {
		t.outcome = exactly(Loss, 0)
		return t
	}
	t.board = boardOf(p)
	switch empty := cube.Count(p.Empty()); {
	case empty == 0:
		t.outcome = exactly(Draw, 0)
	case empty <= endingCells:
		best := s.alphabeta.Best(&t.board, p.Empty(), alphabeta.Limits{Depth: empty})
		t.outcome, t.move = exactly(Draw, 0), best.Move
		if best.Score > 0 {
			t.outcome = exactly(Win, best.Plies)
		} else if best.Score < 0 {
			t.outcome = exactly(Loss, best.Plies)
		}
	}
	return t
}

func (t *task) done() bool { return t.outcome.Value() != Unknown }

// favour returns how many times more work "mover wins" gets than "waiter wins".
// The side with more open lines is the likelier to win, and if it does, the other
// question need not be answered.
func favour(b *forcing.Board) float64 {
	const tempo, most = 3, 6
	potential := func(s *forcing.Side) int { return s.Ones.Len() + 3*s.Twos.Len() }
	lead := potential(&b.Mover) + tempo - potential(&b.Waiter)
	return min(max(math.Exp2(float64(lead)/2), 1.0/most), most)
}

// nextSlice picks a question and an amount of work. Slices start small, so that
// easy positions are answered before a whole slice is spent on the wrong question.
func (t *task) nextSlice() (question int, work uint64) {
	behind := float64(t.spent[waiterWins])*favour(&t.board) < float64(t.spent[moverWins])
	if t.answered[moverWins] || !t.answered[waiterWins] && behind {
		question = waiterWins
	}
	work = min(pns.Slice, pns.Slice/32+t.spent[question]/2)
	t.spent[question] += work
	return question, work
}

func (t *task) record(question int, a pns.Answer) {
	if t.done() || t.answered[question] {
		return
	}
	switch t.answered[question] = a.Solved; {
	case !a.Solved:
	case question == moverWins && a.Wins:
		t.outcome, t.move = exactly(Win, a.Plies), a.Move
	case question == moverWins:
		t.outcome.AtMost = Draw
	case a.Wins:
		t.outcome = exactly(Loss, a.Plies)
	default:
		t.outcome.AtLeast, t.move = Draw, a.Move
	}
}

// A schedule hands out slices of work, always for the task that has had least.
type schedule struct {
	mu      sync.Mutex
	tasks   []*task
	settled func(index int) // called under the lock
	nodes   uint64
}

// step runs one slice, or returns false if all tasks are done.
func (s *schedule) step(w *pns.Worker) bool {
	s.mu.Lock()
	index, least := -1, ^uint64(0)
	for i, t := range s.tasks {
		if spent := (t.spent[moverWins] + t.spent[waiterWins]) / t.urgency; !t.done() && spent < least {
			index, least = i, spent
		}
	}
	if index < 0 {
		s.mu.Unlock()
		return false
	}
	t := s.tasks[index]
	question, work := t.nextSlice()
	s.mu.Unlock()

	nodes := w.Nodes()
	answer := w.Search(&t.board, question == moverWins, work)

	s.mu.Lock()
	defer s.mu.Unlock()
	s.nodes += w.Nodes() - nodes
	wasDone := t.done()
	if t.record(question, answer); t.done() && !wasDone && s.settled != nil {
		s.settled(index)
	}
	return true
}

// soloSlices run before any other thread starts, and whatever the time limit.
// Most positions need no more.
const soloSlices = 4

// settle works on the tasks until all are valued or ctx ends.
func (s *Solver) settle(ctx context.Context, tasks []*task, settled func(index int)) {
	work := &schedule{tasks: tasks, settled: settled, nodes: s.nodes()}
	for range soloSlices {
		if !work.step(s.workers[0]) {
			return
		}
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		var group sync.WaitGroup
		for _, w := range s.workers {
			group.Go(func() {
				for more := true; more && ctx.Err() == nil; {
					more = work.step(w)
				}
			})
		}
		group.Wait()
	}()
	s.wait(done, func() Progress {
		work.mu.Lock()
		defer work.mu.Unlock()
		return Progress{Nodes: work.nodes}
	})
}
