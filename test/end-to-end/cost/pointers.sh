#!/bin/bash
# Calls through pointers bound inclusive cost by their types, without --prof-detail.
# shellcheck source=test/end-to-end/cost/cost.bash
. "$(dirname "$0")/cost.bash"

cat >main.c <<'EOF'
#include <stdlib.h>
volatile int sink;
#define WORK for (int i = 0; i < 100000; i++) sink = i
static void drawn(void) { WORK; }
static int parsed(int n) { WORK; return n; }
static int compared(const void *a, const void *b) { WORK; return a != b; }
static void at_end(void) { WORK; }
void (*draw)(void) = drawn;
int (*parse)(int) = parsed;
void paint(void) { draw(); }
void load(void) { parse(1); }
void order(void) { char two[2] = {0}; qsort(two, 2, 1, compared); }
int main(void) { atexit(at_end); paint(); load(); order(); }
EOF
profcc main.c -o main
./main
total=$(query '[.functions[].cost] | add')
percents="[.inclusive_cost, .inclusive_cost_max] | map(100 * . / $total | round)"
for name in paint load order; do
  expect "$(of_function "$name" "$percents" functions)" '[25,25]'
done
expect "$(of_function main "$percents" functions)" '[75,75]'
profread export --format=folded -o stacks 2>notes
expect "$(grep 'ed \|drawn\|at_end' stacks | sed 's/ [0-9]*$//' | LC_ALL=C sort | xargs -d '\n')" \
  'at_end main;load;parsed main;order;[unknown callers];compared main;paint;drawn'
