#!/bin/bash
# --prof-include and --prof-exclude choose functions by their defining file.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

mkdir lib
echo 'static inline int one(void) { return 1; }' >lib/one.h
printf '#include "one.h"\nint two(void) { return one() + one(); }\n' >lib/two.c
chosen() {
  profcc -O2 "$@" main.c work.c lib/two.c
  rm -f llvmprof.out
  ./a.out
  counted
}
expect "$(chosen)" "main one two work"
expect "$(chosen --prof-exclude='*.h')" "main two work"
expect "$(chosen --prof-exclude='lib/*' --prof-exclude=./main.c)" work
expect "$(chosen --prof-include="$PWD/{main,work}.c")" "main work"
expect "$(chosen --prof-include='*.c' --prof-exclude=ain.c --prof-exclude=two.c)" "main work"
expect "$(chosen --prof-include=lib)" "one two"
expect "$(chosen --prof-exclude=./lib/ --prof-exclude=li)" "main work"

# A file is known by the name that it was given, too, wherever a link leads.
mkdir elsewhere
ln -s lib link
cd elsewhere
profcc --prof-exclude='../link/*' ../main.c ../work.c ../link/two.c
./a.out
expect "$(counted)" "main work"
