#!/bin/bash
# Code at the start of a mapping can be called, and aligned functions stay aligned and named.
# shellcheck source=test/end-to-end/calls/calls.bash
. "$(dirname "$0")/calls.bash"

cat >main.c <<'END'
#include <stdint.h>
#include <sys/mman.h>
__attribute__((aligned(1024))) static void aligned(void) {}
void (*volatile pointer)(void);
int main(void) {
  unsigned char *pages = mmap(0, 8192, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(pages + 4096, 4096, PROT_READ | PROT_WRITE);
  pages[4096] = 0xc3; // ret
  mprotect(pages + 4096, 4096, PROT_READ | PROT_EXEC);
  for (int i = 0; i < 5; i++) {
    pointer = i < 2 ? (void (*)(void))(pages + 4096) : aligned;
    pointer();
  }
  return (uintptr_t)pointer % 1024 != 0;
}
END
profcc -O2 --prof-detail main.c -o program
./program
expect "$(targets main)" 'aligned=3 other=2'
