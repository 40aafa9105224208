#!/bin/bash
# A recursive tail call that is the last operand stays a tail call, and the report says what it lacks.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

cat >main.cpp <<'EOF'
bool odd(long n);
__attribute__((noinline)) bool even(long n) { return n == 0 || odd(n - 1); }
__attribute__((noinline)) bool odd(long n) { return n != 0 && even(n - 1); }
bool both(long n) { return n > 0 && even(n); }
int main(int count, char **) { return !both(count * 10000000L); }
EOF
profc++ -O2 main.cpp -o program
./program
expect "$(query '[.branches[].text] | sort' branches)" '["even(n)","n != 0","n == 0","n > 0"]'
profread branches >list 2>&1
contains list 'recursive tail call'
