// The entry points that instrumented code calls from the middle of a function,
// and the data that it reads. Sequences.h states their contracts. The C++ that
// they call is compiled to use general registers only.

#include "runtime/x86_64/Macros.inc"

// struct ThreadWords, whose offsets Storage.cpp asserts.
	.section .tbss, "awT", @nobits
	.p2align 3
hidden __profcc_thread_words, @object
	.zero 24
hidden __profcc_compile_with_fPIC_for_a_shared_library, @object // HasSegment
	.zero 16
	.size __profcc_thread_words, 40

	.data
	.p2align 3
hidden __profcc_word_offset, @object
	.quad 0
	.size __profcc_word_offset, 8

// The address of a static counter less this is its displacement from a base.
// It is set before any thread has a base.
hidden __profcc_origin, @object
	.quad 0
	.size __profcc_origin, 8

// Where to find ThreadWords::Base in a library whose thread-local data is
// allocated on demand: the byte offset of its entry in a thread's vector of
// blocks, the offset within the block, and the generation from which a vector
// has that entry. A generation of -1 says that the data is not of that kind.
hidden __profcc_dynamic_tls, @object
.Lmodule:     .quad 0
.Loffset:     .quad 0
.Lgeneration: .quad -1
	.size __profcc_dynamic_tls, 24

	.text

// Takes the address of the code that asks in rax, returns the thread's base in
// rax, and changes nothing else.
//
// Where thread-local data is allocated on demand, every look-up comes here. The
// C library's descriptor would find the data, but may allocate it and so needs
// the vector registers saved. So this first tries what the descriptor would: if
// the thread's vector is new enough and has our block, the base is in there.
function __profcc_find_base
	cmpq $-1, .Lgeneration(%rip)
	je 2f
	save rcx
	mov %fs:8, %rcx // The vector, which starts with its generation.
	mov (%rcx), %rcx
	cmp .Lgeneration(%rip), %rcx
	jb 1f
	mov %fs:8, %rcx
	add .Lmodule(%rip), %rcx
	mov (%rcx), %rcx // Our block, or -1.
	cmp $-1, %rcx
	je 1f
	add .Loffset(%rip), %rcx
	mov (%rcx), %rcx
	jrcxz 1f
	mov %rcx, %rax
	.cfi_remember_state
	restore rcx
	ret
	.cfi_restore_state
1:	restore rcx
2:	call_c __profcc_on_claim
	ret
end __profcc_find_base

// Leaves the base in a register, at the start of an entry point.
.macro base_to r
	.ifc \r, rax
	mov (%rsp), %rax
	call __profcc_find_base
	.else
	mov %rax, %\r
	mov (%rsp), %rax
	call __profcc_find_base
	xchg %rax, %\r
	.endif
.endm

.macro base_body skipped, r
	base_to \r
	return \skipped
.endm
.irp r, rax, rbx, rcx, rdx, rsi, rdi, rbp, r8, r9, r10, r11, r12, r13, r14, r15
entry_point __profcc_base_to_\r, base_body, \r
.endr

.macro add_one_body skipped, unused:vararg
	mov __profcc_word_offset(%rip), %r10
	add %fs:(%r10), %r10
	jnc 2f
1:	sub __profcc_origin(%rip), %r11
	incq (%r10, %r11)
	return \skipped
2:	base_to r10
	jmp 1b
.endm
	.p2align 5
entry_point __profcc_add_one, add_one_body

function __profcc_add
	mov __profcc_word_offset(%rip), %r10
	add %fs:(%r10), %r10
	jnc 2f
1:	sub __profcc_origin(%rip), %rdi
	add %rsi, (%r10, %rdi)
	ret
2:	base_to r10
	jmp 1b
end __profcc_add

.macro call_body skipped, name
	save rax
	mov %r11, %rax
	call_c \name
	restore rax
	return \skipped
.endm
entry_point __profcc_set_flag, call_body, __profcc_on_cover
entry_point __profcc_wrapped, call_body, __profcc_on_wrap

// Returns the offset of the ThreadWords from the thread pointer in rax, and the
// address of their TLS descriptor in rdx.
function __profcc_call_descriptor
	save rbx
	.cfi_rel_offset %rbx, 0
	lea __profcc_thread_words@tlsdesc(%rip), %rax
	test %rax, %rax
	js 1f // The linker has replaced the descriptor by the offset.
	call_c __profcc_find_descriptor
1:	mov %rax, %rbx
	call *__profcc_thread_words@tlscall(%rax)
	mov %rbx, %rdx
	restore rbx
	ret
end __profcc_call_descriptor

// The same, but it keeps the vector registers and returns only rax. Before glibc
// 2.40 a descriptor that allocates clobbers them. dil says whether the processor
// has xsave.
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

// Image.cpp uses the symbols that the linker defines at the bounds of these
// sections, and a library must not export them. For that GNU ld needs a second
// object to call them hidden, and gold needs the sections to exist.
.macro hide_bounds name, flags
	.section \name, "\flags", @progbits
	.text
	.irp bound, __start_\name, __stop_\name
	.weak \bound
	.hidden \bound
	.reloc __profcc_find_base, R_X86_64_NONE, \bound
	.endr
.endm
	hide_bounds __profcc_modules, a
	hide_bounds __profcc_counters, aw
	hide_bounds __profcc_flags, aw
