# shellcheck shell=bash
# Sourced by the tests of coverage, in place of setup.bash.

# shellcheck source=test/end-to-end/reader/reader.bash
. "$(dirname "${BASH_SOURCE[0]}")/../reader/reader.bash"

# run_program COMPILER ARGUMENTS...: builds ./program and runs it.
run_program() {
  "$@" -o program
  ./program
}

# figure lines|functions|branches [PROFREAD ARGUMENTS...]: as in "11/13".
figure() {
  profread coverage --json "${@:2}" | jq -r ".$1 | \"\(.covered)/\(.total)\""
}

# shellcheck disable=SC2120 # The arguments are optional.
# missed [PROFREAD ARGUMENTS...]: the files by name, as in "a.c:3,8-9 b.c:".
missed() {
  profread coverage --json "$@" | jq -r '[.files[] | (.path | sub(".*/"; "")) + ":" +
    ([.missed[] | [.first, .last] | unique | map(tostring) | join("-")] | join(","))] | sort | join(" ")'
}

# shellcheck disable=SC2120 # Likewise.
# note_kinds [PROFREAD ARGUMENTS...]
note_kinds() {
  profread coverage --json "$@" | jq -r '[.notes[].kind] | join(" ")'
}

# Writes sign.c. Run with no argument it misses line 3, and with one line 4.
write_sign() {
  cat >sign.c <<'END'
_Noreturn void exit(int); int main(int argc, char **argv) {
  if (argc > 1)
    exit(0);
  return 0;
}
END
}

# Writes used.c and main.c, which make a program, and idle.c, which it does not need.
write_library() {
  echo 'int used(int x) { return x + 1; }' >used.c
  printf 'int idle(int x) {\n  if (x)\n    x = 1;\n  return x;\n}\n' >idle.c
  echo 'int used(int); int main(void) { return used(-1); }' >main.c
}

# commit: all that is in the current folder.
commit() {
  git add --all
  git -c user.name=test -c user.email=test@localhost commit --quiet --message=test
}

# Profiles what lcov 2 objects to: lines that ran and reached no branch, and
# functions that never ran on or before a line that did.
run_awkward_for_lcov() {
  cat >point.h <<'END'
struct Point {
  Point();
  __attribute__((used)) int never() { return x; }
  int x = 1;
  int beside() { return y; } int y = 2;
};
END
  cat >main.cpp <<'END'
#include "point.h"
#include <stdlib.h>
Point::Point() {}
template <class A, class B> struct Pair { int unused() { return 1; } };
template <class T> T magnitude(T x) { return x < 0 ? -x : x; }
static int leave() { exit(0); }
int main(int argc, char **) {
  auto uncalled = [](int x) {
    return x ? 1 : 2;
  };
  if (argc == 1
      || uncalled(argc))
    magnitude(Point().x + magnitude(2u));
  if (leave())
    return 1;
}
END
  run_program profc++ main.cpp
}

# genhtml_takes FILE GENHTML...: without a complaint. It leaves the totals in the file summary.
genhtml_takes() {
  "${@:2}" --branch-coverage -o pages "$1" >summary 2>complaints || fail "$(cat complaints)"
  lacks complaints ERROR
  lacks complaints WARNING
}

# genhtml_counts THINGS [MORE]: the summary has our figure, with so many more covered.
genhtml_counts() {
  local ours more=${2:-0}
  ours=$(figure "$1")
  contains summary "($((${ours%/*} + more)) of $((${ours#*/} + more)) $1)"
}
