#!/bin/bash
# The && of a system header's macro is not the user's, but the value that the user tests is.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

mkdir library
echo '#define IS_DIGIT(n) ((n) >= 0 && (n) <= 9)' >library/digit.h
cat >main.c <<'EOF'
#include <digit.h>
static int test(int n) { return IS_DIGIT(n) || n == 20; }
int main(void) { return test(5) + test(10) + test(-1) - 1; }
EOF
profcc -O2 -isystem library main.c -o program
./program
expect "$(query '[.decisions[] | .conditions[].text, (.vectors[] | .values, .count)]' decisions)" \
  '["IS_DIGIT(n)","n == 20","FF",2,"T-",1]'
