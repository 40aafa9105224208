#!/bin/bash
# Calls of the optimised code are priced, by size where that is known, or said to have no price.
# shellcheck source=test/end-to-end/cost/cost.bash
. "$(dirname "$0")/cost.bash"

cat >main.c <<'EOF'
#include <stdlib.h>
#include <string.h>
char from[4096] = "seven..", to[4096];
#define APART __attribute__((noinline))
APART void small(void) { memcpy(to, from, 8); }
APART void large(void) { memcpy(to, from, 1024); }
APART void clear(int n) { for (int i = 0; i < n; i++) to[i] = 0; }
APART void other(void) { to[strlen(from)] = rand(); }
int main(void) { for (int i = 0; i < 8; i++) small(), large(), clear(i % 2 * 512), other(); }
EOF
calls='[.uncounted_calls[]? | [.name, .count, .bytes, .unknown_sizes, .price]]'
profcc -O2 main.c -o main
./main
expect "$(of_function small "$calls")" '[]'
expect "$(of_function large "$calls")" "[[\"memcpy\",8,8192,0,$((8 * 8 + 8 * 116))]]"
expect "$(of_function large '.cost - .instructions')" $((8 * 8 + 8 * 116))
expect "$(of_function clear "$calls")" "[[\"memset\",4,2048,0,$((4 * 9 + 2 * 68))]]"
expect "$(of_function other "$calls")" '[["rand",8,0,0,null],["strlen",8,56,0,94]]'
profread functions >shown
contains shown 'no price: 8 to rand.'
