#!/bin/bash
# Functions that nothing uses are listed as never run, once, unless another file has their code.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

cat >shapes.h <<'EOF'
struct Stack {
  void push() {}
  int pop(int n) { return n ? 1 : 0; }
};
template <class T> T used(T x) { return x; }
template <class T> T unused(T x) {
  while (x) x--;
  return x;
}
static int local() { return 1; }
#define PAIR(T) inline void get(T) {} inline void set(T) {}
PAIR(int)
EOF
printf '#include <vector>\n#include "shapes.h"\nvoid other();\nint main() { other(); get(1); }' >main.cpp
printf '#include "shapes.h"\nvoid other() { Stack().push(); used(1); }' >other.cpp
profc++ -w -x c++-header shapes.h -o shapes.pch
never='[.functions[] | select(.entries == 0) | [.line, .name]]'
wanted='[[3,"_ZN5Stack3popEi"],[6,"unused"],[10,"_ZL5localv"],[12,"_Z3seti"]]'
profc++ -w main.cpp other.cpp -o program
./program
expect "$(query "$never")" "$wanted"
expect "$(query '[.files[] | select(.path | endswith("shapes.h")).lines[] | [.line, .count]]')" \
  '[[2,1],[3,0],[5,1],[6,0],[7,0],[8,0],[10,0],[12,1]]'
expect "$(query '[.branches[] | [.line, .text]]' branches --never-ran)" '[[3,"n"],[7,"x"]]'

# The same from a precompiled header.
rm llvmprof.out
sed -i '/include/d' main.cpp other.cpp
profc++ -w -include-pch shapes.pch main.cpp other.cpp -o program
./program
expect "$(query "$never")" "$wanted"
expect "$(line_count shapes.h 5)" 1
