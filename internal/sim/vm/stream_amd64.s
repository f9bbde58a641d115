#include "textflag.h"

// func streamVector(to, from **Lanes, columns, n int)
TEXT ·streamVector(SB), NOSPLIT, $0-32
	MOVQ to+0(FP), R8
	MOVQ from+8(FP), R9
	MOVQ columns+16(FP), DX
	MOVQ n+24(FP), CX

column:
	MOVQ (R8), DI
	MOVQ (R9), SI
	XORQ AX, AX

line:
	VMOVDQU  (SI)(AX*4), Y0
	VMOVDQU  32(SI)(AX*4), Y1
	VMOVNTDQ Y0, (DI)(AX*4)
	VMOVNTDQ Y1, 32(DI)(AX*4)
	ADDQ     $16, AX
	CMPQ     AX, CX
	JLT      line
	ADDQ     $8, R8
	ADDQ     $8, R9
	DECQ     DX
	JNZ      column

	// Other threads could otherwise see these stores late.
	SFENCE
	VZEROUPPER
	RET
