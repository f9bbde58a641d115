#include "textflag.h"

// func enter(code *byte, places **uint32, scalars *uint32, scratch *byte, n, ahead int, columns unsafe.Pointer)
TEXT ·enter(SB), NOSPLIT, $8-56
	MOVQ code+0(FP), AX
	MOVQ places+8(FP), DI
	MOVQ scalars+16(FP), SI
	MOVQ scratch+24(FP), DX
	MOVQ n+32(FP), BX
	MOVQ ahead+40(FP), R8
	MOVQ columns+48(FP), R9
	SHLQ $2, BX
	XORL CX, CX
	CALL AX
	VZEROUPPER
	RET
