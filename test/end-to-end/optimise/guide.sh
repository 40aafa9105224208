#!/bin/bash
# --prof-guide puts a counter on the arm that was cold, and stays exact when that turns hot.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

cat >main.c <<'EOF'
int total;
__attribute__((noinline)) void left(void) { total++; }
__attribute__((noinline)) void right(void) { total--; }
__attribute__((noinline)) void odd(void) { total *= 3; }
int main(int argc, char **argv) {
  for (int i = 0; i < 1000; i++) {
    if (i % 2)
      odd();
    if ((i >= 10) == (argc == 1))
      left();
    else
      right();
  }
}
EOF
profcc -O2 main.c -o first
LLVMPROF_OUTPUT=left.out ./first
LLVMPROF_OUTPUT=right.out ./first other

# The callee in whose block main counts. The first `if` gives the sum of the two.
counted_arm() {
  profcc -O2 -fno-unroll-loops --prof-guide="$1" -S -emit-llvm main.c -o - |
    awk -v RS= '/incq/ && match($0, /call void @(left|right)/) { print substr($0, RSTART + 11, RLENGTH - 11) }'
}
expect "$(counted_arm left.out)" right
expect "$(counted_arm right.out)" left

for use in "" --prof-use=left.out; do
  rm -f llvmprof.out
  profcc -O2 --prof-guide=left.out $use main.c -o prog
  ./prog other
  expect "$(entries left) $(entries right) $(line_count main.c 12)" "10 990 990"
done
