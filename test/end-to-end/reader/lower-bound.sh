#!/bin/bash
# A count that is only a lower bound is marked so, in text and in JSON.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

echo 'inline int half(int n) { return n / 2; }' >half.h
printf '#include "half.h"\nextern int half(int);\n' >half.c
cat >main.c <<'EOF'
#include "half.h"
int (*volatile pointer)(int) = half;
int main(int argc, char **argv) { return half(argc) + pointer(argc); }
EOF
"$CLANG" -c half.c
profcc -O2 main.c half.o -o program
./program
profread functions >list
grep -qE '^ +>=1 .* half ' list
contains list 'note: counts are lower bounds'
expect "$(query '.functions[] | [.entries, .lower_bound]' --function=half)" '[1,true]'
profread export --format=lcov >coverage.info 2>errors
contains errors 'lower bounds'
