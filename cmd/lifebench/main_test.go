package main

import (
	"io"
	"math/big"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"lifebench/engine/format"
	"lifebench/engine/library"
)

func TestMain(m *testing.M) {
	// The race detector would sleep for a second at the end of each of the many runs.
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0 "+os.Getenv("GORACE"))
	testscript.Main(m, map[string]func(){"lifebench": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: map[string]func(*testscript.TestScript, bool, []string){
		// "exits CODE ARGS..." runs lifebench, and checks its exit code.
		"exits": func(ts *testscript.TestScript, _ bool, args []string) {
			if err := ts.Exec("lifebench", args[1:]...); err == nil || err.Error() != "exit status "+args[0] {
				ts.Fatalf("want exit status %s, got %v", args[0], err)
			}
		},
		// "replace FILE OLD NEW COPY" writes a copy of a file, with some text replaced.
		"replace": func(ts *testscript.TestScript, _ bool, args []string) {
			before, after, found := strings.Cut(ts.ReadFile(args[0]), args[1])
			if !found {
				ts.Fatalf("%s does not hold %q", args[0], args[1])
			}
			ts.Check(os.WriteFile(ts.MkAbs(args[3]), []byte(before+args[2]+after), 0o600))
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
	after := func(seconds time.Duration, done int64) reading {
		return reading{seconds * time.Second, big.NewInt(done)}
	}
	twoTo := func(exponent uint) *big.Int { return new(big.Int).Lsh(one, exponent) }

	m := newMeter(io.Discard, new(big.Int), big.NewInt(100_000), 0)
	assert.Equal(t, "████████░░░░░░░░░░░░  40%  40,000 gens  10,000 gens/s  6s left", m.describe(after(4, 40_000), false))
	assert.Contains(t, m.describe(after(8, 40_400), false), "100 gens/s  9m56s left", "the recent rate")

	m = newMeter(io.Discard, big.NewInt(50_000), big.NewInt(100_000), 0)
	assert.Contains(t, m.describe(after(1, 60_000), false), "60%  60,000 gens  10,000 gens/s  4s left", "resumed")

	m = newMeter(io.Discard, new(big.Int), twoTo(5000), time.Minute)
	assert.Contains(t, m.describe(after(15, 0), false), " 25%  0 gens  0.0 gens/s  45s left")
	m.timeLimit = 0
	assert.Contains(t, m.describe(after(16, 10), false), "years left")
	assert.Contains(t, m.describe(after(17, 4e9), true), "0%  4.00e9 gens  235,294,117 gens/s  unknown time left")
	assert.Contains(t, m.describe(reading{20 * time.Second, twoTo(4998)}, true), "25%  3.53e1504 gens  1.77e1503 gens/s  at most 1m0s left")
}

func TestACostlyResultIsNotLostToItsFormat(t *testing.T) {
	huge, err := library.GunField{Columns: 8192, Rows: 8192}.Pattern()
	require.NoError(t, err)
	out, cmd := &output{path: filepath.Join(t.TempDir(), "huge.rle")}, runCommand()
	cmd.SetErr(io.Discard)

	require.ErrorIs(t, out.write(cmd, huge, false), format.ErrTooLarge)
	assert.NoFileExists(t, out.path+".mc")
	require.ErrorIs(t, out.write(cmd, huge, true), format.ErrTooLarge)
	assert.FileExists(t, out.path+".mc")
	assert.NoFileExists(t, out.path)
	assert.ErrorContains(t, out.write(cmd, huge, true), "exists")
}
