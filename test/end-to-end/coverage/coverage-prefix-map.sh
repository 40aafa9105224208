#!/bin/bash
# -fcoverage-prefix-map changes the paths in the profile, and not those of the debug information.
# shellcheck source=test/end-to-end/coverage/coverage.bash
. "$(dirname "$0")/coverage.bash"

for checkout in one two; do
  mkdir $checkout
  (cd $checkout; write_sign; profcc -g "-fcoverage-prefix-map=$PWD=/project" "$PWD/sign.c" -o sign)
done
one/sign
two/sign argument
expect "$(missed)" sign.c:
expect "$(query '[.files[].path, .notes]' coverage --path-map=/project=two)" '["two/sign.c",[]]'
"llvm-dwarfdump-$LLVM_VERSION" one/sign >dwarf
contains dwarf "$PWD/one/sign.c"
