#!/bin/bash
# An inline body whose real definition is not counted is a lower bound.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

cat >half.h <<'EOF'
inline int half(int x) { return x / 2; }
EOF
echo -e '#include "half.h"\nextern inline int half(int);' >half.c
cat >main.c <<'EOF'
#include "half.h"
int (*volatile by_pointer)(int) = half;
int main(void) { return half(1) + by_pointer(1); }
EOF
verdict() { profread --json | jq -c '.functions[] | select(.name == "half") | [.entries, .lower_bound]'; }
"$CLANG" -c half.c
profcc -O2 main.c half.o -o prog
./prog
expect "$(verdict)" "[1,true]"
profcc -O2 main.c half.c -o prog
./prog
expect "$(verdict)" "[2,null]"
