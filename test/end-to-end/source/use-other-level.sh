#!/bin/bash
# A profile of a debug build gives a release build the weights of its conditions.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

cat >main.c <<'END'
#include <assert.h>
void a(void), b(void);
int main(void) {
  for (int i = 0; i < 1000 && i >= 0; i++) {
    assert(i < 1000);
    if (!(i % 100)) a();
    switch (i % 10) { case 1: case 2: b(); }
  }
}
END
echo 'void a(void) {} void b(void) {}' >other.c
profcc -O0 main.c other.c -o program
./program
profcc -O2 -DNDEBUG -Werror=backend-plugin --prof-use=llvmprof.out -c main.c \
  -mllvm -print-after=profcc-mark -mllvm -print-module-scope 2>marked
weights() { grep -o '"branch_weights".*}' marked | grep -oE ' [0-9]+' | xargs; }
# i < 1000, the loop's whole test, i % 100 (which is negated), and the switch.
expect "$(weights)" '1000 1 990 10 800 100 100'
