package format

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"lifebench/engine/internal/pattern"
	"lifebench/engine/internal/quadtree"
	"lifebench/engine/internal/rule"
	"lifebench/internal/sysmem"
)

// A macrocell file lists a quadtree's distinct squares, numbered from 1, with the root
// last. A square is 8x8 cells, or its level and four earlier numbers (0 is empty):
//
//	[M2]
//	#R B3/S23
//	#G 40
//	.*$..*$***$
//	4 0 0 0 1
const (
	blockLevel = 3
	blockSide  = 1 << blockLevel
	// maxLevel is past what the longest run can reach.
	maxLevel = 1 << 18
)

var macrocellStart = regexp.MustCompile(`(?i)^\[M2\]`)

type macrocellReader struct {
	preamble
	builder *quadtree.Builder
	squares []fileSquare // by number
	blocks  []uint64     // a byte for each row
	quads   [][4]uint64  // of blocks
	budget  int64
}

// A fileSquare's id is its place in blocks or quads, or from the leaves up its ID in the builder.
type fileSquare struct {
	id    quadtree.ID
	level int32
	used  bool
}

func readMacrocell(t *text, options ReadOptions) (pattern.Parts, error) {
	r := &macrocellReader{
		preamble: newPreamble(), builder: quadtree.NewBuilder(options.Memory), budget: options.Memory,
		squares: make([]fileSquare, 1), blocks: make([]uint64, 1), quads: make([][4]uint64, 1),
	}
	if _, err := t.restOfLine(); err != nil {
		return pattern.Parts{}, err
	}
	for t.skipSpace() {
		if err := t.readOneLine(r.readLine); err != nil {
			return pattern.Parts{}, err
		}
	}
	if t.err != nil {
		return pattern.Parts{}, t.err
	}
	if unused := r.firstUnused(); unused > 0 {
		options.notice("node %d is no part of the last node; the file may be cut short", unused)
	}
	var err error
	r.parts.X, r.parts.Y, r.parts.Placed = new(big.Int), new(big.Int), true
	r.parts.Tree, err = r.builder.Tree(r.root())
	return r.parts, err
}

func (r *macrocellReader) readLine(line string) (err error) {
	switch tag, rest := splitTag(line); {
	case tag == "R":
		r.parts.Rule, err = rule.Parse(rest)
	case tag == "G":
		err = r.setGeneration(rest)
	case tag == "FRAMES":
		err = errors.New("timelines are not supported")
	case line[0] == '#':
		err = r.keep(line)
	case line[0] >= '0' && line[0] <= '9':
		err = r.readNode(line)
	default:
		err = r.readBlock(line)
	}
	if own := 12*int64(cap(r.squares)) + 8*int64(cap(r.blocks)) + 32*int64(cap(r.quads)); err == nil && own > r.budget {
		return sysmem.Outgrown(r.budget)
	}
	return cmp.Or(err, r.builder.Err())
}

func (r *macrocellReader) readBlock(line string) error {
	var block uint64
	x, y := 0, 0
	for _, mark := range line {
		switch {
		case mark == '$':
			x, y = 0, y+1
			continue
		case mark != '.' && mark != '*':
			return fmt.Errorf("unexpected %q in a leaf", string(mark))
		case x >= blockSide || y >= blockSide:
			return errors.New("a leaf is larger than 8x8")
		case mark == '*':
			block |= 1 << (blockSide*y + x)
		}
		x++
	}
	r.squares = append(r.squares, fileSquare{id: quadtree.ID(len(r.blocks)), level: blockLevel})
	r.blocks = append(r.blocks, block)
	return nil
}

func (r *macrocellReader) readNode(line string) error {
	var numbers []int
	for field := range strings.FieldsSeq(line) {
		n, err := strconv.ParseUint(field, 10, 31)
		if numbers = append(numbers, int(n)); err != nil || len(numbers) > 5 {
			numbers = nil
			break
		}
	}
	if len(numbers) != 5 {
		return fmt.Errorf("%.40q is not a node: a level and four numbers", line)
	}
	level := numbers[0]
	if level <= blockLevel || level > maxLevel {
		return fmt.Errorf("a node's level is 4 to %d, not %d; lower levels are for rules of more than two states", maxLevel, level)
	}
	var node quadtree.Node
	for q, number := range numbers[1:] {
		if number >= len(r.squares) {
			return fmt.Errorf("node %d is not yet defined", number)
		}
		child := &r.squares[number]
		if number != 0 && int(child.level) != level-1 {
			return fmt.Errorf("node %d is of level %d, and a node of level %d needs %d", number, child.level, level, level-1)
		}
		node[q], child.used = child.id, true
	}
	r.squares = append(r.squares, fileSquare{id: r.join(level, node), level: int32(level)})
	return nil
}

// join makes a square of a level from its quadrants.
func (r *macrocellReader) join(level int, node quadtree.Node) quadtree.ID {
	switch level {
	case blockLevel + 1:
		r.quads = append(r.quads, [4]uint64{r.blocks[node[0]], r.blocks[node[1]], r.blocks[node[2]], r.blocks[node[3]]})
		return quadtree.ID(len(r.quads) - 1)
	case quadtree.LeafLevel:
		var leaf quadtree.Leaf
		for q, quad := range node {
			for b, block := range r.quads[quad] {
				left, top := blockCorner(q, b)
				for y := range blockSide {
					leaf[top+y] |= uint32(uint8(block>>(blockSide*y))) << left
				}
			}
		}
		return r.builder.AddLeaf(&leaf)
	default:
		return r.builder.AddNode(node)
	}
}

// blockCorner returns where in a leaf a block lies, given its quadrant's quadrant.
func blockCorner(outer, inner int) (left, top int) {
	return blockSide * (outer&1*2 + inner&1), blockSide * (outer&2 + inner>>1)
}

func (r *macrocellReader) root() quadtree.Square {
	last := r.squares[len(r.squares)-1]
	if last.level > quadtree.LeafLevel {
		return quadtree.Square{Level: int(last.level), ID: last.id}
	}
	// Pad a small root to a leaf in the south-east, and move that back to the centre.
	id, half := last.id, int64(1)<<last.level/2
	for level := max(int(last.level), blockLevel) + 1; level <= quadtree.LeafLevel; level++ {
		id = r.join(level, quadtree.Node{quadtree.NW: id})
	}
	padded := quadtree.Square{Level: quadtree.LeafLevel + 1, ID: r.builder.AddNode(quadtree.Node{quadtree.SE: id})}
	return r.builder.Move(padded, big.NewInt(-half), big.NewInt(-half))
}

func (r *macrocellReader) firstUnused() int {
	for number := 1; number < len(r.squares)-1; number++ {
		if !r.squares[number].used {
			return number
		}
	}
	return 0
}
