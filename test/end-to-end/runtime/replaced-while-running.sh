#!/bin/bash
# A file that takes the profile's place, or that of standard error, is left alone.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build prog <<'END'
int main(int count, char **arguments) {
  if (count > 1) dup2(open("journal", O_WRONLY | O_CREAT, 0666), 2);
  rename("notes", "llvmprof.out");
}
END
seq 5000 >notes
warns_once "not a profile" ./prog
seq 5000 | cmp - llvmprof.out

mv llvmprof.out notes
./prog daemon
expect "$(size_of journal)" 0
