#!/bin/bash
# A profile in which some code has no cost is ranked by work, and refuses --by=cost.
# shellcheck source=test/end-to-end/cost/cost.bash
. "$(dirname "$0")/cost.bash"

profile_tally -O2
cp "$ROOT/test/samples/version-1-count.prof" old.prof
expect "$(query '.functions[0] | has("cost")' functions)" true
expect "$(query '[.functions[] | has("cost")] | unique' functions llvmprof.out old.prof)" '[false]'
profread functions old.prof >shown
contains shown 'Work%'
refuses 1 'has no cost' functions --by=cost old.prof
refuses 1 'has no cost' functions --fold-inlined llvmprof.out old.prof
