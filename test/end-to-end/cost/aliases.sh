#!/bin/bash
# A call of an alias reaches its function, and a call of a like name does not.
# shellcheck source=test/end-to-end/cost/cost.bash
. "$(dirname "$0")/cost.bash"

echo 'int parseC1(int n) { return n; }' >plain.cpp
cat >other.cpp <<'EOF'
struct Box { Box(); };
Box::Box() {}
extern "C" void real() {}
extern "C" void renamed() __attribute__((alias("real")));
int parseC2(int n) { return n; }
EOF
cat >main.cpp <<'EOF'
struct Box { Box(); };
extern "C" void renamed();
int parseC1(int), parseC2(int);
int main() {
  for (int i = 0; i < 7; i++) Box(), renamed(), parseC1(0);
  return parseC2(0);
}
EOF
"$CLANG" -c plain.cpp
profc++ main.cpp other.cpp plain.o -o main
./main
callers='.functions[] | select(.counted != false) | [.callers[].count, .indirect_or_outside]'
expect "$(query "$callers" callers Box::Box)" '[7,0]'
expect "$(query "$callers" callers real)" '[7,0]'
expect "$(query "$callers" callers parseC2)" '[1,0]'
