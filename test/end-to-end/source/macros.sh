#!/bin/bash
# What a macro writes counts where it is used, and its arguments where they stand.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

counts_as_stated main.c <<'EOF'
#include <assert.h>
#include <ctype.h>
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CHECK(test, action) do { if (!(test)) { action; } } while (0)
#define CLAMP(x) ({ int v = (x); if (v > 7) v = 7; if (v < 1) v = 1; v; })
int sink;
int main(void) {                  // runs 1
  for (int i = 0; i < 10; i++) {  // runs 11, 10:1, loop 1x10
    sink = MAX(i, 6);             // runs 10, 3:7
    sink = CLAMP(i);              // runs 10, 2:8, 1:9
    CHECK(i < 9 &&                // runs 10, 9:1
              i != 4,             // runs 9, 8:1
          sink++);                // runs 2
    assert(i < 10);               // runs 10, 10:0
    sink = tolower(i);            // runs 10
    sink = ({                     // runs 10
      int twice = 2 * i;          // runs 10
      if (twice > 2)              // runs 10, 8:2
        goto done;                // runs 8
      twice = 0;                  // runs 2
    done:                         // runs 10
      twice;                      // runs 10
    });
  }
}
EOF
profcc case/main.c -o program
./program
expect "$(query '[.branches[] | select(.line > 8 and .line < 16).text] | sort' branches)" \
  '["(a) > (b)","i != 4","i < 10","i < 9","v < 1","v > 7"]'
