#!/bin/bash
# Each operand is a branch, true and false as written, whether or not the code branches on it.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

counts_as_stated main.c <<'EOF'
int sink;
int inside(int i) {                   // runs 10
  return i >= 2 && i < 5;             // runs 10, 8:2, 3:5
}
int main(void) {                      // runs 1
  for (int i = 0; i < 10; i++) {      // runs 11, 10:1, loop 1x10
    if (!inside(i))                   // runs 10, 7:3
      sink++;                         // runs 7
    else if (i == 2) {                // runs 3, 1:2
      sink++;                         // runs 1
    } else if (i == 9) {              // runs 2, 0:2
      sink++;                         // runs 0
    } else {
      sink--;                         // runs 2
    }
    if (!(i < 6                       // runs 10, 6:4
          && (i % 2                   // runs 6, 3:3
              || !i)))                // runs 3, 1:2
      sink++;                         // runs 6
    sink += i < 3 ? 1 : 2;            // runs 10, 3:7
    sink += i < 4                     // runs 10, 4:6
                ? 1                   // runs 4
                : 2;                  // runs 6
    sink += i < 1 || i > 7            // runs 10, 1:9, 2:7
                ? sink                // runs 3
                : -sink;              // runs 7
    sink = i / 9 ?:                   // runs 10, 1:9
           i;                         // runs 9
    if (i < 5 ? i : 0)                // runs 10, 5:5, 4:6
      sink++;                         // runs 4
    if (i < 2 ? 1 : i < 6 ? i % 2 : (sink++, 0)) // runs 10, 2:8, 4:4, 4:6
      sink++;                         // runs 4
    if (!(i < 7 ? 0 : i && i < 9))    // runs 10, 7:3, 3:0, 2:1, 8:2
      sink++;                         // runs 8
    if (i < 3 ? 0 : 5)                // runs 10, 3:7, 7:3
      sink++;                         // runs 7
    if (__builtin_expect(i && i < 3, 0)) // runs 10, 2:8, 9:1, 2:7
      sink++;                         // runs 2
    if (__builtin_unpredictable(i > 6)) // runs 10, 3:7
      sink++;                         // runs 3
    double half = i / 2;              // runs 10
    int *address = i ? &sink : 0;     // runs 10, 9:1
    sink = half || address;           // runs 10, 8:2, 1:1
  }
}
EOF
