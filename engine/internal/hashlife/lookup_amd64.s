//go:build !purego

#include "textflag.h"

// func prefetchIndexed(base unsafe.Pointer, size uintptr, indices []uint32)
TEXT ·prefetchIndexed(SB), NOSPLIT, $0-40
	MOVQ  base+0(FP), AX
	MOVQ  size+8(FP), BX
	MOVQ  indices_base+16(FP), SI
	MOVQ  indices_len+24(FP), CX
	LEAQ  -1(AX)(BX*1), DI
	TESTQ CX, CX
	JZ    done

value:
	MOVL       (SI), DX
	ANDL       $0x7fffffff, DX
	IMULQ      BX, DX
	PREFETCHT0 (AX)(DX*1)
	PREFETCHT0 (DI)(DX*1)
	ADDQ       $4, SI
	DECQ       CX
	JNZ        value

done:
	RET

// func probeGroups(slots []uint32, shift uint, hashes []uint64, spots []uint32, indices []ID)
TEXT ·probeGroups(SB), NOSPLIT, $0-104
	MOVQ   slots_base+0(FP), AX
	MOVQ   slots_len+8(FP), BX
	MOVQ   hashes_base+32(FP), SI
	MOVQ   hashes_len+40(FP), R10
	MOVQ   spots_base+56(FP), DI
	MOVQ   indices_base+80(FP), R8
	DECL   BX                      // the mask of an index
	MOVL   BX, X7
	PSHUFL $0, X7, X7
	PXOR   X6, X6
	MOVQ   shift+24(FP), CX
	XORL   R9, R9
	JMP    homeCheck

home:
	MOVQ       (SI)(R9*8), DX
	SHRQ       CX, DX
	ANDL       $-8, DX
	PREFETCHT0 (AX)(DX*4)
	MOVL       DX, (DI)(R9*4)
	INCQ       R9

homeCheck:
	CMPQ R9, R10
	JB   home
	XORL CX, CX
	JMP  check

next:
	MOVL   (SI)(CX*8), X5
	PSHUFL $0, X5, X5
	POR    X7, X5                  // what a slot for this hash is, with its index masked
	MOVL   (DI)(CX*4), DX

group:
	MOVOU    (AX)(DX*4), X0
	MOVOU    16(AX)(DX*4), X1
	MOVO     X0, X2
	MOVO     X1, X3
	POR      X7, X0
	POR      X7, X1
	PCMPEQL  X5, X0
	PCMPEQL  X5, X1
	PCMPEQL  X6, X2                // or is it free?
	PCMPEQL  X6, X3
	POR      X2, X0
	POR      X3, X1
	PACKSSLW X1, X0
	PMOVMSKB X0, R9                // two bits for each slot
	TESTL    R9, R9
	JZ       full
	TZCNTL   R9, R9                // runs as BSF on older CPUs, with the same result here
	SHRL     $1, R9
	ADDL     R9, DX
	MOVL     DX, (DI)(CX*4)
	MOVL     (AX)(DX*4), DX        // another thread may have filled it since: callers compare the value
	ANDL     BX, DX
	MOVL     DX, (R8)(CX*4)
	INCQ     CX

check:
	CMPQ CX, R10
	JB   next
	RET

full:
	ADDL $8, DX
	ANDL BX, DX
	JMP  group
