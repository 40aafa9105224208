// The entry point of code with segment addressing. A link takes this file only
// if it has such code, which is how the runtime knows.

#include "runtime/x86_64/Macros.inc"

#include <asm/prctl.h>
#include <asm/unistd.h>

.macro enter_body skipped, unused:vararg
	save rax
	mov 8(%rsp), %rax
	call_c __profcc_on_claim
	restore rax
	return \skipped
.endm
entry_point __profcc_enter, enter_body

// void (uintptr_t Base, bool HasInstruction). Both ways are written so that
// SegmentWrites.h does not take them for someone else's.
function __profcc_set_segment
	test %sil, %sil
	jz 1f
	wrgsbase %rdi
	test $PROFCC_OWN_WRITE, %eax
	ret
1:	mov %rdi, %rsi
	mov $ARCH_SET_GS - 1, %edi
	inc %edi
	mov $__NR_arch_prctl, %eax
	syscall
	ret
end __profcc_set_segment

// See OwnSegment.S.
hidden __profcc_the_program_uses_gs__compile_all_of_it_with_prof_addressing_thread_local, @function

	.data
hidden __profcc_has_segment_code, @object
	.byte 1
	.size __profcc_has_segment_code, 1
