package circuit

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"lifebench/engine/internal/rule"
)

// evaluator runs a circuit on wires of type uint8.
type evaluator struct{ masks Masks }

func (evaluator) And(a, b Wire) Wire    { return a.(uint8) & b.(uint8) }
func (evaluator) Or(a, b Wire) Wire     { return a.(uint8) | b.(uint8) }
func (evaluator) Xor(a, b Wire) Wire    { return a.(uint8) ^ b.(uint8) }
func (evaluator) AndNot(a, b Wire) Wire { return a.(uint8) &^ b.(uint8) }
func (evaluator) ShiftUp(a Wire) Wire   { return a.(uint8) << 1 }
func (evaluator) ShiftDown(a Wire) Wire { return a.(uint8) >> 1 }

func (e evaluator) Mask(i int) Wire {
	if e.masks[i] {
		return uint8(255)
	}
	return uint8(0)
}

// checkEveryBlock tries all 512 blocks, with the cell's line on either side of the pair.
func checkEveryBlock(t *testing.T, c Rule, r rule.Rule) {
	g := evaluator{MasksFor(r)}
	for block := range uint(512) {
		cell := func(i int) Wire { return uint8(block >> i & 1) }
		line := func(i int) Sum { return Add3(g, cell(3*i), cell(3*i+1), cell(3*i+2)) }
		counts := r.Birth
		if block&16 != 0 {
			counts = r.Survival
		}
		want := counts.Has(bits.OnesCount(block &^ 16))
		for _, pair := range []Pair{c.Pair(g, line(1), line(2)), c.Pair(g, line(2), line(1))} {
			if got := c.Next(g, line(0), pair, cell(4)).(uint8)&1 == 1; got != want {
				require.Failf(t, "wrong state", "%v on block %09b", r, block)
			}
		}
	}
}

func TestLife(t *testing.T) { checkEveryBlock(t, Life, rule.Life) }

func TestTotalistic(t *testing.T) {
	// The masks are linear in the rule, so the single counts are a basis of all rules.
	for n := range 9 {
		checkEveryBlock(t, Totalistic, rule.Rule{Birth: 1 << n})
		checkEveryBlock(t, Totalistic, rule.Rule{Survival: 1 << n})
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		checkEveryBlock(t, Totalistic, rule.Rule{Birth: rule.Counts(random.IntN(512)), Survival: rule.Counts(random.IntN(512))})
	}
}

func TestAddAcross(t *testing.T) {
	for row := range uint8(8) {
		sum := AddAcross(evaluator{}, row)
		assert.EqualValues(t, bits.OnesCount8(row), sum.Ones.(uint8)>>1&1+sum.Twos.(uint8)&2)
	}
}
