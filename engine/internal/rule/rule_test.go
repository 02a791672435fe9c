package rule

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var spelled = map[string]string{
	"B36/S23": "B36/S23", "b36s23": "B36/S23", "B36_S23": "B36/S23", "S23/B36": "B36/S23", "23/36": "B36/S23",
	"b63 / s32": "B36/S23", "B234": "B234/S", "B2/": "B2/S", "/2": "B2/S", "S012345678": "B/S012345678",
	"Life": "B3/S23", "LIFE:t30": "B3/S23:T30,30", "B3/S23:P1,7": "B3/S23:P1,7", "B3/S23:T0,0": "B3/S23",
}

var refused = map[string]string{
	"":                                 "unknown rule",
	"23":                               "unknown rule",
	"NoSuchRule":                       "unknown rule",
	"B9/S23":                           "9 neighbours",
	"B017/S1":                          "B0",
	"B2/S34H":                          "hexagonal",
	"B2/S013V":                         "von Neumann",
	"345/2/4":                          "Generations",
	"B3/S2-i34q":                       "isotropic",
	"R5,C0,M1,S34..58,B34..45,NM":      "Larger than Life",
	"B3/S23:":                          "unknown grid",
	"B3/S23:T-4,4":                     "unknown grid",
	"B3/S23:T0,16":                     "tubes",
	"B3/S23:T24+5,16":                  "shifted",
	"B3/S23:K24*,16":                   "Klein",
	"B3/S23:S24":                       "spheres",
	"B3/S23:T99999999999999999999,100": "at most",
}

func TestSpellings(t *testing.T) {
	for text, want := range spelled {
		r, err := Parse(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, r.String(), text)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, want := range refused {
		_, err := Parse(text)
		assert.ErrorContains(t, err, want, text)
	}
}

func FuzzParse(f *testing.F) {
	for text := range spelled {
		f.Add(text)
	}
	for text := range refused {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if r, err := Parse(text); err == nil {
			again, err := Parse(r.String())
			require.NoError(t, err)
			assert.Equal(t, r, again)
		}
	})
}
