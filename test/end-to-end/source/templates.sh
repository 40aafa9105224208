#!/bin/bash
# Each instance has its own branches, and lines are summed over the instances.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

counts_as_stated main.cpp -std=c++20 <<'EOF'
int sink;
template <class T> T sign(T x) {        // runs 3
  while (sink < 2)                      // runs 5, 2:2, 0:1, loop 2x2, loop 1x0
    sink++;                             // runs 2
  if constexpr (sizeof(T) == 8)         // runs 3
    x *= 2;                             // runs 1
  return x < 0 ? -1 : 1;                // runs 3, 1:1, 0:1
}
template <class... T> bool all(T... x) { // runs 1
  return (x && ...);                    // runs 1, 1:0, 0:1, 0:0
}
int main() {                            // runs 1
  sign(-1), sign(1), sign(1L);          // runs 1
  auto same = [](auto x) {              // runs 3
    return x;                           // runs 2
  };
  return all(same(1), same(0.0), 1);    // runs 1
}
EOF
