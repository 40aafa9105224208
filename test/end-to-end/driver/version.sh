#!/bin/bash
# --version prints clang's first line, ours, and the rest of clang's.
# shellcheck source=test/end-to-end/driver/driver.bash
. "$(dirname "$0")/driver.bash"

for compiler in profcc profc++; do
  $compiler --version >ours
  expect "$(sed 2d ours)" "$($CLANG --version)"
  [[ $(sed -n 2p ours) =~ ^profcc\ version\ [0-9.]+$ ]] || fail "$(<ours)"
done
