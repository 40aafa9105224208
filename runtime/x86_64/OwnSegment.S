// A link takes this file if one of its objects uses %gs for ends of its own. If
// another counts through %gs, the link also takes Segment.S, and fails because
// both define the second symbol. The linker's message then says what to do.

#include "runtime/x86_64/Macros.inc"

hidden __profcc_own_segment, @function
hidden __profcc_the_program_uses_gs__compile_all_of_it_with_prof_addressing_thread_local, @function
	ret
