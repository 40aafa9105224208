#!/bin/bash
# A patch is placed in templates, lambdas, members and headers.
# shellcheck source=test/end-to-end/labels/labels.bash
. "$(dirname "$0")/labels.bash"

cat >box.h <<'END'
struct Box { int side = 2; int get() { return side; } };
template <typename T> T twice(T n) {
  return n + n;
}
constexpr int limit(int n) { return n + 1; }
struct Pair {
  int a, b;
  Pair(int n) : a{n}, b{n} {
    b += 7;
  }
};
END
cat >main.cpp <<'END'
#include "box.h"
int other();
int main(int, char **argv) {
  constexpr int Most = limit(1);
  auto half = [](int n) {
    return n / 2;
  };
  const char *text = R"(} // )";
  if (*argv[1] == 'b')
    return Box().get() > Most;
  else if (*argv[1] == 't')
    return twice(1) + twice(1.0) + other() > 9;
  else if (*argv[1] == 'p')
    return Pair(1).b > 9;
  else
    half(*text);
  return 0;
}
END
printf '#include "box.h"\nint other() { return twice(2); }\n' >other.cpp
profc++ -O2 main.cpp other.cpp -o program
for name in box template pair lambda; do
  LLVMPROF_LABEL=$name ./program $name
done
all='[box lambda pair template]'

expect "$(labels box.h:3)" '[template=3]'
expect "$(affected box.h 's/n + n/n * n/')" '[template]'
expect "$(affected box.h 's/return side/return -side/')" '[box]'
expect "$(affected box.h 's/+= 7/+= 8/')" '[pair]'
expect "$(affected main.cpp 's|n / 2|n / 3|')" '[lambda]'
expect "$(affected main.cpp 's/b > 9/b > 8/')" '[lambda pair]'
expect "$(affected main.cpp '16i text++;')" "$all"
expect "$(affected box.h 's/side = 2/side = 3/')" "$all"
expect "$(affected box.h 's/n + 1/n + 2/')" "$all"
contains notes.txt 'a constexpr function'
