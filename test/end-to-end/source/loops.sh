#!/bin/bash
# Loop statements and loops of gotos have the same counts at every level.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

counts_as_stated main.c <<'EOF'
int sink;
int main(void) {                     // runs 1
  int n;
  for (n = 0;                        // runs 1, loop 1x4
       n < 4;                        // runs 5, 4:1
       n++) {                        // runs 4
    int local = n;                   // runs 4
    if (local == 1)                  // runs 4, 1:3
      continue;                      // runs 1
    sink++;                          // runs 3
  }
  while (1) {                        // runs 1, loop 1x3
    int local = n++;                 // runs 3
    if (local == 6)                  // runs 3, 1:2
      break;                         // runs 1
  }
  while (n > 0 && (n > 4 || n % 2 == 0)) // runs 5, 5:0, 3:2, 1:1, loop 1x4
    n--;                             // runs 4
  do {                               // runs 1, loop 1x3
    n--;                             // runs 3
  } while (n);                       // runs 3, 2:1
  for (;;) break;                    // runs 1, loop 1x1
  while (n < 2) n++; while (n < 7) n++; // runs 6, 2:1, 5:1, loop 1x2, loop 1x5
  while (n--) ;                      // runs 8, 7:1, loop 1x7
  while (0) n++;                     // runs 1
  for (; 0;) n++;                    // runs 1
again: n++;                          // runs 4, loop 1x4
  if (n < 3)                         // runs 4, 3:1
    goto again;                      // runs 3
}
EOF
