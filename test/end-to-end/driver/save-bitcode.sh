#!/bin/bash
# --prof-save-bitcode leaves uninstrumented bitcode beside each output.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

definitions() {
  "llvm-nm-$LLVM_VERSION" -j "$1" | xargs
}
silently profcc -O2 --prof-save-bitcode -c main.c work.c
expect "$(definitions work.o.bc)" work

silently profcc -O2 --prof-save-bitcode main.c work.c -o prog
expect "$(definitions prog.bc)" "main work"
counts_work ./prog
profread -A prog.bc >report
contains report ';;; %work called 7 times.'

refuses "would overwrite prog.bc" profcc --prof-save-bitcode prog.bc -o prog

# Once the two are linked, the constructor that main calls is an alias.
echo 'struct S { S(); }; int main() { S s; }' >user.cpp
echo 'struct S { S(); }; S::S() {}' >class.cpp
profc++ --prof-save-bitcode user.cpp class.cpp -o both
./both
profread -A both.bc >report
contains report ';;; %_ZN1SC2Ev called 1 times.'
