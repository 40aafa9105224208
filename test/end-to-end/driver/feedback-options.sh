#!/bin/bash
# --prof-use adds counters only with --prof-guide, and -MD lists the profile.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

profcc -O2 main.c work.c
LLVMPROF_OUTPUT='my profile' ./a.out

silently profcc -O2 '--prof-use=my profile' main.c work.c
./a.out
[[ ! -e llvmprof.out ]]
silently profcc -O2 '--prof-use=my profile' '--prof-guide=my profile' main.c work.c
counts_work ./a.out

for option in --prof-use --prof-guide; do
  silently profcc -O2 "$option=my profile" -MMD -MP -c work.c
  expect "$(<work.d)" $'work.o: my\\ profile work.c\nmy\\ profile:'
done
