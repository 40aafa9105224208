#!/bin/bash
# Processes that create the profile and add to it at the same moment are all counted.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build prog <<<'int main(void) { work(20000); }'
for round in 1 2 3 4 5; do
  rm -f llvmprof.out
  seq 60 | xargs -P 60 -I{} ./prog $round
  expect "$(profread --json | jq -c '[.executions[].runs]') $(entries step)" "[60] 1200000"
done
