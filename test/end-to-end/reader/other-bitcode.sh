#!/bin/bash
# Instrumented bitcode gives the report, and bitcode that does not match is named.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

write_tally
"$CLANG" -c -emit-llvm -fno-discard-value-names tally.c -o plain.bc
profcc -c -emit-llvm plain.bc -o counted.bc
profcc counted.bc -o tally
./tally 10
expect "$(entries odd counted.bc llvmprof.out)" 30
refuses 1 'counted.bc: is instrumented already' -A counted.bc llvmprof.out
profread -A plain.bc >listing
contains listing ';;; %odd called 30 times.'
sed 's/return n % 2/return n \&\& n % 2/' tally.c |
  "$CLANG" -c -emit-llvm -fno-discard-value-names -xc - -o edited.bc
refuses 1 'edited.bc: does not match llvmprof.out: odd was compiled there from other source' edited.bc
echo 'int other(void) { return 1; }' | "$CLANG" -c -emit-llvm -xc - -o other.bc
refuses 1 'other.bc: does not match llvmprof.out' other.bc
head -c 400 plain.bc >cut.bc
refuses 1 'cut.bc: ' cut.bc
