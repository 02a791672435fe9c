package library

import (
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"lifebench/engine"
	"lifebench/engine/internal/pattern"
)

type recipe interface {
	Pattern() (*engine.Pattern, error)
}

type named string

func (n named) Pattern() (*engine.Pattern, error) { return Pattern(string(n)) }

func after(t *testing.T, r recipe, generations int64) *engine.Pattern {
	p, err := r.Pattern()
	require.NoError(t, err)
	u, err := engine.New(t.Context(), p, engine.Options{})
	require.NoError(t, err)
	defer u.Close()
	require.NoError(t, u.Advance(t.Context(), big.NewInt(generations), nil))
	return u.Pattern()
}

func hashMoved(p *engine.Pattern, dx, dy int64) string {
	parts := partsOf(p)
	parts.X, parts.Y = new(big.Int).Add(parts.X, big.NewInt(dx)), new(big.Int).Add(parts.Y, big.NewInt(dy))
	return (*engine.Pattern)(pattern.New(parts)).Hash()
}

func TestPeriodsAndSpeeds(t *testing.T) {
	for name, want := range map[named]struct{ period, dx, dy int64 }{"pulsar": {3, 0, 0}, "glider": {4, 1, 1}, "LWSS": {4, -2, 0}} {
		first := hashMoved(after(t, name, 0), want.dx, want.dy)
		for generation := int64(1); generation <= want.period; generation++ {
			assert.Equal(t, generation == want.period, first == hashMoved(after(t, name, generation), 0, 0), name)
		}
	}
}

func TestPopulations(t *testing.T) {
	for _, job := range []struct {
		start                   recipe
		generations, population int64
	}{
		{named("Gosper gun"), 0, 36},
		{named("gosper-gun"), 30, 41},
		{named("gosper-gun"), 30 * 200, 36 + 5*200},
		{named("r-pentomino"), 1103, 116},
		{named("acorn"), 5206, 633},
		{GunField{Columns: 7, Rows: 5}, 30 * 100, 35 * (36 + 5*100)},
		{GunField{Columns: 9, Rows: 1}, 30 * 100, 9 * (36 + 5*100)},
		// As bgolly 3.3 counts them.
		{GunField{Columns: 16, Rows: 16, Layout: Crossfire}, 2048, 75554},
		{Soup{Width: 1000, Height: 700, Density: 0.5, Seed: 1}, 1000, 33583},
	} {
		assert.Equal(t, job.population, after(t, job.start, job.generations).Population().Int64(), "%+v", job)
	}
}

func TestLanesArePlacedAsStated(t *testing.T) {
	const columns, rows = 4, 3
	field, gun := after(t, GunField{Columns: columns, Rows: rows}, 0), after(t, named("gosper-gun"), 0)
	assert.EqualValues(t, 36*columns*rows, field.Population().Int64())
	for c := range int64(columns) {
		for r := range int64(rows) {
			x, y := 64*(c*rows+r)+256*r, 256*r
			assert.Equal(t, hashMoved(gun, x, y), hashMoved(field.Crop(engine.NewRect(x, y, 36, 9)), 0, 0))
		}
	}
}

func TestLanesInRandomPhasesNeverCollide(t *testing.T) {
	for _, field := range []GunField{{Columns: 8, Rows: 8, Seed: new(uint64(3))}, {Columns: 60, Rows: 1, Seed: new(uint64(4))}} {
		grown := after(t, field, 9000).Population().Int64() - after(t, field, 0).Population().Int64()
		assert.EqualValues(t, field.Columns*field.Rows*5*300, grown)
	}
}

func TestAMillionGunsForATrillionGenerations(t *testing.T) {
	assert.Equal(t, "166666666713000000", after(t, GunField{Columns: 1000, Rows: 1000}, 1e12).Population().String())
}

func TestAnyUnitAndSpacing(t *testing.T) {
	unit := after(t, Soup{Width: 70, Height: 9, Density: 0.6, Seed: 5}, 0).WithRule(must(engine.ParseRule("B/S012345678")))
	each := unit.Population().Int64()
	field := after(t, GunField{Columns: 5, Rows: 7, Unit: unit, Spacing: 43}, 0)
	assert.Equal(t, "B/S012345678", field.Rule().String())
	assert.Equal(t, 35*each, field.Population().Int64())
	for i := range int64(35) {
		x, y := 10*i+43*(i%7), 43*(i%7)
		assert.Equal(t, hashMoved(unit, x, y), hashMoved(field.Crop(engine.NewRect(x, y, 70, 9)), 0, 0))
	}
	// The unit never changes, so random phases give the same field by other means.
	assert.Equal(t, field.Hash(), after(t, GunField{Columns: 5, Rows: 7, Unit: unit, Spacing: 43, Seed: new(uint64(1))}, 0).Hash())
	for _, spacing := range []int{0, 70, 75, 1 << 30} {
		crossfire := GunField{Columns: 5, Rows: 7, Unit: unit, Spacing: spacing, Layout: Crossfire}
		assert.Equal(t, 35*each, after(t, crossfire, 0).Population().Int64())
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestCrossfireHasOneGunInEachSquare(t *testing.T) {
	field := GunField{Columns: 5, Rows: 4, Layout: Crossfire, Seed: new(uint64(9))}
	first, later := after(t, field, 0), after(t, field, 30)
	for i := range int64(20) {
		square := engine.NewRect(i%5*256-32, i/5*256-32, 256, 256)
		assert.Equal(t, first.Crop(square).Population().Int64()+5, later.Crop(square).Population().Int64())
	}
}

func TestSoupsHaveTheirDensity(t *testing.T) {
	for _, density := range []float64{0, 0.001, 0.3, 0.5, 0.99, 1} {
		const width, height = 1001, 999
		got := float64(after(t, Soup{width, height, density, 1}, 0).Population().Int64())
		assert.InDelta(t, density*width*height, got, 4*math.Sqrt(width*height*density*(1-density)))
	}
}

// Users keep seeds and hashes in their scripts: these values must never change.
func TestSeedsAreStable(t *testing.T) {
	for want, r := range map[string]recipe{
		"4c7a53986bdf1a21": Soup{Width: 200, Height: 100, Density: 0.5, Seed: 1},
		"40323226d93364c3": Soup{Width: 70000, Height: 3, Density: 0.3, Seed: 77},
		"f40e1bb4e6755818": GunField{Columns: 6, Rows: 5, Layout: Crossfire},
		"e5486ed49719f283": GunField{Columns: 6, Rows: 5, Seed: new(uint64(2))},
	} {
		p, err := r.Pattern()
		require.NoError(t, err)
		assert.Equal(t, want, p.Hash())
		assert.Equal(t, want, after(t, r, 0).Hash())
	}
}

func TestBadRecipes(t *testing.T) {
	for want, r := range map[string]recipe{
		"there are glider, lwss": named("toaster"),
		"not 0x5":                Soup{Height: 5},
		"not NaN":                Soup{Width: 5, Height: 5, Density: math.NaN()},
		"not 3x0":                GunField{Columns: 3},
		"would overlap":          GunField{Columns: 2, Rows: 2, Spacing: 40},
		"no live cell":           GunField{Columns: 2, Rows: 2, Unit: new(engine.Pattern)},
		`not "rings"`:            GunField{Columns: 1, Rows: 1, Layout: "rings"},
	} {
		_, err := r.Pattern()
		assert.ErrorContains(t, err, want)
	}
}
