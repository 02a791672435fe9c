package forcing

import "lifebench/bitboard/internal/cube"

// Defences sorts the moves of a position by whether they lose at once to a
// forcing sequence. Every move in neither mask does.
type Defences struct {
	Safe      uint64 // Quick finds no sequence after these
	Unchecked uint64
	Plies     int // the longest of the losses, counting the losing move
}

// Threatened lets the side to move pass. If the opponent then wins, only moves
// in the zone of that win are left to check; if not, all are safe. The side to
// move must have no line to complete.
func (f *Finder) Threatened(b *Board, moves uint64) Defences {
	if threats := b.Waiter.Threats(); cube.Several(threats) {
		return Defences{Plies: 2}
	} else if threats != 0 {
		return Defences{Unchecked: threats, Plies: 2}
	}
	passed := b.Pass()
	if win, ok := f.Quick(&passed); ok {
		return Defences{Unchecked: moves & win.Zone, Plies: win.Plies + 1}
	}
	return Defences{Safe: moves}
}

// Check works through the unchecked moves until enough are known to be safe.
// Each sequence it finds also refutes every move outside that sequence's zone.
func (f *Finder) Check(b *Board, d *Defences, enough int) {
	for d.Unchecked != 0 && cube.Count(d.Safe) < enough {
		cell := cube.First(d.Unchecked)
		d.Unchecked &^= cube.Bit(cell)
		after := b.Play(cell)
		if win, ok := f.Quick(&after); ok {
			d.Unchecked &= win.Zone
			d.Plies = max(d.Plies, win.Plies+1)
		} else {
			d.Safe |= cube.Bit(cell)
		}
	}
}
