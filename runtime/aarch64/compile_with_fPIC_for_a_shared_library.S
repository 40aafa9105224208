// The entry point of code that only a program can hold.
//
// GNU ld would put such code into a shared library without a word, and it would
// then use the program's thread-local data. But it refuses this section there, and
// prints the name of this file.

#include "runtime/aarch64/Macros.inc"

	.section .preinit_array, "aw", %preinit_array
	.p2align 3
	.quad __profcc_do_nothing
	.text
function __profcc_do_nothing
	ret
end __profcc_do_nothing

// The runtime's own word is still empty if the base is a stopgap, as it is while
// the loader runs ifunc resolvers. The module's must then stay empty too.
.macro fill_body sve, unused:vararg
	quick_base 2f
1:	add x17, x17, #1
	add x17, x17, x15
	str x17, [x14]
	leave_entry_point
2:	call_from_entry_point __profcc_slow_base, \sve
	add x17, x17, #1
	add x17, x17, x15
	leave_entry_point
.endm
entry_points __profcc_fill_word, fill_body
