#!/bin/bash
# Neither -g nor going by way of assembly changes a cost.
# shellcheck source=test/end-to-end/cost/cost.bash
. "$(dirname "$0")/cost.bash"

cat >main.c <<'EOF'
__attribute__((noinline)) void slow(volatile char *p) { *p = 1; }
int main(int argc, char **argv) { char room[100]; for (int i = 0; i < argc; i++) slow(room + i); }
EOF
profcc -O2 main.c -o main
LLVMPROF_OUTPUT=plain.out ./main
profcc -O2 -g -S main.c
profcc main.s -o main
LLVMPROF_OUTPUT=debug.out ./main
expect "$(query '[.functions[].cost]' debug.out)" "$(query '[.functions[].cost]' plain.out)"
