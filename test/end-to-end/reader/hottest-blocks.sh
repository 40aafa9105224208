#!/bin/bash
# A short list of blocks reads only some functions, and is still the start of the whole list.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

# Each file has a copy of `turn`, and takes it another way. So the highest counts of its
# copies add up to 160, although none of its blocks ran more than 80 times.
cat >turn.h <<'EOF'
static int turn(int left) {
  int n = 0;
  if (left)
    for (int i = 0; i < 79; i++) n++;
  else
    for (int i = 0; i < 79; i++) n--;
  return n;
}
EOF
cat >left.c <<'EOF'
#include "turn.h"
int left(void) { return turn(1); }
EOF
cat >main.c <<'EOF'
#include "turn.h"
int left(void);
int main(void) {
  int n = left() + turn(0);
  for (int i = 0; i < 100; i++) n *= 2;
  return n;
}
EOF
profcc left.c main.c -o turns
./turns

expect "$(query '.blocks[] | [.name, .count]' blocks --top=1)" '["main",101]'
for key in count cost; do
  for top in 1 4 6; do
    expect "$(query '[.total, .blocks]' blocks --sort=$key --top=$top)" \
      "$(query "[(.blocks | length), .blocks[:$top]]" blocks --sort=$key)"
  done
done
