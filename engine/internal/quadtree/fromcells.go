package quadtree

import (
	"math/big"

	"lifebench/engine/internal/cells"
)

const (
	// flatLevel is the level of a square that holds all of cells.Everywhere, with room to spare.
	flatLevel = 63
	// pendingBytes is what a square costs while its band is open.
	pendingBytes = 192
)

// FromCells returns the root of a set whose (0, 0) lies at x, y.
//
// The cells come in reading order, so each level needs only one band of squares open:
// when the cells move on, its squares are finished, and join the band of the level above.
func (b *Builder) FromCells(set cells.Set, x, y *big.Int) Square {
	// Moving by the low bits now leaves a move of whole leaves, which is cheap.
	const lowBits = 1 << 40
	farX, nearX := new(big.Int).QuoRem(x, big.NewInt(lowBits), new(big.Int))
	farY, nearY := new(big.Int).QuoRem(y, big.NewInt(lowBits), new(big.Int))
	const corner = 1 << (flatLevel - 1)
	dx, dy := corner+nearX.Int64(), corner+nearY.Int64()-CentreY

	f := &filler{Builder: b}
	for span := range set.Spans(cells.Everywhere) {
		span.X, span.Y = span.X+dx, span.Y+dy
		if f.addSpan(span); b.full() {
			return Square{Level: flatLevel}
		}
	}
	f.closeLeaves()
	for level := LeafLevel + 1; level < flatLevel; level++ {
		f.closeNodes(level)
	}
	root := Trim(b, Square{flatLevel, b.AddNode(f.bands[flatLevel].nodes[0])})
	return b.Move(root, farX.Mul(farX, big.NewInt(lowBits)), farY.Mul(farY, big.NewInt(lowBits)))
}

// A filler holds the open bands. Positions count squares of the band's level.
type filler struct {
	*Builder
	leafRow int64
	leaves  map[int64]*Leaf
	spare   []*Leaf
	bands   [flatLevel + 1]struct {
		row   int64
		nodes map[int64]Node
	}
}

func (f *filler) addSpan(span cells.Span) {
	if row := span.Y >> LeafLevel; row != f.leafRow || f.leaves == nil {
		f.closeLeaves()
		f.leafRow, f.leaves = row, map[int64]*Leaf{}
	}
	for x := span.X &^ (LeafSide - 1); x < span.End(); x += LeafSide {
		if row := uint32(span.Word(x)); row != 0 {
			f.openLeaf(x >> LeafLevel)[span.Y%LeafSide] |= row
		}
	}
}

func (f *filler) openLeaf(column int64) *Leaf {
	leaf := f.leaves[column]
	if leaf == nil {
		if len(f.leaves) == len(f.spare) {
			f.spare, f.bytes = append(f.spare, new(Leaf)), f.bytes+pendingBytes
		}
		leaf = f.spare[len(f.leaves)]
		*leaf, f.leaves[column] = Leaf{}, leaf
	}
	return leaf
}

func (f *filler) closeLeaves() {
	for column, leaf := range f.leaves {
		f.place(LeafLevel, column, f.leafRow, f.AddLeaf(leaf))
	}
}

func (f *filler) closeNodes(level int) {
	band := &f.bands[level]
	for column, node := range band.nodes {
		f.place(level, column, band.row, f.AddNode(node))
	}
}

// place puts a finished square in its parent.
func (f *filler) place(level int, column, row int64, id ID) {
	band := &f.bands[level+1]
	if band.row != row>>1 || band.nodes == nil {
		f.closeNodes(level + 1)
		band.row, band.nodes = row>>1, map[int64]Node{}
	}
	parent := band.nodes[column>>1]
	parent[column&1+row&1*2] = id
	band.nodes[column>>1] = parent
}
