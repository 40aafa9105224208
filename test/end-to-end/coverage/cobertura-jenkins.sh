#!/bin/bash
# The Cobertura export keeps to Jenkins' rules: hits fit an int, and methods are unique.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

cat >half.h <<'END'
#ifdef SHIFT
static int half(int x) { return x >> 1; }
#else
static int half(int x) { return x / 2; }
#endif
END
printf '#include "half.h"\nint lib(int x) { return half(x); }\n' >lib.c
cat >main.c <<'END'
#include "half.h"
int lib(int);
int main(int argc, char **argv) {
  unsigned long sum = 0;
  for (unsigned long i = 0; i < 3000000000ul * argc; i++)
    sum += i;
  return half(2) + lib(2) + !sum - 2;
}
END
profcc -DSHIFT -c lib.c
run_program profcc -O2 main.c lib.o
profread export --format=cobertura -o c.xml
expect "$(xmllint --xpath '//class[@filename="half.h"]//method/@signature' c.xml | xargs)" 'signature=half signature=half.2'
expect "$(xmllint --xpath '//line[@number=6]/@hits' c.xml | xargs)" 'hits=2147483647 hits=2147483647'
