#!/bin/bash
# A file that is no profile gets one line that names it, and status 1.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

refuses 1 'llvmprof.out: No such file'
: >empty.out
refuses 1 empty.out empty.out
contains errors 'is empty'
seq 1000 >numbers.txt
refuses 1 numbers.txt functions numbers.txt
mkdir folder
refuses 1 folder folder
refuses 1 "did you mean 'functions'?" fucntions
profile_tally -O0
refuses 1 'tally: ' diff tally llvmprof.out
refuses 1 'is a profile' export --format=lcov -o llvmprof.out
expect_status 1 profread >/dev/full 2>errors
contains errors 'standard output: No space left'
