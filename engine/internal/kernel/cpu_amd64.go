//go:build !purego

package kernel

import "github.com/klauspost/cpuid/v2"

// vectorSets lists the assembly kernels that this CPU can run, fastest first.
func vectorSets() []instructionSet {
	if !cpuid.CPU.Supports(cpuid.AVX, cpuid.AVX2) {
		return nil
	}
	return []instructionSet{{
		name:       "avx2",
		lanes:      4,
		life:       loops{stepRowsLifeAVX2, [2]tileLoop{stepEvenTilesLifeAVX2, stepOddTilesLifeAVX2}, stepLeavesLifeAVX2},
		totalistic: loops{stepRowsTotalisticAVX2, [2]tileLoop{stepEvenTilesTotalisticAVX2, stepOddTilesTotalisticAVX2}, stepLeavesTotalisticAVX2},
	}}
}
