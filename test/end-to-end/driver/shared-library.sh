#!/bin/bash
# A library exports nothing of ours, and counts inside a plain program.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

profcc -O2 -fPIC -c work.c
$CLANG -c main.c
echo '{ global: work; local: *; };' >exports.map
for linker in bfd lld mold; do
  for flag in -Wl,--no-undefined -Wl,--version-script=exports.map -Wl,-Bsymbolic \
    -Wl,--exclude-libs,ALL -Wl,--gc-sections -nostdlib; do
    silently profcc -fuse-ld=$linker -shared $flag work.o -o libwork.so
    nm -D --extern-only libwork.so >symbols
    lacks symbols profcc
    $CLANG main.o ./libwork.so
    counts_work ./a.out
  done
done
