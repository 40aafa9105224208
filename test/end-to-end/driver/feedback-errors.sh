#!/bin/bash
# A profile that is missing, foreign or made of flags is an error.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

profcc --prof-counters=covered main.c work.c
./a.out
for option in --prof-use --prof-guide; do
  refuses absent.out profcc $option=absent.out -c work.c
  refuses main.c profcc $option=main.c -c work.c
  refuses "only the flags" profcc $option=llvmprof.out -c work.c
done
[[ ! -e work.o ]]
