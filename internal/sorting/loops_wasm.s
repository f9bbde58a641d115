// The loops of loops.go. Go's compiler sends every jump in WebAssembly through one table, which makes a tight loop several
// times slower than these. Each line is one statement for a stack machine: its operands, and then what is done with them.

#include "go_asm.h"
#include "textflag.h"

// Go's registers have 64 bits, and an address has 32.
#define AT(r) Get r; I32WrapI64
#define ADVANCE(r, by) Get r; I64Const $by; I64Add; Set r
#define REPEAT_UNTIL(r, end) AT(r); AT(end); I32Ne; BrIf $0; End
#define SKIP_UNLESS I32Eqz; BrIf $0

#define ITEM R0 // the address of this record or entry
#define LAST R1 // and of the end of them
#define OUT R2
#define INDEX R3
#define KEY R4
#define LOW R5
#define HIGH R6
#define STYLES R7
#define FRUSTUM R8
#define SEEN R9
#define AGE R10

#define PX F0
#define PY F1
#define PZ F2
#define RADIUS F3
#define X F4
#define Y F5
#define DEPTH F6
#define BEYOND F7

#define FIELD(offset) AT(ITEM); F32Load $(offset)
#define VIEW(offset) AT(FRUSTUM); F32Load $(offset)
#define TERM(offset, p) VIEW(offset); Get p; F32Mul
#define DISTANCE(plane) TERM(plane, PX); TERM(plane+4, PY); F32Add; TERM(plane+8, PZ); F32Add; VIEW(plane+12); F32Add
#define HALF_VIEW(axis) VIEW(Frustum_HalfSize+4*axis); TERM(Frustum_Spread+4*axis, DEPTH); F32Add
#define SQUARE(f) Get f; Get f; F32Mul

TEXT ·cull(SB), NOSPLIT, $0-96
	MOVD records_base+0(FP), ITEM
	Get ITEM; I64Load records_len+8(FP); I64Const $const_recordBytes; I64Mul; I64Add; Set LAST
	MOVD first+24(FP), INDEX
	MOVD view+32(FP), FRUSTUM
	MOVD entries_base+40(FP), OUT
	MOVD ages_base+64(FP), AGE
	MOVD seen+88(FP), SEEN
	AT(SEEN); I64Load32U $(sighting_keys+span_low); Set LOW
	AT(SEEN); I64Load32U $(sighting_keys+span_high); Set HIGH
	MOVD $0, STYLES
	Loop
		AT(AGE); FIELD(const_ageAt); F32Store $0
		AT(ITEM); I64Load32U $const_styleAt; Get STYLES; I64Or; Set STYLES
		Block
			FIELD(const_radiusAt); Tee RADIUS; F32Const $0.0; F32Gt; SKIP_UNLESS
			FIELD(const_positionAt); Set PX
			FIELD(const_positionAt+4); Set PY
			FIELD(const_positionAt+8); Set PZ
			DISTANCE(Frustum_Right); Set X
			DISTANCE(Frustum_Up); Set Y
			DISTANCE(Frustum_Forward); Set DEPTH
			TERM(Frustum_Slant, RADIUS); Set BEYOND
			Get DEPTH; Get RADIUS; F32Add; VIEW(Frustum_Near); F32Ge; SKIP_UNLESS
			Get DEPTH; Get RADIUS; F32Sub; VIEW(Frustum_Far); F32Le; SKIP_UNLESS
			Get X; F32Abs; Get BEYOND; F32Sub; HALF_VIEW(0); F32Le; SKIP_UNLESS
			Get Y; F32Abs; Get BEYOND; F32Sub; HALF_VIEW(1); F32Le; SKIP_UNLESS
			SQUARE(X); SQUARE(Y); F32Add; SQUARE(DEPTH); F32Add; VIEW(Frustum_FarthestSquared); F32Le; SKIP_UNLESS

			// The opposite of risingKey keeps a negative number's bits, and flips all but the sign of any other.
			Get DEPTH; FIELD(const_biasAt); F32Sub; I32ReinterpretF32; I64ExtendI32U; Set KEY
			AT(KEY); I32Const $31; I32ShrU; I32Const $1; I32Sub; I32Const $1; I32ShrU; AT(KEY); I32Xor; I64ExtendI32U; Set KEY
			AT(OUT); Get INDEX; I64Const $32; I64Shl; Get KEY; I64Or; I64Store $0
			ADVANCE(OUT, 8)
			Get KEY; Get LOW; Get KEY; Get LOW; I64LtU; Select; Set LOW
			Get KEY; Get HIGH; Get KEY; Get HIGH; I64GtU; Select; Set HIGH
		End
		ADVANCE(INDEX, 1)
		ADVANCE(AGE, 4)
		ADVANCE(ITEM, const_recordBytes)
	REPEAT_UNTIL(ITEM, LAST)
	AT(SEEN); Get OUT; I64Load entries_base+40(FP); I64Sub; I64Const $3; I64ShrU; I64Store32 $sighting_count
	AT(SEEN); Get STYLES; I64Store32 $sighting_styles
	AT(SEEN); Get LOW; I64Store32 $(sighting_keys+span_low)
	AT(SEEN); Get HIGH; I64Store32 $(sighting_keys+span_high)
	RET

