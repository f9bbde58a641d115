#include "go_asm.h"
#include "textflag.h"

DATA lanes<>+0(SB)/8, $0x0706050403020100
GLOBL lanes<>(SB), RODATA|NOPTR, $8

#define PX Y4
#define PY Y5
#define PZ Y6
#define RADIUS Y7
#define BIAS Y8
#define DEPTH Y9
#define VISIBLE Y10
#define ONES Y11
#define INDEX Y12
#define LOW Y13
#define HIGH Y14

// ROW reads four words of the nth record, and of the one that is four later.
#define ROW(offset, n, x, y) \
	VMOVUPS     (offset+n*const_recordBytes)(SI), x; \
	VINSERTF128 $1, (offset+(n+4)*const_recordBytes)(SI), y, y

// COLUMNS reads three adjacent words of eight records.
#define COLUMNS(offset, a, b, c) \
	ROW(offset, 0, X0, Y0); ROW(offset, 1, X1, Y1); ROW(offset, 2, X2, Y2); ROW(offset, 3, X3, Y3); \
	VUNPCKLPS Y1, Y0, c; \
	VUNPCKHPS Y1, Y0, Y0; \
	VUNPCKLPS Y3, Y2, Y1; \
	VUNPCKHPS Y3, Y2, Y2; \
	VUNPCKLPD Y1, c, a; \
	VUNPCKHPD Y1, c, b; \
	VUNPCKLPD Y2, Y0, c

#define TIMES(offset, factor, to) VBROADCASTSS (offset)(BX), to; VMULPS factor, to, to
#define PLUS(offset, to) VBROADCASTSS (offset)(BX), Y0; VADDPS Y0, to, to
#define DISTANCE(plane, to) \
	TIMES(plane, PX, to); \
	TIMES(plane+4, PY, Y0); VADDPS Y0, to, to; \
	TIMES(plane+8, PZ, Y0); VADDPS Y0, to, to; \
	PLUS(plane+12, to)

// AT_MOST keeps in view only the lanes in which a is at most b. It overwrites a.
#define AT_MOST(a, b) VCMPPS $2, b, a, a; VANDPS a, VISIBLE, VISIBLE

// WITHIN tests a distance from the middle of the view, given the margin in Y3. It overwrites the distance.
#define WITHIN(distance, axis) \
	VPSRLD $1, ONES, Y0; VANDPS Y0, distance, distance; VSUBPS Y3, distance, distance; \
	TIMES(Frustum_Spread+4*axis, DEPTH, PZ); PLUS(Frustum_HalfSize+4*axis, PZ); \
	AT_MOST(distance, PZ)

// FETCH asks early for a cache line, since the processor does not look beyond a page by itself. Any address is safe.
#define FETCH(line) PREFETCHT0 (4096+64*line)(SI)

#define STYLE(n) ORL (const_styleAt+n*const_recordBytes)(SI), R10

// KEEP_IF_SEEN writes the nth entry in any case, and steps past it if the next bit of AX is set.
#define KEEP_IF_SEEN(n) MOVQ (8*n)(SP), DX; MOVQ DX, (DI)(R9*8); SHRL $1, AX; ADCQ $0, R9

// ACROSS leaves the least or greatest of eight lanes in the first.
#define ACROSS(op, x, y) \
	VEXTRACTI128 $1, y, X0; op X0, x, x; \
	VPSHUFD $0x4e, x, X0; op X0, x, x; \
	VPSHUFD $0xb1, x, X0; op X0, x, x

// func cullEights(records []look.Record, first int, view *Frustum, entries []Entry, ages []float32, seen *sighting)
TEXT ·cullEights(SB), NOSPLIT, $64-96
	MOVQ         records_base+0(FP), SI
	MOVQ         records_len+8(FP), CX
	MOVQ         first+24(FP), AX
	MOVQ         view+32(FP), BX
	MOVQ         entries_base+40(FP), DI
	MOVQ         ages_base+64(FP), R8
	MOVQ         seen+88(FP), R11
	XORL         R9, R9                  // the count
	XORL         R10, R10                // the styles
	VPCMPEQD     ONES, ONES, ONES
	VMOVD        AX, X0
	VPBROADCASTD X0, Y0
	VPMOVZXBD    lanes<>(SB), INDEX
	VPADDD       Y0, INDEX, INDEX
	VPBROADCASTD (sighting_keys+span_low)(R11), LOW
	VPBROADCASTD (sighting_keys+span_high)(R11), HIGH

