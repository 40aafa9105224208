#!/bin/bash
# A profile names its target and is priced for it, and those of two processors merge.
# shellcheck source=test/end-to-end/platforms/platforms.bash
. "$(dirname "$0")/platforms.bash"

cat >main.c <<'END'
#include <stdlib.h>
static void *volatile block;
int main(int count, char **arguments) {
  for (int i = 0; i < 10; i++)
    block = malloc(8);
  if (count > 1)
    return 0;
#ifdef __aarch64__
  block = 0;
#endif
  return 0;
}
END
profcc -O2 main.c -o arm
command profcc -O2 main.c -o x86
LLVMPROF_OUTPUT=arm.out ./arm
LLVMPROF_OUTPUT=x86.out ./x86 argument

describe() { profread --json "$1" | jq -c '[.targets, ([.functions[].uncounted_calls[].price] | add)]'; }
expect "$(describe arm.out)" '[["aarch64-linux-gnu"],540]'
expect "$(describe x86.out)" '[["x86_64-linux-gnu"],410]'

profread merge -o both.out arm.out x86.out
expect "$(describe both.out)" '[["x86_64-linux-gnu","aarch64-linux-gnu"],950]'
for pair in 5:20 6:2 7:1 9:1 11:1; do
  expect "$(line_count main.c "${pair%:*}" both.out)" "${pair#*:}"
done
profread coverage --fail-under=100 both.out

expect "$(profread diff --json x86.out arm.out | jq -r '.notes[].kind')" different-targets
