package circuit

import "lifebench/engine/internal/rule"

// Totalistic runs any B/S rule. It adds the block's total in binary, and treats
// the rule as a polynomial over GF(2) in the cell and the total's bits. The
// coefficients are the Masks, so one piece of code serves every rule.
var Totalistic = Rule{Name: "Totalistic", Pair: totalisticPair, Next: totalisticNext}

// Masks holds a rule's coefficients. For i below 16, entry i multiplies the
// variables whose bits are set in i: 1 the cell, then 2, 4 and 8 the total's ones,
// twos and fours. The last two multiply the total's eights, alone and with the cell.
type Masks [18]bool

// MasksFor returns the coefficients that make Totalistic run r.
func MasksFor(r rule.Rule) (masks Masks) {
	const eights = 16
	// A live cell is part of its own total. Low bits of 0 then mean 8, as 0 cannot be.
	for total := range 8 {
		masks[2*total] = r.Birth.Has(total)
		masks[2*total+1] = r.Survival.Has((total + 7) % 8)
	}
	// Two cases are left that the low bits confuse: dead with 8, and alive with 9.
	masks[eights] = r.Birth.Has(8) != r.Birth.Has(0)
	nineDiffers := r.Survival.Has(8) != r.Survival.Has(0)
	masks[1] = masks[1] != nineDiffers
	masks[eights+1] = masks[eights] != nineDiffers

	// Turn the truth table into the polynomial.
	for variable := 1; variable < eights; variable *= 2 {
		for i := range eights {
			if i&variable != 0 {
				masks[i] = masks[i] != masks[i^variable]
			}
		}
	}
	return masks
}

func totalisticPair(g Gates, b, c Sum) Pair {
	ones := g.Xor(b.Ones, c.Ones)
	upper := Add3(g, g.And(b.Ones, c.Ones), b.Twos, c.Twos)
	return Pair{ones, upper.Ones, upper.Twos}
}

func totalisticNext(g Gates, other Sum, pair Pair, self Wire) Wire {
	ones := g.Xor(pair[0], other.Ones)
	middle := Add3(g, g.And(pair[0], other.Ones), pair[1], other.Twos)
	fours, eights := g.Xor(pair[2], middle.Twos), g.And(pair[2], middle.Twos)
	high := g.And(eights, polynomial(g, 16, self))
	return g.Xor(high, polynomial(g, 0, self, ones, middle.Ones, fours))
}

// polynomial evaluates, by Horner's rule, the one whose coefficients start at first.
func polynomial(g Gates, first int, variables ...Wire) Wire {
	if len(variables) == 0 {
		return g.Mask(first)
	}
	last := len(variables) - 1
	with := g.And(variables[last], polynomial(g, first+1<<last, variables[:last]...))
	return g.Xor(with, polynomial(g, first, variables[:last]...))
}
