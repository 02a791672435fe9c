package rule

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
)

// A Topology says what lies past a grid's edges. Its value is its letter in a rule's suffix.
type Topology byte

// The topologies.
const (
	Unbounded Topology = 0
	Plane     Topology = 'P' // dead cells
	Torus     Topology = 'T' // the opposite edge
)

// MaxSide is the longest side of a bounded grid, the same as Golly's.
const MaxSide = 2_000_000_000

// A Grid is the space a rule runs on. The zero Grid is the unbounded plane.
type Grid struct {
	Topology      Topology
	Width, Height int
}

// Bounded reports whether the grid has edges.
func (g Grid) Bounded() bool { return g.Topology != Unbounded }

// Corner returns the position of a bounded grid's top-left cell.
func (g Grid) Corner() (x, y int64) { return -int64(g.Width / 2), -int64(g.Height / 2) }

// String returns the grid as a rule's suffix.
func (g Grid) String() string {
	if !g.Bounded() {
		return ""
	}
	return fmt.Sprintf(":%c%d,%d", g.Topology, g.Width, g.Height)
}

var (
	plainGrid = regexp.MustCompile(`^([pt])(\d+)(?:[,x](\d+))?$`)
	otherGrid = regexp.MustCompile(`^(?:[kcs]\d[-+*,\d]*|t[,\d]+[-+]\d[,\d]*)$`)

	otherGridNames = map[byte]string{'t': "shifted tori", 'k': "Klein bottles", 'c': "cross-surfaces", 's': "spheres"}
)

func parseGrid(suffix string) (Grid, error) {
	if otherGrid.MatchString(suffix) {
		return Grid{}, fmt.Errorf("%s are not supported", otherGridNames[suffix[0]])
	}
	match := plainGrid.FindStringSubmatch(suffix)
	if match == nil {
		return Grid{}, errors.New("unknown grid; write :P100,80 for a plane or :T100,80 for a torus")
	}
	width, widthErr := strconv.Atoi(match[2])
	height, heightErr := strconv.Atoi(cmp.Or(match[3], match[2]))
	switch {
	case widthErr != nil || heightErr != nil || max(width, height) > MaxSide:
		return Grid{}, fmt.Errorf("a grid's side is at most %d cells", MaxSide)
	case width == 0 && height == 0:
		return Grid{}, nil
	case width == 0 || height == 0:
		return Grid{}, errors.New("grids that are unbounded one way (tubes and strips) are not supported")
	case match[1] == "t":
		return Grid{Torus, width, height}, nil
	default:
		return Grid{Plane, width, height}, nil
	}
}
