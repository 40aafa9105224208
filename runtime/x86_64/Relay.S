// Relays a tail call after which something is counted. Contract.h states the
// contract, and instrument/lower/RelayedCalls.h the idea.

#include "runtime/x86_64/Macros.inc"

// A frame, from its lowest address. The caller's return address follows it.
#define SEQUEL 0
#define CALLEE 8
#define TIMES 16
#define FRAME_SIZE 24

function __profcc_relay
	// If our return address is .Lback, only tail calls lie between us and the
	// frame above, and so on upwards. Seek a frame that has our sequel.
	lea .Lback(%rip), %r11
	cmp %r11, (%rsp)
	je .Lseek
.Lnew_frame:
	push $1
	.cfi_adjust_cfa_offset 8
	sub $TIMES, %rsp
	.cfi_adjust_cfa_offset TIMES
	movups %xmm7, SEQUEL(%rsp)
	call *CALLEE(%rsp)
.Lback:
	mov %rax, %rdi
	mov %rdx, %rsi
	mov TIMES(%rsp), %rdx
	mov SEQUEL(%rsp), %rax
	add $FRAME_SIZE, %rsp
	.cfi_adjust_cfa_offset -FRAME_SIZE
	jmp *%rax

.Lseek:
	movq %xmm7, %rax
	mov %rsp, %r10
1:	cmp %rax, 8 + SEQUEL(%r10)
	je 2f
	add $8 + FRAME_SIZE, %r10
	cmp %r11, (%r10)
	je 1b
	jmp .Lnew_frame
2:	incq 8 + TIMES(%r10)
	movhlps %xmm7, %xmm7
	movq %xmm7, %rax
	jmp *%rax
end __profcc_relay
