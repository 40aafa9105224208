#!/bin/bash
# A low limit on the stack is raised for compiling, as by clang, but not for the program.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

{
  echo '#include <sys/resource.h>'
  echo 'int deep(int x) {'
  seq 1500 | sed 's/.*/if (x == &) return &; else/'
  echo 'return 0; }'
  echo 'int main(void) { struct rlimit stack; getrlimit(RLIMIT_STACK, &stack); return stack.rlim_cur != 1 << 20; }'
} >deep.c
ulimit -Ss 1024
profcc --prof-run deep.c >report
contains report deep.c
