#!/bin/bash
# A constant is no branch, and code that the compiler drops for it has no count.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

counts_as_stated main.cpp -std=c++23 <<'EOF'
int sink;
constexpr int larger(int a, int b) {     // runs 1
  if consteval {                         // runs 1
    a += 0;
  }
  for (int i = 0; i < 2 && a; i++)       // runs 3, 2:1, 2:0, loop 1x2
    switch (i) { case 0: b++; }          // runs 2, 1:1
  return a > b ? a : b;                  // runs 1, 0:1
}
struct Pair { int first, second = first ? larger(first, 1) : 0; };
constinit int folded = larger(7, 1);
const Pair early{5};
int main() {                             // runs 1
  if (sizeof(long) == 4)                 // runs 1
    sink = 1;
  if (larger(1, 2) == 3 && !sink)        // runs 1, 1:0
    sink = 2;                            // runs 1
  if (false && sink)                     // runs 1
    sink = 3;
  if constexpr (sizeof(int) == 4)        // runs 1
    sink = larger(sink, 5);              // runs 1
  else
    sink = 4;
  switch (sizeof(int)) {                 // runs 1
  case 4:
    sink++;                              // runs 1
    break;                               // runs 1
  default:
    sink--;
  }
  do sink++; while (0);                  // runs 1
  return folded + early.second - 12;     // runs 1
  sink = 5;
}
EOF
