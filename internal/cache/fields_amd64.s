#include "textflag.h"

// func unpackVector(into *uint32, packed *byte, groups, width int, how *unpacking, base uint32)
TEXT ·unpackVector(SB), NOSPLIT, $0-44
	MOVQ         into+0(FP), DI
	MOVQ         packed+8(FP), SI
	MOVQ         groups+16(FP), CX
	MOVQ         width+24(FP), DX
	MOVQ         how+32(FP), AX
	VMOVDQU      (AX), Y1
	VMOVDQU      32(AX), Y2
	VPBROADCASTD 64(AX), Y3
	MOVL         base+40(FP), AX
	VMOVD        AX, X4
	VPBROADCASTD X4, Y4

	// Eight fields take as many bytes as one takes bits, so the fifth starts half way.
	MOVQ DX, BX
	SHRQ $1, BX

group:
	VMOVDQU     (SI), X0
	VINSERTI128 $1, (SI)(BX*1), Y0, Y0
	VPSHUFB     Y1, Y0, Y0
	VPSRLVD     Y2, Y0, Y0
	VPAND       Y3, Y0, Y0
	VPADDD      Y4, Y0, Y0
	VMOVDQU     Y0, (DI)
	ADDQ        DX, SI
	ADDQ        $32, DI
	DECQ        CX
	JNZ         group
	VZEROUPPER
	RET

// func extremesVector(list *uint32, n int, lows, highs *[8]int32)
TEXT ·extremesVector(SB), NOSPLIT, $0-32
	MOVQ list+0(FP), SI
	MOVQ n+8(FP), CX

	// The last eight words come first, so the groups need not reach the end.
	VMOVDQU -32(SI)(CX*4), Y0
	VMOVDQA Y0, Y1
	SHRQ    $3, CX

group:
	VPMINSD (SI), Y0, Y0
	VPMAXSD (SI), Y1, Y1
	ADDQ    $32, SI
	DECQ    CX
	JNZ     group
	MOVQ    lows+16(FP), AX
	VMOVDQU Y0, (AX)
	MOVQ    highs+24(FP), AX
	VMOVDQU Y1, (AX)
	VZEROUPPER
	RET
