package cells

import (
	"iter"
	"slices"
	"sort"
)

// A List is a Set built from runs of live cells. Its size follows the number of
// runs, however long or far apart they are. The zero List is empty.
type List struct {
	pieces     []piece
	words      []uint64
	bounds     Rect
	population int64
}

// A piece is a span whose words lie in the list from first on, or are all solid.
type piece struct {
	x, y         int64
	first, count int64
}

const (
	solid = -1

	// A piece costs four words, so it bridges gaps and spells out runs up to that long.
	pieceCells = 4 * 64
)

var solidWords = slices.Repeat([]uint64{^uint64(0)}, 1024)

// AddRun adds length live cells from x on. Runs must come in reading order.
func (l *List) AddRun(x, y, length int64) {
	if length <= 0 {
		return
	}
	l.population += length
	l.bounds = l.bounds.Union(Rect{x, y, x + length, y + 1})
	for end := x + length; x < end; {
		var open *piece
		if n := len(l.pieces); n > 0 && l.pieces[n-1].y == y && l.pieces[n-1].first != solid {
			open = &l.pieces[n-1]
		}
		gap := int64(pieceCells)
		if open != nil {
			gap = x - (open.x + 64*open.count)
		}
		switch {
		case gap < 0:
			offset := x - open.x
			count := min(end-x, 64-offset&63)
			l.words[open.first+offset>>6] |= LowBits(count) << (offset & 63)
			x += count
		case end-x > pieceCells:
			l.pieces = append(l.pieces, piece{x, y, solid, (end - x) / 64})
			x += (end - x) &^ 63
		case gap < pieceCells:
			l.words = append(l.words, 0)
			open.count++
		default:
			l.pieces = append(l.pieces, piece{x, y, int64(len(l.words)), 1})
			l.words = append(l.words, 0)
		}
	}
}

// Bytes returns the memory that the list has taken, counting what it left behind as it grew.
func (l *List) Bytes() int64 { return 3 * 8 * int64(4*cap(l.pieces)+cap(l.words)) }

// Population returns the number of live cells.
func (l *List) Population() int64 { return l.population }

// Bounds returns the smallest box that holds every live cell.
func (l *List) Bounds() Rect { return l.bounds }

// Extent implements Set.
func (l *List) Extent() Rect { return l.bounds }

// Squares implements Set. A band of rows has at least the squares of its fullest row.
func (l *List) Squares(side int) float64 {
	var total float64
	var fullest, inRow, nextFree, y, band int64
	for i, p := range l.pieces {
		if i == 0 || p.y != y {
			if next, _ := FloorDiv(p.y, int64(side)); next != band {
				total, fullest, band = total+float64(fullest), 0, next
			}
			inRow, nextFree, y = 0, -Reach, p.y
		}
		// A piece starts with a live cell, and a solid one is all alive.
		first, _ := FloorDiv(p.x, int64(side))
		last := first
		if p.first == solid {
			last, _ = FloorDiv(p.x+64*p.count-1, int64(side))
		}
		inRow += last + 1 - max(first, nextFree)
		fullest, nextFree = max(fullest, inRow), last+1
	}
	return total + float64(fullest)
}

// Spans implements Set.
func (l *List) Spans(within Rect) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		start := sort.Search(len(l.pieces), func(i int) bool { return l.pieces[i].y >= within.Top })
		for _, p := range l.pieces[start:] {
			if p.y >= within.Bottom {
				return
			}
			if p.first != solid {
				if !yield(Span{p.x, p.y, l.words[p.first:][:p.count]}) {
					return
				}
				continue
			}
			skipped := max(within.Left-p.x, 0) / 64
			for i := skipped; i < p.count && p.x+64*i < within.Right; i += int64(len(solidWords)) {
				if !yield(Span{p.x + 64*i, p.y, solidWords[:min(p.count-i, int64(len(solidWords)))]}) {
					return
				}
			}
		}
	}
}
