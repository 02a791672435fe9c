package cells

// A Rect holds the cells with Left <= x < Right and Top <= y < Bottom.
type Rect struct{ Left, Top, Right, Bottom int64 }

// Everywhere holds every cell of every set.
var Everywhere = Rect{-2 * Reach, -2 * Reach, 2 * Reach, 2 * Reach}

// Width returns the number of columns.
func (r Rect) Width() int64 { return r.Right - r.Left }

// Height returns the number of rows.
func (r Rect) Height() int64 { return r.Bottom - r.Top }

// Empty reports whether r holds no cell.
func (r Rect) Empty() bool { return r.Right <= r.Left || r.Bottom <= r.Top }

// Holds reports whether every cell of s is in r.
func (r Rect) Holds(s Rect) bool { return s.Empty() || r.Intersect(s) == s }

// Moved returns r moved right by dx and down by dy.
func (r Rect) Moved(dx, dy int64) Rect {
	return Rect{r.Left + dx, r.Top + dy, r.Right + dx, r.Bottom + dy}
}

// Intersect returns the cells in both, or the zero Rect.
func (r Rect) Intersect(s Rect) Rect {
	both := Rect{max(r.Left, s.Left), max(r.Top, s.Top), min(r.Right, s.Right), min(r.Bottom, s.Bottom)}
	if both.Empty() {
		return Rect{}
	}
	return both
}

// Union returns the smallest box that holds both.
func (r Rect) Union(s Rect) Rect {
	switch {
	case s.Empty():
		return r
	case r.Empty():
		return s
	}
	return Rect{min(r.Left, s.Left), min(r.Top, s.Top), max(r.Right, s.Right), max(r.Bottom, s.Bottom)}
}
