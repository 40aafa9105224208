#!/bin/bash
# --no-assert-branches leaves out the branches of assert, and no others.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

cat >main.c <<'END'
#include <assert.h>
int main(int argc, char **argv) {
  assert(argc > 0 && argv);
  if (argc > 1)
    return 1;
  return 0;
}
END
run_program profcc main.c
expect "$(figure branches)" 3/6
expect "$(figure branches --no-assert-branches)" 1/2
expect "$(figure lines --no-assert-branches)" 4/5
