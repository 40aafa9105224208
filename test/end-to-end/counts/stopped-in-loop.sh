#!/bin/bash
# A program that faults in a long loop loses at most 65,536 of any count, whatever the loop.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

cat >stop.c <<'EOF'
#include <stdlib.h>
#include <sys/mman.h>
enum { BYTES = 3 << 20 };
long seen;
static char inlined(char c) { return c + 1; }
__attribute__((noinline)) static char called(char c) { return c + seen; }
#define WALK(name) __attribute__((noinline)) void name(char *at, long size)
WALK(vector) { for (long i = 0; i < size; i++) at[i] = inlined(at[i]); }
WALK(branch) { for (long i = 0; i < size; i++) if (at[i] != 9) seen += inlined(i); }
WALK(search) { for (; *at != size; at++) inlined(0); }
WALK(unrolled) { for (long i = 0; i < size; i++) for (int j = 0; j < 8; j++) at[8 * i + j] = inlined(at[8 * i + j]); }
WALK(nested) { for (long i = 0; i < size; i++) for (int j = 0; j < 1000; j++) at[1000 * i + j] = inlined(at[1000 * i + j]); }
WALK(calls) { for (long i = 0; i < size; i += 2) at[i] = called(inlined(at[i])), at[i + 1] = called(inlined(at[i + 1])); }
int main(int count, char **arguments) {
  void (*walks[])(char *, long) = {vector, branch, search, unrolled, nested, calls};
  char *bytes = mmap(0, 2 * BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(bytes + BYTES - 4096, 4096, PROT_NONE);
  walks[atoi(arguments[1])](bytes, (1L << 40) + count);
}
EOF
profcc -O2 stop.c -o stop
reached=$(((3 << 20) - 4096))
near() { (($1 >= reached - 65536 && $1 <= reached + 65536)) || fail "walk $walk: $1 is far from $reached"; }
for walk in 0 1 2 3 4 5; do
  rm -f llvmprof.out
  expect_status 139 ./stop $walk
  near "$(entries inlined)"
done
near "$(entries called)"
