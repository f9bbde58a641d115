#include "textflag.h"

// func unpackVector(into *uint32, packed *byte, groups, width int, how *unpacking, base uint32, fetched *vm.Lanes)
TEXT ·unpackVector(SB), NOSPLIT, $0-56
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

	// R8 is from the words that are written to those that are fetched.
	MOVQ    fetched+48(FP), R8
	TESTQ   R8, R8
	CMOVQEQ DI, R8
	SUBQ    DI, R8

group:
	VMOVDQU     (SI), X0
	VINSERTI128 $1, (SI)(BX*1), Y0, Y0
	VPSHUFB     Y1, Y0, Y0
	VPSRLVD     Y2, Y0, Y0
	VPAND       Y3, Y0, Y0
	VPADDD      Y4, Y0, Y0
	VMOVDQU     Y0, (DI)
	PREFETCHT1  (DI)(R8*1)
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

// func sumUpVector(list *uint32, groups int)
TEXT ·sumUpVector(SB), NOSPLIT, $0-16
	MOVQ  list+0(FP), DI
	MOVQ  groups+8(FP), CX
	VPXOR Y0, Y0, Y0         // the sum of the groups before, in every lane

group:
	// Each half is summed up, and then the first half's total is added to the second.
	VMOVDQU    (DI), Y1
	VPSLLDQ    $4, Y1, Y2
	VPADDD     Y2, Y1, Y1
	VPSLLDQ    $8, Y1, Y2
	VPADDD     Y2, Y1, Y1
	VPSHUFD    $0xff, Y1, Y2
	VPERM2I128 $0x08, Y2, Y2, Y3
	VPADDD     Y3, Y1, Y1
	VPADDD     Y0, Y1, Y1
	VMOVDQU    Y1, (DI)
	VPERM2I128 $0x01, Y2, Y2, Y3
	VPADDD     Y3, Y2, Y2
	VPADDD     Y2, Y0, Y0
	ADDQ       $32, DI
	DECQ       CX
	JNZ        group
	VZEROUPPER
	RET
