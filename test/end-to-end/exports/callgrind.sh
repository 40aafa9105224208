#!/bin/bash
# callgrind_annotate finds the calls, and all the work under main, recursion or not.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

cat > walk.c << 'END'
int odd(int n);
int leaf(int n) { return n; }
int even(int n) { return n ? odd(n - 1) : leaf(0); }
int odd(int n) { return even(n - 1); }
int main(void) {
  int sum = leaf(0);
  for (int i = 0; i < 6; i++) sum += even(4);
  return sum;
}
END
profcc -O2 walk.c -o walk
./walk
profread export --format=callgrind --by=work -o callgrind.out

callgrind_annotate --inclusive=yes --tree=calling --threshold=100 callgrind.out > tree 2> complaints
is_empty complaints
contains tree 'walk.c:even (6x)'
contains tree 'walk.c:odd (12x)'
contains tree 'walk.c:leaf (6x)'
contains tree 'for (int i = 0; i < 6; i++)'
expect "$(awk '/\* .*:main/ { print $1; exit }' tree)" \
  "$(profread functions --json | jq '[.functions[].work] | add')"
