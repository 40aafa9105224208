#!/bin/bash
# Assembly is assembled as by clang, and profcc's own assembly keeps its counters.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

printf '#define NAME seven\n.globl NAME\nNAME: movl $%s, %%eax\nret\n' 7 >seven.S
silently profcc -Werror -c seven.S --prof-placement=every-edge
$CLANG -c seven.S -o plain.o
cmp seven.o plain.o

for assembler in -fintegrated-as -fno-integrated-as; do
  silently profcc -O2 "$assembler" -S work.c
  silently profcc -Werror "$assembler" main.c work.s
  counts_work ./a.out
done
