// The stand-ins for signal handlers that Handlers.cpp hands out.

#include "runtime/aarch64/Macros.inc"

function __profcc_stand_ins
	.set index, 0
	.rept 128
	.if index
	bti c
	.endif
	mov x3, #index
	b 1f
	.set index, index + 1
	.endr

1:	open_frame 48
	pairs stp, 16, x0, x1, x2, x3
	add x0, sp, #48
	mov x1, x30
	bl __profcc_restart_update
	pairs ldp, 16, x0, x1, x2, x3
	close_frame 48
	adrp x16, __profcc_handlers
	add x16, x16, :lo12:__profcc_handlers
	ldr x16, [x16, x3, lsl #3]
	br x16
end __profcc_stand_ins
