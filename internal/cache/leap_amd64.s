#include "textflag.h"

// TRANSPOSE turns the four by four words in each half of four vectors. It spoils Y8 to Y11.
#define TRANSPOSE(a, b, c, d) \
	VPUNPCKLDQ  b, a, Y8;   \
	VPUNPCKHDQ  b, a, Y9;   \
	VPUNPCKLDQ  d, c, Y10;  \
	VPUNPCKHDQ  d, c, Y11;  \
	VPUNPCKLQDQ Y10, Y8, a; \
	VPUNPCKHQDQ Y10, Y8, b; \
	VPUNPCKLQDQ Y11, Y9, c; \
	VPUNPCKHQDQ Y11, Y9, d

// COLUMNS loads the seven pointers that AX points to.
#define COLUMNS \
	MOVQ (AX), R8;    \
	MOVQ 8(AX), R9;   \
	MOVQ 16(AX), R10; \
	MOVQ 24(AX), R11; \
	MOVQ 32(AX), R12; \
	MOVQ 40(AX), R13; \
	MOVQ 48(AX), BX

// STORE writes record i, and the fourth after it.
#define STORE(i, early, late) \
	VPERM2I128 $0x20, late, early, Y8; \
	VPERM2I128 $0x31, late, early, Y9; \
	VMOVDQU    Y8, (32*i)(DI);         \
	VMOVDQU    Y9, (32*i+128)(DI)

// func toRecords(records *keyRecord, columns *keyColumns, n int)
TEXT ·toRecords(SB), NOSPLIT, $0-24
	MOVQ records+0(FP), DI
	MOVQ columns+8(FP), AX
	COLUMNS
	XORQ CX, CX

group:
	VMOVDQU (R8)(CX*4), Y0
	VMOVDQU (R9)(CX*4), Y1
	VMOVDQU (R10)(CX*4), Y2
	VMOVDQU (R11)(CX*4), Y3
	VMOVDQU (R12)(CX*4), Y4
	VMOVDQU (R13)(CX*4), Y5
	VMOVDQU (BX)(CX*4), Y6
	VPXOR   Y7, Y7, Y7
	TRANSPOSE(Y0, Y1, Y2, Y3)
	TRANSPOSE(Y4, Y5, Y6, Y7)
	STORE(0, Y0, Y4)
	STORE(1, Y1, Y5)
	STORE(2, Y2, Y6)
	STORE(3, Y3, Y7)
	ADDQ    $256, DI
	ADDQ    $8, CX
	CMPQ    CX, n+16(FP)
	JLT     group
	VZEROUPPER
	RET

// LOAD reads the halves of the record that index i names, and of the fourth after it.
#define LOAD(i, earlyHalf, early, lateHalf, late) \
	MOVL        (4*i)(DI)(CX*4), AX;          \
	MOVL        (4*i+16)(DI)(CX*4), DX;       \
	SHLQ        $5, AX;                       \
	SHLQ        $5, DX;                       \
	VMOVDQU     (SI)(AX*1), earlyHalf;        \
	VMOVDQU     16(SI)(AX*1), lateHalf;       \
	VINSERTI128 $1, (SI)(DX*1), early, early; \
	VINSERTI128 $1, 16(SI)(DX*1), late, late

// func toColumns(columns *keyColumns, records *keyRecord, indices *vm.Lanes, n int)
TEXT ·toColumns(SB), NOSPLIT, $0-32
	MOVQ columns+0(FP), AX
	MOVQ records+8(FP), SI
	MOVQ indices+16(FP), DI
	COLUMNS
	XORQ CX, CX

group:
	LOAD(0, X0, Y0, X4, Y4)
	LOAD(1, X1, Y1, X5, Y5)
	LOAD(2, X2, Y2, X6, Y6)
	LOAD(3, X3, Y3, X7, Y7)
	TRANSPOSE(Y0, Y1, Y2, Y3)
	TRANSPOSE(Y4, Y5, Y6, Y7)
	VMOVDQU Y0, (R8)(CX*4)
	VMOVDQU Y1, (R9)(CX*4)
	VMOVDQU Y2, (R10)(CX*4)
	VMOVDQU Y3, (R11)(CX*4)
	VMOVDQU Y4, (R12)(CX*4)
	VMOVDQU Y5, (R13)(CX*4)
	VMOVDQU Y6, (BX)(CX*4)
	ADDQ    $8, CX
	CMPQ    CX, n+24(FP)
	JLT     group
	VZEROUPPER
	RET
