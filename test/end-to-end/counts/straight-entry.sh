#!/bin/bash
# A thread that has its bank runs through the test on entry without a jump, unless size matters more.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

echo 'int next(int n) { return n + 1; }' >next.c
order_at() {
  profcc "$1" -S next.c -o next.s
  grep -Eo '__profcc_enter|incq|retq' next.s | head -n 2 | xargs
}
expect "$(order_at -O2)" 'incq retq'
expect "$(order_at -Os)" '__profcc_enter incq'
