#!/bin/bash
# Counts stay exact in code that calls excluded code, or is inlined into it.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

cat >skipped.h <<'EOF'
#include <stdlib.h>
static int counted(int i);
static void outer(int i) {
  for (int j = 0; j < i; j++)
    if (counted(j) && i == 5)
      exit(0);
}
EOF
cat >main.c <<'EOF'
#include "skipped.h"
int total;
static int counted(int i) {
  if (i > 2)
    return 1;
  return 0;
}
__attribute__((no_profile_instrument_function)) void unseen(int i) { outer(i); }
int main(void) {
  for (int i = 0;; i++) {
    unseen(i);
    total++;
  }
}
EOF
for level in -O0 -O2; do
  profcc $level '--prof-exclude=*.h' main.c -o prog
  ./prog
  expect "$(profread --json | jq -c '[.functions[].name] | sort')" '["counted","main"]'
  expect "$(entries counted) $(line_count main.c 5)" "14 2"
  expect "$(line_count main.c 11) $(line_count main.c 12)" "6 5"
done
