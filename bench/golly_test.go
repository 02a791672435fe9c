package bench

import (
	"bytes"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"lifebench/engine"
	"lifebench/engine/format"
)

// A golly runs bgolly's QuickLife on one pattern.
type golly struct{ program, file string }

func findGolly(tb testing.TB, file string) golly {
	program, err := exec.LookPath("bgolly")
	if err != nil {
		tb.Skip("bgolly is not on PATH; Debian's golly package has it")
	}
	return golly{program, file}
}

func newGolly(tb testing.TB, p *engine.Pattern) golly {
	var rle bytes.Buffer
	require.NoError(tb, format.Format{}.Write(&rle, p))
	file := filepath.Join(tb.TempDir(), "start.rle")
	require.NoError(tb, os.WriteFile(file, rle.Bytes(), 0o600))
	return findGolly(tb, file)
}

var populationLine = regexp.MustCompile(`(?m)^[\d,]+: ([\d,]+)\s*$`)

// run goes on to a generation, counting the population after each step. It returns the
// time for loading and stepping, and the last count. Bounded grids need steps of 1.
func (g golly) run(tb testing.TB, generation, step int64) (time.Duration, *big.Int) {
	began := time.Now()
	output, err := exec.CommandContext(tb.Context(), g.program, "-a", "QuickLife",
		"-m", strconv.FormatInt(generation, 10), "-i", strconv.FormatInt(step, 10), g.file).CombinedOutput()
	elapsed := time.Since(began)
	require.NoError(tb, err, "%s", output)
	lines := populationLine.FindAllSubmatch(output, -1)
	require.NotEmpty(tb, lines, "%s", output)
	population, _ := new(big.Int).SetString(strings.ReplaceAll(string(lines[len(lines)-1][1]), ",", ""), 10)
	return elapsed, population
}
