package bitboard

import "lifebench/bitboard/internal/cube"

// NumSymmetries is the number of symmetries of the board. Besides turning and
// mirroring the cube, they can swap inside and outside, or the two middles, on
// every axis at once.
const NumSymmetries = cube.NumSymmetries

// A Symmetry moves the cells so that every line stays a line. They are numbered
// from 0, which moves nothing, to NumSymmetries-1.
type Symmetry uint8

// Cell returns the image of a cell. NoCell stays NoCell.
func (s Symmetry) Cell(c Cell) Cell {
	if c == NoCell {
		return NoCell
	}
	return Cell(cube.Symmetry(s).Cell(int(c)))
}

// Inverse returns the symmetry that undoes s.
func (s Symmetry) Inverse() Symmetry { return Symmetry(cube.Symmetry(s).Inverse()) }

// Transform returns the image of the position.
func (p Position) Transform(s Symmetry) Position {
	return Position{[2]uint64{cube.Symmetry(s).Apply(p.stones[X]), cube.Symmetry(s).Apply(p.stones[O])}}
}

// Canonical returns the one image that stands for all of the position's images,
// and a symmetry that takes the position to it.
func (p Position) Canonical() (Position, Symmetry) {
	x, o, by := cube.Canonical(p.stones[X], p.stones[O])
	return Position{[2]uint64{x, o}}, Symmetry(by)
}
