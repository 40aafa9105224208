#!/bin/bash
# Every function of the benchmark's large profile reaches an export.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

"$PROFCC_BUILD/test/benchmark/large-profile" 1200 > llvmprof.out
profread export --format=lcov > large.info
expect "$(grep -c '^FNDA:' large.info)" 1200
expect "$(grep -c '^BRDA:' large.info)" 7200
