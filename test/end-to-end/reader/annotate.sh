#!/bin/bash
# -A and -print-all-code add IR with counts, from the saved bitcode.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

profile_tally --prof-save-bitcode
profread --classic -A --top=1 tally.bc llvmprof.out >listing
contains listing ';;; %tally called 3 times.'
contains listing $'\t;;; Basic block executed 33 times.'
contains listing $'\t;;; Out-edge counts: [30 -> for.body] [3 -> for.end]'
lacks listing '%main'
profread --classic -annotated-llvm --top=1 tally.bc | cmp - listing
profread -print-all-code tally.bc >listing
contains listing ';;; %unused called 0 times.'
contains listing $'\t;;; Never executed!'
profread --print-all-code tally.bc | cmp - listing
refuses 1 --prof-save-bitcode -A
refuses 1 'tally: is not bitcode' -A tally
