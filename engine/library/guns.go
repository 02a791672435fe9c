package library

import (
	"fmt"
	"iter"
	"math/bits"
	"sync"

	"lifebench/engine"
	"lifebench/engine/internal/cells"
	"lifebench/engine/internal/pattern"
	"lifebench/engine/internal/reference"
	"lifebench/engine/internal/rule"
)

// A Layout is a way to arrange a GunField.
type Layout string

const (
	// Lanes gives every stream of gliders a diagonal of its own, so nothing ever collides.
	// The gun of column c and row r is at x = 64(c*Rows + r) + 256r, y = 256r.
	Lanes Layout = "lanes"
	// Crossfire puts a gun in each 256x256 square, with a random offset, direction and phase.
	Crossfire Layout = "crossfire"
)

// A GunField is an array of Gosper guns.
type GunField struct {
	Columns, Rows int
	// Layout defaults to Lanes.
	Layout Layout
	// Seed, if not nil, puts the guns of Lanes in random phases. For Crossfire it defaults to 1.
	Seed *uint64
}

const (
	maxGunsASide = 1 << 24
	laneWidth    = 64
	gunSquare    = 256

	gunPeriod = 30
	// Every phase fits this box, with the glider that the gun is letting go.
	gunWidth, gunHeight = 36, 12
)

// Pattern returns the field. Its cells are made as they are read.
func (f GunField) Pattern() (*engine.Pattern, error) {
	if min(f.Columns, f.Rows) < 1 || max(f.Columns, f.Rows) > maxGunsASide {
		return nil, fmt.Errorf("a gun field's sides are 1 to %d guns, not %dx%d", maxGunsASide, f.Columns, f.Rows)
	}
	set := gunCells{columns: int64(f.Columns), rows: int64(f.Rows), crossfire: f.Layout == Crossfire}
	switch {
	case f.Layout == "":
		f.Layout = Lanes
	case f.Layout == Crossfire && f.Seed == nil:
		f.Seed = new(uint64(1))
	case f.Layout != Lanes && f.Layout != Crossfire:
		return nil, fmt.Errorf("a gun field's layout is %s or %s, not %q", Lanes, Crossfire, f.Layout)
	}
	comment := fmt.Sprintf("From %dx%d Gosper guns in the %s layout", f.Columns, f.Rows, f.Layout)
	if f.Seed != nil {
		set.seeded, set.random = true, stream(*f.Seed).branch(1)
		comment += fmt.Sprintf(", seed %d", *f.Seed)
	}
	frame := set.Extent()
	if set.crossfire {
		frame = cells.Rect{Right: gunSquare * set.columns, Bottom: gunSquare * set.rows}
	}
	return newPattern(pattern.Parts{Cells: set, Frame: frame, Comments: []string{comment + "."}}), nil
}

// gunPhases holds the rows of each of the gun's first 30 generations.
var gunPhases = sync.OnceValue(func() (phases *[gunPeriod][gunHeight]uint64) {
	phases = new([gunPeriod][gunHeight]uint64)
	world := reference.World{}
	for span := range cellsOf(gosperGun).Spans(cells.Everywhere) {
		for x, end := range span.Runs {
			for ; x < end; x++ {
				world[reference.Cell{X: x, Y: span.Y}] = true
			}
		}
	}
	for phase := range phases {
		for cell := range world {
			phases[phase][cell.Y] |= 1 << cell.X
		}
		world = world.Advance(rule.Life, 1)
	}
	return phases
})

type gunCells struct {
	columns, rows     int64
	crossfire, seeded bool
	random            stream
}

// A gun is the top-left corner of one gun's box, and what is in it.
type gun struct {
	x, y         int64
	phase        uint8
	flipX, flipY bool
}

// maxOffset keeps a crossfire gun in the top-left part of its square.
const maxOffset = gunSquare/2 - 1

func (f gunCells) gun(column, row int64) (g gun) {
	var random uint64
	if f.seeded {
		random = f.random.branch(uint64(row)).word(uint64(column))
		g.phase = uint8(random >> 32 * gunPeriod >> 32)
	}
	if !f.crossfire {
		g.x, g.y = laneWidth*(column*f.rows+row)+gunSquare*row, gunSquare*row
		return g
	}
	g.x, g.y = gunSquare*column+int64(random&maxOffset), gunSquare*row+int64(random>>8&maxOffset)
	g.flipX, g.flipY = random>>16&1 == 1, random>>17&1 == 1
	return g
}

// row returns the gun's cells on row y of the field.
func (g gun) row(y int64) uint64 {
	if y -= g.y; y < 0 || y >= gunHeight {
		return 0
	}
	if g.flipY {
		y = gunHeight - 1 - y
	}
	word := gunPhases()[g.phase][y]
	if g.flipX {
		return bits.Reverse64(word) >> (64 - gunWidth)
	}
	return word
}

// reach returns how far right and down of the top-left of its square a gun can have cells.
func (f gunCells) reach() (width, height int64) {
	if f.crossfire {
		return maxOffset + gunWidth, maxOffset + gunHeight
	}
	if f.seeded {
		return gunWidth, gunHeight
	}
	return gunWidth, cellsOf(gosperGun).Bounds().Height()
}

func (f gunCells) Extent() cells.Rect {
	width, height := f.reach()
	lastX := gunSquare * (f.columns - 1)
	if !f.crossfire {
		lastX = f.gun(f.columns-1, f.rows-1).x
	}
	return cells.Rect{Right: lastX + width, Bottom: gunSquare*(f.rows-1) + height}
}

func (f gunCells) Squares(side int) float64 {
	pitch := int64(gunSquare)
	if !f.crossfire {
		pitch = laneWidth * f.rows
	}
	across := min(float64(pitch)/float64(side), float64((gunWidth+side-1)/side))
	return float64(f.columns) * float64(f.rows) * across * min(gunSquare/float64(side), 1)
}

func (f gunCells) Spans(within cells.Rect) iter.Seq[cells.Span] {
	return func(yield func(cells.Span) bool) {
		box := within.Intersect(f.Extent())
		_, height := f.reach()
		var guns []gun
		word := make([]uint64, 1)
		for row := box.Top / gunSquare; row*gunSquare < box.Bottom; row++ {
			guns = guns[:0]
			for column := range f.columns {
				if g := f.gun(column, row); g.x < box.Right && g.x+gunWidth > box.Left {
					guns = append(guns, g)
				}
			}
			for y := max(row*gunSquare, box.Top); y < min(row*gunSquare+height, box.Bottom); y++ {
				for _, g := range guns {
					if word[0] = g.row(y); word[0] != 0 && !yield(cells.Span{X: g.x, Y: y, Words: word}) {
						return
					}
				}
			}
		}
	}
}
