#!/bin/bash
# functions gives each function its callees' cost too, and counts none twice in a folded template.
# shellcheck source=test/end-to-end/cost/cost.bash
. "$(dirname "$0")/cost.bash"

cat >main.cpp <<'EOF'
volatile int sink;
template <int N> __attribute__((noinline)) void down() {
  if constexpr (N > 0) down<N - 1>();
  sink = N;
}
int main() { for (int i = 0; i < 100; i++) down<2>(); }
EOF
profc++ -O2 -std=c++17 main.cpp -o main
./main
expect "$(of_function main .inclusive_cost functions)" "$(query '[.functions[].cost] | add')"
# Each instance is a store and a return, and two add a push, a call and a pop.
expect "$(query '.functions[] | select(.instances) | [.cost, .inclusive_cost]' functions --fold-templates)" '[1200,1200]'
profread functions >shown
contains shown 'Incl%'
