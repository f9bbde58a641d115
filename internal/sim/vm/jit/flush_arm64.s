//go:build unix

#include "textflag.h"

// Apple's systems fault when asked for the size of a cache line, so this steps by less than any processor's.
#define STEP 16
#define INNER_SHAREABLE $11

// func flush(code []byte)
TEXT ·flush(SB), NOSPLIT, $0-24
	MOVD code_base+0(FP), R0
	MOVD code_len+8(FP), R1
	ADD  R0, R1
	MOVD R0, R2

clean:
	DC  CVAU, R2
	ADD $STEP, R2
	CMP R1, R2
	BLO clean
	DSB INNER_SHAREABLE

invalidate:
	WORD $0xd50b7520     // IC IVAU, R0, which Go's assembler lacks
	ADD  $STEP, R0
	CMP  R1, R0
	BLO  invalidate
	DSB  INNER_SHAREABLE
	ISB  $15
	RET
