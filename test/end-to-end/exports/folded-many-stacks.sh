#!/bin/bash
# A program with 2^24 stacks gets a bounded number, and each function its whole work.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"
# shellcheck source=test/end-to-end/exports/programs.bash
. "$ROOT/test/end-to-end/exports/programs.bash"

{
  echo 'void f24(void) {}'
  for level in {23..0}; do
    echo "void a$level(void) { f$((level + 1))(); } void b$level(void) { f$((level + 1))(); }"
    echo "void f$level(void) { static int n; if (n++ & 1) a$level(); else b$level(); }"
  done
  echo 'int main(void) { for (int i = 0; i < 100000; i++) f0(); }'
} > wide.c
profcc wide.c -o wide
./wide

profread export --format=folded --by=work 2> /dev/null |
  awk -F '[; ]' '{ work[$(NF - 1)] += $NF } END { for (f in work) print f, work[f] }' | sort > summed
profread functions --json | jq -r '.functions[] | "\(.name) \(.work)"' | sort | diff - summed