#define SHIFT R6
#define MASK R7
#define COUNTERS R4
#define BEFORE R5

// END_OF_ENTRIES takes their count from the stack.
#define END_OF_ENTRIES I64Const $3; I64Shl; Get ITEM; I64Add; Set LAST
// FIND_COUNTER reads one of four entries, and finds the counter of its digit.
#define FIND_COUNTER(n, entry, counter) \
	AT(ITEM); I64Load $(8*n); Tee entry; I32WrapI64; AT(LOW); I32Sub; AT(SHIFT); I32ShrU; AT(MASK); I32And; \
	I32Const $2; I32Shl; AT(COUNTERS); I32Add; I64ExtendI32U; Set counter
#define FIND_COUNTERS FIND_COUNTER(0, R8, R12); FIND_COUNTER(1, R9, R13); FIND_COUNTER(2, R10, R14); FIND_COUNTER(3, R11, R15)
// TAKE adds one to a counter, and replaces its address with what it held.
#define TAKE(counter) AT(counter); AT(counter); I64Load32U $0; Tee counter; I32WrapI64; I32Const $1; I32Add; I32Store $0
#define TAKE_FOUR TAKE(R12); TAKE(R13); TAKE(R14); TAKE(R15)
#define PUT(entry, place) AT(place); I32Const $3; I32Shl; AT(OUT); I32Add; Get entry; I64Store $0

TEXT ·countFours(SB), NOSPLIT, $0-48
	MOVD entries_base+0(FP), ITEM
	I64Load entries_len+8(FP); END_OF_ENTRIES
	I64Load32U d_low+24(FP); Set LOW
	I64Load32U d_shift+28(FP); Set SHIFT
	I64Load32U d_mask+32(FP); Set MASK
	MOVD counts+40(FP), COUNTERS
	Loop
		FIND_COUNTERS
		TAKE_FOUR
		ADVANCE(ITEM, 32)
	REPEAT_UNTIL(ITEM, LAST)
	RET

TEXT ·scatterFours(SB), NOSPLIT, $0-72
	MOVD from_base+0(FP), ITEM
	I64Load from_len+8(FP); END_OF_ENTRIES
	MOVD to_base+24(FP), OUT
	I64Load32U d_low+48(FP); Set LOW
	I64Load32U d_shift+52(FP); Set SHIFT
	I64Load32U d_mask+56(FP); Set MASK
	MOVD next+64(FP), COUNTERS
	Loop
		FIND_COUNTERS
		TAKE_FOUR
		PUT(R8, R12); PUT(R9, R13); PUT(R10, R14); PUT(R11, R15)
		ADVANCE(ITEM, 32)
	REPEAT_UNTIL(ITEM, LAST)
	RET

TEXT ·findTies(SB), NOSPLIT, $0-56
	MOVD order_base+0(FP), ITEM
	I64Load order_len+8(FP); END_OF_ENTRIES
	MOVD ties_base+24(FP), OUT
	AT(ITEM); I64Load32U $0; Set BEFORE
	ADVANCE(ITEM, 8)
	MOVD $1, INDEX
	Loop
		AT(OUT); Get INDEX; I64Store32 $0
		AT(ITEM); I64Load32U $0; Tee KEY; Get BEFORE; I64Eq; I32Const $2; I32Shl; I64ExtendI32U; Get OUT; I64Add; Set OUT
		MOVD KEY, BEFORE
		ADVANCE(INDEX, 1)
		ADVANCE(ITEM, 8)
	REPEAT_UNTIL(ITEM, LAST)
	Get SP; Get OUT; I64Load ties_base+24(FP); I64Sub; I64Const $2; I64ShrU; I64Store ret+48(FP)
	RET
