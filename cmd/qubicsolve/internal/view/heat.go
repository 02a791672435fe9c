package view

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"

	"golang.org/x/term"

	"lifebench/bitboard"
)

// Colourful reports whether w is a terminal that wants colour.
func Colourful(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// heats run from cold to hot. The colours also get lighter, so they read without hue.
var heats = [...]struct{ shade, colour string }{
	{" ", "97;48;5;17"}, {"░", "97;48;5;25"}, {"▒", "30;48;5;37"}, {"▓", "30;48;5;149"}, {"█", "30;48;5;226"},
}

// HeatMap draws the score of each empty cell. Heat goes by a score's rank, so
// that one cell of 1000 does not leave all others cold.
func HeatMap(p bitboard.Position, colour bool) string {
	cells, scores := p.String(), p.Scores()
	ranked := []int{}
	for c, score := range scores {
		if cells[c] == '.' {
			ranked = append(ranked, score)
		}
	}
	slices.Sort(ranked)
	ranked = slices.Compact(ranked)
	width := max(4, len(strconv.Itoa(slices.Max(scores[:])))+1)
	return layers(width, func(c bitboard.Cell) string {
		if cells[c] != '.' {
			return fmt.Sprintf("%*c ", width-1, cells[c])
		}
		heat := heats[slices.Index(ranked, scores[c])*(len(heats)-1)/max(1, len(ranked)-1)]
		if colour {
			return fmt.Sprintf("\x1b[%sm%*d \x1b[0m", heat.colour, width-1, scores[c])
		}
		return fmt.Sprintf("%*d%s", width-1, scores[c], heat.shade)
	})
}
