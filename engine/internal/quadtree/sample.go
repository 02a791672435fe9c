package quadtree

import (
	"math"
	"math/big"
	"math/bits"
	"sync"
)

// views holds what a tree works out once for its viewers.
type views struct {
	shadeOnce sync.Once
	shades    [][]float64 // by level and ID: the share of live cells
}

func (t *Tree) shade(level int, id ID) float64 {
	t.shadeOnce.Do(func() {
		t.shades = make([][]float64, t.Level()+1)
		for level := range t.shades {
			t.shades[level] = []float64{0}
		}
		keep := func(level int, shade float64) float64 {
			t.shades[level] = append(t.shades[level], shade)
			return shade
		}
		Fold(t, func(leaf *Leaf) float64 { return keep(LeafLevel, float64(leafPopulation(leaf))/(LeafSide*LeafSide)) },
			func(level int, q [4]float64) float64 { return keep(level, (q[NW]+q[NE]+q[SW]+q[SE])/4) })
	})
	return t.shades[level][id]
}

// Sample calls plot for each pixel that has a live cell, with the share that is alive,
// which may be too small to tell from 0. Pixels are 2^scale cells wide, and x, y is the
// corner of the first, a multiple of that from the tree's centre. Its cost follows the pixels.
func (t *Tree) Sample(x, y *big.Int, scale, width, height int, plot func(column, row int, share float64)) {
	b := t.blockAt(scale+bits.Len(uint(max(width, height))), x, y)
	s := sampler{t, scale, int64(width), int64(height), plot}
	for q, id := range b.squares {
		pixel := func(corner, first *big.Int, half int) *big.Int {
			p := new(big.Int).Lsh(big.NewInt(int64(half)), uint(b.level))
			return p.Add(p, corner).Sub(p, first).Rsh(p, uint(scale))
		}
		if column, row := pixel(b.x, x, q&1), pixel(b.y, y, q>>1); max(column.BitLen(), row.BitLen()) < 60 {
			s.draw(b.level, id, column.Int64(), row.Int64())
		}
	}
}

type sampler struct {
	*Tree
	scale         int
	width, height int64
	plot          func(column, row int, share float64)
}

func (s *sampler) draw(level int, id ID, column, row int64) {
	side := int64(1) << max(level-s.scale, 0)
	switch {
	case id == 0 || column >= s.width || row >= s.height || column+side <= 0 || row+side <= 0:
	case level <= s.scale:
		s.plot(int(column), int(row), math.Ldexp(s.shade(level, id), 2*(level-s.scale)))
	case level == LeafLevel:
		s.drawLeaf(&s.leaves[id], column, row, side)
	default:
		for q, child := range s.node(level, id) {
			s.draw(level-1, child, column+int64(q&1)*side/2, row+int64(q>>1)*side/2)
		}
	}
}

func (s *sampler) drawLeaf(leaf *Leaf, column, row, side int64) {
	pixel := int64(1) << s.scale
	for y := max(-row, 0); y < min(s.height-row, side); y++ {
		for x := max(-column, 0); x < min(s.width-column, side); x++ {
			live := 0
			for _, cells := range leaf[y*pixel:][:pixel] {
				live += bits.OnesCount32(cells >> (x * pixel) & (1<<pixel - 1))
			}
			if live > 0 {
				s.plot(int(column+x), int(row+y), float64(live)/float64(pixel*pixel))
			}
		}
	}
}
