#!/bin/bash
# A static program's own memcpy, which musl calls before there is a thread pointer, is counted.
# shellcheck source=test/end-to-end/platforms/platforms.bash
. "$(dirname "$0")/platforms.bash"

cat >main.c <<'END'
static long calls;
void *memcpy(void *to, const void *from, unsigned long size) {
  calls++;
  for (unsigned long i = 0; i < size; i++) ((char *)to)[i] = ((const char *)from)[i];
  return to;
}
_Thread_local int copied = 5;
int main(void) {
  return copied == 5 ? calls : 0;
}
END
platform=musl-static
profcc -O2 -ffreestanding main.c
# One call copies the thread-local data, and one the stack guard.
expect_status 2 ./a.out
expect "$(entries memcpy)" 2
