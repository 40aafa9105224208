#!/bin/bash
# In C a condition has any scalar type, also within parentheses.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

counts_as_stated main.c <<'EOF'
struct Node { struct Node *next; } last, first = {&last};
double left = 3;
_Complex double point = 2;
__int128 wide = (__int128)1 << 64;
int sink;
int main(void) {                          // runs 1
  struct Node *at = &first;               // runs 1
  while ((at = at->next))                 // runs 2, 1:1, loop 1x1
    sink++;                               // runs 1
  for (; (left -= 1);)                    // runs 3, 2:1, loop 1x2
    sink++;                               // runs 2
  do sink++; while ((point -= 1));        // runs 2, 1:1, loop 1x2
  sink += !(at) && __extension__(wide);   // runs 1, 1:0, 1:0
  sink += (left) || !((point));           // runs 1, 0:1, 1:0
  sink += (left) ? 10 : 1;                // runs 1, 0:1
  return sink - 8;                        // runs 1
}
EOF
