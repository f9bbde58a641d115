#include "textflag.h"

// func fillVector(dst *uint32, word uint32, n int)
TEXT ·fillVector(SB), NOSPLIT, $0-24
	MOVD  dst+0(FP), R0
	MOVWU word+8(FP), R1
	MOVD  n+16(FP), R2
	VDUP  R1, V0.S4

loop:
	FSTPQ.P (F0, F0), 32(R0)
	FSTPQ.P (F0, F0), 32(R0)
	SUBS    $16, R2
	BGT     loop
	RET

// func topBitsVector(dst, mask *uint32, n int)
TEXT ·topBitsVector(SB), NOSPLIT, $0-24
	MOVD dst+0(FP), R0
	MOVD mask+8(FP), R1
	MOVD n+16(FP), R2

	// Multiplying by this gathers the lowest bits of eight bytes in the top byte.
	MOVD $0x0102040810204080, R3

loop:
	VLD1.P 64(R1), [V0.S4, V1.S4, V2.S4, V3.S4]
	VUZP2  V1.H8, V0.H8, V0.H8
	VUZP2  V3.H8, V2.H8, V2.H8
	VUZP2  V2.B16, V0.B16, V0.B16
	VUSHR  $7, V0.B16, V0.B16
	VMOV   V0.D[0], R4
	VMOV   V0.D[1], R5
	MUL    R3, R4
	MUL    R3, R5
	LSR    $56, R5
	EXTR   $56, R4, R5, R4
	MOVH.P R4, 2(R0)
	SUBS   $16, R2
	BGT    loop
	RET

// V3 keeps the greatest exponents, and that of NaN and infinity is the greatest of all.
// func allFiniteVector(x, y, z *uint32, n int) bool
TEXT ·allFiniteVector(SB), NOSPLIT, $0-33
	MOVD x+0(FP), R0
	MOVD y+8(FP), R1
	MOVD z+16(FP), R2
	MOVD n+24(FP), R3
	MOVD $0x7f800000, R4
	VDUP R4, V4.S4
	VEOR V3.B16, V3.B16, V3.B16

loop:
	VLD1.P 16(R0), [V0.S4]
	VLD1.P 16(R1), [V1.S4]
	VLD1.P 16(R2), [V2.S4]
	VAND   V4.B16, V0.B16, V0.B16
	VAND   V4.B16, V1.B16, V1.B16
	VAND   V4.B16, V2.B16, V2.B16
	VUMAX  V1.S4, V0.S4, V0.S4
	VUMAX  V2.S4, V0.S4, V0.S4
	VUMAX  V0.S4, V3.S4, V3.S4
	SUBS   $4, R3
	BGT    loop
	VCMEQ  V4.S4, V3.S4, V3.S4
	VMOV   V3.D[0], R4
	VMOV   V3.D[1], R5
	ORR    R5, R4
	CMP    $0, R4
	CSET   EQ, R4
	MOVB   R4, ret+32(FP)
	RET

// NEXT_GROUP reads a group: its first lane into R7, its first packed lane into R8, and its order into V4 and V5.
// R9 counts the columns.
#define NEXT_GROUP \
	MOVHU.P 2(R3), R7              \
	MOVHU.P 2(R3), R8              \
	MOVWU.P 4(R3), R9              \
	ADD     R5, R8                 \
	ADD     R9<<5, R6, R9          \
	VLD1    (R9), [V4.B16, V5.B16] \
	MOVD    ZR, R9

// NEXT_COLUMN points R10 at the packed lanes, and R11 at the group's own.
#define NEXT_COLUMN \
	MOVD (R0)(R9<<3), R10 \
	MOVD (R1)(R9<<3), R11 \
	ADD  R8<<2, R10       \
	ADD  R7<<2, R11       \
	ADD  $1, R9

// func packBytes(packed, spread **[Width]uint32, columns int, groups *uint16, count, at int, orders *byteOrders)
TEXT ·packBytes(SB), NOSPLIT, $0-56
	MOVD packed+0(FP), R0
	MOVD spread+8(FP), R1
	MOVD columns+16(FP), R2
	MOVD groups+24(FP), R3
	MOVD count+32(FP), R4
	MOVD at+40(FP), R5
	MOVD orders+48(FP), R6

group:
	NEXT_GROUP

column:
	NEXT_COLUMN
	VLD1 (R11), [V0.B16, V1.B16]
	VTBL V4.B16, [V0.B16, V1.B16], V2.B16
	VTBL V5.B16, [V0.B16, V1.B16], V3.B16
	VST1 [V2.B16, V3.B16], (R10)
	CMP  R2, R9
	BLT  column
	SUB  $1, R4
	CBNZ R4, group
	RET

// func unpackBytes(packed, spread **[Width]uint32, columns int, groups *uint16, count, at int, orders *byteOrders)
TEXT ·unpackBytes(SB), NOSPLIT, $0-56
	MOVD packed+0(FP), R0
	MOVD spread+8(FP), R1
	MOVD columns+16(FP), R2
	MOVD groups+24(FP), R3
	MOVD count+32(FP), R4
	MOVD at+40(FP), R5
	MOVD orders+48(FP), R6

group:
	NEXT_GROUP

column:
	NEXT_COLUMN
	VLD1 (R10), [V0.B16, V1.B16]
	VLD1 (R11), [V2.B16, V3.B16]
	VTBX V4.B16, [V0.B16, V1.B16], V2.B16
	VTBX V5.B16, [V0.B16, V1.B16], V3.B16
	VST1 [V2.B16, V3.B16], (R11)
	CMP  R2, R9
	BLT  column
	SUB  $1, R4
	CBNZ R4, group
	RET
