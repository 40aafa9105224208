// Macros for the runtime's assembly.

	.arch armv8-a+sve

	.section .note.GNU-stack, "", %progbits

// Marks the object as fit for branch target identification and for signed return
// addresses, or a link would turn those off for the whole image.
	.section .note.gnu.property, "a"
	.p2align 3
	.long 4, 16, 5 // NT_GNU_PROPERTY_TYPE_0
	.asciz "GNU"
	.long 0xc0000000, 4, 3, 0 // GNU_PROPERTY_AARCH64_FEATURE_1_AND: BTI and PAC

	.text

// Defines a hidden symbol here.
.macro hidden name, type
	.globl \name
	.hidden \name
	.type \name, \type
\name:
.endm

.macro function name
	.p2align 2
	hidden \name, %function
	.cfi_startproc
	bti c
.endm

.macro end name
	.cfi_endproc
	.size \name, . - \name
.endm

// Starts an entry point, whose caller has pushed its own x30 without saying so in
// its unwind table. This one's makes up for it, and so needs another column than
// x30's for the return address.
.macro entry_point name
	.p2align 2
	hidden \name, %function
	.cfi_startproc
	.cfi_return_column x16
	.cfi_register x16, x30
	.cfi_def_cfa_offset 16
	.cfi_offset x30, -16
	bti c
.endm

.macro leave_entry_point
	.cfi_remember_state
	mov x16, x30
	.cfi_same_value x16
	ldr x30, [sp], #16
	.cfi_def_cfa_offset 0
	.cfi_same_value x30
	ret x16
	.cfi_restore_state
.endm

// Has an entry point call a function that may change x30. `sve` says whether to
// keep the SVE registers meanwhile.
.macro call_from_entry_point name, sve
	stp x29, x30, [sp, #-16]!
	.cfi_def_cfa_offset 32
	.cfi_offset x29, -32
	.cfi_offset x16, -24
	mov x29, sp
	.cfi_def_cfa_register x29
	mov x17, x30
	.if \sve
	addvl sp, sp, #-32
	addvl sp, sp, #-2
	bl __profcc_save_sve
	.endif
	bl \name
	.if \sve
	bl __profcc_restore_sve
	mov sp, x29
	.endif
	.cfi_def_cfa_register sp
	ldp x29, x30, [sp], #16
	.cfi_def_cfa_offset 16
	.cfi_restore x29
	.cfi_register x16, x30
.endm

// Defines an entry point and its twin for SVE. `body` is a macro that takes the
// flag of call_from_entry_point, and then `argument`.
.macro entry_points name, body, argument:vararg
	entry_point \name
	\body 0, \argument
	end \name
	entry_point \name\()_keeping_sve
	\body 1, \argument
	end \name\()_keeping_sve
.endm

// Opens a frame of `size` bytes in a function that is not an entry point.
.macro open_frame size
	stp x29, x30, [sp, #-\size]!
	.cfi_def_cfa_offset \size
	.cfi_offset x29, -\size
	.cfi_offset x30, 8 - \size
	mov x29, sp
.endm

.macro close_frame size
	ldp x29, x30, [sp], #\size
	.cfi_def_cfa_offset 0
	.cfi_restore x29
	.cfi_restore x30
.endm

// Applies stp or ldp to pairs of registers, from an offset in the frame upwards.
.macro pairs operation, offset, first, second, rest:vararg
	\operation \first, \second, [sp, #\offset]
	.ifnb \rest
	pairs \operation, (\offset + 16), \rest
	.endif
.endm

// Loads the thread's base into x17, and goes to `slow` if there is none.
.macro quick_base slow
	adrp x17, __profcc_word_offset
	ldr x17, [x17, :lo12:__profcc_word_offset]
	mrs x16, tpidr_el0
	ldr x17, [x16, x17]
	tbz x17, #0, \slow
.endm
