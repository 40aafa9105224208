#!/bin/bash
# A template is one function, and an arm of its branch is covered if any instance took it.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

cat >main.cpp <<'END'
template <class T> T magnitude(T x) {
  if (x < 0)
    return -x;
  return x;
}
int main() { return magnitude(-1) + magnitude(2u) - 3; }
END
run_program profc++ -O2 main.cpp
expect "$(figure functions) $(figure branches)" '2/2 2/2'
expect "$(profread export --format=lcov | grep ^BRDA)" $'BRDA:2,0,0,1\nBRDA:2,0,1,1'
