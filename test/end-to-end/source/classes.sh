#!/bin/bash
# Constructors, destructors, default values and lambdas count on the lines that they are written on.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

counts_as_stated main.cpp -std=c++20 <<'EOF'
int sink;
int next() { return ++sink; }          // runs 6
int scaled(int by = sink ? 2 : 3);     // runs 2, 2:0
int scaled(int by) { return by; }      // runs 3
int early =
    next();                            // runs 1
struct Base {
  int id = next();                     // runs 4
  virtual ~Base() { sink++; }          // runs 3
};
struct Derived : virtual Base {
  int size;
  Derived(int n)                       // runs 2
      : size(n > 1 ? n : 1) {}         // runs 2, 1:1
  ~Derived() override {}               // runs 2
};
struct Plain {
  int first;
  int second = first + 1;              // runs 1
};
int main() {                           // runs 1
  Derived onStack(1);                  // runs 1
  delete new Derived(2);               // runs 1
  Plain unset[1] = {{sink}};           // runs 1
  new Base[1];                         // runs 1
  Base{};                              // runs 1
  scaled(scaled() + scaled());         // runs 1
  int numbers[] = {1, 2, 3};           // runs 1
  auto odd = [&](int n) {              // runs 4
    return n % 2 && sink;              // runs 3, 2:1, 2:0
  };
  for (int n : numbers) {              // runs 4, 3:1, loop 1x3
    static int once =                  // runs 3
        next();                        // runs 1
    if (int copy = n; odd(copy))       // runs 3, 2:1
      sink++;                          // runs 2
  }
  while (int left = --numbers[2])      // runs 3, 2:1, loop 1x2
    sink++;                            // runs 2
}
EOF
