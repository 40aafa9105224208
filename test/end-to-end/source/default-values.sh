#!/bin/bash
# A member's default value counts each use, and the loops that the compiler writes for arrays are not listed.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

counts_as_stated main.cpp -std=c++20 <<'EOF'
int sink = 1;
int next() { return ++sink; }             // runs 9
struct Item {
  int id = next();                        // runs 9
  int kind = id < 4 ? 1 : 2;              // runs 9, 2:7
};
struct Copied {
  Copied() = default;
  Copied(const Copied &) {}               // runs 3
  Copied &operator=(const Copied &) { return *this; } // runs 3
};
struct Three { Copied parts[3]; };
int main() {                              // runs 1
  Item one{}, two{};                      // runs 1
  Item some[4] = {                        // runs 1
      {}
  };
  delete[] new Item[sink ? 3 : 1]{};      // runs 1, 1:0
  int pair[2] = {}, other[2] = {};        // runs 1
  auto [a, b] = sink ? pair : other;      // runs 1, 1:0
  Copied row[3];
  auto keep = [a,                         // runs 1
               row] {};                   // runs 1
  Three from, to;
  to = from;                              // runs 1
}
EOF
