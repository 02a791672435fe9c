package game

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzDecode(f *testing.F) {
	f.Add("\ufeff" + `{"format": 1, "moves": "1,0,0 21", "side": "X", "level": "Hard"}`)
	f.Fuzz(func(t *testing.T, text string) {
		if g, err := decode(strings.NewReader(text)); err == nil {
			require.Len(t, g.moves, 64-strings.Count(g.position().String(), "."))
		}
	})
}
