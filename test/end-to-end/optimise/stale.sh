#!/bin/bash
# Functions that changed or are new draw one warning per file; moved ones draw none.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

# shellcheck source=test/end-to-end/optimise/programs.bash
. "$ROOT/test/end-to-end/optimise/programs.bash"

sed -i '1i // A comment moves everything down.' pick.c
profcc -O2 --prof-use=first.out -S -emit-llvm pick.c 2>errors
is_empty errors
contains pick.ll '!"branch_weights", i32 10, i32 990}'

sed -i 's/if (which)/if (which \&\& lefts < 5000)/' pick.c
echo 'void fresh(void) {}' >>pick.c
for option in use guide; do
  profcc -O2 -Werror --prof-$option=first.out -S -emit-llvm pick.c 2>errors
  expect "$(grep -c warning: errors)" 1
  contains errors "'first.out' has no counts for 2 new or changed functions, so estimates are used: pick, fresh"
  # The only weights are those of the test for a new thread, on entry.
  grep -v 'i32 1, i32 1048575' pick.ll >rest.ll
  lacks rest.ll branch_weights
done
expect_status 1 profcc -O2 -Werror=backend-plugin --prof-use=first.out -c pick.c 2>errors
contains errors 'error: pick.c'
silently profcc -O2 -Wno-backend-plugin --prof-use=first.out -c pick.c
