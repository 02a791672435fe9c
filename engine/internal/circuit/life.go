package circuit

// Life is B3/S23 in six gates a pair and nine a cell: twelve a cell in all.
// The gates come from an annealing search over circuits.
//
// A cell lives if its block totals 3, or totals 4 and the cell is alive. So the
// circuit asks "is the total 3 or 4?" and "is it odd, or the cell alive?".
// The first question is whether half the total, rounded up, is 2:
//
//	pair's total     0  1  2  3  4  5  6
//	half, rounded up 0  1  1  2  2  3  3
//	odd              0  1  0  1  0  1  0
//	halfOdd          0  1  1  0  0  1  1
//	halfIsOneOrTwo   0  1  1  1  1  0  0
//
// The other line adds 0, 1 or 2 to that half. The result is 2 when it is even,
// and either the pair gave 1 or 2 or the line gave 2, but not both.
var Life = Rule{Name: "Life", Pair: lifePair, Next: lifeNext}

func lifePair(g Gates, b, c Sum) Pair {
	odd := g.Xor(b.Ones, c.Ones)
	carry := g.Or(b.Ones, c.Ones)
	twosDiffer := g.Xor(b.Twos, c.Twos)
	halfIsOneOrTwo := g.Or(g.Xor(carry, c.Twos), twosDiffer)
	return Pair{odd, g.Xor(carry, twosDiffer), halfIsOneOrTwo}
}

func lifeNext(g Gates, other Sum, pair Pair, self Wire) Wire {
	odd, halfOdd, halfIsOneOrTwo := pair[0], pair[1], pair[2]
	oddOrAlive := g.Or(g.Xor(odd, other.Ones), self)
	carry := g.AndNot(other.Ones, odd)
	halfOdd = g.Xor(halfOdd, g.Xor(carry, other.Twos))
	lineGivesTwo := g.And(carry, other.Twos)
	threeOrFour := g.AndNot(g.Xor(halfIsOneOrTwo, lineGivesTwo), halfOdd)
	return g.And(threeOrFour, oddOrAlive)
}
