package tiles

import (
	"unsafe"

	"lifebench/engine/internal/cells"
	"lifebench/engine/internal/kernel"
	"lifebench/internal/sysmem"
)

// blank stands for every tile that is not allocated. Nothing writes to it.
var blank kernel.Tile

const (
	tileBytes = int64(unsafe.Sizeof(blank))
	// pageBytes allows for a page's entries in the index and the lists too.
	pageBytes = int64(unsafe.Sizeof(page{})) + 96
)

// A store owns the pages and the tiles, and keeps each board's rim and links true.
type store struct {
	index  map[point]*page
	pages  []*page
	budget int64

	tileSupply supply[kernel.Tile]
	pageSupply supply[page]
}

func newStore(budget int64) store { return store{index: map[point]*page{}, budget: budget} }

// leastBytes estimates, erring low, what a store needs to hold a set.
func leastBytes(set cells.Set) float64 {
	return set.Squares(kernel.TileSide)*float64(tileBytes) + set.Squares(pageCells)*float64(pageBytes)
}

// TileCount returns the number of tiles allocated.
func (s *store) TileCount() int64 { return s.tileSupply.inUse }

// Bytes returns the memory in use.
func (s *store) Bytes() int64 {
	return s.tileSupply.inUse*tileBytes + s.pageSupply.inUse*pageBytes
}

func (s *store) overBudget() bool { return s.Bytes() > s.budget }

func (s *store) shortage() error {
	return sysmem.Outgrown(s.budget)
}

// page returns the page at a position, made if need be.
func (s *store) page(at point) *page {
	if p := s.index[at]; p != nil {
		return p
	}
	p := s.pageSupply.get()
	p.at, p.slot = at, len(s.pages)
	s.index[at], s.pages = p, append(s.pages, p)
	for square := range p.board {
		p.board[square] = &blank
	}
	for dy := int64(-1); dy <= 1; dy++ {
		for dx := int64(-1); dx <= 1; dx++ {
			p.around[direction(dx, dy)] = &nowhere
			if other := s.index[at.plus(dx, dy)]; other != nil {
				p.around[direction(dx, dy)], other.around[direction(-dx, -dy)] = other, p
				p.listed |= (other.listed & ownTiles).across(-dx, -dy)
				for square := range (other.allocated & ownTiles & wholeBoard.across(dx, dy)).squares {
					p.put(tileSet(1<<square).across(-dx, -dy), other.board[square])
				}
			}
		}
	}
	return p
}

// allocate makes sure that the given squares of a board have tiles.
func (s *store) allocate(p *page, tiles tileSet) {
	for square := range (tiles &^ p.allocated).squares {
		owner := p
		if ownTiles>>square&1 == 0 {
			var at point
			at, square = locate(p.tileAt(square))
			owner = s.page(at)
		}
		owner.place(square, s.tileSupply.get())
	}
}

// freeTile takes back one of a page's own tiles, which must be empty.
func (s *store) freeTile(p *page, square int) {
	s.tileSupply.put(p.board[square])
	p.place(square, &blank)
}

// freePage takes back an unlisted page that has no tiles of its own.
func (s *store) freePage(p *page) {
	for i, other := range p.around {
		if other != &nowhere {
			other.around[len(p.around)-1-i] = &nowhere
		}
	}
	last := s.pages[len(s.pages)-1]
	s.pages[p.slot], last.slot = last, p.slot
	s.pages = s.pages[:len(s.pages)-1]
	delete(s.index, p.at)
	*p = page{}
	s.pageSupply.put(p)
}

// A supply hands out zeroed values from large blocks, and takes them back zeroed.
type supply[T any] struct {
	block []T
	free  []*T
	inUse int64
}

// Blocks grow with the plane, so that a glider takes little and a field gets huge pages.
const minBlock, maxBlockBytes = 64, 16 << 20

func (s *supply[T]) get() (value *T) {
	s.inUse++
	if n := len(s.free); n > 0 {
		value, s.free = s.free[n-1], s.free[:n-1]
		return value
	}
	if len(s.block) == 0 {
		s.block = sysmem.Alloc[T](int(min(max(s.inUse, minBlock), maxBlockBytes/int64(unsafe.Sizeof(*value)))))
	}
	value, s.block = &s.block[0], s.block[1:]
	return value
}

func (s *supply[T]) put(value *T) {
	s.inUse--
	s.free = append(s.free, value)
}
