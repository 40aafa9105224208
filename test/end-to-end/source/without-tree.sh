#!/bin/bash
# Where there is no syntax tree to change, the report says that its branches are the compiler's.
# shellcheck source=test/end-to-end/source/source.bash
. "$(dirname "$0")/source.bash"

echo 'int main(int count, char **arguments) { if (!count) return 1; return 0; }' >main.c
"$CLANG" -g -emit-llvm -c main.c
kinds() {
  rm -f llvmprof.out
  profcc "$@" -o program
  ./program
  query '[.notes[].kind | select(. == "no-source")]' branches
}
expect "$(kinds main.c)" '[]'
expect "$(kinds main.bc)" '["no-source"]'
expect "$(kinds main.c -fprofile-instr-generate --prof-keep-coverage)" '["no-source"]'

# Preprocessed text, as compiler caches pass on, has a tree like any other.
profcc -E main.c -o main.i
expect "$(kinds main.i)" '[]'
expect "$(query '[.branches[] | [.line, .text, .arms[].count]]' branches)" '[[1,"!count",0,1]]'
