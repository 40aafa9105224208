#!/bin/bash
# The counts of a killed run go with its profile: into a copy or a rename, and away with rm.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build_server prog
start ./prog
serve 5
crash
mkdir away
cp llvmprof.out away/copy
mv llvmprof.out renamed
echo 30 | ./prog >/dev/null
expect "$(entries step) $(entries step renamed) $(entries step away/copy)" "30 5 5"

start ./prog
serve 400
crash
profread merge -o whole llvmprof.out
cp llvmprof.out alone
rm llvmprof.out
expect "$(note_kinds llvmprof.out)" "removed unfinished"
rm -r .llvmprof.out.live
expect "$(entries step whole) $(entries step alone) $(note_kinds alone)" "430 30 missing-runs"
profread merge -o merged alone
expect "$(note_kinds merged)" missing-runs
expect_status 1 profread renamed 2>said
contains said "its counts are missing"
