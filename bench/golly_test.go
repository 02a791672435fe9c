package bench

import (
	"bytes"
	"errors"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"lifebench/engine"
	"lifebench/engine/format"
)

// A golly runs bgolly on one pattern.
type golly struct{ program, file, algorithm string }

// memory is what both programs may use.
const memory = 4 << 30

func findGolly(tb testing.TB, file string) golly {
	program, err := exec.LookPath("bgolly")
	if err != nil {
		tb.Skip("bgolly is not on PATH; Debian's golly package has it")
	}
	return golly{program, file, "QuickLife"}
}

func newGolly(tb testing.TB, p *engine.Pattern) golly {
	return findGolly(tb, save(tb, p, "start.rle"))
}

func (g golly) hashLife() golly {
	g.algorithm = "HashLife"
	return g
}

func save(tb testing.TB, p *engine.Pattern, name string) (path string) {
	f, err := format.Choose(name, "")
	require.NoError(tb, err)
	var content bytes.Buffer
	require.NoError(tb, f.Write(&content, p))
	path = filepath.Join(tb.TempDir(), name)
	require.NoError(tb, os.WriteFile(path, content.Bytes(), 0o600))
	return path
}

func load(tb testing.TB, path string) *engine.Pattern {
	file, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) && strings.HasPrefix(path, debianPatterns) {
		tb.Skip("needs Debian's golly package")
	}
	require.NoError(tb, err)
	defer file.Close()
	p, err := format.Read(file, format.ReadOptions{Name: path})
	require.NoError(tb, err)
	return p
}

var populationLine = regexp.MustCompile(`(?m)^[\d,]+: ([\d,]+)\s*$`)

// run goes on to a generation, counting the population after each step. It returns the
// time for loading and stepping, and the last count. Bounded grids need steps of 1.
func (g golly) run(tb testing.TB, generation, step int64, more ...string) (time.Duration, *big.Int) {
	args := slices.Concat(more, []string{
		"-a", g.algorithm, "-M", strconv.Itoa(memory >> 20),
		"-m", strconv.FormatInt(generation, 10), "-i", strconv.FormatInt(step, 10), g.file,
	})
	began := time.Now()
	output, err := exec.CommandContext(tb.Context(), g.program, args...).CombinedOutput()
	elapsed := time.Since(began)
	require.NoError(tb, err, "%s", output)
	lines := populationLine.FindAllSubmatch(output, -1)
	require.NotEmpty(tb, lines, "%s", output)
	population, _ := new(big.Int).SetString(strings.ReplaceAll(string(lines[len(lines)-1][1]), ",", ""), 10)
	return elapsed, population
}
