#!/bin/bash
# --prof-use inlines the usual target of a virtual call, and counts stay exact if it does.
# shellcheck source=test/end-to-end/setup.bash
. "$(dirname "$0")/../setup.bash"

# shellcheck source=test/end-to-end/optimise/operations.bash
. "$ROOT/test/end-to-end/optimise/operations.bash"

profc++ -O2 -Werror --prof-use=first.out '-Rpass=pgo-icall-prom|inline' run.cpp -o fast 2>remarks
contains remarks 'Promote indirect call to _ZNK3Add5applyEj with count 9990 out of 10000'
contains remarks "'_ZNK3Add5applyEj' inlined into 'run'"
lacks remarks Multiply5apply
./fast

profc++ -O2 --prof-use=first.out --prof-guide=first.out --prof-detail run.cpp -o both
./both
expect "$(profread callers run --json | jq -c '[.functions[0].callees[].count] | sort')" '[10,9990]'
