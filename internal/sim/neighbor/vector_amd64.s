#include "go_asm.h"
#include "textflag.h"

// func withinVector(b *ball, x, y, z *float32, spans *span, count int, h *hits, t *tables) int
TEXT ·withinVector(SB), NOSPLIT, $8-72
	MOVQ         b+0(FP), AX
	VBROADCASTSS (AX), Y8
	VBROADCASTSS 4(AX), Y9
	VBROADCASTSS 8(AX), Y10
	VBROADCASTSS 12(AX), Y11
	MOVQ         x+8(FP), R8
	MOVQ         y+16(FP), R9
	MOVQ         z+24(FP), R10
	MOVQ         spans+32(FP), SI
	MOVQ         count+40(FP), AX
	MOVQ         AX, left-8(SP)
	MOVQ         h+48(FP), AX
	MOVQ         hits_index(AX), DI
	MOVQ         hits_x(AX), R11
	MOVQ         hits_y(AX), R13
	MOVQ         hits_z(AX), R14
	MOVQ         t+56(FP), R12
	ADDQ         $tables_setLanes, R12
	VPMOVZXBD    2040(R12), Y12      // 0 to 7
	MOVL         $8, AX
	VMOVD        AX, X13
	VPBROADCASTD X13, Y13
	XORL         BX, BX              // the hits so far

span:
	MOVL         (SI), CX
	MOVL         4(SI), DX
	VPBROADCASTD (SI), Y6 // the vector's first particle
	VPBROADCASTD 4(SI), Y7
	VPSUBD       Y12, Y7, Y7

vector:
	VMOVUPS   (R8)(CX*4), Y0
	VMOVUPS   (R9)(CX*4), Y1
	VMOVUPS   (R10)(CX*4), Y2
	VSUBPS    Y8, Y0, Y3
	VSUBPS    Y9, Y1, Y4
	VSUBPS    Y10, Y2, Y5
	VMULPS    Y3, Y3, Y0
	VMULPS    Y4, Y4, Y1
	VMULPS    Y5, Y5, Y2
	VADDPS    Y1, Y0, Y0
	VADDPS    Y2, Y0, Y0
	VCMPPS    $0x12, Y11, Y0, Y0 // in the ball
	VPCMPGTD  Y6, Y7, Y1         // and in the span
	VPAND     Y1, Y0, Y0
	VMOVMSKPS Y0, AX
	VPMOVZXBD (R12)(AX*8), Y0
	VPERMPS   Y3, Y0, Y3
	VPERMPS   Y4, Y0, Y4
	VPERMPS   Y5, Y0, Y5
	VMOVUPS   Y3, (R11)(BX*4)
	VMOVUPS   Y4, (R13)(BX*4)
	VMOVUPS   Y5, (R14)(BX*4)
	VPADDD    Y6, Y0, Y0
	VMOVDQU   Y0, (DI)(BX*4)
	POPCNTL   AX, AX
	ADDQ      AX, BX
	VPADDD    Y13, Y6, Y6
	ADDQ      $8, CX
	CMPQ      CX, DX
	JLT       vector

	ADDQ $8, SI
	DECQ left-8(SP)
	JNZ  span

	VZEROUPPER
	MOVQ BX, ret+64(FP)
	RET

// func tallyVector(h *hits, members *member, q *question, t *tally)
TEXT ·tallyVector(SB), NOSPLIT, $0-32
	MOVQ         h+0(FP), AX
	MOVQ         hits_index(AX), SI
	MOVQ         hits_count(AX), DX
	MOVQ         members+8(FP), R8
	MOVQ         q+16(FP), AX
	MOVQ         question_id(AX), R9
	VPBROADCASTD question_instance(AX), X4
	VPXOR        X1, X1, X1
	VPXOR        X2, X2, X2
	VPXOR        X3, X3, X3
	XORL         CX, CX
	XORL         BX, BX
	XORL         R10, R10
	XORL         R11, R11

hit:
	MOVL    (SI)(CX*4), AX
	IMUL3Q  $member__size, AX, AX
	VMOVDQU member_fixed(R8)(AX*1), X0
	VPSRAD  $15, X0, X5
	VPADDD  X5, X1, X1
	VPADDD  X0, X2, X2
	VPXOR   X4, X0, X0
	VPOR    X0, X3, X3
	CMPQ    R9, member_id(R8)(AX*1)
	CMOVQEQ CX, R11
	SETEQ   BX
	ADDQ    BX, R10
	INCQ    CX
	CMPQ    CX, DX
	JLT     hit

	MOVQ    t+24(FP), AX
	VMOVDQU X1, tally_high(AX)
	VMOVDQU X2, tally_whole(AX)
	VMOVDQU X3, tally_instances(AX)
	MOVQ    R10, tally_selves(AX)
	MOVQ    R11, tally_self(AX)
	RET

// LIVE sets Y4 in the lanes from CX on that hold a hit, and loads their offsets into Y0 to Y2. The others get zeros.
#define LIVE \
	MOVQ         DX, AX                         \
	SUBQ         CX, AX                         \
	VMOVD        AX, X4                         \
	VPBROADCASTD X4, Y4                         \
	VPMOVZXBD    (tables_setLanes+2040)(SI), Y3 \
	VPCMPGTD     Y3, Y4, Y4                     \
	VANDPS       (R8)(CX*4), Y4, Y0             \
	VANDPS       (R9)(CX*4), Y4, Y1             \
	VANDPS       (R10)(CX*4), Y4, Y2

