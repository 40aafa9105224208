#!/bin/bash
# The runtime needs nothing from outside, and its C++ uses no vector register.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

ld -r --whole-archive --allow-multiple-definition "$(profcc --prof-print-runtime)" -o all.o
expect "$(nm -u all.o | awk '$1 == "U" && $2 !~ /_GLOBAL_OFFSET_TABLE_|__real___libc_start_main/ { print $2 }')" __ehdr_start
objdump -d all.o | sed '/<__profcc_relay>:/,/^$/d' >code # That gets an argument in one.
lacks code %xmm
# An inline function of the C++ library might be replaced by a counted copy.
expect "$(nm --defined-only --extern-only all.o | grep -vc 'profcc\|__wrap_\|__gcov_\|__llvm_profile_')" 0
