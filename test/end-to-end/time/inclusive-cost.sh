#!/bin/bash
# With samples, callers that make equal numbers of unequal calls get their true shares of cost.
# shellcheck source=test/end-to-end/time/time.bash
. "$(dirname "$0")/time.bash"

cat >main.c <<'END'
#include <time.h>
static volatile long sink;
#define APART __attribute__((noinline, disable_tail_calls))
APART static void work(int n) { for (int i = 0; i < n; i++) sink += i; }
APART static void heavy(void) { work(900000); }
APART static void light(void) { work(100000); }
APART static void unseen(void) { sink++; }
int main(void) {
  unseen();
  while (clock() < 2 * CLOCKS_PER_SEC) heavy(), light();
}
END
profcc -O2 main.c
profread run -- ./a.out
# shellcheck disable=SC2016 # jq expands it.
holds '([.functions[].cost] | add) as $all | named("main").inclusive_cost == $all
  and (named("heavy").inclusive_cost / $all | 0.75 < . and . < 0.99)' functions
profread export --format=folded 2>/dev/null >stacks
contains stacks 'main;unseen '
