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

func newGolly(tb testing.TB, p *engine.Pattern) golly {
	program, err := exec.LookPath("bgolly")
	if err != nil {
		tb.Skip("bgolly is not on PATH; Debian's golly package has it")
	}
	var rle bytes.Buffer
	require.NoError(tb, format.Format{}.Write(&rle, p))
	file := filepath.Join(tb.TempDir(), "start.rle")
	require.NoError(tb, os.WriteFile(file, rle.Bytes(), 0o600))
	return golly{program, file}
}

var populationLine = regexp.MustCompile(`(?m)^[\d,]+: ([\d,]+)\s*$`)

// run returns the time for loading and stepping, and the final population.
func (g golly) run(tb testing.TB, generations int64) (time.Duration, *big.Int) {
	// As one step, so that Golly counts its population only at the start and the end.
	count := strconv.FormatInt(generations, 10)
	began := time.Now()
	output, err := exec.CommandContext(tb.Context(), g.program, "-a", "QuickLife", "-m", count, "-i", count, g.file).CombinedOutput()
	elapsed := time.Since(began)
	require.NoError(tb, err, "%s", output)
	lines := populationLine.FindAllSubmatch(output, -1)
	require.NotEmpty(tb, lines, "%s", output)
	population, _ := new(big.Int).SetString(strings.ReplaceAll(string(lines[len(lines)-1][1]), ",", ""), 10)
	return elapsed, population
}
