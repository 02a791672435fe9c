package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"lifebench/engine/internal/cells"
	"lifebench/engine/internal/rule"
)

// The conformance suite of package engine checks the cells that the kernels compute.
// These tests check what it cannot see: that no more is woken, or written, than should be.

func everyKernel(t *testing.T) (all []*Kernel) {
	for _, name := range Names() {
		for _, r := range []rule.Rule{rule.Life, {Birth: 0b100101010, Survival: 0b011000101}} {
			k, err := New(name, r)
			require.NoError(t, err)
			all = append(all, k)
		}
	}
	return all
}

// sparseWindow returns a window with a few live cells, in both phases.
func sparseWindow(random *rand.Rand, count int) *Window {
	w := &Window{WindowNW: {}, WindowNE: {}, WindowSW: {}, WindowSE: {}}
	for range count {
		tile, phase := w[random.IntN(2)+WindowPitch*random.IntN(2)], random.IntN(2)
		tile[phase][random.IntN(TileSide)] |= (7 << random.IntN(TileSide) & (1<<TileSide - 1)) << TileShift(phase)
	}
	return w
}

func TestChangesAreExactlyTheReadersOfWhatChanged(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, k := range everyKernel(t) {
		batch := NewBatch(20)
		for round := range 400 {
			phase, before := round%2, []Tile{}
			batch.Windows = batch.Windows[:0]
			for range 1 + random.IntN(20) {
				w := sparseWindow(random, random.IntN(12))
				batch.Windows, before = append(batch.Windows, w), append(before, *w[phase*WindowSE])
			}
			k.StepTiles(batch, phase, 1+random.IntN(TileGenerations))
			for i, w := range batch.Windows {
				after, want := w[phase*WindowSE], uint32(0)
				for y := range TileSide {
					want |= Readers(1-phase, y, before[i][1-phase][y]^after[1-phase][y])
				}
				require.Equal(t, want, batch.Changes[i], k.Name)
				require.Equal(t, before[i][phase], after[phase], k.Name)
			}
		}
	}
}

func TestEmptyAgreesWithGather(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 20000 {
		w, phase := sparseWindow(random, 2), round%2
		var rows [windowSide]uint64
		w.gather(&rows, phase, 0)
		require.Equal(t, rows == [windowSide]uint64{}, w.Empty(phase))
	}
}

func TestLayoutsPackAndJoin(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, k := range everyKernel(t) {
		for _, width := range []int{1, 63, 64, 65, 255, 256, 257, 1000, 4096, 4097, 17000} {
			layout := k.NewLayout(width, width%2 == 1)
			words, mask := layout.Words(), layout.CellMask()
			memory, span, unpacked := make([]uint64, 4*words), layout.NewSpan(), layout.NewSpan()
			for row := range slices.Chunk(memory, words) {
				for i := range span.Words {
					span.Words[i] = random.Uint64() & cells.LowBits(int64(max(width-64*i, 0)))
				}
				layout.Pack(row, span)
				layout.Unpack(unpacked, row)
				require.Equal(t, span, unpacked)
				for x := range width {
					word, bit := layout.Locate(x)
					if (row[word]&mask[word])>>bit&1 != span.Word(int64(x))&1 {
						require.Failf(t, "misplaced", "cell %d of %d", x, width)
					}
				}
			}

			untouched := slices.Clone(memory[2*words:])
			k.StepRows(memory, 0, words, 1, layout)
			assert.Equal(t, untouched, memory[2*words:])
			joined := slices.Clone(memory[:words])
			layout.Join(joined)
			// A place after E may hold other rubbish, but what reaches the cells is the same.
			assert.Equal(t, joined[0]&1, memory[0]&1)
			for lane, bit := range layout.eastMask[:k.lanes] {
				assert.Equal(t, joined[layout.eastVector+lane]&bit, memory[layout.eastVector+lane]&bit)
			}
		}
	}
}

func TestMissingKernel(t *testing.T) {
	_, err := New("abacus", rule.Life)
	require.ErrorContains(t, err, `"abacus" is not available`)
	assert.Equal(t, "generic", Names()[len(Names())-1])
}
