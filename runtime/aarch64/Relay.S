// Relays a tail call after which something is counted. Contract.h states the
// contract, and instrument/lower/RelayedCalls.h the idea.

#include "runtime/aarch64/Macros.inc"

// A frame, from its lowest address: x29 and x30, and then these.
#define SEQUEL 16
#define CALLEE 24
#define TIMES 32
#define FRAME_SIZE 48

function __profcc_relay
	// If our return address is .Lback, only tail calls lie between us and the
	// frame above, and so on upwards. Seek a frame that has our sequel.
	adr x9, .Lback
	fmov x17, d7
	mov x16, v7.d[1]
	mov x10, sp
	mov x11, x30
1:	cmp x11, x9
	b.ne 2f
	ldp x11, x12, [x10, #8]
	add x10, x10, #FRAME_SIZE
	cmp x12, x17
	b.ne 1b
	ldr x11, [x10, #TIMES - FRAME_SIZE]
	add x11, x11, #1
	str x11, [x10, #TIMES - FRAME_SIZE]
	br x16

2:	stp x29, x30, [sp, #-FRAME_SIZE]!
	.cfi_def_cfa_offset FRAME_SIZE
	.cfi_offset x29, -FRAME_SIZE
	.cfi_offset x30, 8 - FRAME_SIZE
	mov x29, sp
	mov x11, #1
	str x17, [sp, #SEQUEL]
	str x11, [sp, #TIMES]
	blr x16
.Lback:
	ldr x16, [sp, #SEQUEL]
	ldr x2, [sp, #TIMES]
	ldp x29, x30, [sp], #FRAME_SIZE
	.cfi_def_cfa_offset 0
	.cfi_restore x29
	.cfi_restore x30
	br x16
end __profcc_relay
