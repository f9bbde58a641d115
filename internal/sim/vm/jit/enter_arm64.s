#include "textflag.h"

// func enter(code *byte, places **uint32, scalars *uint32, scratch *byte, n, ahead int, columns unsafe.Pointer)
TEXT ·enter(SB), NOSPLIT, $8-56
	MOVD code+0(FP), R0
	MOVD places+8(FP), R2
	MOVD scalars+16(FP), R3
	MOVD scratch+24(FP), R4
	MOVD n+32(FP), R5
	MOVD ahead+40(FP), R6
	MOVD columns+48(FP), R7
	LSL  $2, R5
	MOVD ZR, R1

	// Another core may have written the code, so this one drops whatever it has fetched.
	ISB  $15
	CALL (R0)
	RET
