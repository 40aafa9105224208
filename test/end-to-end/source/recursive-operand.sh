#!/bin/bash
# A recursive tail call that is the last operand is counted. If it has too many arguments to be
# relayed, it stays a tail call, and the report says what it lacks.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

cat >main.cpp <<'EOF'
bool odd(long n);
__attribute__((noinline)) bool even(long n) { return n == 0 || odd(n - 1); }
__attribute__((noinline)) bool odd(long n) { return n != 0 && even(n - 1); }
long end;
__attribute__((noinline)) bool wide(long n, int a, int b, int c, int d, int e, int f) {
  return n == end || wide(n - 1, a, b, c, d, e, f);
}
bool both(long n) { return even(n) && wide(n, 1, 2, 3, 4, 5, 6); }
int main(int count, char **) { return !both(count * 10000000L); }
EOF
profc++ -O2 main.cpp -o program
./program
expect "$(query '[.branches[].text] | sort' branches)" \
  '["even(n - 1)","even(n)","n != 0","n == 0","n == end","odd(n - 1)","wide(n, 1, 2, 3, 4, 5, 6)"]'
profread branches >list 2>&1
contains list 'recursive tail call'
