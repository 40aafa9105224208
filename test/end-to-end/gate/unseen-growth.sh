#!/bin/bash
# The gate passes no change whose cost it cannot see.
# shellcheck source=test/end-to-end/gate/gate.bash
. "$(dirname "$0")/gate.bash"

source='#include <stdlib.h>
#include <string.h>
char text[9000], *volatile some = text;
volatile long sink;
int (*volatile pointed)(void) = rand;
int main(void) { for (int k = 0; k < 100; k++) { for (int n = 0; n < 10000; n++) sink = n; sink = rand(); MORE; } }'
side old -O2 -DMORE= <<<"$source"
side unpriced -O2 '-DMORE=sink = random()' <<<"$source"
side more -O2 '-DMORE=sink = rand()' <<<"$source"
side pointer -O2 '-DMORE=sink = pointed()' <<<"$source"
side search -O2 '-DMORE=sink = !strstr(some, "ab")' <<<"$source"
side once -O2 '-DMORE=if (!k) sink = !strstr(some, "ab")' <<<"$source"

refuses 1 'calls of random grew from 0 to 100' diff old.out unpriced.out --threshold=5
refuses 1 'calls of rand grew from 100 to 200' diff old.out more.out --function-threshold=5
refuses 1 'through pointers' diff old.out pointer.out --threshold=5
refuses 1 'calls of strstr' diff old.out search.out --threshold=5
profread diff old.out once.out --threshold=5 >list
profread diff old.out more.out --threshold=150 >list
profread diff old.out unpriced.out --threshold=5 --despite=unpriced-calls >list
profread diff unpriced.out old.out --threshold=5 >list

side linked -O2 -flto -fuse-ld=lld -DMORE= <<<"$source"
refuses 1 'without -flto' diff linked.out linked.out --threshold=5
profread diff linked.out linked.out --threshold=5 --despite=estimated-cost >list
