#!/bin/bash
# The copy that --prof-detail compiles repeats no warning, and -g changes no cost.
# shellcheck source=test/end-to-end/cost/cost.bash
. "$(dirname "$0")/cost.bash"

cat >main.c <<'EOF'
__attribute__((warning("slow"), noinline)) void slow(volatile char *p) { *p = 1; }
int main(int argc, char **argv) { char room[100]; for (int i = 0; i < argc; i++) slow(room + i); }
EOF
profcc -O2 --prof-detail main.c -o main 2>warnings
expect "$(grep -c 'warning: call to' warnings)" 1
LLVMPROF_OUTPUT=plain.out ./main
profcc -O2 -g -w --prof-detail main.c -o main
LLVMPROF_OUTPUT=debug.out ./main
expect "$(query '[.functions[].cost]' debug.out)" "$(query '[.functions[].cost]' plain.out)"
