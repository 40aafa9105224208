#!/bin/bash
# Each case label is an arm, even an empty one, and counts what falls into it on its line.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

counts_as_stated main.c <<'EOF'
int sink;
int main(void) {                  // runs 1
  for (int i = 0; i < 20; i++) {  // runs 21, 20:1, loop 1x20
    switch (i < 3 ? 0 : i) {      // runs 20, 3:17, 3:0:1:1:1:3:1:10
    case 0:                       // runs 3
    case 1:                       // runs 3
    case 3:                       // runs 4
      sink++;                     // runs 4
      __attribute__((fallthrough));
    case 4:                       // runs 5
      break;                      // runs 5
    case 5:                       // runs 1
      break;                      // runs 1
    case 6 ... 8:                 // runs 3
    default:                      // runs 13
    case 9: {                     // runs 14
      int local = i;              // runs 14
      sink += local;              // runs 14
    }
    }
    switch (i * 100) {            // runs 20, 2:1:5:1:11
    case 0 ... 199:               // runs 2
      sink++;                     // runs 2
      break;                      // runs 2
    case 200: break;              // runs 1
    case 300 ... 700: break;      // runs 5
    case 800: break;              // runs 1
    }
    switch (i)                    // runs 20, 1:19
    case 7:                       // runs 1
      sink++;                     // runs 1
  }
  int left = 5;                   // runs 1
  switch (left % 2) {             // runs 1, 0:1:0
  case 0: do { left--;            // runs 2, loop 1x2
  case 1: left--;                 // runs 3
    } while (left > 0);           // runs 3, 2:1
  }
}
EOF
