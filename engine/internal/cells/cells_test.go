package cells

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type cell struct{ x, y int64 }

// randomList returns runs and gaps of every size that a List treats differently, and their cells.
func randomList(random *rand.Rand) (*List, []cell) {
	list, want := new(List), []cell{}
	length := func() int64 { return random.Int64N([]int64{3, 70, 600}[random.IntN(3)]) }
	for y := int64(-5); y < 5; y += 1 + random.Int64N(3) {
		for x := -length(); random.IntN(8) > 0; x += length() {
			run := length()
			list.AddRun(x, y, run)
			for range run {
				want, x = append(want, cell{x, y}), x+1
			}
		}
	}
	return list, want
}

func listed(set Set) []cell {
	all := []cell{}
	for span := range set.Spans(Everywhere) {
		for x, end := range span.Runs {
			for ; x < end; x++ {
				all = append(all, cell{x, span.Y})
			}
		}
	}
	return all
}

func TestListsAndViews(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		list, want := randomList(random)
		require.Equal(t, want, listed(list))
		require.EqualValues(t, len(want), Population(list))

		box := Rect{random.Int64N(900) - 600, random.Int64N(8) - 6, random.Int64N(3000), random.Int64N(8)}
		inside, squares, bounds := []cell{}, map[cell]bool{}, Rect{}
		for _, c := range want {
			if one := (Rect{c.x, c.y, c.x + 1, c.y + 1}); box.Holds(one) {
				inside, bounds = append(inside, cell{c.x + 7, c.y - 9}), bounds.Union(one)
			}
			x, _ := FloorDiv(c.x, 24)
			y, _ := FloorDiv(c.y, 24)
			squares[cell{x, y}] = true
		}
		require.Equal(t, inside, listed(Move(Crop(list, box), 7, -9)))
		require.Equal(t, bounds, Bounds(Crop(list, box)))
		require.LessOrEqual(t, list.Squares(24), float64(len(squares)))
		x, y, found := FirstOutside(list, box)
		require.Equal(t, len(inside) < len(want), found)
		if found {
			require.Contains(t, want, cell{x, y})
			require.False(t, box.Holds(Rect{x, y, x + 1, y + 1}))
		}
	}
}

func TestLongRunsTakeNoRoom(t *testing.T) {
	list := new(List)
	list.AddRun(3, 0, 1<<50+5)
	assert.Less(t, list.Bytes(), int64(1000))
	assert.EqualValues(t, 70, Population(Crop(list, Rect{1<<50 - 62, 0, 1 << 51, 1})))
}

func TestHashIsTheStatedSum(t *testing.T) {
	unsigned := func(n uint64) *big.Int { return new(big.Int).SetUint64(n) }
	p, half := unsigned(prime), unsigned(prime/2)
	require.True(t, p.ProbablyPrime(0) && half.ProbablyPrime(0))
	for _, base := range []uint64{xBase, yBase} {
		require.Equal(t, uint64(prime-1), new(big.Int).Exp(unsigned(base), half, p).Uint64(), "a generator")
	}

	random := rand.New(rand.NewPCG(2, 2))
	for shift := range uint(6) {
		list, all := randomList(random)
		originX, originY := new(big.Int).Lsh(big.NewInt(-3), 20*shift), new(big.Int).Lsh(big.NewInt(5), 20*shift)
		power := func(base uint64, origin *big.Int, n int64) *big.Int {
			return new(big.Int).Exp(unsigned(base), new(big.Int).Add(origin, big.NewInt(n)), p)
		}
		sum := new(big.Int)
		for _, c := range all {
			sum.Add(sum, new(big.Int).Mul(power(xBase, originX, c.x), power(yBase, originY, c.y)))
		}
		assert.Equal(t, sum.Mod(sum, p).Uint64(), Hash(list, originX, originY))
	}
}
