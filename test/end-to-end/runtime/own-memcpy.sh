#!/bin/bash
# A static program's own memcpy is counted, though the C library calls it before there is a thread.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

cat >main.c <<'END'
#include <stdio.h>
static long calls;
void *memcpy(void *to, const void *from, size_t size) {
  calls++;
  while (size--) ((char *)to)[size] = ((const char *)from)[size];
  return to;
}
int main(void) { setbuf(stdout, 0); fprintf(stdout, "%ld", calls); }
END
for flags in -static -static-pie; do
  profcc -O2 -fno-builtin -Wl,--gc-sections $flags main.c
  calls=$(LLVMPROF_OUTPUT=p$flags ./a.out)
  expect "$(entries memcpy p$flags)" "$calls"
done
