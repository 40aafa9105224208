#!/bin/bash
# functions folds the instances of a template, and hides system headers.
# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "$0")/reader.bash"

cat >main.cpp <<'EOF'
#include <utility>
template <typename T> T twice(T value) { return value + value; }
int main() {
  int a = twice(1) + twice(2), b = twice(3L);
  std::swap(a, b);
  return a - b;
}
EOF
profc++ main.cpp -o program
./program
rows='[.functions[] | [.display, .entries, .instances]]'
expect "$(query "$rows" functions --no-system --sort=entries)" \
  '[["int twice<int>(int)",2,null],["main",1,null],["long twice<long>(long)",1,null]]'
expect "$(query "$rows" functions --no-system --sort=entries --fold-templates)" \
  '[["twice<>",3,2],["main",1,null]]'
profread functions >list
contains list 'std::swap<int>'