eight:
	FETCH(0); FETCH(1); FETCH(2); FETCH(3); FETCH(4); FETCH(5); FETCH(6); FETCH(7); FETCH(8); FETCH(9)
	STYLE(0); STYLE(1); STYLE(2); STYLE(3); STYLE(4); STYLE(5); STYLE(6); STYLE(7)
	COLUMNS(const_radiusAt, RADIUS, BIAS, PX) // the age is the third
	VMOVUPS PX, (R8)
	COLUMNS(const_positionAt, PX, PY, PZ)
	DISTANCE(Frustum_Right, Y1)
	DISTANCE(Frustum_Up, Y2)
	DISTANCE(Frustum_Forward, DEPTH)

	VXORPS       Y0, Y0, Y0
	VCMPPS       $1, RADIUS, Y0, VISIBLE
	VADDPS       RADIUS, DEPTH, PX
	VBROADCASTSS Frustum_Near(BX), Y0
	AT_MOST(Y0, PX)
	VSUBPS       RADIUS, DEPTH, PX
	VBROADCASTSS Frustum_Far(BX), Y0
	AT_MOST(PX, Y0)
	VMULPS       Y1, Y1, PX
	VMULPS       Y2, Y2, Y0
	VADDPS       Y0, PX, PX
	VMULPS       DEPTH, DEPTH, Y0
	VADDPS       Y0, PX, PX
	VBROADCASTSS Frustum_FarthestSquared(BX), Y0
	AT_MOST(PX, Y0)
	TIMES(Frustum_Slant, RADIUS, Y3)
	WITHIN(Y1, 0)
	WITHIN(Y2, 1)

	// The opposite of risingKey keeps a negative number's bits, and flips all but the sign of any other.
	VSUBPS   BIAS, DEPTH, Y1
	VPCMPGTD ONES, Y1, Y0
	VPSRLD   $1, Y0, Y0
	VPXOR    Y0, Y1, Y1

	VPAND     VISIBLE, Y1, Y0
	VPMAXUD   Y0, HIGH, HIGH
	VPXOR     ONES, VISIBLE, Y0
	VPOR      Y1, Y0, Y0
	VPMINUD   Y0, LOW, LOW
	VMOVMSKPS VISIBLE, AX

	VPUNPCKLDQ INDEX, Y1, Y2
	VPUNPCKHDQ INDEX, Y1, Y3
	VPERM2I128 $0x20, Y3, Y2, Y0
	VPERM2I128 $0x31, Y3, Y2, Y1
	CMPL       AX, $0xff
	JNE        some
	VMOVDQU    Y0, (DI)(R9*8)
	VMOVDQU    Y1, 32(DI)(R9*8)
	ADDQ       $8, R9

next:
	VPSLLD $3, ONES, Y0
	VPSUBD Y0, INDEX, INDEX
	ADDQ   $(8*const_recordBytes), SI
	ADDQ   $32, R8
	SUBQ   $8, CX
	JNZ    eight

	ACROSS(VPMINUD, X13, LOW)
	ACROSS(VPMAXUD, X14, HIGH)
	VMOVD X13, (sighting_keys+span_low)(R11)
	VMOVD X14, (sighting_keys+span_high)(R11)
	MOVL  R9, sighting_count(R11)
	MOVL  R10, sighting_styles(R11)
	VZEROUPPER
	RET

some:
	VMOVDQU Y0, (SP)
	VMOVDQU Y1, 32(SP)
	KEEP_IF_SEEN(0); KEEP_IF_SEEN(1); KEEP_IF_SEEN(2); KEEP_IF_SEEN(3)
	KEEP_IF_SEEN(4); KEEP_IF_SEEN(5); KEEP_IF_SEEN(6); KEEP_IF_SEEN(7)
	JMP     next
