// The entry point of the calls that set a flag and are then taken out.
// Sequences.h states its contract, and FlagCallRemoval.cpp does the rest.

#include "runtime/x86_64/Macros.inc"

function __profcc_set_flag_once
	.cfi_adjust_cfa_offset 8 // The caller has pushed r11.
	cmpb $0, (%r11)
	je 3f
	mov __profcc_calls_left(%rip), %r11d
	dec %r11d
	js 2f // The code cannot be changed.
	jz 4f
	mov %r11d, __profcc_calls_left(%rip)
	save rax, rcx
	and $PROFCC_RECENT_CALLS - 1, %r11d
	lea __profcc_recent_calls(%rip), %rcx
	mov 24(%rsp), %rax
	mov %rax, (%rcx, %r11, 8)
	restore rcx
1:	restore rax
2:	.cfi_remember_state
	restore r11
	ret
	.cfi_restore_state

3:	call __profcc_set_flag
	jmp 2b
4:	save rax
	call_c __profcc_remove_calls
	jmp 1b
end __profcc_set_flag_once
