package main

import (
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"lifebench": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: map[string]func(*testscript.TestScript, bool, []string){
		// "exits CODE ARGS..." runs lifebench, and checks its exit code.
		"exits": func(ts *testscript.TestScript, _ bool, args []string) {
			if err := ts.Exec("lifebench", args[1:]...); err == nil || err.Error() != "exit status "+args[0] {
				ts.Fatalf("want exit status %s, got %v", args[0], err)
			}
		},
	}})
}

var counts = map[string]string{
	"0": "0", "1000": "1000", "010": "10", "1,000,000": "1000000", "1_000": "1000", "1e12": "1000000000000", "2.5E3": "2500",
	"1e23": "1" + strings.Repeat("0", 23), "2^100": "1267650600228229401496703205376", "10^3": "1000",
}

func TestParseCount(t *testing.T) {
	for text, want := range counts {
		count, err := parseCount(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, count.String())
	}
	for _, text := range []string{"", "-1", "1.5", "1.000", "1,5", "1.25e1", "0x10", "1/2", "2^2^99", "2^100001", "9^999999999", "1e99999"} {
		_, err := parseCount(text)
		assert.Error(t, err, text)
	}
}

func FuzzFlagValues(f *testing.F) {
	for text := range counts {
		f.Add(text)
	}
	f.Add("64x48")
	f.Add("-1,2,3,4")
	f.Fuzz(func(t *testing.T, text string) {
		if count, err := parseCount(text); err == nil {
			assert.GreaterOrEqual(t, count.Sign(), 0)
			assert.LessOrEqual(t, count.BitLen(), maxCountBits+1)
		}
		if s, err := parseSize(text); err == nil {
			assert.GreaterOrEqual(t, min(s.across, s.down), 0)
		}
		if region, err := parseRegion(text); err == nil {
			assert.Positive(t, region.Width.Sign()*region.Height.Sign())
		}
	})
}

func TestMeter(t *testing.T) {
	m := newMeter(new(strings.Builder), big.NewInt(100_000), 0)
	assert.Equal(t, "████████░░░░░░░░░░░░  40%  40,000 gens  10,000 gens/s  6s left", m.describe(reading{4 * time.Second, 40_000}))
	assert.Contains(t, m.describe(reading{8 * time.Second, 40_400}), "100 gens/s  9m56s left", "the recent rate")

	m = newMeter(new(strings.Builder), new(big.Int).Lsh(big.NewInt(1), 5000), time.Minute)
	assert.Contains(t, m.describe(reading{15 * time.Second, 0}), " 25%  0 gens  0.0 gens/s  45s left")
	m.timeLimit = 0
	assert.Contains(t, m.describe(reading{16 * time.Second, 10}), "years left")
}
