#!/bin/bash
# A copy of a profile whose zeros became holes reads the same, and can be added to.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/../runtime/runtime.bash"

# Each function has a page of counters, and only the first and last are used.
for i in {1..8}; do
  echo "void f$i(void) { $(printf 'if (sink) sink++; %.0s' {1..520}) }"
done >body
echo 'int main(void) { f1(); f8(); work(3); }' >>body
build prog -O0 <body
./prog
cp --sparse=always llvmprof.out sparse
cp --sparse=never llvmprof.out dense
profread --json sparse >sparse.json
profread --json dense | cmp - sparse.json
./prog -llvmprof-output sparse
expect "$(entries f1 sparse) $(entries f5 sparse) $(entries f8 sparse) $(entries step sparse)" "2 0 2 6"
