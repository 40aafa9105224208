#!/bin/bash
# When memory runs out, profread prints one line and fails.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

echo 'int main(void) { return 0; }' >main.c
profcc main.c
./a.out
# Two hundred million lines take far more memory than the limit leaves.
head -c 200000000 /dev/zero | tr '\0' '\n' >>main.c
ulimit -v 800000
expect_status 1 profread source main.c >/dev/null 2>errors
expect "$(<errors)" "profread: error: out of memory"
