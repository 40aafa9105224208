#!/bin/bash
# --prof-output names the profile at link time, whatever bytes it has.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

name=$'a "b" \\c \xe9f.out'
silently profcc -Werror --prof-output=ignored -c main.c work.c
for linker in bfd lld mold; do
  silently profcc -fuse-ld=$linker -Wl,--gc-sections "--prof-output=$name" main.o work.o -o $linker
  ./$linker
done
expect "$(entries work "$name")" 21
[[ ! -e llvmprof.out && ! -e ignored ]]
