#!/bin/bash
# Recursion that the optimiser makes a loop of does not overflow the stack.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

cat >sum.c <<'EOF'
volatile long seen;
long sum(long n) {
  seen = n;
  if (n == 0)
    return 0;
  return n + sum(n - 1);
}
int main(void) { return sum(50000000) != 1250000025000000; }
EOF
for placement in optimal every-edge; do
  profcc -O2 --prof-placement=$placement sum.c -o sum
  ./sum
  expect "$(entries sum) $(line_count sum.c 6)" "50000001 50000000"
done

# Nor does a tail call whose result is copied on its way, as a structure of three bytes is.
cat >colour.c <<'EOF'
typedef struct { char red, green, blue; } Colour;
volatile long end;
Colour fade(long n) {
  if (n == end)
    return (Colour){0};
  return fade(n - 1);
}
int main(void) { return fade(5000000).red; }
EOF
profcc -O2 colour.c -o colour
./colour
expect "$(entries fade) $(line_count colour.c 6)" "5000001 5000000"
