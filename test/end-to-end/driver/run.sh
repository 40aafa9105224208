#!/bin/bash
# --prof-run passes arguments, reports a fresh profile and leaves nothing behind.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

cat >echo.c <<'EOF'
#include <stdio.h>
int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++)
    printf("[%s]", argv[i]);
  puts("");
  return 127;
}
EOF
mkdir tmp
echo 'not a profile' >llvmprof.out
TMPDIR=$PWD/tmp expect_status 127 profcc --prof-run echo.c -- 'a b' @main.c --prof-help >report
expect "$(head -1 report)" '[a b][@main.c][--prof-help]'
contains report 'Function execution frequencies:'
contains report echo.c:2
expect "$(ls tmp) $(<llvmprof.out)" " not a profile"

profcc --prof-run main.c work.c -o kept >/dev/null
counts_work ./kept

echo 'int main(void) { return 5; }' >five.c
expect_status 5 profcc --prof-run --prof-include=nothing five.c 2>errors
expect "$(<errors)" 'profcc: warning: no counted code ran, so there is no report'
