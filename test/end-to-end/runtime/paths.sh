#!/bin/bash
# The argument beats the variable, which beats --prof-output; %p, %h and %% are filled in.
# shellcheck source=test/end-to-end/runtime/runtime.bash
. "$(dirname "$0")/runtime.bash"

build_simple prog --prof-output='linked %%'
./prog
LLVMPROF_OUTPUT='' ./prog
expect "$(entries step 'linked %')" 10

LLVMPROF_OUTPUT='%h.%p.%x%' ./prog &
wait $!
expect "$(entries step "$(uname -n).$!.%x%")" 5

expect "$(LLVMPROF_OUTPUT=unused ./prog -llvmprof-output a -llvmprof-output b c -llvmprof-output d)" \
  "./prog c -llvmprof-output d"
expect "$(profread --json b | jq -c '.executions[0].argv')" '["./prog","c","-l***","d"]'
expect "$(LLVMPROF_OUTPUT=/dev/null ./prog -llvmprof-output 2>&1)" "./prog -llvmprof-output"
[[ ! -e unused && ! -e a && ! -e d && ! -e llvmprof.out ]]
