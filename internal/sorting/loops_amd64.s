#include "go_asm.h"
#include "textflag.h"

// FETCH asks early for the entries to come. Any address is safe.
#define FETCH PREFETCHT0 2048(SI)

// LOAD_DIGIT reads the digit at AX.
#define LOAD_DIGIT MOVL digit_low(AX), R8; MOVL digit_shift(AX), R9; MOVL digit_mask(AX), R10

// DIGITS turns a key into its digit, and leaves the one above in another register. R11 has a digit's length.
#define DIGITS(r, above) SUBL R8, r; SHRXL R9, r, r; SHRXL R11, r, above; ANDL R10, r; ANDL R10, above

// func countPairs(entries []Entry, d *digit, digitBits uint32, counts *[2]counters)
TEXT ·countPairs(SB), NOSPLIT, $0-48
	MOVQ entries_base+0(FP), SI
	MOVQ entries_len+8(FP), CX
	MOVQ d+24(FP), AX
	MOVL digitBits+32(FP), R11
	MOVQ counts+40(FP), BX
	LEAQ (4<<const_mostDigitBits)(BX), DI
	LOAD_DIGIT

pair:
	FETCH
	MOVL (SI), AX
	MOVL 8(SI), DX
	DIGITS(AX, R12)
	DIGITS(DX, R13)
	INCL (BX)(AX*4)
	INCL (DI)(R12*4)
	INCL (BX)(DX*4)
	INCL (DI)(R13*4)
	ADDQ $16, SI
	SUBQ $2, CX
	JNZ  pair
	RET

// LENGTHEN leaves the nth entry's longer key in a register.
#define LENGTHEN(n, r) \
	MOVL (8*n+4)(SI), r; MOVL (DI)(r*4), r; \
	CMPL r, R11; CMOVLLT R11, r; \
	CMPL r, R12; CMOVLGT R12, r; \
	NEGL r; ADDL R12, r; SHRXL R13, r, r; \
	MOVL (8*n)(SI), R15; SUBL R8, R15; SHLXL R10, R15, R15; ORL R15, r

#define KEEP_AND_COUNT(n, r) MOVL r, (8*n)(SI); SHRXL R9, r, r; INCL (BX)(r*4)

// func lengthenPairs(entries []Entry, l *lengthening, shift uint32, counts *counters)
TEXT ·lengthenPairs(SB), NOSPLIT, $0-48
	MOVQ entries_base+0(FP), SI
	MOVQ entries_len+8(FP), CX
	MOVQ l+24(FP), AX
	MOVL shift+32(FP), R9
	MOVQ counts+40(FP), BX
	MOVQ lengthening_ages(AX), DI
	MOVL lengthening_low(AX), R8
	MOVL lengthening_bits(AX), R10
	MOVL lengthening_young(AX), R11
	MOVL lengthening_old(AX), R12
	MOVL lengthening_dropped(AX), R13

pair:
	FETCH
	MOVL       4(SI), AX
	PREFETCHT0 1024(DI)(AX*4)
	LENGTHEN(0, AX)
	LENGTHEN(1, DX)
	KEEP_AND_COUNT(0, AX)
	KEEP_AND_COUNT(1, DX)
	ADDQ       $16, SI
	SUBQ       $2, CX
	JNZ        pair
	RET

// DIGIT turns a key into its digit.
#define DIGIT(r) SUBL R8, r; SHRXL R9, r, r; ANDL R10, r

// TAKE swaps a digit for the next place of its counter, of those at BX.
#define TAKE(r) LEAQ (BX)(r*4), DX; MOVL (DX), r; LEAL 1(r), R15; MOVL R15, (DX)

// PLACES finds those of four entries.
#define PLACES \
	MOVL (SI), AX; MOVL 8(SI), R11; MOVL 16(SI), R12; MOVL 24(SI), R13; \
	DIGIT(AX); DIGIT(R11); DIGIT(R12); DIGIT(R13); \
	TAKE(AX); TAKE(R11); TAKE(R12); TAKE(R13)

#define PUT(n, r) MOVQ (8*n)(SI), DX; MOVQ DX, (DI)(r*8)

// AHEAD asks for the memory that a digit's entries will soon reach. The processor cannot follow so many places by itself.
#define AHEAD(r) PREFETCHT0 128(DI)(r*8)

// func scatterFours(from, to []Entry, d *digit, next *counters, far bool)
TEXT ·scatterFours(SB), NOSPLIT, $0-65
	MOVQ from_base+0(FP), SI
	MOVQ from_len+8(FP), CX
	MOVQ to_base+24(FP), DI
	MOVQ d+48(FP), AX
	MOVQ next+56(FP), BX
	LOAD_DIGIT
	CMPB far+64(FP), $0
	JNE  farFour

four:
	PLACES
	PUT(0, AX); PUT(1, R11); PUT(2, R12); PUT(3, R13)
	ADDQ $32, SI
	SUBQ $4, CX
	JNZ  four
	RET

farFour:
	FETCH
	PLACES
	PUT(0, AX); PUT(1, R11); PUT(2, R12); PUT(3, R13)
	AHEAD(AX); AHEAD(R11); AHEAD(R12); AHEAD(R13)
	ADDQ $32, SI
	SUBQ $4, CX
	JNZ  farFour
	RET

// KEYS reads those of eight entries, in the order 0, 1, 4, 5, 2, 3, 6, 7.
#define KEYS(offset, y) VMOVUPS (offset)(SI), y; VSHUFPS $0x88, (offset+32)(SI), y, y

// KEEP_IF_TIED writes the nth place in any case, and steps past it if its bit of AX is set.
#define KEEP_IF_TIED(n, bit) LEAL (n+1)(BX), DX; MOVL DX, (DI)(R8*4); BTL $bit, AX; ADCQ $0, R8

// func findTiesInEights(order []Entry, ties []uint32) int
TEXT ·findTiesInEights(SB), NOSPLIT, $0-56
	MOVQ order_base+0(FP), SI
	MOVQ ties_base+24(FP), DI
	MOVQ ties_len+32(FP), CX
	XORL BX, BX               // the place
	XORL R8, R8               // the count

eight:
	FETCH
	KEYS(0, Y0)
	KEYS(8, Y1)
	VPCMPEQD  Y0, Y1, Y0
	VMOVMSKPS Y0, AX
	TESTL     AX, AX
	JZ        next
	KEEP_IF_TIED(0, 0); KEEP_IF_TIED(1, 1); KEEP_IF_TIED(2, 4); KEEP_IF_TIED(3, 5)
	KEEP_IF_TIED(4, 2); KEEP_IF_TIED(5, 3); KEEP_IF_TIED(6, 6); KEEP_IF_TIED(7, 7)

next:
	ADDQ $64, SI
	ADDQ $8, BX
	CMPQ BX, CX
	JNE  eight
	MOVQ R8, ret+48(FP)
	VZEROUPPER
	RET
