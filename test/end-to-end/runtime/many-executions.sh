#!/bin/bash
# Past 1,000 argument lists runs are only counted, and a huge list is cut.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

export LLVMPROF_ARGUMENTS=all
build prog <<<'int main(void) { work(1); }'
seq 1003 | xargs -n 1 ./prog
./prog 1
expect "$(profread --json | jq -c '[(.executions | length), .executions[0].runs, .unlisted_runs]')" "[1000,2,3]"
expect "$(entries step)" 1004

./prog -llvmprof-output long "$(printf 'x%.0s' {1..40000})"
expect "$(profread --json long | jq -c '.executions[0].argv | map(length)')" "[6,32760]"
