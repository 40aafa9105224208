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

# A run that outlived a rotation belongs to the new profile alone, whatever becomes of the old one.
rm -f llvmprof.out
echo 10 | ./prog >/dev/null
start ./prog
serve 100
mv llvmprof.out first
sleep 0.02 # A file's times advance in ticks of some milliseconds.
crash
echo 1 | ./prog >/dev/null
mv first second
expect "$(entries step) $(entries step second)" "101 10"
echo 1000 | ./prog -llvmprof-output second >/dev/null
expect "$(entries step) $(entries step second)" "101 1010"

# A link is another name for the same profile, and a merge keeps it and the mode.
ln -s llvmprof.out link
chmod 600 llvmprof.out
start ./prog -llvmprof-output link
serve 7
: >llvmprof.out
profread merge -o link link
stop
expect "$(entries step) $(stat -c %a llvmprof.out) $(readlink link)" "7 600 llvmprof.out"
