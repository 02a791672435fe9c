package solver

import (
	"lifebench/bitboard"
	"lifebench/bitboard/internal/alphabeta"
	"lifebench/bitboard/internal/cube"
	"lifebench/bitboard/internal/forcing"
	"lifebench/bitboard/internal/pns"
)

// forcedLine returns a move and the blocks that must follow it.
func forcedLine(p bitboard.Position, cell int) (line []bitboard.Cell) {
	for {
		p, line = after(p, cell), append(line, bitboard.Cell(cell))
		threats := p.Threats(p.ToMove().Opponent())
		if p.Finished() || threats == 0 || p.Threats(p.ToMove()) != 0 {
			return line
		}
		cell = cube.First(threats)
	}
}

// decisiveLine plays out a proven win or loss, and returns a bound on its length.
func (s *Solver) decisiveLine(p bitboard.Position, t *task) (line []bitboard.Cell, plies int) {
	plies = t.outcome.Plies
	for winning := t.outcome.Value() == Win; !p.Finished(); winning = !winning {
		b := boardOf(p)
		var cell int
		switch empty := cube.Count(p.Empty()); {
		case empty <= endingCells:
			cell = s.alphabeta.Best(&b, p.Empty(), alphabeta.Limits{Depth: empty}).Move
		case !winning:
			var longest int
			if cell, longest = s.stubbornMove(&b); len(line) == 0 {
				plies = min(plies, longest)
			}
		default:
			if win, ok := s.shortestSequence(&b); ok && (len(line) > 0 || win.Plies <= plies) {
				if cell = win.Move; len(line) == 0 {
					plies = win.Plies
				}
			} else if len(line) == 0 {
				cell = t.move
			} else if answer := s.recall(&b); answer.Wins {
				cell = answer.Move
			} else {
				return line, max(plies, len(line))
			}
		}
		p, line = after(p, cell), append(line, bitboard.Cell(cell))
	}
	return line, max(plies, len(line))
}

// shortestSequence shortens a sequence if the quick search finds one.
func (s *Solver) shortestSequence(b *forcing.Board) (forcing.Win, bool) {
	finder := s.workers[0].Finder()
	if _, ok := finder.Quick(b); !ok {
		return forcing.Win{}, false
	}
	return finder.Shortest(b)
}

// recallSlices bounds the search for an answer that the table should still hold.
const recallSlices = 8

func (s *Solver) recall(b *forcing.Board) (answer pns.Answer) {
	for i := 0; i < recallSlices && !answer.Solved; i++ {
		answer = s.workers[0].Search(b, true, pns.Slice)
	}
	return answer
}

// stubbornMove returns the move that loses most slowly, and a bound on the
// length of the loss after any move.
func (s *Solver) stubbornMove(b *forcing.Board) (cell, plies int) {
	moves := b.Worthwhile()
	if threats := b.Waiter.Threats(); threats != 0 {
		moves = threats
	}
	finder := s.workers[0].Finder()
	d := finder.Threatened(b, moves)
	finder.Check(b, &d, cube.NumCells)
	if d.Safe != 0 { // a defence that leaves no forcing sequence is the harder to beat
		cell, plies = slowest(b, d.Safe, func(next *forcing.Board, _ int) int {
			if answer := s.workers[0].Search(next, true, pns.Slice/8); answer.Wins {
				return answer.Plies
			}
			return cube.NumCells
		})
		return cell, max(plies, d.Plies)
	}
	return slowest(b, moves, func(next *forcing.Board, toBeat int) int {
		win, ok := finder.Quick(next)
		if !ok { // refuted by another move's sequence
			return d.Plies - 1
		}
		if win.Plies > toBeat {
			win = finder.Shorten(next, win)
		}
		return win.Plies
	})
}

// slowest returns the move after which the opponent's win is longest, and its
// length with that move. A length of at most toBeat need not be exact.
func slowest(b *forcing.Board, moves uint64, length func(next *forcing.Board, toBeat int) int) (cell, plies int) {
	for ; moves != 0; moves &= moves - 1 {
		next := b.Play(cube.First(moves))
		if n := length(&next, plies-1) + 1; n > plies {
			cell, plies = cube.First(moves), n
		}
	}
	return cell, plies
}

// ForcingSequence returns a shortest win for the side to move in which each of
// its moves makes three in a line, with the forced replies. It returns nil if
// there is none among the first eight million positions, which is nearly always all.
func (s *Solver) ForcingSequence(p bitboard.Position) (line []bitboard.Cell) {
	for attacker := p.ToMove(); !p.Finished(); {
		cell := cube.First(p.Threats(attacker))
		if p.ToMove() == attacker {
			b := boardOf(p)
			win, ok := s.workers[0].Finder().Shortest(&b)
			if !ok {
				return nil
			}
			cell = win.Move
		}
		p, line = after(p, cell), append(line, bitboard.Cell(cell))
	}
	return line
}
