#!/bin/bash
# Each function of an image codec has the entry count that clang's own profiler finds.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

codec=$ROOT/test/benchmark/workloads/codec.c
"$CLANG" -O0 -fprofile-instr-generate -mllvm -system-headers-coverage "$codec" -lm -o theirs
profcc -O2 "$codec" -lm -o ours
expect "$(./ours)" "$(LLVM_PROFILE_FILE=theirs.profraw ./theirs)"

# The wrappers of vector instructions ask to be invisible, and we leave them so.
"llvm-profdata-$LLVM_VERSION" show --all-functions theirs.profraw |
  awk '/^  [^ ].*:$/ { sub(/:$/, ""); sub(/.*[: ]/, ""); name = $0 }
       /^    Function count: [1-9]/ && name !~ /^_mm_/ { print name, $3 }' | sort >theirs.txt
profread --json | jq -r '.functions[] | select(.entries > 0) | "\(.name) \(.entries)"' | sort >ours.txt
contains ours.txt "decode_and_clear 2"
diff theirs.txt ours.txt
