#!/bin/bash
# Programs go on adding to a merged profile, in the bank that it has.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/../runtime/runtime.bash"

export LLVMPROF_SPARE_BANKS=0
build_simple prog
./prog -llvmprof-output one
./prog -llvmprof-output two
profread merge -o llvmprof.out one two
size=$(size_of llvmprof.out)
./prog
expect "$(entries step) $(note_kinds llvmprof.out)" "15 "
(($(size_of llvmprof.out) < size + 4096))
expect "$(profread --json | jq -c '[.executions[].runs]')" "[3]"
