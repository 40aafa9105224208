#!/bin/bash
# Lines after a throw count only what reached them, and clean-ups count nowhere.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

counts_as_stated main.cpp <<'EOF'
int sink;
struct Guard {
  ~Guard() { sink++; }                 // runs 12
  explicit operator bool() { return sink == 99; } // runs 3
};
int risky(int i) {                     // runs 9
  if (i == 1)                          // runs 9, 1:8
    throw 1;                           // runs 1
  return i != 2                        // runs 8, 6:2
             ? i                       // runs 6
             : throw 2.0;              // runs 2
}
void guarded(int i) try {              // runs 1
  risky(i);                            // runs 1
  sink++;                              // runs 0
} catch (...) {                        // runs 1
}
int main() {                           // runs 1
  for (int i = 0; i < 5; i++) {        // runs 6, 5:1, loop 1x5
    try {                              // runs 5
      Guard first;                     // runs 5
      sink = risky(i) +                // runs 5
             risky(0);                 // runs 3
      if (Guard() && i)                // runs 3, 0:3, 0:0
        sink++;                        // runs 0
    } catch (int) {                    // runs 1
      continue;                        // runs 1
    } catch (double) {                 // runs 1
      sink--;                          // runs 1
    } catch (...) {                    // runs 0
    }
    Guard second;                      // runs 4
  }
  guarded(2);                          // runs 1
}
EOF
