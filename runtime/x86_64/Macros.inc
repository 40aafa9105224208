// Macros for the runtime's assembly.

#include "runtime/interface/x86_64/Sequences.h"

#include <cet.h> // Marks the object as fit for shadow stacks.

#define RED_ZONE 128

	.section .note.GNU-stack, "", @progbits
	.text

// Defines a hidden symbol here.
.macro hidden name, type
	.globl \name
	.hidden \name
	.type \name, \type
\name:
.endm

// Starts a function. Its caller has moved the stack pointer down by `skipped`
// bytes without saying so in its own unwind table, so this one's makes up for it.
.macro function name, skipped=0
	hidden \name, @function
	.cfi_startproc
	.cfi_def_cfa_offset 8 + \skipped
	.cfi_offset %rip, -8 - \skipped
.endm

.macro end name
	.cfi_endproc
	.size \name, . - \name
.endm

.macro return skipped
	.if \skipped
	ret $\skipped
	.else
	ret
	.endif
.endm

// Defines an entry point and its twin for leaf functions. `body` is a macro that
// takes the bytes to pop on return, and then `argument`.
.macro entry_point name, body, argument:vararg
	function \name
	\body 0, \argument
	end \name
	function \name\()_from_leaf, RED_ZONE
	\body RED_ZONE, \argument
	end \name\()_from_leaf
.endm

.macro save registers:vararg
	.irp r, \registers
	push %\r
	.cfi_adjust_cfa_offset 8
	.endr
.endm

.macro restore registers:vararg
	.irp r, \registers
	pop %\r
	.cfi_adjust_cfa_offset -8
	.endr
.endm

.macro open_frame
	save rbp
	.cfi_rel_offset %rbp, 0
	mov %rsp, %rbp
	.cfi_def_cfa_register %rbp
.endm

.macro close_frame
	mov %rbp, %rsp
	.cfi_def_cfa_register %rsp
	restore rbp
	.cfi_restore %rbp
.endm

// Calls a C function of the argument in rax, and changes only rax.
.macro call_c name
	save rcx, rdx, rsi, rdi, r8, r9, r10, r11
	open_frame
	and $-16, %rsp
	mov %rax, %rdi
	call \name
	close_frame
	restore r11, r10, r9, r8, rdi, rsi, rdx, rcx
.endm
