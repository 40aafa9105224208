#!/bin/bash
# However it is compiled, a count is one instruction, so a signal cannot come in its middle.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

for flags in -O0 -O1 -O2 -Oz '-O2 -fno-pie' '-O2 -mcmodel=large' '-O2 -march=x86-64-v4' \
  '-O2 -mllvm -fast-isel' '-O2 -mspeculative-load-hardening' '-O2 -fsanitize=undefined'; do
  # shellcheck disable=SC2086 # These are several words.
  profcc $flags -S "$ROOT/examples/inventory/inventory.c" -o code.s
  grep -Eq 'incq.*%gs:' code.s || fail "$flags: nothing counts through %gs"
  ! grep '%gs:' code.s | grep -Ev '^\s*(incq\s+|(add|adc|sbb)q\s+[$%][-a-z0-9]+, )%gs:' ||
    fail "$flags: these instructions are no single add"
done
