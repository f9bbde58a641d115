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
