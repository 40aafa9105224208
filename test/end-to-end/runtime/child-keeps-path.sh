#!/bin/bash
# A forked child keeps the path that its parent fixed, %p and all.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build prog <<<'int main(void) { if (chdir("/")) return 1; fork(); work(4); wait(0); }'
LLVMPROF_OUTPUT=run.%p ./prog &
wait $!
expect "$(echo run.*) $(entries step run.*)" "run.$! 8"
