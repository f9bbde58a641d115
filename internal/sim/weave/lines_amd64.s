#include "textflag.h"

#define ONE $0x3f800000

// func eliminateVectors(diagonal, coupling, inverse, x *float32, stride, vectors int)
TEXT ·eliminateVectors(SB), NOSPLIT, $0-48
	MOVQ   diagonal+0(FP), SI
	MOVQ   coupling+8(FP), DI
	MOVQ   inverse+16(FP), R8
	MOVQ   x+24(FP), R9
	MOVQ   stride+32(FP), BX
	MOVQ   vectors+40(FP), CX
	MOVL   ONE, AX
	MOVQ   AX, X7
	SHUFPS $0, X7, X7
	IMULQ  $-4, BX            // from AX to the lanes behind
	XORQ   AX, AX

next:
	MOVUPS (DI)(AX*1), X0
	MOVUPS (R8)(BX*1), X1
	MULPS  X0, X1         // the ratio
	MULPS  X1, X0
	MOVUPS (SI)(AX*1), X2
	SUBPS  X0, X2         // the pivot
	MOVAPS X7, X3
	DIVPS  X2, X3
	MOVUPS X3, (R8)(AX*1)
	MOVUPS (R9)(BX*1), X4
	MULPS  X1, X4
	MOVUPS (R9)(AX*1), X5
	ADDPS  X4, X5
	MOVUPS X5, (R9)(AX*1)
	ADDQ   $16, AX
	ADDQ   $16, BX
	DECQ   CX
	JNZ    next
	RET

// func substituteVectors(coupling, inverse, x *float32, stride, vectors int)
TEXT ·substituteVectors(SB), NOSPLIT, $0-40
	MOVQ coupling+0(FP), DI
	MOVQ inverse+8(FP), R8
	MOVQ x+16(FP), R9
	MOVQ stride+24(FP), BX
	MOVQ vectors+32(FP), CX

next:
	MOVUPS (DI)(BX*4), X0
	MOVUPS (R9)(BX*4), X1
	MULPS  X1, X0
	MOVUPS (R9), X2
	ADDPS  X0, X2
	MOVUPS (R8), X3
	MULPS  X3, X2
	MOVUPS X2, (R9)
	ADDQ   $16, DI
	ADDQ   $16, R8
	ADDQ   $16, R9
	DECQ   CX
	JNZ    next
	RET

// Each takes one line a step. AT is its lane, and the other two registers carry values from the step before.
#define ELIMINATE(AT, INVERSE, X) \
	MOVSS  (DI)(AT*4), X8     \
	MULSS  X8, INVERSE        \
	MULSS  INVERSE, X         \
	MULSS  INVERSE, X8        \
	MOVSS  (SI)(AT*4), X9     \
	SUBSS  X8, X9             \
	MOVAPS X10, INVERSE       \
	DIVSS  X9, INVERSE        \
	ADDSS  (R9)(AT*4), X      \
	MOVSS  INVERSE, (R8)(AT*4) \
	MOVSS  X, (R9)(AT*4)      \
	ADDQ   BX, AT

#define SUBSTITUTE(AT, X) \
	SUBQ  BX, AT        \
	ADDSS (R9)(AT*4), X \
	MULSS (R8)(AT*4), X \
	MOVSS X, (R9)(AT*4) \
	MULSS (DI)(AT*4), X

#define CLEAR(A, B, C, D) \
	XORPS A, A \
	XORPS B, B \
	XORPS C, C \
	XORPS D, D

// func solveFourLines(diagonal, coupling, inverse, x *float32, stride, period, length int)
TEXT ·solveFourLines(SB), NOSPLIT, $0-56
	MOVQ diagonal+0(FP), SI
	MOVQ coupling+8(FP), DI
	MOVQ inverse+16(FP), R8
	MOVQ x+24(FP), R9
	MOVQ stride+32(FP), BX
	MOVL ONE, AX
	MOVQ AX, X10
	XORQ R10, R10
	MOVQ period+40(FP), R11
	LEAQ (R11)(R11*1), R12
	LEAQ (R11)(R11*2), R13
	CLEAR(X0, X1, X2, X3)
	CLEAR(X4, X5, X6, X7)
	MOVQ length+48(FP), CX

forwards:
	ELIMINATE(R10, X0, X4)
	ELIMINATE(R11, X1, X5)
	ELIMINATE(R12, X2, X6)
	ELIMINATE(R13, X3, X7)
	DECQ CX
	JNZ  forwards
	CLEAR(X4, X5, X6, X7)
	MOVQ length+48(FP), CX

backwards:
	SUBSTITUTE(R10, X4)
	SUBSTITUTE(R11, X5)
	SUBSTITUTE(R12, X6)
	SUBSTITUTE(R13, X7)
	DECQ CX
	JNZ  backwards
	RET
