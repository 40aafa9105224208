#!/bin/bash
# A branch that becomes a select counts alike with every comparison, width and sign.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

line=0
{
  for type in 'signed char' 'unsigned char' short unsigned long 'unsigned long'; do
    for test in 'x < y' 'x <= y' 'x > y' 'x >= y' 'x == y' 'x == 0' 'x != 0' 'x == 3' 'x != 3' \
      'x < 2' 'x > 2' 'x > 100' 'x >= 0' "x != ($type)-1" "x > ($type)-3" "x < ($type)0x7000000080"; do
      echo "int f$((line++))($type x, $type y, int a, int b) { return $test ? a : b; }"
    done
  done
} >tests.c
{
  echo '#include <stdio.h>'
  sed 's/ {.*/;/' tests.c
  echo 'int main(void) { int n;'
  for ((i = 0; i < line; i++)); do
    printf '%s\n' "n = 0; for (int x = -4; x < 9; x++) n += f$i(x, 1, 1, 0); printf(\"%d\\n\", n);"
  done
  echo '}'
} >main.c
$CLANG -c main.c
for flags in -fPIE -fPIC; do
  rm -f llvmprof.out
  profcc -O2 -w $flags -c tests.c
  profcc main.o tests.o
  ./a.out >true-counts
  profread branches --json --top=1000 |
    jq '.branches | sort_by(.line)[].arms[] | select(.label == "true").count' | diff - true-counts
done
objdump -d tests.o >code
contains code adcq
contains code sbbq
