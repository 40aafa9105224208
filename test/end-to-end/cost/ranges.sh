#!/bin/bash
# The loop of a shared callee may be any caller's, and every output says so.
# shellcheck source=test/end-to-end/cost/cost.bash
. "$(dirname "$0")/cost.bash"

cat >main.c <<'EOF'
volatile unsigned sum;
void scan(int n) {
  for (int i = 0; i < n; i++)
    sum += i;
}
void cheap(void) { for (int i = 0; i < 10; i++) scan(1); }
void costly(void) { scan(100000); }
int main(void) { cheap(); costly(); }
EOF
profcc main.c -o main
./main
total=$(query '[.functions[].cost] | add')
percents="([.inclusive_cost, .inclusive_cost_max] | map(100 * . / $total | round))"
expect "$(of_function main "$percents" functions)" '[100,100]'
expect "$(of_function cheap "$percents" functions)" '[0,100]'
expect "$(query "[.functions[0].callers[] | $percents]" callers scan)" '[[0,100],[0,100]]'
expect "$(query "[.frames[:3][] | [.name, $percents]]" tree)" \
  '[["main",[100,100]],["[unknown callers]",[100,100]],["scan",[100,100]]]'

for view in functions tree 'callers scan'; do
  # shellcheck disable=SC2086
  profread $view >shown
  contains shown ' 0-100%'
  expect "$(grep -c "'profread run'" shown)" 1
done
profread export --format=folded -o stacks 2>notes
contains stacks 'main;[unknown callers];scan '
contains notes "'profread run'"
profread export --format=callgrind -o calls 2>notes
callgrind_annotate --inclusive=yes --threshold=100 calls >annotated
expect "$(grep -m1 'main.c:cheap' annotated | grep -o '( *[0-9]*\.' | tr -dc '0-9\n' | xargs)" '0 100'
