package cells

import (
	"context"
	"iter"
)

// Crop returns a view of the cells of set that are in box.
func Crop(set Set, box Rect) Set { return cropped{set, box} }

type cropped struct {
	set Set
	box Rect
}

func (c cropped) Extent() Rect { return c.set.Extent().Intersect(c.box) }

func (c cropped) Squares(side int) float64 {
	if c.box.Holds(c.set.Extent()) {
		return c.set.Squares(side)
	}
	return 0
}

func (c cropped) Spans(within Rect) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		var words []uint64
		box := c.box.Intersect(within)
		for span := range c.set.Spans(box) {
			left, right := max(span.X, box.Left), min(span.End(), box.Right)
			words = words[:0]
			for x := left; x < right; x += 64 {
				words = append(words, span.Word(x)&LowBits(right-x))
			}
			if len(words) > 0 && !yield(Span{left, span.Y, words}) {
				return
			}
		}
	}
}

// Move returns a view of set moved right by dx and down by dy.
func Move(set Set, dx, dy int64) Set { return moved{set, dx, dy} }

type moved struct {
	set    Set
	dx, dy int64
}

func (m moved) Extent() Rect             { return m.set.Extent().Moved(m.dx, m.dy) }
func (m moved) Squares(side int) float64 { return m.set.Squares(side) }

func (m moved) Spans(within Rect) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for span := range m.set.Spans(within.Moved(-m.dx, -m.dy)) {
			if !yield(Span{span.X + m.dx, span.Y + m.dy, span.Words}) {
				return
			}
		}
	}
}

// Until returns a view of set whose spans stop short once ctx ends.
func Until(ctx context.Context, set Set) Set { return stoppable{set, ctx.Err} }

type stoppable struct {
	Set
	stopped func() error
}

func (s stoppable) Spans(within Rect) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for span := range s.Set.Spans(within) {
			if s.stopped() != nil || !yield(span) {
				return
			}
		}
	}
}
