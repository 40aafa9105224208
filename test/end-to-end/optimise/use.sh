#!/bin/bash
# --prof-use sets weights, entry counts and a summary, and adds no counters.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

# shellcheck source=test/end-to-end/optimise/programs.bash
. "$ROOT/test/end-to-end/optimise/programs.bash"

profcc -O2 -Werror --prof-use=first.out -S -emit-llvm pick.c
contains pick.ll '!"branch_weights", i32 10, i32 990}'
contains pick.ll '!"function_entry_count", i64 1000}'
contains pick.ll '!"function_entry_count", i64 0}'
contains pick.ll '!"ProfileSummary"'
lacks pick.ll __profcc