// SQUARED leaves the squared length of Y0 to Y2 in Y3.
#define SQUARED \
	VMULPS Y0, Y0, Y3 \
	VMULPS Y1, Y1, Y5 \
	VADDPS Y5, Y3, Y3 \
	VMULPS Y2, Y2, Y5 \
	VADDPS Y5, Y3, Y3

#define OFFSET(d, high, whole) \
	VMULPS     (SP), d, d                   \
	VMULPS     tables_offsetScale(SI), d, d \
	VCVTTPS2DQ d, d                         \
	VPADDD     d, whole, whole              \
	VPSRAD     $15, d, d                    \
	VPADDD     d, high, high

// PUSH takes y in Y6, a in Y4 and b in Y7.
#define PUSH(d, push, nearPush) \
	VMULPS     (SP), d, d     \
	VMULPS     Y6, d, d       \
	VMULPS     Y4, d, Y5      \
	VCVTTPS2DQ Y5, Y5         \
	VPSUBD     Y5, push, push \
	VMULPS     Y7, d, Y5      \
	VCVTTPS2DQ Y5, Y5         \
	VPSUBD     Y5, nearPush, nearPush

#define CLEAR \
	VPXOR Y8, Y8, Y8    \
	VPXOR Y9, Y9, Y9    \
	VPXOR Y10, Y10, Y10 \
	VPXOR Y11, Y11, Y11 \
	VPXOR Y12, Y12, Y12 \
	VPXOR Y13, Y13, Y13 \
	VPXOR Y14, Y14, Y14 \
	VPXOR Y15, Y15, Y15 \
	XORL  CX, CX

// TOTALS adds up the lanes of each of Y8 to Y15, into the lanes of Y0.
#define TOTALS \
	VPHADDD    Y9, Y8, Y8         \
	VPHADDD    Y11, Y10, Y10      \
	VPHADDD    Y13, Y12, Y12      \
	VPHADDD    Y15, Y14, Y14      \
	VPHADDD    Y10, Y8, Y8        \
	VPHADDD    Y14, Y12, Y12      \
	VPERM2I128 $0x20, Y12, Y8, Y0 \
	VPERM2I128 $0x31, Y12, Y8, Y1 \
	VPADDD     Y1, Y0, Y0

// func sumVector(h *hits, inverseRadius float32, s *sums, t *tables)
TEXT ·sumVector(SB), NOSPLIT, $32-32
	MOVQ         h+0(FP), AX
	MOVQ         hits_x(AX), R8
	MOVQ         hits_y(AX), R9
	MOVQ         hits_z(AX), R10
	MOVQ         hits_far(AX), R11
	MOVQ         hits_count(AX), DX
	MOVQ         s+16(FP), DI
	MOVQ         t+24(FP), SI
	VBROADCASTSS inverseRadius+8(FP), Y0
	VMOVUPS      Y0, (SP)
	VPCMPEQD     Y7, Y7, Y7 // the least far
	VPCMPEQD     Y6, Y6, Y6
	CLEAR

offsets:
	LIVE
	SQUARED
	VMAXPS  tables_tiny(SI), Y3, Y3
	VMOVUPS Y3, (R11)(CX*4)
	VPXOR   Y6, Y4, Y4
	VPOR    Y4, Y3, Y3
	VPMINUD Y3, Y7, Y7
	OFFSET(Y0, Y8, Y9)
	OFFSET(Y1, Y10, Y11)
	OFFSET(Y2, Y12, Y13)
	ADDQ    $8, CX
	CMPQ    CX, DX
	JLT     offsets

	// The two lanes past the offsets land on the next field, which is written later.
	TOTALS
	VMOVDQU      Y0, sums_offset(DI)
	VEXTRACTI128 $1, Y7, X0
	VPMINUD      X0, X7, X7
	VPSHUFD      $0x4e, X7, X0
	VPMINUD      X0, X7, X7
	VPSHUFD      $0xb1, X7, X0
	VPMINUD      X0, X7, X7
	VMOVD        X7, sums_least(DI)
	CLEAR

weights:
	LIVE
	SQUARED
	VMULPS     (SP), Y3, Y3
	VMULPS     (SP), Y3, Y3
	VMAXPS     tables_tiny(SI), Y3, Y3   // qq
	VPSRLD     $1, Y3, Y5
	VMOVDQU    tables_rootGuess(SI), Y6
	VPSUBD     Y5, Y6, Y6
	VMULPS     tables_half(SI), Y3, Y5
	VMULPS     Y6, Y5, Y5
	VMULPS     Y6, Y5, Y5
	VMOVUPS    tables_threeHalves(SI), Y7
	VSUBPS     Y5, Y7, Y5
	VMULPS     Y5, Y6, Y6                   // y
	VMULPS     Y6, Y3, Y3
	VMOVUPS    tables_one(SI), Y7
	VSUBPS     Y3, Y7, Y3
	VPXOR      Y7, Y7, Y7
	VMAXPS     Y7, Y3, Y3
	VANDPS     Y4, Y3, Y3                   // w
	VMULPS     tables_weightScale(SI), Y3, Y4
	VMULPS     Y3, Y4, Y7
	VCVTTPS2DQ Y7, Y5
	VPADDD     Y5, Y8, Y8
	VMULPS     Y3, Y7, Y5
	VCVTTPS2DQ Y5, Y5
	VPADDD     Y5, Y9, Y9
	PUSH(Y0, Y10, Y13)
	PUSH(Y1, Y11, Y14)
	PUSH(Y2, Y12, Y15)
	ADDQ       $8, CX
	CMPQ       CX, DX
	JLT        weights

	TOTALS
	VMOVDQU Y0, sums_weighted(DI)
	VZEROUPPER
	RET
