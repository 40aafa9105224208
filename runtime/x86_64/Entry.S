// The entry points that instrumented code calls from the middle of a function,
// and the data that it reads. Interface.h states their contracts. The C++ that
// they call is compiled to use general registers only.

#include <cet.h> // Marks the object as fit for shadow stacks.

#define RED_ZONE 128
// glibc leaves this word of a thread's control block unused, and so zero.
#define ALWAYS_ZERO 0x38

.macro hidden name, type
	.globl \name
	.hidden \name
	.type \name, \type
\name:
.endm

// Pushed is what the caller put on the stack besides the return address.
.macro function name, pushed=0
	.p2align 4
	hidden \name, @function
	.cfi_startproc
	.cfi_def_cfa_offset 8 + \pushed
	.cfi_offset %rip, -8 - \pushed
.endm

.macro end name
	.cfi_endproc
	.size \name, . - \name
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

// Calls a C function of the argument in rdi, and changes only rax and rdi.
.macro call_c name
	save rcx, rdx, rsi, r8, r9, r10, r11
	open_frame
	and $-16, %rsp
	call \name
	close_frame
	restore r11, r10, r9, r8, rsi, rdx, rcx
.endm

	.section .tdata, "awT", @progbits
	.p2align 3
hidden __profcc_distance, @object // struct ThreadWords
	.quad 1 << 63, 0
	.size __profcc_distance, 16

	.data
	.p2align 3
hidden __profcc_slot, @object
	.quad ALWAYS_ZERO
	.size __profcc_slot, 8

// No thread reaches this generation, so the short cut starts closed.
hidden __profcc_dynamic_tls, @object
.Lmodule:     .quad 0
.Loffset:     .quad 0
.Lgeneration: .quad -1
	.size __profcc_dynamic_tls, 24

	.text
function __profcc_claim, RED_ZONE
	save rax, rdi
	mov $1, %edi
	call_c __profcc_on_claim
	restore rdi, rax
	ret $RED_ZONE
end __profcc_claim

function __profcc_cover, (RED_ZONE + 8)
	save rax
	call_c __profcc_on_cover
	restore rax
	mov 8(%rsp), %rdi
	ret $RED_ZONE + 8
end __profcc_cover

// Returns the distance in rax, and changes nothing else.
function __profcc_find
	save rdi
	xor %edi, %edi
	call_c __profcc_on_claim
	restore rdi
	ret
end __profcc_find

// Where thread-local data is allocated on demand, every counted function comes
// here. So this repeats the descriptor's test for a block that is there
// already: calling it would mean saving the vector registers each time.
.macro find r
function __profcc_find_\r, RED_ZONE
	cmpq $-1, .Lgeneration(%rip)
	je 1f // There may be no vector of blocks yet.
	mov %fs:8, %\r
	mov (%\r), %\r
	cmp .Lgeneration(%rip), %\r
	jb 1f
	mov %fs:8, %\r
	add .Lmodule(%rip), %\r
	mov (%\r), %\r
	cmp $-1, %\r
	je 1f
	add .Loffset(%rip), %\r
	mov (%\r), %\r
	test %\r, %\r
	jz 1f
	ret $RED_ZONE
1:	mov %rax, %\r
	call __profcc_find
	.ifnc \r, rax
	xchg %rax, %\r
	.endif
	ret $RED_ZONE
end __profcc_find_\r
.endm

.irp name, rax, rbx, rcx, rdx, rsi, rdi, rbp, r8, r9, r10, r11, r12, r13, r14, r15
	find \name
.endr

function __profcc_count
	mov __profcc_slot(%rip), %r11
	mov %fs:(%r11), %r11
	test %r11, %r11
	jz 2f
1:	incq (%rdi, %r11)
	ret
2:	add $-RED_ZONE, %rsp
	.cfi_adjust_cfa_offset RED_ZONE
	call __profcc_find_r11
	.cfi_adjust_cfa_offset -RED_ZONE
	jmp 1b
end __profcc_count

function __profcc_call_descriptor
	save rbx
	.cfi_rel_offset %rbx, 0
	lea __profcc_distance@tlsdesc(%rip), %rax
	mov %rax, %rbx
	call *__profcc_distance@tlscall(%rax)
	mov %rbx, %rdx
	restore rbx
	ret
end __profcc_call_descriptor

// Before glibc 2.40 a descriptor that allocates clobbers vector registers.
#define STATE_MASK 0xe7 // x87, SSE, AVX and AVX-512
#define STATE_SIZE 2688
#define STATE_HEADER 512
function __profcc_call_descriptor_saving
	open_frame
	sub $STATE_SIZE, %rsp
	and $-64, %rsp
	test %dil, %dil
	jz 1f
	lea STATE_HEADER(%rsp), %rdi
	mov $8, %ecx
	xor %eax, %eax
	rep stosq
	mov $STATE_MASK, %eax
	xor %edx, %edx
	xsave (%rsp)
	call __profcc_call_descriptor
	mov %rax, %rcx
	mov $STATE_MASK, %eax
	xor %edx, %edx
	xrstor (%rsp)
	mov %rcx, %rax
	jmp 2f
1:	fxsave (%rsp)
	call __profcc_call_descriptor
	fxrstor (%rsp)
2:	close_frame
	ret
end __profcc_call_descriptor_saving

// Image.cpp uses these bounds. Lest a library export them, GNU ld needs a second
// object to call them hidden, and gold needs their sections to exist.
.macro hide_bounds name, flags
	.section \name, "\flags", @progbits
	.text
	.irp bound, __start_\name, __stop_\name
	.weak \bound
	.hidden \bound
	.reloc __profcc_claim, R_X86_64_NONE, \bound
	.endr
.endm
	hide_bounds __profcc_modules, a
	hide_bounds __profcc_counters, aw
	hide_bounds __profcc_flags, aw

	.section .note.GNU-stack, "", @progbits
