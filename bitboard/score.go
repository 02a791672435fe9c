package bitboard

import (
	"lifebench/bitboard/internal/scorer"
)

// Scores returns the heuristic score of each cell for the side to move, and 0
// for an occupied cell. A score is the sum over the lines through the cell:
//
//	nothing on the line        1
//	one of the opponent's      2
//	one of mine                3
//	two of mine                4
//	two of the opponent's      5
//	three of the opponent's  100
//	stones of both             0
//
// A cell that completes a line of mine scores 1000 flat.
func (p Position) Scores() [64]int {
	return scorer.Scores(p.Stones(p.ToMove()), p.Stones(p.ToMove().Opponent()))
}

// ScorerMove returns the empty cell with the highest score, the lowest among
// equals, or NoCell if the game is finished.
func (p Position) ScorerMove() Cell {
	if p.Finished() {
		return NoCell
	}
	scores := p.Scores()
	return Cell(scorer.Best(&scores, p.Empty()))
}
