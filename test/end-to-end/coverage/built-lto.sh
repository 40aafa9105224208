#!/bin/bash
# --built reads the objects of link-time optimisation, which are bitcode.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

write_library
run_program profcc main.c used.c
for kind in full thin; do
  profcc -O2 -flto=$kind -c idle.c
  "llvm-ar-$LLVM_VERSION" rc $kind.a idle.o
  expect "$(figure lines --built=idle.o)" 2/6
  expect "$(figure lines --built=$kind.a)" 2/6
done
head -c 600 idle.o >cut.o
refuses 1 'cut.o: unreadable bitcode' coverage --built=cut.o
