#!/bin/bash
# After a hundred rebuilds the report is of the last, and says how to drop the others.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/../runtime/runtime.bash"

build libsame.so -shared -fPIC <<<'void same(void) {}'
build prog.o -c <<<'void same(void); extern char rounds[]; int main(void) { same(); work((long)rounds); }'
for round in {1..100}; do
  profcc -fuse-ld=lld -no-pie prog.o ./libsame.so -Wl,--defsym=rounds="$round" -o prog
  ./prog
done
expect "$(entries step) $(entries same) $(entries step --all-builds)" "100 100 5050"
expect "$(profread --json | jq -c '[.executions[].runs]')" "[1]"
profread >report 2>&1
contains report "left out 99 older builds of prog"
contains report "profread merge --drop-old-builds -o llvmprof.out llvmprof.out"

profread merge --drop-old-builds -o llvmprof.out llvmprof.out
./prog
expect "$(entries step --all-builds) $(entries same) $(note_kinds llvmprof.out)" "200 101 "
