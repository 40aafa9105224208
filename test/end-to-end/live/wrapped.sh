#!/bin/bash
# A counter that goes past 2^64 - 1 is said to have wrapped.
# shellcheck source=test/end-to-end/live/live.bash
. "$(dirname "$0")/live.bash"

build prog <<'END'
__attribute__((noinline)) unsigned long count_to(unsigned long n) {
  unsigned long sum = 0;
  for (unsigned long i = 0; i < n; i++) sum += 3;
  return sum;
}
int main(int count, char **arguments) {
  while (*++arguments) sink = count_to(strtoul(*arguments, 0, 0));
}
END
./prog 0x9000000000000000
expect "$(note_kinds llvmprof.out | grep -c wrapped)" 0
./prog 0x9000000000000000
expect "$(note_kinds llvmprof.out | grep -c saturated)" 1
rm llvmprof.out
./prog 0x9000000000000000 0x9000000000000000
expect "$(note_kinds llvmprof.out | grep -c wrapped)" 1
expect "$(profread --json | jq '.functions[] | select(.name == "count_to").approximate')" true
