#!/bin/bash
# Inlined code keeps its own name and line, and --fold-inlined gives it to its holder.
# shellcheck source=test/end-to-end/cost/cost.bash
. "$(dirname "$0")/cost.bash"

cat >main.c <<'EOF'
static int same(int n) { return n; }
static int square(int n) { return n * n; }
__attribute__((noinline)) int step(int n, int m) {
  return square(same(n)) ^ m;
}
volatile int sink;
int main(void) { for (int i = 0; i < 1000; i++) sink = step(i, sink); }
EOF
profcc -O2 main.c -o main
./main
# A move and a multiplication, an exclusive or, and a return.
costs='[.functions[] | select(.name != "main") | [.name, .instructions]]'
expect "$(query "$costs" functions --sort=name)" '[["same",0],["square",1000],["step",3000]]'
expect "$(query "$costs" functions --sort=name --fold-inlined)" '[["same",0],["square",0],["step",4000]]'
expect "$(query '.files[0].lines[] | select(.line == 2).cost' source main.c)" 1000
expect "$(query '.files[0].lines[] | select(.line == 2).cost' source main.c --fold-inlined)" 0
