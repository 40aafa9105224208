#!/bin/bash
# A program without counters gets no runtime.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

for flag in -fno-lto -flto; do
  $CLANG -O2 $flag -c main.c work.c
  profcc $flag main.o work.o -o ours
  $CLANG $flag main.o work.o -o plain
  # Only the order of the dynamic symbols may differ.
  for program in ours plain; do
    nm $program >$program.parts
    objcopy -O binary -j .text -j .rodata -j .data $program $program.bytes
  done
  cmp ours.parts plain.parts
  cmp ours.bytes plain.bytes
done
