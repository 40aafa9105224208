#!/bin/bash
# Bash completes profcc's options, their values, and clang's.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

# shellcheck source=driver/profcc.bash
. "$ROOT/driver/profcc.bash"
completions() {
  COMP_LINE="profcc -O2 $1"
  COMP_POINT=${#COMP_LINE}
  _profcc profcc || true
  echo "${COMPREPLY[*]}"
}
expect "$(completions --prof-p)" "--prof-placement= --prof-print-runtime"
expect "$(completions --prof-placement=)" "optimal every-edge"
expect "$(completions --prof-counters=cov)" covered
expect "$(completions -fsyntax-)" -fsyntax-only
expect "$(completions -stdlib=libs)" libstdc++

# Bash then falls back to file names.
silently completions --prof-use=
silently completions main
