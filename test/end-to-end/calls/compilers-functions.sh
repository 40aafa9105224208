#!/bin/bash
# A thunk, a lambda and an implicit destructor are targets like any other function.
# shellcheck source=test/end-to-end/calls/calls.bash
. "$(dirname "$0")/calls.bash"

cat >main.cpp <<'END'
struct First { virtual ~First() {} };
struct Second { virtual int get() = 0; };
struct Both : First, Second { int get() override { return 1; } };
[[gnu::noinline]] int use(First *first, Second *second, int (*f)()) {
  int sum = second->get() + f();
  delete first;
  return sum;
}
int main() {
  for (int i = 0; i < 7; i++) {
    Both *both = new Both;
    use(both, both, [] { return 2; });
  }
}
END
profc++ -O2 --prof-detail main.cpp -o program
./program
expect "$(query '[.functions[0].callees[] | select(.indirect) | [has("name"), .count]]' callers use)" \
  '[[true,7],[true,7],[true,7]]'
