#!/bin/bash
# --prof-use gives memcpy and memcmp a short way for the size that each inlined copy usually gets.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

cat >main.c <<'END'
#include <string.h>
char from[100], to[100];
volatile size_t small = 4, large = 16, odd = 23;
static void copy(size_t size) { memcpy(to, from, size); }
int main(void) {
  int differences = 0;
  for (int i = 0; i < 10000; i++) {
    copy(i % 10 ? small : odd);
    copy(large);
    copy(odd);
    differences += memcmp(to, from, small) != 0;
  }
  return differences;
}
END
profcc -O2 --prof-detail main.c -o first
LLVMPROF_OUTPUT=first.out ./first
profcc -O2 -g --prof-use=first.out -Rpass=pgo-memop-opt main.c -o fast 2>remarks
expect "$(grep -o 'optimized .* versions' remarks)" 'optimized memcpy with count 9000 out of 10000 for 1 versions
optimized memcpy with count 10000 out of 10000 for 1 versions
optimized bcmp with count 10000 out of 10000 for 1 versions'
./fast
