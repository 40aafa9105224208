#!/bin/bash
# A thread that has its bank runs through the test for it without a jump, unless size matters more.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

echo 'int next(int n) { return n + 1; }' >next.c
order_at() {
  profcc "$@" -S next.c -o next.s
  grep -Eo '__profcc_(enter|base_to|add_one)|incq|@GOTOFF|retq' next.s | sed -n 1,2p | xargs
}
expect "$(order_at -O2)" 'incq retq'
expect "$(order_at -Os)" '__profcc_enter incq'
expect "$(order_at -O2 -fPIC)" '@GOTOFF retq'
expect "$(order_at -O0 -fPIC)" '__profcc_base_to @GOTOFF'
expect "$(order_at -Os -fPIC)" '__profcc_add_one retq'

# A huge function jumps over the call too, which spares the compiler its blocks.
{
  echo 'void add(int); void next(void) {'
  seq -f 'add(%.0f);' 4001
  echo '}'
} >next.c
expect "$(order_at -O2 -fPIC)" '__profcc_base_to @GOTOFF'
