// The entry point of code with segment addressing. A link takes this file only
// if it has such code, which is how the runtime knows.

#include "runtime/x86_64/Macros.inc"

.macro enter_body skipped, unused:vararg
	save rax
	mov 8(%rsp), %rax
	call_c __profcc_on_claim
	restore rax
	return \skipped
.endm
entry_point __profcc_enter, enter_body

// See OwnSegment.S.
hidden __profcc_the_program_uses_gs__compile_all_of_it_with_prof_addressing_thread_local, @function

	.data
hidden __profcc_has_segment_code, @object
	.byte 1
	.size __profcc_has_segment_code, 1
