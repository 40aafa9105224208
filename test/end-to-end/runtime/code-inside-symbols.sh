#!/bin/bash
# All the code that counting adds lies within a function's symbol, and no function ends in a call.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

cat >part.c <<'END'
void other(void);
_Noreturn void panic(void);
int leaf(int n) { return n > 3 ? n / 7 : 1; }
void caller(int n) { other(); if (n) other(); panic(); }
END
for flags in -fPIE -fPIC --prof-counters=covered; do
  profcc -O2 -ffunction-sections $flags -c part.c
  for name in leaf caller; do
    expect "$(size -A part.o | awk -v name=".text.$name" '$1 == name { print $2 }')" \
      "$(nm -S -t d part.o | awk -v name=$name '$4 == name { print $2 + 0 }')"
  done
  objdump -d -j .text.caller part.o | tail -1 | cut -f3 | cut -d" " -f1 >last
  lacks last call
done
