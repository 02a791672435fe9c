package cells

import (
	"math/big"
	"math/bits"
)

// The hash of a set is the sum of xBase^x * yBase^y over its live cells, modulo a
// prime. Moving a part multiplies its hash by a constant and parts add up, so
// rows, tiles and shared tree nodes can each be hashed in their own order.
const (
	// prime is the largest safe prime below 2^64. The bases generate its whole group, and
	// since 2 has a huge order modulo prime-1, moves by different powers of two differ.
	prime = 1<<64 - 1469
	xBase = 0x9e3779b97f4a7c17
	yBase = 0xc2b2ae3d27d4eb4f
)

// Hash returns a digest of the set with its (0, 0) placed at the given origin.
func Hash(set Set, originX, originY *big.Int) uint64 {
	xPowers, yPowers := newPowers(xBase), newPowers(yBase)
	byteSums, wordStep := newByteSums(xPowers), xPowers.at(64)
	extent := set.Extent()
	var sum uint64
	for span := range set.Spans(Everywhere) {
		var spanSum uint64
		for i := len(span.Words) - 1; i >= 0; i-- {
			spanSum = add(multiply(spanSum, wordStep), byteSums.word(span.Words[i]))
		}
		place := multiply(xPowers.at(span.X-extent.Left), yPowers.at(span.Y-extent.Top))
		sum = add(sum, multiply(spanSum, place))
	}
	return multiply(sum, multiply(xPowers.atBig(originX, extent.Left), yPowers.atBig(originY, extent.Top)))
}

// powers[i][d] is base^(d * 256^i).
type powers [8][256]uint64

func newPowers(base uint64) *powers {
	p := new(powers)
	for i := range p {
		p[i][0] = 1
		for d := 1; d < 256; d++ {
			p[i][d] = multiply(p[i][d-1], base)
		}
		base = multiply(p[i][255], base)
	}
	return p
}

func (p *powers) at(exponent int64) uint64 {
	if exponent < 0 {
		return p.atUnsigned(prime - 1 - uint64(-exponent))
	}
	return p.atUnsigned(uint64(exponent))
}

func (p *powers) atBig(exponent *big.Int, plus int64) uint64 {
	e := new(big.Int).Add(exponent, big.NewInt(plus))
	return p.atUnsigned(e.Mod(e, new(big.Int).SetUint64(prime-1)).Uint64())
}

func (p *powers) atUnsigned(exponent uint64) uint64 {
	result := p[0][exponent&255]
	for i := 1; i < len(p) && exponent>>(8*i) != 0; i++ {
		result = multiply(result, p[i][exponent>>(8*i)&255])
	}
	return result
}

// byteSums[i][b] is the hash of the cells b in byte i of a word.
type byteSums [8][256]uint64

func newByteSums(xPowers *powers) *byteSums {
	sums := new(byteSums)
	for i := range sums {
		for b := 1; b < 256; b++ {
			sums[i][b] = add(sums[i][b&(b-1)], xPowers[0][8*i+bits.TrailingZeros(uint(b))])
		}
	}
	return sums
}

func (s *byteSums) word(word uint64) (sum uint64) {
	for i := range s {
		sum = add(sum, s[i][word>>(8*i)&255])
	}
	return sum
}

func add(a, b uint64) uint64 {
	difference, borrow := bits.Sub64(a, prime-b, 0)
	return difference + prime&-borrow
}

func multiply(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	_, remainder := bits.Div64(high, low, prime)
	return remainder
}
