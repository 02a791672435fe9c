package main

import (
	"github.com/mmcloughlin/avo/operand"

	"lifebench/engine/internal/circuit"
)

const (
	leafSide  = 32
	leafBytes = 4 * leafSide
	leafBands = leafSide / lanes
	leafGroup = lanes / 2 // squares at once, each in a lane for its west and one for its east
)

// stepLeaves emits a kernel.leafLoop.
func (a *avx2) stepLeaves(rule circuit.Rule) {
	a.function("stepLeaves"+rule.Name+"AVX2", "squares *FourLeaves, results *Leaf, count, generations int")
	squares, results, count := a.parameter("squares"), a.parameter("results"), a.parameter("count")
	w := a.newWindows(leafSide, leafSide, a.parameter("generations"), 0)

	a.Label("group")
	for band := range 2 * leafBands {
		a.Commentf("Gather rows %d to %d.", lanes*band, lanes*band+lanes-1)
		var vectors [lanes]operand.Op
		for i := range vectors {
			leaf := a.pointer(squares, i/2*4+band/leafBands*2+i%2)
			vectors[i] = a.inRegister(operand.Mem{Base: leaf, Disp: band % leafBands * vectorBytes})
		}
		for i, row := range a.transpose(vectors) {
			a.VMOVDQU(row, operand.Mem{Base: w.rows, Disp: (lanes*band + i) * vectorBytes})
		}
	}

	w.step(rule, func() {})

	blend := func(ops ...operand.Op) { a.VPBLENDD(ops[0], ops[1], ops[2], ops[3]) }
	for band := 0; band < leafBands; band += 2 {
		a.Commentf("Scatter rows %d to %d: the middles of two bands share a vector.", lanes*band, lanes*band+2*lanes-1)
		var rows [lanes]operand.Op
		for i := range rows {
			// Loading two bytes early or late shifts the middle of each row into one of its lanes.
			row := func(band, skew int) operand.Mem {
				return operand.Mem{Base: w.needed, Disp: (lanes*band+i)*vectorBytes + skew}
			}
			rows[i] = a.op(blend, operand.U8(0b10101010), row(band+1, -2), a.inRegister(row(band, 2)))
		}
		for i, vector := range a.transpose(rows) {
			a.VMOVDQU(vector, operand.Mem{Base: results, Disp: i/2*leafBytes + (band+i%2)*vectorBytes})
		}
	}
	a.ADDQ(operand.U32(leafGroup*4*8), squares)
	a.ADDQ(operand.U32(leafGroup*leafBytes), results)
	a.SUBQ(operand.U8(leafGroup), count)
	a.JG(operand.LabelRef("group"))
	a.VZEROUPPER()
	a.RET()
}
