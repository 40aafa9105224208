#!/bin/bash
# The gate refuses profiles that cannot be compared, unless told to overlook the cause.
# shellcheck source=test/end-to-end/gate/gate.bash
. "$(dirname "$0")/gate.bash"

source='void work(void) { LOOP(100); }
int main(int count, char **arguments) { work(); if (count > 1) __builtin_trap(); }'
side old <<<"$source"
side twice <<<"$source"
LLVMPROF_OUTPUT=twice.out ./prog
LLVMPROF_OUTPUT=crashed.out expect_status 132 ./prog crash
side detail -flto -fuse-ld=lld <<<"$source"
echo 'int other(void) { return 0; } int main(void) { return other(); }' >other.c
profcc other.c -o other
LLVMPROF_OUTPUT=other.out ./other

for pair in twice:unequal-runs crashed:unfinished detail:unequal-detail other:different-programs; do
  refuses 1 "--despite=${pair#*:}" diff old.out "${pair%:*}.out" --threshold=500
  profread diff old.out "${pair%:*}.out" --threshold=500 "--despite=${pair#*:}" >list
  profread diff old.out "${pair%:*}.out" >list
done

# Under another name, it is still the same program.
mv prog renamed
profcc prog.c -o renamed
LLVMPROF_OUTPUT=renamed.out ./renamed
profread diff old.out renamed.out --threshold=0 >list
