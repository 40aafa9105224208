# shellcheck shell=bash
# What the tests of labels share.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "${BASH_SOURCE[0]}")/../setup.bash"
unset LLVMPROF_LABEL

# labels ARGUMENTS...: what `profread labels` lists, by name, as in "[a=1 b=2]".
labels() {
  profread labels --json "$@" |
    jq -r '"[" + ([.labels[] | "\(.name)=\(.count)"] | sort | join(" ")) + "]"'
}

# affected FILE SED_SCRIPT [ARGUMENTS...]: the labels that such an edit selects, as
# in "[a b]". The notes go to notes.txt.
affected() {
  cp "$1" original
  sed -i "$2" "$1"
  expect_status 1 diff -u --label "a/$1" --label "b/$1" original "$1" >patch.diff
  profread labels --json --patch=patch.diff "${@:3}" >answer.json
  cp original "$1"
  jq -r '.notes[].text' answer.json >notes.txt
  jq -r '"[" + ([.labels[].name] | sort | join(" ")) + "]"' answer.json
}

# A program that runs the test that its argument names.
write_shapes() {
  cat >shapes.c <<'END'
#include <stdlib.h>
#define SIDES 4
int scale = 1;
static int square(int n) { return n * n; }
static int area(int kind, int n) {
  int result = 0;
  switch (kind) {
  case 0:
    result = square(n);
    break;
  case 1:
    result = n * SIDES; /* a strip */
    break;
  default:
    break;
  }
  return result * scale;
}
static int is_small(int a, int b) {
  if (a < 10
      && b < 10)
    return 1;
  return 0;
}
int main(int argc, char **argv) {
  int kind = strtol(argv[1], 0, 10);
  if (kind >= 5)
    return is_small(kind, 3) > 1;
  for (int i = 0; i < 3; i++)
    area(kind, i);
  return 0;
}
END
}

run_shapes() {
  LLVMPROF_LABEL=square ./shapes 0
  LLVMPROF_LABEL='strip' ./shapes 1
  LLVMPROF_LABEL=other ./shapes 2
  LLVMPROF_LABEL=small ./shapes 5
  LLVMPROF_LABEL=large ./shapes 50
}
